// Looking a roll up in the tables that the build made from the rules. No rule is written here.

/** The name of the throw, in links and among a lookup's values. */
const DIE = "roll";

/**
 * Undoes rules_ref/engine/tabulate/packing.py.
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

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Tables {
  /** @param {CalculatorData} data */
  constructor(data) {
    this.nodes = new Map(data.stages.map((stage) => [stage.path, unpacked(stage)]));
    /** @type {Map<string, {name: string, values: string[]}>} */
    this.fields = new Map(data.fields.map((field) => [field.path, field]));
    this.fields.set("die", { name: DIE, values: data.totals });
  }

  /**
   * @param {string} path a stage's
   * @param {Values} values
   * @param {Set<string>} read gains the path of each field and stage that decided it
   * @returns {Entry | undefined} nothing if it needs a value that is not there, such as the die
   */
  entry(path, values, read = new Set()) {
    const nodes = this.nodes.get(path) ?? [];
    let node = nodes.at(-1);
    while (node && "ask" in node) {
      read.add(node.ask);
      const field = this.fields.get(node.ask);
      const branch = field
        ? field.values.indexOf(values[field.name])
        : this.entry(node.ask, values, read)?.result;
      node = nodes[node.branches[branch ?? -1]];
    }
    return node;
  }

  /**
   * @param {Values} values
   * @param {Set<string>} [read]
   */
  odds(values, read) {
    return /** @type {Odds | undefined} */ (this.entry("(answer)", values, read));
  }
}
