// What rules_ref/engine/tabulate/form.py hands to a calculator's scripts, and what they keep.

/** Values as a link spells them: by a field's name, or on a character by its attribute. */
type Values = Record<string, string>;

interface Field {
  name: string;
  path: string;
  label: string;
  side: string;
  attribute: string;
  belongsTo: "character" | "roll" | "table";
  values: string[];
  default: string;
}

/** What a stage gives. It has no `value` if it makes no row. */
interface Entry {
  /** Which branch a later question takes. */
  result: number;
  value?: string;
  detail?: string;
  rule?: string;
}

interface Odds extends Entry {
  brief: string;
  spread: string[];
  dice: [count: number, sides: number];
  against: number | null;
}

interface Verdict extends Entry {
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
  /** Whether no other stage goes by it. */
  last: boolean;
  /** Its nodes, with the root last, as rules_ref/engine/tabulate/packing.py packs them. */
  shapes: string[][];
  rows: number[][];
}

interface CalculatorData {
  game: string;
  format: number;
  fields: Field[];
  /** What the dice can show. */
  totals: string[];
  stages: Stage[];
  sides: string[];
  compare: string;
  playerSide: Values;
  onlyWith: Record<string, { attribute: string; values: string[] }>;
  upgrade: { defaults: Values; rewrites: Values; opponent: string[] };
  rules: Record<string, { address: string; status: string }>;
}

interface Character {
  id: string;
  name: string;
  values: Values;
}

/** What the device keeps for one game. */
interface Kept {
  v: number;
  characters: Character[];
  settings: Values;
  /** The ids of the last matchup. */
  seats: string[];
  /** By a character's id, the last of the compared values that it used. */
  usual: Values;
}

/** What one tab keeps, for a reload or the Back button. */
interface Moment {
  seats: string[];
  /** The ids of a link's characters. While there are any, they alone are shown. */
  visit: string[];
  /** Those of them that the device does not keep. It does once they are edited. */
  guests: Character[];
  /** The circumstances of this roll, and a link's settings. */
  chosen: Values;
  /** The throw, and all that it was thrown for. */
  thrown: { die: string; at: string };
}

/** What an address says. */
interface Link {
  values: Values;
  /** By side. */
  names: Values;
  /** By side, then attribute: what each character has that this roll does not use. */
  spare: Record<string, Values>;
  /** Whether all of it could be read. */
  whole: boolean;
}
