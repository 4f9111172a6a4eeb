// Who faces whom, and in what circumstances. A seat is a row of the page, and holds one character.

function newId() {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Fight {
  /**
   * @param {CalculatorData} data
   * @param {Saved} saved
   */
  constructor(data, saved) {
    this.data = data;
    this.saved = saved;
    /** Whether the player keeps the first seat, and the compared value says which side that is. */
    this.turns = Object.keys(data.playerSide).length > 0;
    this.now = this.own();
  }

  /** @returns {Moment} the last matchup on this device */
  own() {
    const { seats, usual } = this.saved.kept;
    const chosen = { [this.data.compare]: usual[seats[0]] };
    return { seats: [...seats], visit: [], guests: [], chosen, thrown: { die: "", at: "" } };
  }

  get characters() {
    const { visit, guests } = this.now;
    const all = [...this.saved.kept.characters, ...guests];
    return visit.length ? visit.flatMap((id) => all.filter((each) => each.id === id)) : all;
  }

  /** @returns {Character[]} one for each seat, even if another tab has removed one */
  get seated() {
    const all = this.characters;
    const wanted = this.data.sides.map((_, seat) =>
      all.find(({ id }) => id === this.now.seats[seat]),
    );
    const free = all.filter((each) => !wanted.includes(each));
    return wanted.map((each) => each ?? free.shift() ?? this.invite("Guest", {}));
  }

  /** Whether anything that is shown came from a link, and is not the player's own. */
  get linked() {
    const settings = this.data.fields.filter((field) => field.belongsTo === "table");
    const differs = (/** @type {Field} */ field) =>
      field.name in this.now.chosen &&
      this.now.chosen[field.name] !== (this.saved.setting(field) ?? field.default);
    return this.now.visit.length > 0 || settings.some(differs);
  }

  /**
   * @param {Values} chosen
   * @returns {string[]} the side of each seat
   */
  sides(chosen = this.now.chosen) {
    const { sides, fields, compare, playerSide } = this.data;
    const compared = fields.find((field) => field.name === compare);
    const first = playerSide[chosen[compare] ?? compared?.default];
    return first ? [first, ...sides.filter((side) => side !== first)] : sides;
  }

  /**
   * @param {Values} instead values to suppose
   * @returns {Values} every field's
   */
  values(instead = {}) {
    const chosen = { ...this.now.chosen, ...instead };
    const sides = this.sides(chosen);
    const seated = this.seated;
    /** @type {Values} */
    const values = {};
    for (const field of this.data.fields) {
      let value = chosen[field.name];
      if (field.belongsTo === "table") value ??= this.saved.setting(field);
      if (field.belongsTo === "character") {
        value = seated[sides.indexOf(field.side)].values[field.attribute];
      }
      values[field.name] = field.values.includes(value) ? value : field.default;
    }
    return values;
  }

  /** All that a throw is for. If any of it changes, the throw no longer counts. */
  get situation() {
    return JSON.stringify([this.seated.map(({ id }) => id), this.values()]);
  }

  get die() {
    if (this.now.thrown.at !== this.situation) this.now.thrown = { die: "", at: "" };
    return this.now.thrown.die;
  }

  set die(die) {
    this.now.thrown = { die, at: this.situation };
  }

  /**
   * @param {Field} field one that is no character's
   * @param {string} value
   */
  choose(field, value) {
    if (field.belongsTo === "table") {
      delete this.now.chosen[field.name];
      this.saved.set(field, value);
    } else {
      this.now.chosen[field.name] = value;
    }
  }

  /** @param {string} value one of those that are shown side by side */
  compare(value) {
    if (this.turns && value !== this.values()[this.data.compare]) this.clearCircumstances();
    this.now.chosen[this.data.compare] = value;
    this.remember();
  }

  clearCircumstances() {
    for (const field of this.data.fields) {
      const passes = field.belongsTo === "roll" || !this.now.visit.length;
      if (passes && field.name !== this.data.compare) delete this.now.chosen[field.name];
    }
  }

  /**
   * Taking a character from another seat changes the two over.
   * @param {number} seat
   * @param {string} id
   */
  pick(seat, id) {
    const seats = this.seated.map((each) => each.id);
    if (seats[seat] === id) return;
    const first = seats[0];
    if (seats.includes(id)) seats[seats.indexOf(id)] = seats[seat];
    seats[seat] = id;
    this.now.seats = seats;
    this.clearCircumstances();
    const usual = this.saved.kept.usual[seats[0]];
    if (!this.turns && seats[0] !== first && usual) this.now.chosen[this.data.compare] = usual;
    this.remember();
  }

  swap() {
    const { compare, playerSide } = this.data;
    const turned = Object.keys(playerSide).find((value) => value !== this.values()[compare]);
    if (turned) this.compare(turned);
    else this.pick(0, this.seated[1].id);
  }

  remember() {
    if (this.now.visit.length) return;
    const seats = this.seated.map(({ id }) => id);
    const usual = this.values()[this.data.compare];
    this.saved.change((kept) => {
      kept.seats = seats;
      if (usual) kept.usual[seats[0]] = usual;
    });
  }

  /**
   * @param {string} name
   * @returns {string} that name, or with a number if it is taken
   */
  freeName(name) {
    const taken = this.saved.kept.characters.map((each) => each.name);
    const stem = name.replace(/ \d+$/, "");
    let free = name;
    for (let number = 2; taken.includes(free); number++) free = `${stem} ${number}`;
    return free;
  }

  /**
   * @param {string} name
   * @param {Values} values
   */
  invite(name, values) {
    const guest = { id: newId(), name, values };
    this.now.guests.push(guest);
    if (this.now.visit.length) this.now.visit.push(guest.id);
    return guest;
  }

  /** @returns {number} the seat of a new character */
  add() {
    const last = this.data.sides.length - 1;
    const isPlayerLast = !this.turns && this.seated[last] === this.characters[0];
    const seat = isPlayerLast ? 0 : last;
    const character = { id: newId(), name: this.freeName(last ? "Foe 1" : "You"), values: {} };
    this.saved.change((kept) => kept.characters.push(character));
    if (this.now.visit.length) this.now.visit.push(character.id);
    this.pick(seat, character.id);
    return seat;
  }

  /**
   * A guest that is edited joins the device's characters, so that no typing is lost.
   * @param {number} seat
   * @param {(character: Character) => void} change
   */
  edit(seat, change) {
    const character = this.seated[seat];
    this.now.guests = this.now.guests.filter((guest) => guest !== character);
    this.saved.change((kept) => {
      const same = kept.characters.find(({ id }) => id === character.id);
      if (!same) {
        character.name = this.freeName(character.name);
        kept.characters.push(character);
      }
      change(same ?? character);
    });
  }

  /** @param {number} seat */
  remove(seat) {
    const { id } = this.seated[seat];
    this.now.guests = this.now.guests.filter((guest) => guest.id !== id);
    this.saved.change((kept) => {
      kept.characters = kept.characters.filter((each) => each.id !== id);
      delete kept.usual[id];
    });
    this.clearCircumstances();
  }

  /**
   * A link shows everyone the same roll, and changes nothing that the device keeps.
   * @param {Link} link
   */
  open({ values, names, spare }) {
    this.now = { ...this.own(), seats: [], chosen: values };
    for (const side of this.sides()) {
      const fields = this.data.fields.filter((f) => f.side === side && f.belongsTo === "character");
      const own = this.ownCharacter(fields, values, names[side], spare[side]);
      const sheet = Object.fromEntries(fields.map((each) => [each.attribute, values[each.name]]));
      const name = names[side] || side[0].toUpperCase() + side.slice(1);
      this.now.seats.push((own ?? this.invite(name, { ...spare[side], ...sheet })).id);
    }
    if (this.now.guests.length) this.now.visit = [...this.now.seats];
    this.die = values[DIE] ?? "";
  }

  /**
   * @param {Field[]} fields one side's
   * @param {Values} values a link's
   * @param {string | undefined} name
   * @param {Values} spare the rest of the link's sheet, by attribute
   * @returns {Character | undefined} the one of the player's own that the link was made from
   */
  ownCharacter(fields, values, name, spare) {
    const blank = fields.every((field) => values[field.name] === field.default);
    return this.saved.kept.characters.find((character) => {
      const named = name ? character.name === name : !blank;
      const same = fields.every(
        (field) => values[field.name] === (character.values[field.attribute] ?? field.default),
      );
      const rest = Object.keys(spare).every((each) => character.values[each] === spare[each]);
      return named && same && rest && !this.now.seats.includes(character.id);
    });
  }
}
