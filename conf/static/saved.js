// What the device keeps for a game: its characters, the table's settings and the last matchup.

/** @param {string} name */
function possessive(name) {
  return name === "You" ? "Your" : `${name}’s`;
}

/**
 * Only ever a field's own values are taken, so a name is the one outside text that gets further.
 * @param {CalculatorData} data
 * @param {string} owner
 * @param {Values} values by a field's attribute or its name
 * @param {Set<string>} problems gains a sentence for each that is left out
 */
function readable({ fields, totals }, owner, values, problems) {
  const whole = Object.entries(values).filter(([key, value]) => {
    const named = fields.filter((field) => field.attribute === key || field.name === key);
    const allowed = key === DIE ? totals : named.flatMap((field) => field.values);
    if (allowed.includes(value)) return true;
    const what = `${possessive(owner)} ${named[0]?.label ?? key}`;
    problems.add(`${what} could not be read: it was “${String(value).slice(0, 24)}”.`);
    return false;
  });
  return Object.fromEntries(whole);
}

/**
 * @param {CalculatorData} data
 * @param {any[]} characters from the device, a link or a file
 * @param {Set<string>} problems
 * @returns {Character[]}
 */
function readableCharacters(data, characters, problems) {
  return characters.flatMap((each) => {
    if (typeof each?.name !== "string" || !each.values) {
      problems.add("One of the characters could not be read.");
      return [];
    }
    const camp = data.sides[each.camp] ? Number(each.camp) : 0;
    const values = readable(data, each.name, each.values, problems);
    return [{ id: String(each.id), name: each.name, camp, values, removed: each.removed }];
  });
}

/**
 * @param {Character[]} characters
 * @param {string} name
 * @returns {string} that name, or with the next number if it is taken
 */
function freeName(characters, name) {
  const taken = characters.filter((each) => !each.removed).map((each) => each.name.toLowerCase());
  let free = name;
  for (let number = 2; taken.includes(free.toLowerCase()); number++) {
    free = `${name.replace(/ \d+$/, "")} ${number}`;
  }
  return free;
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Saved {
  /** @param {CalculatorData} data */
  constructor(data) {
    this.data = data;
    /** Earlier formats have other keys, which are read and never written. */
    this.name = `roster:${data.game}`;
    /** @type {Set<string>} what to tell the player, if something could not be read or kept */
    this.problems = new Set();
    /** @type {string | null} the device's text, when it was last read or written */
    this.text = null;
    /** @type {Kept} */
    this.kept = { v: FORMAT, characters: [], settings: {}, seats: [], turned: false, usual: {} };
    this.reread();
    if (this.text === null) this.upgrade();
    this.fillCamps();
  }

  /** Another tab may have changed it. */
  reread() {
    const text = device.read(this.name);
    if (text === this.text || text === null) return;
    this.text = text;
    this.take(() => JSON.parse(text));
    // The next change writes over what could not be read.
    if (this.problems.size && !this.isPutAside) device.write(`${this.name}:unread`, text);
    this.isPutAside = this.problems.size > 0;
    this.fillCamps();
  }

  upgrade() {
    const { data } = this;
    const second = device.read(`fight:${data.game}`);
    let first = null;
    try {
      first = localStorage.getItem(`rules-ref:${data.game}`);
    } catch {
      // The browser forbids storage.
    }
    if (second) this.take(() => keptFrom2(data, JSON.parse(second)));
    else if (first) this.take(() => keptFrom2(data, keptFrom1(data, JSON.parse(first))));
  }

  /** @param {() => Kept} parse */
  take(parse) {
    try {
      const { v, characters, settings, seats, turned, usual } = parse();
      if (v !== FORMAT) throw new TypeError();
      this.kept = {
        v,
        characters: readableCharacters(this.data, characters, this.problems),
        settings: readable(this.data, "The table", settings, this.problems),
        seats: [...seats],
        turned,
        usual: { ...usual },
      };
    } catch {
      this.problems.add("Your saved characters could not be read.");
    }
  }

  /** No camp is ever empty. Every tab gives the same id to a blank that fills one. */
  fillCamps() {
    const { characters } = this.kept;
    for (const camp of this.data.sides.keys()) {
      if (characters.some((each) => each.camp === camp && !each.removed)) continue;
      const name = freeName(characters, camp ? "Foe 1" : "You");
      characters.push({ id: `blank ${characters.length}`, name, camp, values: {} });
    }
  }

  /**
   * Each change starts from what the device has now, so two tabs lose nothing of each other's.
   * @param {(kept: Kept) => void} change
   */
  change(change) {
    this.reread();
    change(this.kept);
    this.fillCamps();
    const text = JSON.stringify(this.kept);
    if (device.write(this.name, text)) this.text = text;
    else this.problems.add("This browser will not keep your characters once you leave the page.");
  }

  /** @param {Field} field */
  setting(field) {
    const kept = field.name === EDITION ? editions.get(this.data.game) : null;
    return kept ?? this.kept.settings[field.name];
  }

  /**
   * @param {Field} field
   * @param {string} value
   */
  set(field, value) {
    this.change((kept) => {
      kept.settings[field.name] = value;
    });
    if (field.name === EDITION) editions.set(this.data.game, value);
  }
}
