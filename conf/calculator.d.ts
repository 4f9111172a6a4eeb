// What rules_ref/engine/tabulate/form.py hands to a calculator's scripts, and what they keep.

/** Values as a link spells them: by a field's name, or on a character by its attribute. */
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
  /** For a list, each value's words. */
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
  /** What the dice can show. */
  totals: string[];
  stages: Stage[];
  sides: string[];
  compare: string;
  playerSide: Values;
  /** By compared value. */
  sentences: Values;
  onlyWith: Record<string, { attribute: string; values: string[] }>;
  /** What format 1 meant by leaving an attribute out, and the ticks that were counts in it. */
  upgrade: { defaults?: Values; counted?: string[]; had_modes?: boolean };
  rules: Record<string, { address: string; status: string }>;
}

interface Character {
  id: string;
  name: string;
  /** 0 for the party, 1 for its foes. There are as many camps as the game has sides. */
  camp: number;
  /** Only what somebody gave. */
  values: Values;
  removed?: boolean;
}

/** Who faces whom. */
interface Matchup {
  /** The id of one character from each camp. */
  seats: string[];
  /** Whether the foe has the game's first side. */
  turned: boolean;
  /** The compared value that each character last used, by its id, or the table's under "". */
  usual: Values;
}

/** What the device keeps for one game. */
interface Kept extends Matchup {
  v: number;
  characters: Character[];
  settings: Values;
}

/** What one tab keeps, for a reload or the Back button. */
interface Moment extends Matchup {
  /** A link's characters and settings. While there is one, no matchup or setting is saved. */
  visit: { guests: Character[]; settings: Values } | null;
  /** The circumstances of this roll. */
  chosen: Values;
  /** The throw, and all that it was thrown for. */
  thrown: { die: string; at: string };
}

/** What an address says. */
interface Link {
  /** What is no character's. */
  values: Values;
  /** By side. */
  sheets: Record<string, { name: string; values: Values }>;
  /** The side that the party's character is on, if it says. */
  party: string;
}
