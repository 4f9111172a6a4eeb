// What each action does to the state. It changes nothing in place.

import { bringHome, fillSeats, rename, seat, welcome } from "./characters.js";
import { emptyOf, Fight, isBlank, listed, pairOf, valueIn } from "./fight.js";
import { openLink, openRoster } from "./links.js";
import { DIE } from "./tables.js";

/** A second tap within so many milliseconds is the same tap. */
export const DOUBLE_TAP = 500;
const MOST_UNDONE = 30;
const UNDO = [{ words: "Undo that", do: "undo", value: "" }];
export const NAME_BOX = "sheet (name)";

/** @param {Fight} fight Nothing of the last roll rides along, if there are characters to go on. */
function nextRoll({ game, now }) {
  Object.assign(now, { die: "", refused: {} }, game.sides.length ? { chosen: {} } : {});
}

/** @type {(fight: Fight, editing?: number) => undefined} */
function nextMatchup(fight, editing = -1) {
  nextRoll(fight);
  fight.now.editing = editing;
}

/**
 * What is given last wins, so a called number that would hide it goes.
 * @type {(fight: Fight, owner: Character, field: Field) => string[]} Gives what went, in words.
 */
function makeWay(fight, owner, field) {
  const hiding = fight.called(owner).filter(({ hides }) => hides(field.attribute));
  for (const { key } of hiding) delete owner.values[key];
  const { oneOf } = fight.game;
  if (oneOf.includes(field.attribute) && field.attribute in owner.values) {
    for (const other of oneOf) if (other !== field.attribute) delete owner.values[other];
  }
  return hiding.map(({ words }) => words);
}

/** @type {Change} */
function put(fight, { box = "", value: text }) {
  const { game, now, table, dice } = fight;
  const [, place, name] = box.split(/^(\w+) /);
  const sheet = place === "sheet" ? fight.edited : undefined;
  const value = text.trim().replace(/^\+?0*(?=\d+$)/, "");
  if (sheet && now.scratch) sheet.edited = true;
  if (sheet && box === NAME_BOX) {
    if (value) rename(table, sheet, text.trim());
    if (!value || sheet.name === text.trim()) return;
    return { at: "sheet", text: `That name is taken, so this is ${sheet.name}.` };
  }
  const field = game.fields.find((each) => each.name === name);
  const allowed = field?.values ?? dice?.throws ?? [];
  const given = [text, value].find((each) => !each || allowed.includes(each));
  delete now.refused[box];
  if (given === undefined) now.refused[box] = text;
  if (name === DIE) now.die = given ?? "";
  if (given === undefined || !field) return;
  const owner = sheet ?? fight.on(field.side);
  const [values, key] = fight.placeOf(field, owner);
  const old = valueIn(values, field, key);
  values[key] = given;
  if (!given || given === emptyOf(field)) delete values[key];
  if (fight.dice !== dice) now.die = "";
  delete now.problems[field.attribute];
  if (field.belongsTo !== "character" || valueIn(values, field, key) === old) return;
  const gone = makeWay(fight, owner, field);
  if (!gone.length || game.calls.has(field)) return;
  const said = `The sheet now counts, in place of ${listed(gone)}.`;
  return { at: sheet ? "sheet" : "main", text: said };
}

/** @type {(fight: Fight) => Message} Brings a scratch table's characters home. */
function keepAll(fight) {
  const { now, table, otherSettings } = fight;
  const { own } = now;
  const count = own.characters.length;
  const ids = table.characters.map((each) =>
    each.removed || isBlank(each) ? -1 : bringHome(own, each),
  );
  for (const [pair, values] of Object.entries(table.between)) {
    const ours = pairOf(pair.split(" ").map((id) => ids[Number(id)]));
    own.between[ours] = { ...values, ...own.between[ours] };
  }
  own.seats = table.seats.map((id) => ids[id]);
  Object.assign(own, { turned: table.turned, usual: table.usual });
  ACTIONS.leave(fight, { do: "leave", value: "" });
  const names = listed(own.characters.slice(count).map(({ name }) => name));
  const text = names ? `Saved ${names}.` : "You have these characters already.";
  if (!otherSettings) return { at: "top", text };
  const buttons = [
    { words: "Use their settings", do: "adopt", value: JSON.stringify(table.settings) },
    { words: "Keep mine", do: "nothing", value: "" },
  ];
  return { at: "top", text: `${text} Their settings differ (${otherSettings}).`, buttons };
}

