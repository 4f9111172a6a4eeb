// What leaves the device and comes to it: one roll as an address, and the roster as text.

import { fillSeats, newTable, rename } from "./characters.js";
import { emptyOf, isBlank, valueIn } from "./fight.js";
import { FORMAT, OLD_NAMES, readable, tableFrom, upgradeLink } from "./formats.js";
import { DIE, EDITION } from "./tables.js";

/** A link ends with this, so one that lacks it was cut short. */
const END = "v.end";
const CUT_SHORT = "This link was cut short, so some of it is missing. Ask for the whole link.";

/**
 * Each name in a link for a side's sheet, and its key there. The other side's are for a swap.
 * @type {(game: Game, side: string) => string[][]}
 */
function sheetNames({ fields, byKind, kinds }, side) {
  const sheet = fields.filter((field) => field.belongsTo === "character");
  return sheet.flatMap((field) => {
    const own = sheet.find((each) => each.side === side && each.attribute === field.attribute);
    const endings = (byKind.has(field) && kinds?.values.map((kind) => `.${kind}`)) || [];
    const name = own?.name ?? `${side}.${field.attribute}`;
    return ["", ...endings].map((ending) => [name + ending, field.attribute + ending]);
  });
}

/** @type {(fight: Fight, table: Table) => void} */
function beginScratch({ game, now }, table) {
  const scratch = fillSeats(game, table);
  Object.assign(now, { scratch, chosen: {}, die: "", refused: {}, editing: -1 });
}

/**
 * A parameter that is not ours, such as a chat app's tracking, is passed over.
 * @type {Change}
 */
export function openLink(fight, action) {
  const { game, now } = fight;
  const { fields, sides } = game;
  const query = new URLSearchParams(action.value);
  const ours = ["v", DIE, ...OLD_NAMES, ...fields.map(({ name }) => name)];
  if (!ours.some((name) => query.has(name))) return;
  /** @type {(names: string[][]) => Values} */
  const given = (names) =>
    Object.fromEntries(names.map(([name, key]) => [key, query.get(name)]).filter(([, v]) => v));
  const loose = fields.filter((field) => field.belongsTo !== "character");
  const values = given([[DIE, DIE], ...loose.map(({ name }) => [name, name])]);
  const party = sides.find((side) => query.has(`${side}.party`)) ?? "";
  /** @type {Link} */
  const link = { values, sheets: {}, party };
  for (const side of sides) {
    const name = query.get(`${side}.name`)?.slice(0, 24) || side[0].toUpperCase() + side.slice(1);
    link.sheets[side] = { name, values: given(sheetNames(game, side)) };
  }
  const format = Number(query.get("v") ?? 1);
  /** @type {Values} */
  const problems = {};
  if (!(format <= FORMAT)) problems[END] = "This link is from a later version of the book.";
  else if (!format || (format === FORMAT && !query.get(END))) problems[END] = CUT_SHORT;
  else upgradeLink(game, link, query, format);

  const said = readable(game, "The link", link.values, problems);
  const usual = said[game.compare];
  const turned = !fight.hasPlayerSide && sides.length === 2 && link.party === sides[1];
  now.scratch = { ...newTable(), usual, turned };
  for (const [camp, side] of fight.sides.entries()) {
    const { name, values } = link.sheets[side];
    const character = { name, camp, values: readable(game, name, values, problems) };
    now.scratch.characters.push(character);
    rename(now.scratch, character);
  }
  beginScratch(fight, now.scratch);
  fight.chooser.usual = usual;
  /** @type {(field: Field, value?: string) => void} */
  const set = (field, value) => {
    const [place, key] = fight.placeOf(field);
    if (value && field !== game.kinds) place[key] = value;
  };
  said[EDITION] ??= now.own.settings[EDITION];
  for (const field of loose) set(field, said[field.name]);
  // A whole link leaves out what is at its default. Only what its own roll needs is taken so.
  const { read, missing } = fight.lookup();
  const stages = [...game.calls.values()].filter((path) => !party && read.has(path));
  const needed = [...missing, ...stages.flatMap((path) => fight.lookup(path).missing)];
  if (!Object.keys(problems).length) for (const field of needed) set(field, field.default);
  now.die = fight.dice?.throws?.find((each) => each === said[DIE]) ?? "";
  Object.assign(now.problems, problems);
}

/** @param {Fight} fight */
export function queryOf(fight) {
  const query = new URLSearchParams({ v: String(FORMAT) });
  const values = fight.values();
  for (const field of fight.game.fields) {
    const { name, belongsTo } = field;
    const matters = name === EDITION || values[name] !== emptyOf(field);
    if (belongsTo !== "character" && matters) query.set(name, values[name]);
  }
  for (const side of fight.game.sides) {
    const character = fight.on(side);
    query.set(`${side}.name`, character.name);
    if (character.camp === 0) query.set(`${side}.party`, "1");
    for (const [name, key] of sheetNames(fight.game, side)) {
      if (character.values[key]) query.set(name, character.values[key]);
    }
  }
  if (values[DIE]) query.set(DIE, values[DIE]);
  return `${query}&${END}=1`;
}

/** @param {Fight} fight */
export function rosterOf({ game, table }) {
  const present = table.characters.filter((each) => !each.removed && !isBlank(each));
  const characters = present.map(({ name, camp, values }) => ({ name, camp, values }));
  const shared = game.fields.filter((field) => field.belongsTo === "table");
  const settings = Object.fromEntries(shared.map((f) => [f.name, valueIn(table.settings, f)]));
  return JSON.stringify({ v: FORMAT, game: game.game, characters, settings });
}

/** @type {Change} A file's comes with its name. */
export function openRoster(fight, { value, file }) {
  const { game, now } = fight;
  const at = file ? "share" : "top";
  try {
    const roster = JSON.parse(value);
    if (roster.game !== game.game) return { at, text: "This is not a roster of this game." };
    if (roster.v > FORMAT) return { at, text: "This roster is from a later version of the book." };
    now.problems = {};
    const settings = { ...now.own.settings, ...roster.settings };
    beginScratch(fight, tableFrom(game, { ...roster, settings }, now.problems));
  } catch {
    return { at, text: file ? `${file} is not a whole roster. Save it again.` : CUT_SHORT };
  }
}
