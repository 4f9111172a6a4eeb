// Looking a roll up in the tables that the build made from the rules. No rule is written here.
// biome-ignore-all lint/correctness/noUnusedVariables: the calculator's other scripts use these.

/** The name of the throw, in links and among a lookup's values. */
const DIE = "roll";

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

/** @param {CalculatorData} data */
function tablesOf({ stages, fields, totals }) {
  const die = { ...fields[0], path: "die", name: DIE, values: totals, required: false };
  return {
    stages: new Map(stages.map((stage) => [stage.path, { ...stage, nodes: unpacked(stage) }])),
    fields: new Map([...fields, die].map((field) => [field.path, field])),
  };
}

/** One stage's entry for one roll, and what it took to find it. */
class Lookup {
  /**
   * @param {ReturnType<typeof tablesOf>} tables
   * @param {Values} values
   * @param {string} path the stage's
   */
  constructor(tables, values, path = "(answer)") {
    this.tables = tables;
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

  /**
   * @param {string} path
   * @param {boolean} isForemost
   * @returns {Entry | undefined} nothing if it needs a throw, and there is none
   */
  find(path, isForemost) {
    const { nodes = [], called = "" } = this.tables.stages.get(path) ?? {};
    let node = nodes.at(-1);
    while (node && "ask" in node) {
      this.read.add(node.ask);
      if (isForemost && !called) this.foremost.add(node.ask);
      const field = this.tables.fields.get(node.ask);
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
    return new Lookup(this.tables, { ...this.values, ...changes }, this.path);
  }

  /** @param {Field} field The rules may ask about it, and then make nothing of it. */
  dependsOn({ name, values }) {
    return values.some((value) => this.with({ [name]: value }).found !== this.found);
  }

  /** What it depends on, and nobody has given. Two numbers may count only together. */
  get missing() {
    const empty = [...this.empty];
    const tops = empty.map(({ name, values }) => [name, values[values.length - 1]]);
    const highest = this.with(Object.fromEntries(tops));
    return empty.filter((field) => this.dependsOn(field) || highest.dependsOn(field));
  }

  get entry() {
    return this.missing.length ? undefined : this.found;
  }

  get result() {
    return this.tables.stages.get(this.path)?.results[this.entry?.result ?? -1];
  }
}
