// Who is at a table.

import { isBlank, pairOf } from "./fight.js";

/** @returns {Table} */
export function newTable() {
  return { characters: [], settings: {}, seats: [], turned: false, between: {} };
}

/** @type {(table: Table, character: Character, name?: string) => void} Numbers a taken one. */
export function rename({ characters }, character, name = character.name) {
  const others = characters.filter((each) => each !== character && !each.removed);
  const taken = others.map((each) => each.name.toLowerCase());
  character.name = name;
  for (let number = 2; taken.includes(character.name.toLowerCase()); number++) {
    character.name = `${name.replace(/ \d+$/, "")} ${number}`;
  }
}

/** @type {(table: Table, character: Character) => number} Seats it, and gives its id. */
export function seat(table, character) {
  if (!table.characters.includes(character)) table.characters.push(character);
  delete character.removed;
  rename(table, character);
  table.seats[character.camp] = table.characters.indexOf(character);
  return table.seats[character.camp];
}

/** @type {(table: Table, character: Character) => number} The same, in place of any blank. */
export function welcome(table, character) {
  for (const each of table.characters) {
    if (each.camp === character.camp && isBlank(each)) each.removed = true;
  }
  return seat(table, character);
}

/** @type {(game: Game, table: Table) => Table} No seat is ever empty. */
export function fillSeats({ sides }, table) {
  table.seats = table.seats.slice(0, sides.length);
  for (const camp of sides.keys()) {
    const members = table.characters.filter((each) => each.camp === camp && !each.removed);
    if (members.includes(table.characters[table.seats[camp]])) continue;
    seat(table, members[0] ?? { name: camp ? "Foe 1" : "You", camp, values: {} });
  }
  table.between[pairOf(table.seats)] ??= {};
  return table;
}

/** @param {Character} character */
const sheetOf = ({ name, values }) => JSON.stringify([name, Object.entries(values).sort()]);

/**
 * Saves a scratch table's character once. If it is edited and saved again, its copy follows.
 * @type {(own: Table, guest: Character) => number} Gives its id at the reader's table.
 */
export function bringHome(own, guest) {
  const { name, camp, values, usual, from = sheetOf(guest) } = structuredClone(guest);
  const known = own.characters.find(
    (each) => !each.removed && [each.from, sheetOf(each)].includes(from),
  );
  if (known && guest.from && guest.edited) rename(own, Object.assign(known, { values }), name);
  Object.assign(guest, { from, edited: false });
  return known ? seat(own, known) : welcome(own, { name, camp, values, usual, from });
}
