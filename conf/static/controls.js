// The parts of a calculator's form.

/**
 * @param {HTMLFormElement} form
 * @param {string} selector
 */
function partOf(form, selector) {
  return /** @type {HTMLInputElement} */ (form.querySelector(selector));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} selector
 */
// biome-ignore lint/correctness/noUnusedVariables: the calculator's other scripts use it.
function partsOf(form, selector) {
  return /** @type {HTMLButtonElement[]} */ ([...form.querySelectorAll(selector)]);
}

/**
 * Its name is in data-name, as a real `name` such as "hidden" would hide the form's own property.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
// biome-ignore lint/correctness/noUnusedVariables: the calculator's other scripts use it.
function controlNamed(form, name) {
  return partOf(form, `[data-name="${CSS.escape(name)}"]`);
}

/** A tick, a list to pick from, or a number to type. */
// biome-ignore lint/correctness/noUnusedVariables: calculator.js uses it.
class Control {
  /**
   * @param {HTMLInputElement} element
   * @param {Pick<Field, "label" | "values" | "default">} field
   * @param {(value: string) => void} onChange
   */
  constructor(element, field, onChange) {
    this.element = element;
    this.field = field;
    this.label = /** @type {HTMLElement} */ (element.closest("label"));
    this.isTick = element.type === "checkbox";
    this.isTyped = element.type === "text";
    /** Whether what is typed here cannot be used. */
    this.refused = false;
    /** The value in force, and the one from before this spell of typing. */
    this.value = this.before = field.default;
    element.addEventListener("focus", () => {
      this.before = this.value;
    });
    element.addEventListener("input", () => {
      const value = this.read();
      this.refused = value === undefined;
      // The first digits of a refused number were taken as they were typed, so undo them.
      onChange(value ?? this.before);
    });
    for (const event of this.isTyped ? ["focus", "click"] : []) {
      element.addEventListener(event, () => element.select());
    }
  }

  /** @returns {string | undefined} only ever one of the field's own values */
  read() {
    const { element, field } = this;
    if (this.isTick) {
      return field.values.find((value) => (value === element.value) === element.checked);
    }
    let text = element.value;
    if (this.isTyped) {
      const digits = /^\s*\+?(\d+)\s*$/.exec(text);
      if (digits) text = String(Number(digits[1]));
      if (!text.trim() && ["", "0"].includes(field.default)) return field.default;
    }
    return field.values.find((value) => value === text);
  }

  /** @param {string} value */
  show(value) {
    this.value = value;
    this.element.setAttribute("aria-invalid", String(this.refused));
    if (this.refused || this.read() === value) return;
    this.before = value;
    if (this.isTick) this.element.checked = value === this.element.value;
    else this.element.value = value === this.element.placeholder ? "" : value;
  }

  /** Whether the next key could mend it, as with the 1 of a 12. */
  get isUnfinished() {
    const { element, field } = this;
    const isBegun = field.values.some((value) => value.startsWith(element.value));
    return isBegun && element === document.activeElement;
  }

  get advice() {
    const numbers = this.field.values.filter((value) => value !== "");
    return `Type a whole number from ${numbers[0]} to ${numbers.at(-1)}`;
  }
}
