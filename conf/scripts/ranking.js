// Ranks entries for a question, by BM25: a rare word counts for more than a common one, a word in
// a name for more than one in the text, and no word is required.

import { SEARCH_INDEX } from "./index.js";
import { isOneSlipFrom, SYNONYMS, stem, UNSPACED, wordsOf } from "./words.js";

/** @type {Record<string, number>} What answers a question best comes first. */
const KIND_WEIGHTS = { rule: 1, ruling: 0.9, section: 0.85, example: 0.55 };
const OTHER_KINDS = 0.6;
/** How many mentions in the text a word is worth, where it stands elsewhere. */
const WORTH = { title: 4, alias: 3, under: 0.6, address: 1, explanation: 0.15 };
/** How soon more mentions stop counting, and how much a long text's mentions are discounted. */
const SATURATION = 2;
const LENGTH_DISCOUNT = 0.6;
/** How far a match is trusted, where 1 is the word itself. */
const TRUST = { loose: 0.97, slip: 0.8, synonym: 0.6, start: 0.6, longer: 0.4, number: 0.4 };
/** The gain when a question holds a whole title or alias, and when it holds nothing else. */
const NAME_BONUS = { within: 0.5, exact: 1 };
const FILLER_RARITY = 0.1;
/** Words that frame a question, beyond Sphinx's own list of words too common to count. */
const ASKING = `can will may must happen work mean get go use need know tell explain many much way
  thing someone something anyone anything vs versus im please`;
