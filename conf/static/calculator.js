// A calculator's form: it passes taps on to the fight, and has its parts show the result.

class Calculator {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    /** @type {CalculatorData} */
    this.data = JSON.parse(partOf(form, "script").textContent);
    this.saved = new Saved(this.data);
    this.fight = new Fight(this.data, this.saved);
    this.roster = new Roster(form, this.data, this.fight, () => this.changed());
    this.results = new Results(form, this.data, this.fight);
    this.notice = "";
    /** @type {Map<Field, Control>} the circumstances and settings */
    this.controls = new Map();
    for (const field of this.data.fields) {
      const element = controlNamed(form, field.name);
      if (!element) continue;
      const control = new Control(element, field, (value) => {
        this.fight.choose(field, value);
        this.changed();
      });
      this.controls.set(field, control);
    }
    const die = { label: "", values: ["", ...this.data.totals], default: "" };
    this.die = new Control(controlNamed(form, DIE), die, (value) => {
      this.fight.die = this.die.refused ? "" : value;
      this.changed();
    });
    this.listen();
    this.open();
    this.show();
    form.hidden = false;
  }

  listen() {
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) this.press(button);
    });
    this.die.element.addEventListener("blur", () => this.show());
    device.watch(this.saved.name, () => {
      this.saved.reread();
      this.show();
    });
    editions.watch(this.data.game, () => this.show());
  }

  open() {
    const earlier = history.state?.[this.data.game];
    const link = readLink(this.data);
    if (earlier) {
      this.fight.now = earlier;
    } else if (link) {
      this.fight.open(link);
      if (!link.whole) {
        this.notice = "Part of this link could not be read, and has its usual value instead.";
      }
    }
  }

  /** @param {HTMLButtonElement} button */
  press(button) {
    const { fight, roster } = this;
    const { do: action, edit } = button.dataset;
    if (action === "share") return this.share();
    if (action === "roll") this.roll();
    else if (action === "done") roster.finish();
    else if (action === "remove") roster.remove();
    else if (edit) roster.edit(Number(edit) === roster.editing ? -1 : Number(edit));
    else if (button.closest(".compared")) fight.compare(button.value);
    else this.changeMatchup(button);
    this.die.refused = false;
    this.changed();
    if (action === "roll") partOf(this.form, ".verdict").scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLButtonElement} button */
  changeMatchup(button) {
    const { fight } = this;
    const { do: action, seat, id } = button.dataset;
    for (const control of this.controls.values()) control.refused = false;
    if (action === "swap") fight.swap();
    if (action === "leave") fight.now = fight.own();
    if (id) fight.pick(Number(seat), id);
    this.roster.edit(action === "add" ? fight.add() : -1);
  }

  roll() {
    const [count, sides] = this.results.dice;
    const faces = Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));
    this.fight.die = String(faces.reduce((total, face) => total + face, 0));
  }

  share() {
    const { fight } = this;
    const seated = fight.seated;
    const bySide = Object.fromEntries(fight.sides().map((side, seat) => [side, seated[seat]]));
    const address = linkTo(this.data, { ...fight.values(), [DIE]: fight.die }, bySide);
    this.keepMoment(address);
    copyLink(address);
  }

  /** A link stays in the address only until something changes, so a bookmark never goes stale. */
  changed() {
    this.notice = "";
    this.show();
    this.keepMoment(location.pathname + location.hash);
  }

  /** @param {string} address */
  keepMoment(address) {
    try {
      history.replaceState({ ...history.state, [this.data.game]: this.fight.now }, "", address);
    } catch {
      // Safari limits how often this may be done. Only a reload would notice.
    }
  }

  show() {
    const refused = this.roster.refused ?? [...this.controls.values()].find((each) => each.refused);
    const read = this.results.show(refused, this.die.refused && !this.die.isUnfinished);
    this.die.show(this.fight.die);
    this.roster.show(read);
    this.showControls(read);
    const notice = partOf(this.form, ".notice");
    notice.textContent = this.notice || this.saved.notice;
    notice.hidden = !notice.textContent;
    partOf(this.form, ".linked").hidden = !this.fight.linked;
  }

  /**
   * A circumstance is shown if the rules asked about it, or if it is set.
   * @param {Set<string>} read
   */
  showControls(read) {
    const values = this.fight.values();
    for (const [field, control] of this.controls) {
      const set = values[field.name] !== field.default || control.refused;
      const inUse = control.element === document.activeElement && control.isTyped;
      control.show(values[field.name]);
      control.label.hidden = !(field.belongsTo === "table" || read.has(field.path) || set || inUse);
    }
    for (const group of partsOf(this.form, ".group")) {
      group.hidden = !group.querySelector("label:not([hidden])");
    }
  }
}

for (const form of document.querySelectorAll("form")) {
  if (form.matches(".calculator")) new Calculator(form);
}
