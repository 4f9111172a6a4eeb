// One roll as an address: every value that is not at its default, and the characters.

const TRACKING = /^(utm_|fbclid$|gclid$)/;

/**
 * A link of format 1 as today's format has it. Such a link may have no `v`.
 * @param {[string, string][]} given
 * @param {CalculatorData["upgrade"]} upgrade
 */
function upgraded(given, { defaults, rewrites }) {
  const pairs = Object.entries(defaults);
  for (const [name, value] of given) {
    const rewrite = rewrites[`${name}=${value}`];
    if (rewrite) pairs.push(...new URLSearchParams(rewrite));
    else pairs.push([name, value]);
  }
  return pairs;
}

/**
 * What a character has for the other side of a roll. A link needs it for a swap.
 * @param {CalculatorData} data
 * @param {string} side
 */
function spareFields(data, side) {
  const sheet = data.fields.filter((field) => field.belongsTo === "character");
  const used = sheet.filter((field) => field.side === side).map((field) => field.attribute);
  return sheet.filter((field) => !used.includes(field.attribute));
}

/**
 * Only ever a field's own values are taken, so a name is the one outside text that gets further.
 * @param {CalculatorData} data
 * @returns {Link | null} null if there is no link
 */
// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
function readLink(data) {
  const query = new URLSearchParams(location.search);
  let given = [...query].filter(([name]) => !TRACKING.test(name));
  if (!given.length) return null;
  const format = query.get("v") ?? "1";
  if (format === "1") given = upgraded(given, data.upgrade);
  const values = Object.fromEntries(data.fields.map((field) => [field.name, field.default]));
  /** @type {Values} */
  const names = {};
  /** @type {Link["spare"]} */
  const spare = Object.fromEntries(data.sides.map((side) => [side, {}]));
  let whole = ["1", String(data.format)].includes(format);
  for (const [name, value] of given) {
    const side = data.sides.find((each) => name.startsWith(`${each}.`)) ?? "";
    const unused = spareFields(data, side).find((each) => name === `${side}.${each.attribute}`);
    const field = data.fields.find((each) => each.name === name);
    const allowed = name === DIE ? data.totals : field?.values;
    if (side && name === `${side}.name`) names[side] = value.slice(0, 24);
    else if (side && unused?.values.includes(value)) spare[side][unused.attribute] = value;
    else if (allowed?.includes(value)) values[name] = value;
    else if (name !== "v") whole = false;
  }
  return { values, names, spare, whole };
}

/**
 * @param {CalculatorData} data
 * @param {Values} values
 * @param {Record<string, Character>} characters by side
 */
// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
function linkTo(data, values, characters) {
  const query = new URLSearchParams({ v: String(data.format) });
  for (const field of data.fields) {
    if (values[field.name] !== field.default) query.set(field.name, values[field.name]);
  }
  for (const [side, character] of Object.entries(characters)) {
    query.set(`${side}.name`, character.name);
    for (const field of spareFields(data, side)) {
      const value = character.values[field.attribute] ?? field.default;
      if (value !== field.default) query.set(`${side}.${field.attribute}`, value);
    }
  }
  if (values[DIE]) query.set(DIE, values[DIE]);
  return new URL(`?${query}`, location.href).href;
}
