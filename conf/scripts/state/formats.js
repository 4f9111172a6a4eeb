// Reading links and saved tables, and how those of each earlier format become those of the next.

import { pairOf, possessive } from "./fight.js";
import { DIE, EDITION } from "./tables.js";

/** rules_ref/engine/tabulate/links.py has it too. */
export const FORMAT = 4;
/** Parameters that only earlier links have. */
export const OLD_NAMES = ["me", "enemy"];

/**
 * Only a field's own values are taken, so a name is the one outside text that gets further.
 * @type {(game: Game, owner: string, values: Values, problems: Values) => Values}
 */
export function readable({ fields, totals }, owner, values, problems) {
  const whole = Object.entries(values).filter(([key, value]) => {
    const named = fields.filter((f) => f.name === key || f.attribute === key.split(".")[0]);
    if ((key === DIE ? totals : named.flatMap((f) => f.values)).includes(value)) return true;
    const what = `${possessive(owner)} ${named[0]?.label ?? key} (“${String(value).slice(0, 24)}”)`;
    const about = named[0]?.attribute ?? DIE;
    problems[about] = `${problems[about] ?? ""} ${what} could not be read.`;
    return false;
  });
  return Object.fromEntries(whole);
}

/** @type {(game: Game, saved: any, problems: Values) => Table} It throws if this is no table. */
export function tableFrom(game, saved, problems) {
  let table = saved.v === 1 ? savedFrom1(game, saved) : saved;
  if (table.v === 2) table = savedFrom2(game, table);
  if (table.v === 3) table = savedFrom3(game, table);
  if (table.v !== FORMAT) throw new TypeError();
  const { seats = [], turned = false, usual, between, settings } = table;
  const characters = table.characters.map((/** @type {Character | null} */ each) => {
    if (typeof each?.name !== "string" || !each.values) {
      problems["(character)"] = "One of the characters could not be read.";
      return { name: "Foe", camp: 0, values: {}, removed: true };
    }
    const camp = game.sides[each.camp] ? Number(each.camp) : 0;
    return { ...each, camp, values: readable(game, each.name, each.values, problems) };
  });
  const read = readable(game, "The game", settings, problems);
  return { characters, settings: read, seats: [...seats], turned, usual, between: { ...between } };
}

/** @type {(game: Game, link: Link, query: URLSearchParams, format: number) => void} */
export function upgradeLink(game, link, query, format) {
  if (format <= 1) linkFrom1(game, link, query);
  if (format <= 2) linkFrom2(game, link, query);
  for (const { values } of Object.values(link.sheets)) {
    sheetFrom3(game, values, () => link.values[game.compare]);
  }
}

// Format 1 had only the two bundled games, and one saved character for the whole host.

/** @type {(game: Game, link: Link, query: URLSearchParams) => void} */
function linkFrom1({ fields, upgrade }, link, query) {
  for (const { name, side, attribute } of fields) {
    const usual = upgrade.defaults?.[attribute];
    if (usual) link.sheets[side].values[attribute] ??= usual;
    const isCounted = upgrade.counted?.includes(attribute);
    if (isCounted && ["2", "3"].includes(link.values[name])) link.values[name] = "1";
  }
  link.party = query.get("me") ?? "";
  if (Object.hasOwn(link.sheets, link.party)) link.sheets[link.party].name = "You";
}

/** @type {(game: Game, old: {values: Values}) => object} `me` is the player's side. */
function savedFrom1({ fields, sides, upgrade }, { values: { me, enemy, ...values } }) {
  const you = { id: "0", name: "You", values: { ...upgrade.defaults } };
  const foe = { id: "1", name: "Foe 1", values: enemy ? { known: enemy } : {} };
  /** @type {Values} */
  const settings = {};
  for (const [name, value] of Object.entries(values)) {
    const field = fields.find((each) => [each.attribute, each.name].includes(name));
    if (field?.belongsTo === "table") settings[field.name] = value;
    else you.values[field?.attribute ?? name] = value;
  }
  const seats = sides.indexOf(me) === 1 ? ["1", "0"] : ["0", "1"];
  return { v: 2, characters: [you, foe], settings, seats, usual: {} };
}

// Format 2 had no camps, and a link that named no edition meant the usual one.

/**
 * In one game, `known` and `armor` said which numbers counted. Now any that is given does.
 * @type {(upgrade: Game["upgrade"], values: Values) => Values}
 */