const UNPUNCTUATED = SEARCH_INDEX.fillers.map((word) => word.replace(/'([st])$/, "$1"));
const FILLERS = new Set([...SEARCH_INDEX.fillers, ...UNPUNCTUATED, ...wordsOf(ASKING)].map(stem));

/** @typedef {Map<string, number>} Weights by stem */

/** @param {string} text */
export function stemsOf(text) {
  return wordsOf(text).map(stem);
}

/** @param {string[]} stems */
export function withoutFillers(stems) {
  return stems.filter((each) => !FILLERS.has(each));
}

/**
 * In a book of several games, a game's name says where to look, and not what for.
 * @param {string} typed
 * @returns {{ game?: string, words: string[] }}
 */
export function takeOutGame(typed) {
  const spaced = ` ${wordsOf(typed).join(" ")} `;
  const games = Object.entries(SEARCH_INDEX.games);
  for (const [game, title] of games.length > 1 ? games : []) {
    for (const name of [title, game]) {
      const rest = spaced.replace(` ${wordsOf(name).join(" ")} `, " ");
      if (rest === spaced) continue;
      return { game, words: wordsOf(withoutFillers(stemsOf(rest)).length ? rest : title) };
    }
  }
  return { words: wordsOf(typed) };
}

/** An entry, as it is matched. */
class Indexed {
  /**
   * @param {SearchEntry} entry
   * @param {number} usualLength of an entry's text
   */
  constructor(entry, usualLength) {
    this.entry = entry;
    const aliases = entry.aliases.split(",").filter(Boolean);
    this.names = [entry.title, ...aliases].map(stemsOf);
    /** @type {Weights} */
    this.mentions = new Map();
    const text = entry.text + entry.cells;
    const length = 1 - LENGTH_DISCOUNT + (LENGTH_DISCOUNT * text.length) / usualLength;
    this.count(stemsOf(text), 1 / length);
    this.count(new Set(stemsOf(entry.title)), WORTH.title);
    this.count(new Set(stemsOf(entry.aliases)), WORTH.alias);
    this.count(new Set(stemsOf(entry.under)), WORTH.under);
    this.count(new Set(stemsOf(entry.url.split(".html")[0])), WORTH.address);
  }

  /**
   * @param {Iterable<string>} stems
   * @param {number} worth
   */
  count(stems, worth) {
    for (const each of stems) this.mentions.set(each, (this.mentions.get(each) ?? 0) + worth);
  }

  /** @param {Weights} readings what one typed word may be */
  pointsForWord(readings) {
    let best = 0;
    for (const [each, weight] of readings) {
      const mentions = this.mentions.get(each) ?? 0;
      best = Math.max(best, (weight * mentions) / (mentions + SATURATION));
    }
    return best;
  }

  /**
   * @param {string[]} name
   * @param {Weights[]} question
   */
  pointsForName(name, question) {
    // "No armor" and "to hit" mean more than "armor" and "hit", so an alias needs its fillers.
    const needed = name === this.names[0] ? withoutFillers(name) : name;
    let points = 0;
    for (const each of needed) {
      const weight = Math.max(...question.map((readings) => readings.get(each) ?? 0));
      if (!weight) return 0;
      points += weight;
    }
    const others = question.filter((readings) => !needed.some((each) => readings.has(each)));
    const exact = others.every((readings) => [...readings.keys()].some((w) => FILLERS.has(w)));
    // For "ward", the title "Ward" beats "When Ward works".
    if (needed.length < name.length) points *= TRUST.loose;
    return points * (exact ? NAME_BONUS.exact : NAME_BONUS.within);
  }

  /** @param {Weights[]} question */
  points(question) {
    const stems = withoutFillers(question.flatMap((readings) => [...readings.keys()]));
    if (!stems.some((each) => this.mentions.has(each))) return 0;
    let points = Math.max(...this.names.map((name) => this.pointsForName(name, question)));
    let asked = 0;
    let answered = 0;
    for (const readings of question) {
      const weight = Math.max(0, ...readings.values());
      const earned = this.pointsForWord(readings);
      points += earned;
      asked += weight;
      if (earned) answered += weight;
    }
    // What touches all of a question beats what dwells on one word of it.
    return (
      points * Math.sqrt(answered / (asked || 1)) * (KIND_WEIGHTS[this.entry.kind] ?? OTHER_KINDS)
    );
  }
}

export class Ranking {
  /** @param {SearchEntry[]} entries */
  constructor(entries) {
    const allText = entries.map((entry) => entry.text + entry.cells).join(" ");
    this.indexed = entries.map((entry) => new Indexed(entry, allText.length / entries.length || 1));
    const allNames = entries.map((entry) => `${entry.title} ${entry.aliases}`);
    const words = new Set(wordsOf(`${allText} ${allNames.join(" ")}`));
    this.vocabulary = Array.from(words, (word) => [word, stem(word)]);
    /** @type {Map<string, number>} how many entries have each stem */
    this.spread = new Map();
    for (const { mentions } of this.indexed) {
      for (const each of mentions.keys()) this.spread.set(each, (this.spread.get(each) ?? 0) + 1);
    }
    // A rule is terse. Its rulings, examples and terms have the words that a table uses for it.
    const byAnchor = new Map(this.indexed.map((each) => [each.entry.url.split("#")[1], each]));
    for (const { rule, title, text } of entries) {
      byAnchor.get(rule)?.count(new Set(stemsOf(`${title} ${text}`)), WORTH.explanation);
    }
  }

  /** @param {string} each a stem */
  rarity(each) {
    if (FILLERS.has(each)) return FILLER_RARITY;
    const rarity = Math.log(1 + this.indexed.length / (this.spread.get(each) ?? 1));
    return /^\d+$/.test(each) ? rarity * TRUST.number : rarity;
  }

  /**
   * @param {string} typed a word
   * @returns {Weights} its own stem, its synonyms, and what it may be short for or a slip for
   */
  readings(typed) {
    const own = stem(typed);
    const known = this.spread.has(own);
    /** @type {Weights} */
    const readings = new Map(known || FILLERS.has(own) ? [[own, this.rarity(own)]] : []);
    if (FILLERS.has(own) || /\d/.test(typed)) return readings;
    /** @type {(each: string, trust: number) => void} */
    const add = (each, trust) => {
      if (readings.has(each) || !this.spread.has(each)) return;
      readings.set(each, trust * Math.min(this.rarity(each), this.rarity(own)));
    };
    const synonyms = SYNONYMS.map(stemsOf).find((group) => group.includes(own));
    for (const each of synonyms ?? []) add(each, TRUST.synonym);
    if (synonyms) return readings;
    const isUnspaced = typed.search(UNSPACED) === 0;
    for (const [word, each] of this.vocabulary) {
      const slip = isOneSlipFrom(typed, word) || (own.length > 4 && isOneSlipFrom(own, each));
      if (!known && typed.length > 3 && slip) add(each, TRUST.slip);
      if (own.length > 2 && word.startsWith(known ? own : typed)) {
        add(each, known ? TRUST.longer : TRUST.start);
      }
      // Where no space parts words, a sentence may be cut otherwise than a question.
      if (isUnspaced && word.includes(typed)) add(each, TRUST.start);
      else if (isUnspaced && !known && typed.includes(word)) add(each, TRUST.longer);
    }
    return readings;
  }

  /**
   * @param {string} typed a word
   * @returns {string[]} itself, or the book's two words if it is no more than those run together
   */
  apart(typed) {
    if (this.readings(typed).size) return [typed];
    for (let cut = 3; cut <= typed.length - 3; cut += 1) {
      const halves = [typed.slice(0, cut), typed.slice(cut)];
      if (halves.every((half) => this.spread.has(stem(half)))) return halves;
    }
    return [typed];
  }

  /**
   * @param {string} typed
   * @returns {SearchEntry[]} the best first, but another game's after all of a named game's
   */
  find(typed) {
    const { game, words } = takeOutGame(typed);
    const question = [...new Set(words.flatMap((word) => this.apart(word)))].map((word) =>
      this.readings(word),
    );
    const hits = this.indexed.map((each) => ({ entry: each.entry, points: each.points(question) }));
    hits.sort((first, second) => second.points - first.points);
    const found = hits.filter((hit) => hit.points > 0).map((hit) => hit.entry);
    const others = found.filter((entry) => game && entry.game && entry.game !== game);
    return [...found.filter((entry) => !others.includes(entry)), ...others];
  }
}
