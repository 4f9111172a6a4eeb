// How links and saved values of each earlier format become those of the next.
// biome-ignore-all lint/correctness/noUnusedVariables: links.js and saved.js use these.

const FORMAT = 3;
/** The input that follows the site's own edition setting. */
const EDITION = "edition";
/** Parameters that only earlier links have. */
const OLD_NAMES = ["me", "enemy"];

// Format 1 had only the two bundled games, and one saved character for the whole host.

/**
 * @param {CalculatorData} data
 * @param {Link} link
 * @param {URLSearchParams} query
 */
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

/**
 * @param {CalculatorData} data
 * @param {{v: number, values: Values}} old by attribute, and `me` for the player's side
 */
function keptFrom1({ game, fields, sides, upgrade }, { v, values: { me, enemy, ...values } }) {
  if (v !== 1) throw new TypeError();
  const you = { id: "0", name: "You", values: { ...upgrade.defaults } };
  const foe = { id: "1", name: "Foe 1", values: enemy ? { known: enemy } : {} };
  /** @type {Values} */
  const settings = {};
  for (const [name, value] of Object.entries(values)) {
    const field = fields.find((each) => [each.attribute, each.name].includes(name));
    if (field?.belongsTo === "table") settings[field.name] = value;
    else you.values[field?.attribute ?? name] = value;
  }
  if (settings[EDITION] && !editions.get(game)) editions.set(game, settings[EDITION]);
  const seats = sides.indexOf(me) === 1 ? ["1", "0"] : ["0", "1"];
  return { v: 2, characters: [you, foe], settings, seats, usual: {} };
}

// Format 2 had no camps, and a link that named no edition meant the usual one.

/**
 * In one game, `known` and `armor` said which numbers counted. Now any that is given does.
 * @param {CalculatorData["upgrade"]} upgrade
 * @param {Values} values a character's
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

/**
 * @param {CalculatorData} data
 * @param {Link} link
 * @param {URLSearchParams} query
 */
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
 * @param {CalculatorData} data
 * @param {any} old
 * @returns {Kept}
 */
function keptFrom2(
  { fields, sides, playerSide, upgrade },
  { v, characters, settings, seats, usual },
) {
  if (v !== 2) throw new TypeError();
  const hasPlayerSeat = Object.keys(playerSide).length > 0;
  const turned = !hasPlayerSeat && sides.length === 2 && seats[1] === characters[0]?.id;
  if (turned) seats.reverse();
  // A sheet opened with these numbers in it, and saved them only if they were changed.
  const shown = fields.filter((field) => field.required && field.side && field.default !== "0");
  const prefilled = upgrade.had_modes
    ? {}
    : Object.fromEntries(shown.map((f) => [f.attribute, f.default]));
  const camped = characters.map((/** @type {Character | null} */ each, /** @type {0} */ place) => {
    if (!each?.values) return each;
    const isPlayer = place === 0 || (hasPlayerSeat && each.id in usual);
    const usualCamp = isPlayer ? 0 : Math.min(place, sides.length - 1);
    const camp = seats.includes(each.id) ? seats.indexOf(each.id) : usualCamp;
    const values = { ...(Object.keys(each.values).length ? prefilled : {}), ...each.values };
    return { ...each, camp, values: sheetFrom2(upgrade, values) };
  });
  if (hasPlayerSeat || !sides.length) usual[""] = usual[seats[0]];
  return { v: FORMAT, characters: camped, settings, seats, turned, usual };
}
