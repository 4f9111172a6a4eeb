// A calculator's form: it reads the fields, and shows what the tables give.

const DIE = "ui.die";
const ME = "ui.me";

class Calculator {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    /** @type {CalculatorData} */
    this.data = JSON.parse(this.part("script").textContent);
    this.tables = new Tables(this.data);
    this.saved = new Saved(this.data);
    this.state = this.saved.opening();
    /** @type {Record<string, Value>} each character's values by trait, for a change of sides */
    this.ours = this.saved.linked ? {} : { ...this.saved.mine };
    /** @type {Record<string, Value>} */
    this.theirs = {};
    /** @type {Map<Field, HTMLInputElement>} */
    this.controls = new Map();
    for (const field of this.data.fields) {
      const control = /** @type {HTMLInputElement | null} */ (form.elements.namedItem(field.name));
      if (control) this.controls.set(field, control);
      control?.addEventListener("input", () => this.read(field, control));
    }
    this.part("[name=throw]").addEventListener("click", () => this.throwDice());
    this.part("[name=share]").addEventListener("click", () => {
      this.saved.share(this.state, this.show());
      copyLink(location.href);
    });
    this.part(".linked").hidden = !this.saved.linked;
    form.addEventListener("submit", (event) => event.preventDefault());
    this.part(".notice").textContent = this.saved.notice;
    this.part(".notice").hidden = !this.saved.notice;
    this.fill();
    this.show();
    form.hidden = false;
  }

  /** @param {string} selector */
  part(selector) {
    return /** @type {HTMLElement} */ (this.form.querySelector(selector));
  }

  fill() {
    for (const [field, control] of this.controls) {
      if (control.type === "checkbox") control.checked = this.state[field.path] === true;
      else control.value = spelled(this.state[field.path]);
      control.ariaInvalid = "false";
    }
  }

  /**
   * @param {Field} field
   * @param {HTMLInputElement} control
   */
  read(field, control) {
    const typed = control.type === "number" ? String(control.valueAsNumber) : control.value;
    const value = valueFor(field, control.type === "checkbox" ? spelled(control.checked) : typed);
    const noDieYet = field.path === DIE && control.value === "";
    control.ariaInvalid = String(value === undefined && !noDieYet);
    if (field.path === ME && value !== this.state[ME]) this.changeSides(String(value));
    if (value !== undefined || field.path === DIE) this.state[field.path] = value ?? null;
    if (value !== undefined) this.saved.remember(field, this.state);
    this.saved.share(this.state, this.show());
  }

  /** @param {string} me the side that the player's character moves to */
  changeSides(me) {
    const sided = this.data.fields.filter((field) => field.side);
    for (const field of sided) {
      (field.side === me ? this.theirs : this.ours)[field.trait] = this.state[field.path];
    }
    for (const field of sided) {
      const values = field.side === me ? this.ours : this.theirs;
      this.state[field.path] = values[field.trait] ?? field.default;
    }
    this.state[ME] = me;
    this.state[DIE] = null;
    this.fill();
  }

  throwDice() {
    const { count, sides } = this.data.dice;
    const faces = Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));
    this.state[DIE] = faces.reduce((total, face) => total + face);
    this.fill();
    this.saved.share(this.state, this.show());
    this.part(".verdict").scrollIntoView({ block: "nearest" });
  }

  /** @returns {Set<string>} the paths of the fields that are shown */
  show() {
    const shown = this.tables.thatMatter(this.state).add(ME);
    const results = this.tables.results(this.state);
    /** @type {Record<string, Partial<Result>>} */
    const rows = {};
    for (const { path, row } of this.data.stages) rows[row] = { ...rows[row], ...results[path] };
    this.part(".their-roll").hidden = this.state[ME] !== "target";
    let verdict = rows["ui.verdict"];
    for (const [field, control] of this.controls) {
      this.part(`[data-field=${field.name}]`).hidden = !shown.has(field.path);
      if (!shown.has(field.path) || control.ariaInvalid !== "true") continue;
      const wanted = `Type a whole number from ${control.min} to ${control.max}`;
      verdict = field.path === DIE ? { verdict: wanted } : {};
      if (field.path === DIE) continue;
      for (const row of Object.keys(rows)) rows[row] = {};
      rows["ui.odds"] = { value: field.label, detail: wanted };
    }
    for (const place of this.form.querySelectorAll("[data-part]")) {
      const row = rows[place.closest("[data-row]")?.getAttribute("data-row") ?? ""];
      const part = /** @type {Wording} */ (place.getAttribute("data-part"));
      place.textContent = (row[part] ?? "").replace(/(^| )-/g, "$1−");
    }
    const link = this.part(".verdict a");
    const address = this.data.rules[verdict.rule ?? ""];
    link.textContent = verdict.verdict ?? "";
    if (address) link.setAttribute("href", address);
    else link.removeAttribute("href");
    return shown;
  }
}

for (const form of document.querySelectorAll("form")) {
  if (form.matches(".calculator")) new Calculator(form);
}
