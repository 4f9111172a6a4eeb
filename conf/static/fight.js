// Who faces whom, and in what circumstances. One character of each camp has a seat.

/**
 * Whether nobody has given it a name or a number.
 * @param {Character} character
 */
function isBlank({ name, values }) {
  return !Object.keys(values).length && /^(You|Ally|Foe)( \d+)?$/.test(name);
}

function newId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Fight {
  /** @param {Saved} saved */
  constructor(saved) {
    this.data = saved.data;
    this.saved = saved;
    /** Whether the compared value says which side the party is on. */
    this.hasPlayerSide = Object.keys(this.data.playerSide).length > 0;
    this.now = this.resume();
  }

  /** @returns {Moment} the last matchup on this device, which is now this tab's */
  resume() {
    const { seats, turned, usual } = structuredClone(this.saved.kept);
    this.now = { seats, turned, usual, visit: null, chosen: {}, thrown: { die: "", at: "" } };
    this.reseat();
    return this.now;
  }

  get guests() {
    return this.now.visit?.guests ?? [];
  }

  get everyone() {
    return [...this.guests, ...this.saved.kept.characters];
  }

  /** @param {string} id */
  find(id) {
    return this.everyone.find((each) => each.id === id);
  }

  /** @param {number} camp */
  members(camp) {
    return this.everyone.filter((each) => each.camp === camp && !each.removed);
  }

  /** What another tab does unseats nobody, so no typing goes to the wrong character. */
  get seated() {
    return this.now.seats.map((id, camp) => this.find(id) ?? this.members(camp)[0]);
  }

  /** Whoever has been removed, or has changed camps, leaves the seat to another. */
  reseat() {
    this.now.seats = this.data.sides.map((_, camp) => {
      const members = this.members(camp);
      return (members.find(({ id }) => id === this.now.seats[camp]) ?? members[0]).id;
    });
  }

  /** Whose the compared value is: the first side's character's, or else the table's. */
  get chooser() {
    return this.hasPlayerSide ? "" : (this.seated[Number(this.now.turned)]?.id ?? "");
  }

  get compared() {
    const field = this.data.fields.find(({ name }) => name === this.data.compare);
    const usual = this.now.usual[this.chooser];
    return field?.values.includes(usual) ? usual : (field?.default ?? "");
  }

  /** @returns {string[]} the side of each camp */
  sides(compared = this.compared) {
    const { sides, playerSide } = this.data;
    const first = playerSide[compared] ?? sides[Number(this.now.turned)];
    return sides.length ? [first, ...sides.filter((side) => side !== first)] : [];
  }

  /** @param {string} side */
  on(side, compared = this.compared) {
    return this.seated[this.sides(compared).indexOf(side)];
  }

  /** @param {Field} field */
  ownerOf(field, compared = this.compared) {
    if (field.belongsTo === "character") return this.on(field.side, compared);
    return field.belongsTo === "foe" ? this.seated.at(-1) : undefined;
  }

  /** @returns {Values} every field's. A required one that nobody gave is empty. */
  values(compared = this.compared) {
    const { visit, chosen } = this.now;
    const pairs = this.data.fields.map((field) => {
      const owner = this.ownerOf(field, compared);
      let value = owner ? owner.values[field.attribute] : chosen[field.name];
      if (field.belongsTo === "table") {
        value = visit?.settings[field.name] ?? this.saved.setting(field);
      }
      if (field.name === this.data.compare) value = compared;
      const otherwise = field.required ? "" : field.default;
      return [field.name, field.values.includes(value) ? value : otherwise];
    });
    return Object.fromEntries(pairs);
  }

  get hasCircumstances() {
    const { chosen } = this.now;
    return this.data.fields.some(
      (field) => (chosen[field.name] ?? field.default) !== field.default,
    );
  }

  /** All that a throw is for. If any of it changes, the throw no longer counts. */
  get situation() {
    return JSON.stringify([this.now.seats, this.now.turned, this.values()]);
  }

  get die() {
    if (this.now.thrown.at !== this.situation) this.now.thrown = { die: "", at: "" };
    return this.now.thrown.die;
  }

  set die(die) {
    this.now.thrown = { die, at: this.situation };
  }

  /**
   * @param {Field} field
   * @param {string} value
   */
  put(field, value, owner = this.ownerOf(field)) {
    if (owner) {
      this.edit(owner.id, ({ values }) => {
        if (value === "") delete values[field.attribute];
        else values[field.attribute] = value;
      });
    } else if (field.name === this.data.compare) this.now.usual[this.chooser] = value;
    else if (field.belongsTo !== "table") this.now.chosen[field.name] = value;
    else if (this.now.visit) this.now.visit.settings[field.name] = value;
    else this.saved.set(field, value);
  }

  /** Nothing of the last roll rides along. With no characters, its fields are all there is. */
  nextRoll() {
    if (this.data.sides.length) this.now.chosen = {};
    this.reseat();
    this.die = "";
    this.remember();
  }

  remember() {
    if (this.now.visit) return;
    const { seats, turned, usual } = structuredClone(this.now);
    this.saved.change((kept) => {
      Object.assign(kept, { seats, turned, usual: { ...kept.usual, ...usual } });
    });
  }

  /** @param {string} value Until the dice are thrown, it is still the same roll. */
  compare(value) {
    const isNext = this.die || (this.hasPlayerSide && value !== this.compared);
    this.now.usual[this.chooser] = value;
    if (isNext) this.nextRoll();
    else this.remember();
  }

  /** @param {string} id */
  pick(id) {
    this.now.seats[this.find(id)?.camp ?? 0] = id;
    this.nextRoll();
  }

  swap() {
    this.now.turned = !this.now.turned;
    this.nextRoll();
  }

  /**
   * @param {string} id
   * @param {(character: Character) => void} change
   */
  edit(id, change) {
    const apply = () => {
      const character = this.find(id);
      if (!character) return;
      change(character);
      const others = this.guests.includes(character) ? this.guests : this.saved.kept.characters;
      character.name = freeName(
        others.filter((each) => each !== character),
        character.name,
      );
    };
    if (this.guests.some((guest) => guest.id === id)) apply();
    else this.saved.change(apply);
  }

  /**
   * @param {Omit<Character, "id">} like
   * @returns {string} the id of a new saved character
   */
  add({ name, camp, values }, { replacesBlanks = false } = {}) {
    const id = newId();
    this.saved.change(({ characters }) => {
      for (const each of characters) {
        if (replacesBlanks && each.camp === camp && isBlank(each)) each.removed = true;
      }
      characters.push({ id, name: freeName(characters, name), camp, values: { ...values } });
    });
    return id;
  }

  /** @param {Character[]} newcomers guests to keep, or another device's characters */
  admit(newcomers) {
    for (const newcomer of newcomers) {
      const id = this.add(newcomer, { replacesBlanks: true });
      this.now.seats = this.now.seats.map((seat) => (seat === newcomer.id ? id : seat));
      this.now.usual[id] = this.now.usual[newcomer.id];
      if (this.now.visit) this.now.visit.guests = this.guests.filter((each) => each !== newcomer);
    }
    this.reseat();
  }

  /**
   * A link's characters are guests, and its settings hold only in this tab.
   * @param {Link} link
   */
  open({ values, sheets, party }) {
    const { fields, sides, compare } = this.data;
    /** @type {Character[]} */
    const guests = [];
    this.now.visit = { guests, settings: {} };
    this.now.turned = !this.hasPlayerSide && sides.length === 2 && party === sides[1];
    this.now.usual[""] = values[compare];
    for (const [camp, side] of this.sides().entries()) {
      const { name, values: sheet } = sheets[side];
      guests.push({ id: newId(), name: freeName(guests, name), camp, values: sheet });
    }
    this.now.seats = guests.map(({ id }) => id);
    for (const field of fields) {
      const isReaders = field.name === EDITION || field.required;
      const value = values[field.name] ?? (isReaders ? "" : field.default);
      if (field.belongsTo !== "character" && value) this.put(field, value);
    }
  }
}