/** @type {Record<string, Change>} */
const ACTIONS = {
  put,
  keepAll,
  next: nextRoll,
  link: openLink,
  roster: openRoster,
  nothing() {},

  roll({ now, dice }, { chance = 0 }) {
    const { throws = [], weights = [] } = dice ?? {};
    let left = chance * weights.reduce((sum, weight) => sum + weight, 0);
    for (const [place, weight] of weights.entries()) {
      if (left >= 0) now.die = throws[place];
      left -= weight;
    }
    delete now.refused[`main ${DIE}`];
  },

  /** Until the dice are thrown, another kind of attack is still the same roll. */
  compare(fight, { value }) {
    if (value !== fight.kind && (fight.now.die || fight.hasPlayerSide)) nextRoll(fight);
    if (value !== fight.kind) fight.chooser.usual = value;
    fight.now.refused = {};
  },

  swap(fight) {
    fight.table.turned = !fight.table.turned;
    nextMatchup(fight);
  },

  pick(fight, { value }) {
    const character = fight.table.characters[Number(value)];
    (character.removed ? welcome : seat)(fight.table, character);
    nextMatchup(fight);
  },

  edit({ now, table }, { value }) {
    const id = table.seats[Number(value)];
    Object.assign(now, { editing: id === now.editing ? -1 : id, refused: {} });
  },

  /** The sheet stays open until a refused number is mended. */
  done({ now }) {
    if (!Object.keys(now.refused).some((box) => box.startsWith("sheet "))) now.editing = -1;
  },

  add(fight, { value }) {
    const camp = Number(value);
    nextMatchup(fight, seat(fight.table, { name: camp ? "Foe 1" : "Ally 1", camp, values: {} }));
  },

  duplicate(fight) {
    nextMatchup(fight, seat(fight.table, { ...structuredClone(fight.edited), from: undefined }));
  },

  move(fight) {
    fight.edited.camp = 1 - fight.edited.camp;
    nextMatchup(fight, seat(fight.table, fight.edited));
  },

  remove(fight) {
    const { edited } = fight;
    edited.removed = true;
    nextMatchup(fight);
    return { at: "main", text: `Removed ${edited.name}.`, buttons: UNDO };
  },

  keep({ now, table }, { value }) {
    const { name } = now.own.characters[bringHome(now.own, table.characters[Number(value)])];
    return { at: "main", text: `Saved ${name} with your characters.` };
  },

  leave(fight) {
    const lost = listed(fight.table.characters.flatMap((each) => (each.edited ? each.name : [])));
    Object.assign(fight.now, { scratch: null, chosen: {}, problems: {} });
    nextMatchup(fight);
    if (lost) return { at: "top", text: `Your changes to ${lost} were not saved.`, buttons: UNDO };
  },

  adopt({ now }, { value }) {
    now.own.settings = JSON.parse(value);
  },

  /** Another tab has changed what is saved. */
  sync(fight, { saved }) {
    const about = () => JSON.stringify([fight.table.seats, fight.sides, fight.kind, fight.dice]);
    const before = about();
    fight.now.own = saved?.own ?? fight.now.own;
    Object.assign(fight.now.problems, saved?.problems);
    if (about() !== before) nextRoll(fight);
    if (!fight.edited || fight.edited.removed) fight.now.editing = -1;
  },
};

/** @param {Moment} now Opening a sheet is no change to undo. */
const essence = (now) => JSON.stringify({ ...now, editing: 0 });

/** @type {(game: Game, state: State, action: Action) => State} */
export function reduce(game, state, action) {
  const { last, typing, past } = state;
  if (action.do === "blur") return { ...state, typing: undefined };
  if (action.do === "undo") return { now: past.at(-1) ?? state.now, past: past.slice(0, -1) };
  const isSoon = (action.time ?? NaN) - (last?.time ?? NaN) < DOUBLE_TAP;
  const isSame = action.do === last?.do && action.value === last.value;
  if (isSoon && isSame && ["roll", "add", "duplicate"].includes(action.do)) return state;

  // Each key starts again from before the first, so no half-typed text leaves a mark.
  const before = typing && typing.box === action.box ? typing.before : { now: state.now, past };
  const fight = new Fight(game, structuredClone(before.now));
  const { now, edited } = fight;
  let message = ACTIONS[action.do](fight, action) ?? undefined;
  for (const table of [now.own, now.scratch]) if (table) fillSeats(game, table);
  if (now.scratch && edited?.edited && edited !== fight.edited) {
    const value = String(now.scratch.characters.indexOf(edited));
    const buttons = [{ words: `Save ${edited.name}`, do: "keep", value }];
    if (value !== "-1")
      message ??= { at: "main", text: "Your changes are not saved yet.", buttons };
  }
  const typed = action.box ? { box: action.box, text: action.value, before } : undefined;
  const next = { now, past: before.past, message, typing: typed, last: action };
  if (essence(now) !== essence(before.now))
    next.past = [...next.past, before.now].slice(-MOST_UNDONE);
  // Undo would take back the other tab's work as well.
  return action.do === "sync" ? { ...next, past: [] } : next;
}
