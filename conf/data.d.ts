// The shapes of what the build hands to the scripts.

type Value = string | number | boolean | null;
/** Values by path. */
type State = Record<string, Value>;

interface Field {
  name: string;
  path: string;
  label: string;
  group: string;
  trait: string;
  values: Value[];
  default: Value;
  switch: boolean;
  side: string;
  keep: boolean;
}

interface Result {
  key: Value;
  value?: string;
  detail?: string;
  brief?: string;
  standing?: string;
  verdict?: string;
  rule?: string;
}

type Wording = "value" | "detail" | "brief" | "standing";

/** A path, and the node to go on to for each of its values. */
type Question = [string, number[]];
type TableNode = Question | Result;

interface Stage {
  path: string;
  row: string;
  shown: boolean;
  keys: Value[];
  /** The root is last. */
  nodes: TableNode[];
}

interface CalculatorData {
  game: string;
  dice: { count: number; sides: number };
  fields: Field[];
  stages: Stage[];
  /** Addresses by anchor. */
  rules: Record<string, string>;
}

interface SearchEntry {
  kind: string;
  title: string;
  aliases: string;
  text: string;
  game: string;
  url: string;
}

declare const SEARCH_INDEX: SearchEntry[];
