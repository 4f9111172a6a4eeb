// The characters, on the page: a row of names for each seat, and the sheet of the one being edited.

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Roster {
  /**
   * @param {HTMLFormElement} form
   * @param {CalculatorData} data
   * @param {Fight} fight
   * @param {() => void} onChange
   */
  constructor(form, data, fight, onChange) {
    this.form = form;
    this.data = data;
    this.fight = fight;
    /** The seat whose character's sheet is open, or -1. */
    this.editing = -1;
    /** @type {Map<string, Control>} by attribute */
    this.controls = new Map();
    for (const field of data.fields) {
      const element = controlNamed(form, `sheet.${field.attribute}`);
      if (field.belongsTo !== "character" || !element || this.controls.has(field.attribute)) {
        continue;
      }
      const control = new Control(element, field, (value) => {
        fight.edit(this.editing, ({ values }) => this.put(values, field.attribute, value));
        onChange();
      });
      this.controls.set(field.attribute, control);
    }
    this.name = partOf(form, ".called");
    this.name?.addEventListener("focus", () => this.name.select());
    this.name?.addEventListener("input", () => {
      fight.edit(this.editing, (character) => {
        character.name = this.name.value.trim() || character.name;
      });
      onChange();
    });
  }

  /**
   * A tick that the character can no longer have is cleared.
   * @param {Values} values a character's
   * @param {string} attribute
   * @param {string} value
   */
  put(values, attribute, value) {
    values[attribute] = value;
    for (const [other, control] of this.controls) {
      if (control.isTick && !this.canHave(values, other)) delete values[other];
    }
  }

  /**
   * @param {Values} values a character's
   * @param {string} attribute
   */
  canHave(values, attribute) {
    const needs = this.data.onlyWith[attribute];
    const deciding = needs && this.controls.get(needs.attribute);
    return !deciding || needs.values.includes(values[needs.attribute] ?? deciding.field.default);
  }

  /** @param {number} seat whose sheet to open, or -1 */
  edit(seat) {
    for (const control of this.controls.values()) control.refused = false;
    this.editing = seat;
  }

  get refused() {
    return [...this.controls.values()].find((control) => control.refused);
  }

  /** The sheet stays open until a refused value is mended. */
  finish() {
    const { refused } = this;
    (refused?.element ?? partOf(this.form, `[data-edit="${this.editing}"]`)).focus();
    if (!refused) this.edit(-1);
  }

  remove() {
    if (!confirm(`Remove ${this.fight.seated[this.editing].name} from this device?`)) return;
    this.fight.remove(this.editing);
    this.edit(-1);
  }

  /** @param {Set<string>} read the paths that decided anything */
  show(read) {
    if (!this.data.sides.length) return;
    const { characters, seated } = this.fight;
    for (const [seat, chips] of partsOf(this.form, ".chips").entries()) {
      // The buttons are kept, and not made anew, so that the keyboard's focus stays.
      while (chips.children.length > characters.length) chips.lastElementChild?.remove();
      for (const [place, { id, name }] of characters.entries()) {
        const chip = chips.children[place] ?? chips.appendChild(document.createElement("button"));
        chip.textContent = name;
        chip.setAttribute("type", "button");
        chip.setAttribute("data-seat", String(seat));
        chip.setAttribute("data-id", id);
        chip.setAttribute("aria-pressed", String(id === seated[seat].id));
      }
      const edit = partOf(this.form, `[data-edit="${seat}"]`);
      edit.textContent = `Edit ${seated[seat].name}`;
      edit.setAttribute("aria-expanded", String(this.editing === seat));
    }
    partOf(this.form, "[data-do=remove]").disabled = characters.length <= seated.length;
    partOf(this.form, ".sheet").hidden = this.editing < 0;
    if (this.editing >= 0) this.showSheet(seated[this.editing], read);
    this.showBlank(seated);
  }

  /**
   * A character that was never filled in still gets odds, which could be taken for real ones.
   * @param {Character[]} seated
   */
  showBlank(seated) {
    const blank = seated.filter(({ values }) => !Object.keys(values).length);
    const names = blank.map(({ name }) => name).join(" or ");
    const hint = partOf(this.form, ".blank");
    hint.textContent = `No numbers yet for ${names}. Tap Edit.`;
    hint.hidden = !blank.length || this.editing >= 0;
  }

  /**
   * @param {Character} character
   * @param {Set<string>} read
   */
  showSheet({ id, name, values }, read) {
    if (this.name !== document.activeElement || this.name.dataset.id !== id) this.name.value = name;
    this.name.dataset.id = id;
    // The answer says this too, but an open sheet may have pushed that off the screen.
    const advice = partOf(this.form, ".advice");
    advice.textContent = this.refused?.advice ?? "";
    advice.hidden = !this.refused;
    const side = this.fight.sides()[this.editing];
    for (const [attribute, control] of this.controls) {
      const { field } = control;
      control.show(field.values.includes(values[attribute]) ? values[attribute] : field.default);
      // A link may give a character what it cannot have. If that counts, it is shown.
      const counts = control.value !== field.default && read.has(`${side}.${attribute}`);
      control.label.hidden = !(this.canHave(values, attribute) || counts || control.refused);
    }
  }
}
