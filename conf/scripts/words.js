// Words as search compares them: one spelling, one ending, synonyms and near misses.

import { STEMMER } from "./index.js";

const NUMBERS = `zero one two three four five six seven eight nine ten eleven twelve thirteen
  fourteen fifteen sixteen seventeen eighteen nineteen twenty`.split(/\s+/);
/** What any table calls the same thing. A game's own slang belongs in its rules' aliases. */
export const SYNONYMS =
  `tie draw equal meet exactly, odds chance probability likely percent, table chart,
  bonus buff, penalty debuff malus, damage dmg, attribute stat, gm dm referee,
  enemy monster foe npc opponent`.split(",");

/** Scripts that put no space between words. */
export const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}]+/gu;

/** @param {string} run */
function spaced(run) {
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(run);
  return ` ${Array.from(words, (word) => word.segment).join(" ")} `;
}

/**
 * So that brâwn is brawn, armour armor, defence defense, 1d20 d20, and nat20 two words.
 * @param {string} text
 * @returns {string[]}
 */
export function wordsOf(text) {
  const apart = text.normalize("NFKC").replace(UNSPACED, spaced);
  const plain = apart.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/’/g, "'");
  const words = plain.match(/\d*d\d+|\p{L}+(?:'\p{L}+)?|\p{N}+/gu) ?? [];
  return words.map((word) =>
    word
      .replace(/^\d+(d\d)/, "$1")
      .replace(/(...)our/, "$1or")
      .replace(/ence(s?)$/, "ense$1")
      .replace(/tre(s?)$/, "ter$1"),
  );
}

/** @param {string} word */
export function stem(word) {
  return NUMBERS.includes(word) ? String(NUMBERS.indexOf(word)) : STEMMER.stemWord(word);
}

/**
 * Whether one letter added, dropped, changed or swapped with its neighbor turns one into the other.
 * @param {string} typed
 * @param {string} word
 */
export function isOneSlipFrom(typed, word) {
  let same = 0;
  while (same < typed.length && typed[same] === word[same]) same += 1;
  const [left, right] = [typed.slice(same), word.slice(same)];
  return (
    left.slice(1) === right ||
    left === right.slice(1) ||
    left.slice(1) === right.slice(1) ||
    left === right[1] + right[0] + right.slice(2)
  );
}
