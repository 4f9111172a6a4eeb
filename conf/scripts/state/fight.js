// Reading a moment: who faces whom, and the value of each field.

import { DIE, Lookup } from "./tables.js";

/** @type {(character: Character) => boolean} Whether nobody has given it a name or a number. */
export const isBlank = ({ name, values }) =>
  !Object.keys(values).length && /^(You|Ally|Foe)( \d+)?$/.test(name);

/** @param {Field} field */
export const emptyOf = (field) => (field.required ? "" : field.default);

/** @param {string} name */
export const possessive = (name) => (name === "You" ? "Your" : `${name}’s`);

/** @param {number[]} ids */
export const pairOf = (ids) => [...ids].sort().join(" ");

/** @type {(values: Values, field: Field, key?: string) => string} */
export const valueIn = (values, field, key = field.name) =>
  field.values.includes(values[key]) ? values[key] : emptyOf(field);

/** @param {Iterable<string>} words */
export const listed = (words) => new Intl.ListFormat("en").format(new Set(words));

export class Fight {
  /**
   * @param {Game} game
   * @param {Moment} now
   */
  constructor(game, now) {
    this.game = game;
    this.now = now;
    /** Whether the compared value says which side the party is on. */
    this.hasPlayerSide = Object.keys(game.playerSide).length > 0;
  }

  get table() {
    return this.now.scratch ?? this.now.own;
  }

  get seated() {
    return this.table.seats.map((id) => this.table.characters[id]);
  }

  /** The character whose sheet is open, if one is. */
  get edited() {
    return this.table.characters[this.now.editing];
  }

  /** Whose the compared value is: the first side's character's, or else the table's. */
  get chooser() {
    return (!this.hasPlayerSide && this.seated[Number(this.table.turned)]) || this.table;
  }

  get kind() {
    const { kinds } = this.game;
    return kinds?.values.find((value) => value === this.chooser.usual) ?? kinds?.default ?? "";
  }

  /** The side of each camp. */
  get sides() {
    const { sides, playerSide } = this.game;
    const first = playerSide[this.kind] ?? sides[Number(this.table.turned)];
    return sides.length ? [first, ...sides.filter((side) => side !== first)] : [];
  }

  /** @param {string} side */
  on(side) {
    return this.seated[this.sides.indexOf(side)];
  }

  /**
   * @param {Field} field
   * @returns {[values: Values, key: string]} where its value is kept
   */
  placeOf(field, owner = this.on(field.side), kind = this.kind) {
    const ending = this.game.byKind.has(field) ? `.${kind}` : "";
    const { settings, between, seats } = this.table;
    if (field.belongsTo === "character") return [owner.values, field.attribute + ending];
    if (field.belongsTo === "table") return [settings, field.name + ending];
    const isBetween = field.belongsTo === "foe" && seats.length;
    return [isBetween ? between[pairOf(seats)] : this.now.chosen, field.name + ending];
  }

  /**
   * @param {Character} [character] to stand on every side, so that its own sheet is worked out
   * @returns {Values} every field's. A required one that nobody gave is empty.
   */
  values(character, kind = this.kind) {
    const pairs = this.game.fields.map((field) => {
      const [values = {}, key] = this.placeOf(field, character, kind);
      return [field.name, field === this.game.kinds ? kind : valueIn(values, field, key)];
    });
    return { ...Object.fromEntries(pairs), [DIE]: this.now.die };
  }

  /** @param {string} [path] a stage's, or else the answer's */
  lookup(path, values = this.values()) {
    return new Lookup(this.game, values, path);
  }

  get dice() {
    return this.lookup("(dice)").entry;
  }

  /**
   * The numbers that were called for a character, and stand in place of its sheet.
   * @param {Character} character
   */
  called(character) {
    const { calls, kinds, fields } = this.game;
    const unsaid = Object.fromEntries([...calls.keys()].map(({ name }) => [name, ""]));
    const calm = new Fight(this.game, { ...this.now, chosen: {} });
    return Object.entries(character.values).flatMap(([key, value]) => {
      const [attribute, kind] = key.split(".");
      const [field, path] = [...calls].find(([each]) => each.attribute === attribute) ?? [];
      if (!field) return [];
      const sheet = this.lookup(path, { ...calm.values(character, kind), ...unsaid });
      const own = fields.filter((each) => each.side === field.side && each !== field);
      /** @param {string} other an attribute */
      const hides = (other) => own.some((f) => f.attribute === other && sheet.mayDependOn(f));
      const words = `${field.label} ${value}${kind ? ` (${kinds?.options[kind]})` : ""}`;
      return [{ key, kind, hides, words }];
    });
  }

  /** The scratch table's settings that are not the reader's own, in words. */
  get otherSettings() {
    const others = this.game.fields.flatMap((field) => {
      const value = valueIn(this.table.settings, field);
      if (field.belongsTo !== "table" || value === valueIn(this.now.own.settings, field)) return [];
      const tick = value in field.options ? "on" : "off";
      return `${field.label}: ${field.control === "tick" ? tick : (field.options[value] ?? value)}`;
    });
    return others.join("; ");
  }
}