function sheetFrom2(upgrade, values) {
  if (!upgrade.had_modes) return values;
  const { known, called, armor, sheet_ac, sheet_dv, ...sheet } = values;
  if (known === "called") sheet.called = called ?? "19";
  if (armor === "other") sheet.armor_ac ??= "9";
  else if (armor === "sheet DV") sheet.sheet_dv = sheet_dv ?? "9";
  else if (armor && armor !== "sheet AC") sheet.armor = armor;
  else if (armor || sheet_ac || sheet.armor_ac || sheet.dexterity_modifier) {
    sheet.sheet_ac = sheet_ac ?? "9";
  }
  return sheet;
}

/** @type {(game: Game, link: Link, query: URLSearchParams) => void} */
function linkFrom2({ fields, upgrade }, link, query) {
  const edition = fields.find((field) => field.name === EDITION);
  if (edition) link.values[EDITION] ??= edition.default;
  if (upgrade.had_modes) {
    link.sheets.attacker.values.known = query.get("enemy") ?? "";
    link.sheets.defender.values.known = query.get("defender.known") ?? "";
  }
  for (const sheet of Object.values(link.sheets)) sheet.values = sheetFrom2(upgrade, sheet.values);
}

/**
 * The party is the first character, and any that had the player's seat. The last matchup is kept.
 * @type {(game: Game, old: any) => object}
 */
function savedFrom2(
  { fields, sides, playerSide, upgrade },
  { characters, settings, seats, usual },
) {
  const hasPlayerSeat = Object.keys(playerSide).length > 0;
  const turned = !hasPlayerSeat && sides.length === 2 && seats[1] === characters[0]?.id;
  if (turned) seats.reverse();
  // A sheet opened with these numbers in it, and saved them only if they were changed.
  const shown = fields.filter((field) => field.required && field.side && field.default !== "0");
  const prefilled = upgrade.had_modes
    ? {}
    : Object.fromEntries(shown.map((f) => [f.attribute, f.default]));
  const camped = characters.map((/** @type {any} */ each, /** @type {0} */ place) => {
    if (!each?.values) return each;
    const isPlayer = place === 0 || (hasPlayerSeat && each.id in usual);
    const usualCamp = isPlayer ? 0 : Math.min(place, sides.length - 1);
    const camp = seats.includes(each.id) ? seats.indexOf(each.id) : usualCamp;
    const values = { ...(Object.keys(each.values).length ? prefilled : {}), ...each.values };
    return { ...each, camp, values: sheetFrom2(upgrade, values) };
  });
  if (hasPlayerSeat || !sides.length) usual[""] = usual[seats[0]];
  return { v: 3, characters: camped, settings, seats, turned, usual };
}

// In format 3 a called number held for every kind of attack, and a distance was a foe's alone.

/** @type {(game: Game, values: Values, kindFor: (side: string) => string | undefined) => void} */
function sheetFrom3({ byKind, kinds }, values, kindFor) {
  for (const { attribute, side } of byKind) {
    if (attribute in values)
      values[`${attribute}.${kindFor(side) ?? kinds?.default}`] = values[attribute];
    delete values[attribute];
  }
}

/**
 * Each goes to the matchup that it was last seen in. A roster has only characters.
 * @type {(game: Game, old: any) => object}
 */
function savedFrom3(game, { characters, settings, seats: ids = [], turned, usual = {} }) {
  const seats = game.sides.map((_, camp) => {
    /** @param {any} each */
    const isSeated = (each) => (ids[camp] ? each?.id === ids[camp] : each?.camp === camp);
    return characters.findIndex(isSeated);
  });
  /** @type {Table["between"]} */
  const between = {};
  for (const [place, each] of characters.entries()) {
    if (!each?.values) continue;
    const facing = ids[1 - each.camp];
    each.usual = usual[each.id];
    delete each.id;
    sheetFrom3(
      game,
      each.values,
      (side) => (side === game.sides[0] ? each.usual : usual[facing]) ?? usual[""],
    );
    const pair = pairOf(seats.map((seat, camp) => (camp === each.camp ? place : seat)));
    for (const { name, attribute, belongsTo } of game.fields) {
      if (belongsTo !== "foe" || !(attribute in each.values)) continue;
      between[pair] = { ...between[pair], [name]: each.values[attribute] };
      delete each.values[attribute];
    }
  }
  return { v: FORMAT, characters, settings, seats, turned, usual: usual[""], between };
}
