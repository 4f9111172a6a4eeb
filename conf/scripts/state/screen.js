// What a state looks like: each part of the form, by its name in the template.

import { emptyOf, Fight, isBlank, listed, possessive, valueIn } from "./fight.js";
import { NAME_BOX, reduce } from "./reducer.js";
import { DIE, EDITION } from "./tables.js";

/** Dice with a longer name are named by the answer alone. */
const SHORT_NAME = 8;

/** @param {string[]} values */
const advice = (values) => `Type a whole number from ${values.find(Boolean)} to ${values.at(-1)}.`;

export class Screen extends Fight {
  /**
   * @param {Game} game
   * @param {State} state
   */
  constructor(game, state) {
    super(game, state.now);
    const { now, message } = state;
    this.state = state;
    this.answer = this.lookup();
    /** A field whose box holds what cannot be used. */
    this.wrong = game.fields.find(({ name }) =>
      Object.keys(now.refused).some((box) => box.endsWith(` ${name}`)),
    );
    this.odds = this.wrong ? undefined : this.answer.entry;
    /** @type {Parts} */
    this.parts = {
      problems: Object.values(now.problems).join(" "),
      scratch: !!now.scratch && { detail: this.otherSettings },
      [`message ${message?.at}`]: message,
      undo: state.past.length > 0,
      answered: !!this.odds,
    };
    this.showAnswer(this.showControls());
    if (this.odds) this.showThrow();
    this.showCharacters();
    if (this.edited) this.showSheet(this.edited);
  }

  /** @type {(box: string, field: Field, value: string, more?: Part) => boolean} Is it wrong? */
  showBox(box, field, value, more) {
    const typed = this.state.typing?.box === box ? this.state.typing.text : undefined;
    const refused = this.now.refused[box];
    // The next key may mend it, as with the 1 of a 12.
    const invalid = !!refused && !(typed && field.values.some((each) => each.startsWith(typed)));
    const isEmpty = field.control === "number" && value === emptyOf(field);
    const holds = typed ?? refused ?? (isEmpty ? "" : value);
    this.parts[box] = { holds, hint: emptyOf(field), aria: { invalid }, ...more };
    return invalid;
  }

  /** A stage has a row if the answer went by it, or if it is there only to be shown. */
  showRows() {
    const { game, now, answer } = this;
    return game.stages.flatMap(({ path, rule, last }) => {
      const isUsed = path in game.working && (last || answer.read.has(path));
      if (!isUsed && !(path in game.after && now.die)) return [];
      const lookup = this.lookup(path);
      const { result = -1, value: text, detail, rule: decidedBy } = lookup.entry ?? {};
      const isShown = result >= 0 && text !== undefined;
      this.parts[`row ${path}`] = isShown && { text, detail, rule: decidedBy || rule };
      return lookup;
    });
  }

  /** A control is shown while it can matter. Of a character's, only the foremost are. */
  showControls() {
    const { game, answer } = this;
    const { values, foremost, missing } = answer;
    const lookups = [answer, ...this.showRows()];
    const ticks = game.fields.filter((f) => f.control === "tick" && f.belongsTo === "roll");
    // One tick can make another idle, which must not come and go under the finger.
    const extremes = [0, 1].flatMap((flip) => {
      const all = ticks.map((f) => [f.name, String(Number(f.default) ^ flip)]);
      return lookups.map((each) => each.with(Object.fromEntries(all)));
    });
    const isStarting = missing.length && this.seated.some(isBlank);
    const wanted = [];
    for (const field of game.fields.filter(({ control }) => control)) {
      const { name, path, belongsTo } = field;
      const stage = game.calls.get(field);
      const isGiven = values[name] !== emptyOf(field);
      let box = `main ${name}`;
      let isShown = lookups.some(({ read }) => read.has(path));
      if (belongsTo === "character") {
        box = `${this.sides.indexOf(field.side)} ${name}`;
        isShown = foremost.has(path) && (stage ? isGiven : field.required);
        isShown ||= foremost.has(stage ?? "");
      } else if (isStarting && !isGiven && !field.required) isShown = false;
      else if (ticks.includes(field) && !lookups.some((each) => each.dependsOn(field))) {
        isShown = extremes.some((each) => each.dependsOn(field));
        if (isShown && isGiven) this.parts.idle = `“${field.label}” makes no difference here.`;
      }
      const result = stage && this.lookup(stage).result;
      const isWanted = isShown && (stage ? result === undefined : missing.includes(field));
      if (isWanted) wanted.push(field);
      isShown ||= belongsTo === "table" || box === this.state.typing?.box;
      const more = isWanted ? { hint: "?", look: "wanted" } : { hint: result ?? emptyOf(field) };
      if (isShown || box in this.now.refused) this.showBox(box, field, values[name], more);
    }
    return wanted;
  }

