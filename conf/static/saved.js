// A calculator's state in the address, and the player's own character on the device.

const FORMAT = 1;
const TRACKING = /^(utm_|fbclid$|gclid$)/;

/** @param {Value} value */
function spelled(value) {
  return String(typeof value === "boolean" ? Number(value) : (value ?? ""));
}

/**
 * Only ever one of the field's own values, so no outside text gets any further.
 * @param {Field} field
 * @param {unknown} text
 */
function valueFor(field, text) {
  return field.values.find((value) => spelled(value) === text);
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Saved {
  /** @param {CalculatorData} data */
  constructor(data) {
    this.fields = data.fields;
    this.key = `rules-ref:${data.game}`;
    /** @type {Record<string, Value>} the player's own values, by trait */
    this.mine = {};
    /** What to tell the player, if something could not be read. */
    this.notice = "";
    this.link = [...new URLSearchParams(location.search)].filter(([key]) => !TRACKING.test(key));
    /** Whether this is someone else's attack, and not the player's own after a reload. */
    this.linked = this.link.length > 0 && !history.state?.own;
    this.readDevice();
  }

  readDevice() {
    let text = null;
    try {
      text = localStorage.getItem(this.key);
      if (text === null) return;
      const { v, values } = JSON.parse(text);
      let whole = v === FORMAT;
      for (const [trait, written] of whole ? Object.entries(values) : []) {
        const field = this.fields.find((each) => each.keep && each.trait === trait);
        const value = field && valueFor(field, written);
        if (value === undefined) whole = false;
        else this.mine[trait] = value;
      }
      if (whole) return;
    } catch {
      if (text === null) return; // The device keeps nothing, which is the player's choice.
    }
    this.notice = "Some of your saved character could not be read. Check its values.";
  }

  /**
   * @param {Field} field
   * @param {State} state
   */
  isMine(field, state) {
    return field.keep && (!field.side || field.side === state["ui.me"]);
  }

  /**
   * @param {Field} field
   * @param {State} state
   */
  remember(field, state) {
    if (this.linked || !this.isMine(field, state)) return;
    this.mine[field.trait] = state[field.path];
    const values = Object.entries(this.mine).map(([trait, value]) => [trait, spelled(value)]);
    try {
      localStorage.setItem(
        this.key,
        JSON.stringify({ v: FORMAT, values: Object.fromEntries(values) }),
      );
    } catch {
      // The address still holds everything.
    }
  }

  /** @returns {State} from the link if there is one, so that it shows everyone the same attack */
  opening() {
    /** @type {State} */
    const state = Object.fromEntries(this.fields.map((field) => [field.path, field.default]));
    for (const field of this.link.length ? [] : this.fields) {
      if (this.isMine(field, state)) state[field.path] = this.mine[field.trait] ?? field.default;
    }
    for (const [name, text] of this.link) {
      const field = this.fields.find((each) => each.name === name);
      const value = field && valueFor(field, text);
      if (field && value !== undefined) state[field.path] = value;
      else if (name !== "v" || text !== String(FORMAT)) {
        this.notice = "Part of this link could not be read, and has its usual value instead.";
      }
    }
    return state;
  }

  /**
   * @param {State} state
   * @param {Set<string>} shown
   */
  share(state, shown) {
    const link = new URLSearchParams({ v: String(FORMAT) });
    for (const { name, path, default: usual } of this.fields) {
      const value = state[path];
      if (value !== null && (shown.has(path) || value !== usual)) {
        link.set(name, spelled(value));
      }
    }
    history.replaceState({ own: !this.linked }, "", `?${link}`);
  }
}
