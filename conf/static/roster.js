// The characters, on the page: a row of names for each camp, and the sheet of the one being edited.

/**
 * The buttons are kept, and not made anew, so that the keyboard's focus stays.
 * @param {Element} place
 * @param {string} action
 * @param {Character[]} characters
 * @param {(character: Character) => string} words
 */
function showButtons(place, action, characters, words) {
  while (place.children.length > characters.length) place.lastElementChild?.remove();
  return characters.map((character, index) => {
    const button = place.children[index] ?? place.appendChild(document.createElement("button"));
    button.textContent = words(character);
    button.setAttribute("type", "button");
    button.setAttribute("data-do", action);
    button.setAttribute("value", character.id);
    return button;
  });
}

// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Roster {
  /**
   * @param {HTMLFormElement} form
   * @param {Fight} fight
   * @param {() => void} onChange
   */
  constructor(form, fight, onChange) {
    this.form = form;
    this.data = fight.data;
    this.fight = fight;
    /** The id of the character whose sheet is open. */
    this.editing = "";
    this.controls = partsOf(form, "[data-sheet]").map((element) => {
      const [field] = this.data.fields.filter(({ name }) => name === element.dataset.sheet);
      return new Control(element, field, (value) => {
        fight.put(field, value, fight.find(this.editing));
        onChange();
      });
    });
    this.name = partOf(form, ".sheet .name");
    this.name?.addEventListener("focus", () => this.name.select());
    this.name?.addEventListener("input", () => {
      const name = this.name.value.trim();
      if (name) this.change({ name });
      onChange();
    });
  }

  /** @param {Partial<Character>} changes to the character whose sheet is open */
  change(changes) {
    this.fight.edit(this.editing, (character) => Object.assign(character, changes));
  }

  /** @param {string} id whose sheet to open, or none */
  edit(id = "") {
    for (const control of this.controls) control.refused = false;
    this.editing = id;
    this.name.value = this.fight.find(id)?.name ?? "";
  }

  /** The sheet stays open until a refused value is mended. */
  finish() {
    const refused = this.controls.find((control) => control.refused);
    (refused?.element ?? partOf(this.form, "[data-do=edit][aria-expanded=true]"))?.focus();
    if (!refused) this.edit();
  }

  /** @param {Lookup} answer */
  show(answer) {
    const { form, fight } = this;
    const { seated, guests } = fight;
    for (const [camp, place] of partsOf(form, ".camp .chips").entries()) {
      const members = fight.members(camp).filter((each) => !(guests.length && isBlank(each)));
      const shown = [...new Set([...members, seated[camp]])];
      const chips = showButtons(place, "pick", shown, (each) =>
        guests.includes(each) ? `${each.name} (guest)` : each.name,
      );
      for (const [index, chip] of chips.entries()) {
        chip.setAttribute("aria-pressed", String(shown[index] === seated[camp]));
      }
    }
    for (const heading of partsOf(form, "[data-who]")) {
      heading.textContent = fight.on(heading.dataset.who ?? "").name;
    }
    for (const button of partsOf(form, "[data-do=edit]")) {
      const { id, name } = fight.on(button.value);
      button.setAttribute("aria-label", `Edit ${name}`);
      button.setAttribute("aria-expanded", String(id === this.editing));
    }
    const present = guests.filter((each) => !each.removed);
    showButtons(partOf(form, ".visit .chips"), "keep", present, ({ name }) => `Keep ${name}`);
    const gone = fight.everyone.filter((each) => each.removed && !isBlank(each)).reverse();
    showButtons(partOf(form, ".removed"), "restore", gone, ({ name }) => `Bring back ${name}`);
    const character = fight.find(this.editing);
    partOf(form, ".sheet").hidden = !character;
    if (character) this.showSheet(character, answer);
  }

  /**
   * @param {Character} character
   * @param {Lookup} answer
   */
  showSheet(character, answer) {
    const { name, camp, values } = character;
    if (this.name !== document.activeElement) this.name.value = name;
    const notes = [];
    const typed = this.name.value.trim();
    if (typed && typed !== name) notes.push(`That name is taken, so this is ${name}.`);
    for (const control of this.controls) {
      control.show(values[control.field.attribute] ?? control.empty);
    }
    const side = this.fight.sides()[this.fight.seated.indexOf(character)];
    for (const control of this.controls) {
      const { attribute, label, path } = control.field;
      const inPlay = answer.tables.fields.get(`${side}.${attribute}`);
      const obstacle = this.obstacleTo(attribute);
      control.label.hidden = Boolean(obstacle) && !control.isSet;
      if (control.refused) notes.push(`${label}: ${control.advice}.`);
      else if (obstacle && control.isSet && !(inPlay && answer.dependsOn(inPlay))) {
        notes.push(`${label} does nothing while ${obstacle}.`);
      } else if (control.isSet && this.data.stages.some(({ called }) => called === path)) {
        notes.push(`${label} is given outright. Empty it to have it worked out.`);
      }
    }
    setText(partOf(this.form, ".sheet .note"), notes.join(" "));
    const move = partOf(this.form, "[data-do=move]");
    if (move) move.textContent = camp ? "Join the party" : "Join the foes";
  }

  /**
   * @param {string} attribute
   * @returns {string} why the open sheet's character cannot use it, if it cannot
   */
  obstacleTo(attribute) {
    const needs = this.data.onlyWith[attribute];
    const deciding = this.controls.find(({ field }) => field.attribute === needs?.attribute);
    if (!deciding || needs.values.includes(deciding.value)) return "";
    const { element, field, value, isTick } = deciding;
    const ticked = element.checked ? "ticked" : "not ticked";
    return `“${field.label}” is ${isTick ? ticked : (field.options[value] ?? value)}`;
  }
}