  /** @param {string} name Gives "2d6 + 3 against 9", or "7 + 3 = 10 against 9", if it says more. */
  total(name) {
    const dice = name.length > SHORT_NAME ? "The dice" : name;
    const [bonus, against] = [Number(this.lookup("(bonus)").result), this.odds?.against];
    if (Number.isNaN(bonus)) return "";
    let words = bonus ? `${dice} ${bonus < 0 ? "-" : "+"} ${Math.abs(bonus)}` : dice;
    if (bonus && Number.isInteger(Number(dice))) words += ` = ${Number(dice) + bonus}`;
    if (typeof against === "number") words += ` against ${against}`;
    return words === dice ? "" : words;
  }

  /** With no odds, it stops at its first comma. */
  get sentence() {
    const { sides, sentences } = this.game;
    const [whole, dice] = [sentences[this.kind], this.odds && this.dice?.value];
    const own = (dice ? whole : whole.split(/[,\n]/)[0]).replace(/{(.*?)}/g, (_, name) =>
      sides.includes(name) ? this.on(name).name : (this.lookup(name).result ?? "?"),
    );
    if (own) return own.replace(/^(You \w+)s\b/, "$1");
    const names = sides.map((side) => this.on(side).name).join(" against ");
    const numbers = dice && this.total(dice);
    return [names, numbers].filter(Boolean).join(", ");
  }

  /** @param {Field[]} wanted the empty boxes on the main screen */
  showAnswer(wanted) {
    const { game, parts, odds, wrong, answer } = this;
    const [sentence, ...reasons] = this.sentence.split(/\n[?\n]*/).filter(Boolean);
    let { value: text = "", detail: chance } = odds ?? {};
    if (wrong) [text, chance] = [`Check ${wrong.label}`, advice(wrong.values)];
    else if (!odds) {
      const deeper = answer.missing.filter((field) => !wanted.includes(field));
      const words = deeper.map((f) => `${possessive(this.on(f.side)?.name ?? "You")} ${f.label}`);
      text = `Enter ${listed(wanted.map(({ label }) => label))}`;
      if (words.length) chance = `Or tap Edit and enter ${listed(words).replace("Your", "your")}.`;
    }
    for (const field of game.fields.filter(({ name }) => name === EDITION)) {
      const [edition, own] = [answer.values[EDITION], valueIn(this.now.own.settings, field)];
      const words = `${field.options[edition]} edition`;
      if (edition !== own) reasons.push(`${words}, not your ${own} edition`);
      else if (edition !== field.default) reasons.push(words);
    }
    const headline = { text, rule: odds?.rule, look: text.length > 20 ? "long" : "" };
    Object.assign(parts, { sentence, headline, chance, reason: reasons.join("\n") });
    for (const value of game.kinds?.values ?? []) {
      const { now } = reduce(game, this.state, { do: "compare", value });
      const detail = new Fight(game, now).lookup().entry?.brief;
      parts[`kind ${value}`] = { detail, aria: { pressed: value === this.kind } };
    }
  }

