// What rules_ref/engine/tabulate/form.py hands to a calculator, its state, and its screen.

/** Values as a link spells them. */
type Values = Record<string, string>;

interface Field {
  name: string;
  path: string;
  label: string;
  side: string;
  attribute: string;
  belongsTo: "character" | "foe" | "roll" | "table";
  values: string[];
  default: string;
  /** Whether there is no answer while the rules need it and it is empty. */
  required: boolean;
  /** Empty if it has none. */
  control: "tick" | "number" | "choice" | "";
  /** For a list, each value's words. For a tick, the value that it stands for. */
  options: Values;
}

/** What a stage gives. It has no `value` if it makes no row. */
interface Entry {
  /** Which branch a later question takes. It is negative if the rules refuse the scene. */
  result: number;
  value?: string;
  detail?: string;
  rule?: string;
  /** The answer alone has these two. */
  brief?: string;
  against?: number | null;
  /** The dice alone have these two. */
  throws?: string[];
  weights?: number[];
  /** A verdict alone has this. */
  success?: boolean;
}

interface Question {
  /** The path of a field, or of an earlier stage. */
  ask: string;
  /** The node to go on to, for each of its values. */
  branches: number[];
}

interface Stage {
  path: string;
  rule: string;
  /** The path of the field that gives it outright, if one does. */
  called: string;
  /** Whether no other stage goes by it. */
  last: boolean;
  /** Each result that is a number or text. */
  results: string[];
  /** Its nodes, packed, with the root last. */
  shapes: string[][];
  rows: number[][];
}

interface CalculatorData {
  game: string;
  fields: Field[];
  /** Every throw of any of its dice. */
  totals: string[];
  stages: Stage[];
  /** The labels of the rows before a throw and after it, by their stages' paths. */
  working: Values;
  after: Values;
  sides: string[];
  compare: string;
  playerSide: Values;
  /** By compared value. */
  sentences: Values;
  onlyWith: Record<string, { attribute: string; values: string[] }>;
  oneOf: string[];
  /** What format 1 meant by leaving an attribute out, and the ticks that were counts in it. */
  upgrade: { defaults?: Values; counted?: string[]; had_modes?: boolean };
  /** Addresses by anchor. */
  rules: Values;
}

/** The same, ready for looking up. */
interface Game extends CalculatorData {
  /** By path. */
  trees: Map<string, Stage & { nodes: (Question | Entry)[] }>;
  byPath: Map<string, Field>;
  /** The stage of each field that gives one outright. */
  calls: Map<Field, string>;
  /** Those of them whose stage goes by the compared value, and so have a number for each. */
  byKind: Set<Field>;
  /** The compared field. */
  kinds?: Field;
}

interface Character {
  name: string;
  /** 0 for the party, 1 for its foes. There are as many camps as the game has sides. */
  camp: number;
  /** What somebody gave, by attribute. A number called for one kind is under `attribute.kind`. */
  values: Values;
  /** The compared value that it last used. */
  usual?: string;
  removed?: boolean;
  /** The sheet as it was when it came from a scratch table. The one there is marked alike. */
  from?: string;
  /** On a scratch table, whether its sheet has changes that are not saved. */
  edited?: boolean;
}

/** The reader's own table, which the device keeps, or a link's. */
interface Table {
  /** A character's id is its place here, so a removed one stays. */
  characters: Character[];
  settings: Values;
  /** The id of one character from each camp. */
  seats: number[];
  /** Whether the foe has the game's first side. */
  turned: boolean;
  /** The compared value, if it is no character's. */
  usual?: string;
  /** What holds between two characters, such as a distance, by their ids in order. */
  between: Record<string, Values>;
}

/** All that Undo brings back. */
interface Moment {
  own: Table;
  scratch: Table | null;
  /** The circumstances of this roll, and its throw. */
  chosen: Values;
  die: string;
  /** Typed text that cannot be used, by its box. */
  refused: Values;
  /** What could not be read of a link or of the device, by the attribute that it is about. */
  problems: Values;
  /** The id of the character whose sheet is open, or -1. */
  editing: number;
}

interface State {
  now: Moment;
  past: Moment[];
  /** What the last action had to say. */
  message?: Message;
  /** The box that is being typed in, and the state before its first key. */
  typing?: { box: string; text: string; before: State };
  last?: Action;
}

interface Action {
  do: string;
  /** A button's value, a box's text, an address's query or a roster. */
  value: string;
  /** Its place (`main`, `sheet` or a camp), a space, and its field's name. */
  box?: string;
  /** The name of a roster's file. */
  file?: string;
  /** In milliseconds. */
  time?: number;
  /** From 0 up to 1, for a throw. */
  chance?: number;
  /** What the device has now. */
  saved?: { own: Table; problems: Values };
}

type Fight = import("./scripts/state/fight.js").Fight;

/** What an action does to a copy of the moment, and what it then has to say. */
// biome-ignore lint/suspicious/noConfusingVoidType: most have nothing to say.
type Change = (fight: Fight, action: Action) => Message | void;

interface Button extends Action {
  words: string;
  pressed?: boolean;
}

interface Message {
  at: "top" | "main" | "sheet" | "share";
  text: string;
  buttons?: Button[];
}

/** What an element with `data-part` shows. It is hidden if the screen has nothing for it. */
interface Part {
  /** Its text, or its `strong`'s if it has one, and its `small`'s. */
  text?: string;
  detail?: string;
  /** The anchor that it links to. */
  rule?: string;
  buttons?: Button[];
  /** For the style sheet. */
  look?: string;
  aria?: Record<string, string | boolean>;
  /** What a control holds, what it shows while empty, and which of its values it offers now. */
  holds?: string;
  hint?: string;
  offers?: string[];
}

/** A string is a part's text, and a boolean only shows or hides it. */
type Parts = Record<string, Part | string | boolean | undefined>;

/** What an address says. */
interface Link {
  /** What is no character's. */
  values: Values;
  /** By side. */
  sheets: Record<string, { name: string; values: Values }>;
  /** The side that the party's character is on, if it says. */
  party: string;
}

/** A browser's storage, for one book. */
interface Device {
  read(name: string): string | null;
  /** By its whole key. */
  readKey(key: string): string | null;
  write(name: string, text: string): boolean;
}
