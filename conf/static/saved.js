// What the device keeps for a game: its characters, the table's settings and the last matchup.

/** The input that follows the site's own edition setting. */
const EDITION = "edition";

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
function isCharacter(value) {
  if (!isRecord(value)) return false;
  return typeof value.id === "string" && typeof value.name === "string" && isRecord(value.values);
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Saved {
  /** @param {CalculatorData} data */
  constructor(data) {
    this.data = data;
    this.name = `fight:${data.game}`;
    /** What to tell the player, if something could not be read or kept. */
    this.notice = "";
    /** @type {string | null} the device's text, when it was last read or written */
    this.text = null;
    this.kept = this.fresh();
    this.reread();
    if (this.text === null) this.upgrade();
  }

  /** @returns {Kept} */
  fresh() {
    const characters = this.data.sides.map((_, place) => ({
      id: String(place),
      name: place ? `Foe ${place}` : "You",
      values: {},
    }));
    return { v: this.data.format, characters, settings: {}, seats: [], usual: {} };
  }

  /** Another tab may have changed it. */
  reread() {
    const text = device.read(this.name);
    if (text === this.text || text === null) return;
    this.text = text;
    try {
      const { v, characters, settings, seats, usual } = JSON.parse(text);
      const parts = [settings, usual].every(isRecord) && Array.isArray(seats);
      if (v !== this.data.format || !parts) throw new TypeError();
      this.kept = { v, characters: characters.filter(isCharacter), settings, seats, usual };
      const whole = this.kept.characters.filter((each) => this.allows(each.values));
      if (whole.length === characters.length) return;
    } catch {
      // It is put aside below, since the next change writes over it.
    }
    device.write(`${this.name}:unread`, text);
    this.complain();
  }

  complain() {
    this.notice = "Some of your saved characters could not be read. Check their values.";
  }

  /** @param {Values} values a character's */
  allows(values) {
    return Object.entries(values).every(([attribute, value]) =>
      this.data.fields.some((each) => each.attribute === attribute && each.values.includes(value)),
    );
  }

  /**
   * Each change starts from what the device has now, so two tabs lose nothing of each other's.
   * @param {(kept: Kept) => void} change
   */
  change(change) {
    this.reread();
    change(this.kept);
    const text = JSON.stringify(this.kept);
    if (device.write(this.name, text)) this.text = text;
    else this.notice = "This browser will not keep your characters once you leave the page.";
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

  /** Format 1 kept one character, for the whole host. It is left there for other books. */
  upgrade() {
    let text = null;
    try {
      text = localStorage.getItem(`rules-ref:${this.data.game}`);
      if (text === null || !this.data.sides.length) return;
      const { v, values } = JSON.parse(text);
      if (v !== 1 || !isRecord(values)) throw new TypeError();
      this.change((kept) => this.takeOver(values, kept));
    } catch {
      if (text !== null) this.complain();
    }
  }

  /**
   * @param {Values} old by attribute, and `me` for the player's side
   * @param {Kept} kept
   */
  takeOver({ me, ...old }, kept) {
    const { fields, sides, upgrade } = this.data;
    const [you, foe] = kept.characters;
    for (const field of fields) {
      const usual = upgrade.defaults[field.name];
      if (usual) you.values[field.attribute] = usual;
    }
    for (const [name, value] of Object.entries(old)) {
      const field = fields.find((each) => [each.attribute, each.name].includes(name));
      if (!field?.values.includes(value)) this.complain();
      else if (field.belongsTo === "table") kept.settings[field.name] = value;
      else (upgrade.opponent.includes(name) ? foe : you).values[field.attribute] = value;
    }
    const edition = kept.settings[EDITION];
    if (edition && !editions.get(this.data.game)) editions.set(this.data.game, edition);
    if (sides.indexOf(me) === 1) kept.seats = [foe.id, you.id];
  }
}