  showThrow() {
    const { game, now, parts } = this;
    const { value: name = "", throws = [] } = this.dice ?? {};
    // A phone's number pad has no minus.
    const box = `${/^\d+$/.test(throws.join("")) ? "main" : "list"} ${DIE}`;
    const field = { ...game.fields[0], values: throws, required: true };
    if (this.showBox(box, field, now.die, { offers: ["", ...throws] })) {
      parts.verdict = { text: `The dice cannot show ${now.refused[box]}`, detail: advice(throws) };
    }
    parts.sum = this.total(name);
    parts.throw = throws.length > 0;
    parts.roll = name.length > SHORT_NAME ? "Roll" : `Roll ${name}`;
    if (!now.die) return;
    const { value: text, detail: outcome, rule, success } = this.lookup("(verdict)").entry ?? {};
    const total = Number.isNaN(Number(now.die)) ? "" : this.total(now.die);
    const detail = [outcome, total && `Total ${total}`].filter(Boolean).join(" · ");
    parts.verdict = { text, rule, detail, look: success ? "success" : "failure" };
    parts.next = game.sides.length > 0 && Object.keys(now.chosen).length > 0;
  }

  showCharacters() {
    const { parts, seated } = this;
    const { characters, seats, turned } = this.table;
    /** @param {Character} each */
    const button = (each) => ({
      words: each.name,
      do: "pick",
      value: `${characters.indexOf(each)}`,
    });
    const present = characters.filter((each) => !each.removed);
    const hasRoster = present.length > seats.length;
    for (const [camp, character] of seated.entries()) {
      const aria = { label: `Edit ${character.name}`, expanded: character === this.edited };
      parts[`edit ${camp}`] = { text: character.name, detail: "Edit", aria };
      parts[`who ${this.sides[camp]}`] = character.name;
      const members = present.filter((each) => each.camp === camp);
      const buttons = members.map((each) => ({ ...button(each), pressed: each === character }));
      parts[`camp ${camp}`] = hasRoster && { buttons };
    }
    parts.swap = { look: turned ? "turned" : "" };
    parts.adding = !hasRoster && !seated.every(isBlank);
    const buttons = characters.filter((each) => each.removed && !isBlank(each)).map(button);
    parts.removed = buttons.length > 0 && { buttons };
  }

  /** @param {Character} character */
  showSheet(character) {
    const { game, parts, now } = this;
    const [values, called] = [this.values(character), this.called(character)];
    const sheet = game.fields.filter((f) => f.belongsTo === "character" && f.control);
    /** @param {string} [attribute] */
    const fieldOf = (attribute) => sheet.find((field) => field.attribute === attribute);
    const words = listed(called.map((each) => each.words));
    const notes = words ? [`Using ${words} as entered, until you change what goes into it.`] : [];
    for (const field of sheet.filter((f) => f === fieldOf(f.attribute) && !game.byKind.has(f))) {
      const { name, attribute, label } = field;
      const [box, needs] = [`sheet ${name}`, game.onlyWith[attribute]];
      const [isSet, deciding] = [attribute in character.values, fieldOf(needs?.attribute)];
      const isBarred = isSet && deciding && !needs.values.includes(values[deciding.name]);
      if (box in now.refused) notes.push(`${label}: ${advice(field.values)}`);
      else if (isBarred) notes.push(`${label} does not count: see “${deciding.label}”.`);
      const isHidden = called.some(({ kind, hides }) => !kind && hides(attribute));
      const look =
        isBarred || (isHidden && (isSet || !game.oneOf.includes(attribute))) ? "idle" : "";
      this.showBox(box, field, values[name], { look, hint: this.following(field, values) });
    }
    const { typing } = this.state;
    parts[NAME_BOX] = { holds: typing?.box === NAME_BOX ? typing.text : character.name };
    parts.sheet = { aria: { label: `${possessive(character.name)} sheet` } };
    parts.notes = notes.join(" ");
    parts.move = character.camp ? "Make an ally" : "Make a foe";
  }

  /** @type {(field: Field, values: Values) => string} What an empty box on a sheet comes to. */
  following(field, values) {
    const { calls, oneOf, fields } = this.game;
    if (calls.has(field)) return this.lookup(calls.get(field), values).result ?? "";
    const ways = fields.filter(({ attribute }) => oneOf.includes(attribute));
    const known = this.lookup(ways.map((way) => calls.get(way)).find(Boolean), values);
    if (!ways.includes(field) || !known.result) return emptyOf(field);
    const alone = known.with(Object.fromEntries(ways.map((way) => [way.name, emptyOf(way)])));
    return field.values.find((v) => alone.with({ [field.name]: v }).result === known.result) ?? "";
  }
}
