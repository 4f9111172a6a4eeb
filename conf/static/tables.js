// Looking an attack up in the tables that the build made from the rules. No rule is written here.

/** The tables of one calculator. */
// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Tables {
  /** @param {CalculatorData} data */
  constructor(data) {
    this.data = data;
    /** @type {Map<string, Value[]>} */
    this.domains = new Map();
    for (const field of data.fields) this.domains.set(field.path, field.values);
    for (const stage of data.stages) this.domains.set(stage.path, stage.keys);
  }

  /**
   * @param {Stage} stage
   * @param {Question} question
   * @param {State} state
   * @returns {TableNode | undefined} nothing if the state has no answer to the question
   */
  follow(stage, [path, children], state) {
    return stage.nodes[children[this.domains.get(path)?.indexOf(state[path]) ?? -1]];
  }

  /**
   * @param {State} fields
   * @returns {Record<string, Result>} by path, for each stage whose inputs all have values
   */
  results(fields) {
    const state = { ...fields };
    /** @type {Record<string, Result>} */
    const results = {};
    for (const stage of this.data.stages) {
      let node = stage.nodes.at(-1);
      while (Array.isArray(node)) node = this.follow(stage, node, state);
      if (!node) continue;
      results[stage.path] = node;
      state[stage.path] = node.key;
    }
    return results;
  }

  /**
   * @param {State} state
   * @returns {Set<string>} every path that the rules might read, with the switches as they are
   */
  thatMatter(state) {
    const switches = new Set(this.data.fields.filter((f) => f.switch).map((f) => f.path));
    const paths = new Set();
    for (const stage of [...this.data.stages].reverse()) {
      if (!stage.shown && !paths.has(stage.path)) continue;
      const reached = new Set([stage.nodes.at(-1)]);
      for (const node of reached) {
        if (!Array.isArray(node)) continue;
        paths.add(node[0]);
        if (switches.has(node[0])) reached.add(this.follow(stage, node, state));
        else for (const child of node[1]) reached.add(stage.nodes[child]);
      }
    }
    return paths;
  }
}
