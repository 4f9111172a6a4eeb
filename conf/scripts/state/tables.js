// Looking a roll up in the tables that the build made from the rules. No rule is written here.

/** The name of the throw, in links and among a lookup's values. */
export const DIE = "roll";
/** The input that follows the site's own edition setting. */
export const EDITION = "edition";

/**
 * Undoes `_stage_data` in rules_ref/engine/tabulate/form.py.
 * @param {Stage} stage
 * @returns {(Question | Entry)[]}
 */
function unpacked({ shapes, rows }) {
  /** @type {number[][]} */
  const last = [];
  const texts = rows.map(([shape, ...steps]) => {
    const numbers = steps.map((step, place) => step + (last[shape]?.[place] ?? 0));
    last[shape] = numbers;
    return shapes[shape].map((part, place) => part + (numbers[place] ?? "")).join("");
  });
  return JSON.parse(`[${texts.join(",")}]`);
}

/** @type {(data: CalculatorData) => Game} */
export function gameOf(data) {
  const { stages, fields, totals } = data;
  const die = { ...fields[0], path: "die", name: DIE, values: totals, required: false };
  const byPath = new Map([...fields, die].map((field) => [field.path, field]));
  const kinds = fields.find(({ name }) => name === data.compare);
  const [trees, calls, byKind] = [new Map(), new Map(), new Set()];
  const goingByKind = new Set([kinds?.path]);
  for (const stage of stages) {
    const [nodes, field] = [unpacked(stage), byPath.get(stage.called)];
    trees.set(stage.path, { ...stage, nodes });
    if (nodes.some((node) => "ask" in node && goingByKind.has(node.ask))) {
      goingByKind.add(stage.path);
      if (field) byKind.add(field);
    }
    if (field) calls.set(field, stage.path);
  }
  return { ...data, trees, byPath, calls, byKind, kinds };
}

/** One stage's entry for one roll, and what it took to find it. */
export class Lookup {
  /**
   * @param {Game} game
   * @param {Values} values
   */
  constructor(game, values, path = "(answer)") {
    this.game = game;
    this.values = values;
    this.path = path;
    /** @type {Set<string>} the path of each field and stage that was asked about */
    this.read = new Set();
    /** @type {Set<string>} those of them that lie behind no stage that can be called */
    this.foremost = new Set();
    /** @type {Set<Field>} required fields that are empty, and went on as their defaults */
    this.empty = new Set();
    this.found = this.find(path, true);
  }

  /** @type {(path: string, isForemost: boolean) => Entry | undefined} */
  find(path, isForemost) {
    const { nodes = [], called = "" } = this.game.trees.get(path) ?? {};
    let node = nodes.at(-1);
    while (node && "ask" in node) {
      this.read.add(node.ask);
      if (isForemost && !called) this.foremost.add(node.ask);
      const field = this.game.byPath.get(node.ask);
      const earlier = field ? undefined : this.find(node.ask, isForemost && !called);
      if (earlier && earlier.result < 0) return earlier;
      if (field?.required && this.values[field.name] === "") this.empty.add(field);
      const value = field && (this.empty.has(field) ? field.default : this.values[field.name]);
      node = nodes[node.branches[field?.values.indexOf(value ?? "") ?? earlier?.result ?? -1]];
    }
    return node;
  }

  /** @param {Values} changes */
  with(changes) {
    return new Lookup(this.game, { ...this.values, ...changes }, this.path);
  }

  /** @param {Field} field The rules may ask about it, and then make nothing of it. */
  dependsOn({ name, values }) {
    return values.some((value) => this.with({ [name]: value }).found !== this.found);
  }

  /** @param {Field} field It may count only together with a number that nobody has given. */
  mayDependOn(field) {
    const empty = this.game.fields.filter((f) => f.required && !this.values[f.name]);
    const highest = Object.fromEntries(empty.map((f) => [f.name, f.values.at(-1) ?? ""]));
    return this.dependsOn(field) || this.with(highest).dependsOn(field);
  }

  get missing() {
    return [...this.empty].filter((field) => this.mayDependOn(field));
  }

  get entry() {
    return this.missing.length ? undefined : this.found;
  }

  get result() {
    return this.game.trees.get(this.path)?.results[this.entry?.result ?? -1];
  }
}
