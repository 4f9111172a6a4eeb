// What leaves the device and comes to it: one roll as an address, and the roster as text.
// biome-ignore-all lint/correctness/noUnusedVariables: calculator.js uses these.

/**
 * Each field of a sheet, with its name in a link. What the other side uses is there for a swap.
 * @param {CalculatorData} data
 * @param {string} side
 * @returns {[name: string, field: Field][]}
 */
function sheetNames({ fields }, side) {
  const sheet = fields.filter((field) => field.belongsTo === "character");
  return sheet.map((field) => {
    const own = sheet.find((each) => each.side === side && each.attribute === field.attribute);
    return [own?.name ?? `${side}.${field.attribute}`, field];
  });
}

/**
 * A parameter that is not ours, such as a chat app's tracking, is passed over.
 * @param {CalculatorData} data
 * @param {Set<string>} problems
 * @returns {Link | null} null if there is no link
 */
function readLink(data, problems) {
  const query = new URLSearchParams(location.search);
  const names = ["v", DIE, ...OLD_NAMES, ...data.fields.map((field) => field.name)];
  if (!names.some((name) => query.has(name))) return null;
  /** @type {Link} */
  const link = { values: {}, sheets: {}, party: "" };
  for (const [name, value] of query) {
    const field = data.fields.find((each) => each.name === name);
    if (name === DIE || (field && field.belongsTo !== "character")) link.values[name] = value;
  }
  for (const side of data.sides) {
    const name = query.get(`${side}.name`)?.slice(0, 24) || side[0].toUpperCase() + side.slice(1);
    const values = sheetNames(data, side).map(([key, field]) => [field.attribute, query.get(key)]);
    link.sheets[side] = { name, values: Object.fromEntries(values.filter(([, given]) => given)) };
    if (query.has(`${side}.party`)) link.party = side;
  }
  const format = query.get("v") ?? "1";
  if (format === "1") linkFrom1(data, link, query);
  if (format === "1" || format === "2") linkFrom2(data, link, query);
  else if (format !== String(FORMAT)) problems.add("This link is from a later book. Check it.");
  link.values = readable(data, "The link", link.values, problems);
  for (const sheet of Object.values(link.sheets)) {
    sheet.values = readable(data, sheet.name, sheet.values, problems);
  }
  return link;
}

/**
 * @param {CalculatorData} data
 * @param {Fight} fight
 */
function linkTo(data, fight) {
  const query = new URLSearchParams({ v: String(FORMAT) });
  const values = fight.values();
  for (const { name, belongsTo, default: usual } of data.fields) {
    const matters = name === EDITION || values[name] !== usual;
    if (belongsTo !== "character" && matters && values[name]) query.set(name, values[name]);
  }
  for (const side of data.sides) {
    const character = fight.on(side);
    query.set(`${side}.name`, character.name);
    if (character.camp === 0) query.set(`${side}.party`, "1");
    for (const [name, { attribute }] of sheetNames(data, side)) {
      if (character.values[attribute]) query.set(name, character.values[attribute]);
    }
  }
  if (fight.die) query.set(DIE, fight.die);
  return new URL(`?${query}`, location.href).href;
}

/** @param {Saved} saved */
function rosterText({ data, kept }) {
  const present = kept.characters.filter((each) => !each.removed && !isBlank(each));
  const characters = present.map(({ name, camp, values }) => ({ name, camp, values }));
  return JSON.stringify({ v: FORMAT, game: data.game, characters });
}

/**
 * Asks before it adds anyone, and changes nobody who is here.
 * @param {string} text as `rosterText` gives it
 * @param {Fight} fight
 */
function offerRoster(text, fight) {
  const { data, kept, problems } = fight.saved;
  try {
    const { v, game, characters } = JSON.parse(text);
    if (v !== FORMAT || game !== data.game) throw new TypeError();
    /** @param {Character} each */
    const sheetOf = (each) => JSON.stringify([each.name, Object.entries(each.values).sort()]);
    const here = kept.characters.filter((each) => !each.removed).map(sheetOf);
    const offered = readableCharacters(data, characters, problems);
    const others = offered.filter((each) => !here.includes(sheetOf(each)));
    const names = others.map((each) => each.name).join(", ");
    if (!others.length) toast("Everyone in that roster is here already.");
    else if (confirm(`Add ${names} to this device? Those already here stay.`)) fight.admit(others);
  } catch {
    problems.add("That is not a whole roster of this game. Have it sent again.");
  }
}
