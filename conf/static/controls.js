// The parts of a calculator's form.
// biome-ignore-all lint/correctness/noUnusedVariables: the calculator's other scripts use these.

/**
 * @param {Element} place
 * @param {string} selector
 */
function partOf(place, selector) {
  return /** @type {HTMLInputElement} */ (place.querySelector(selector));
}

/**
 * @param {Element} place
 * @param {string} selector
 */
function partsOf(place, selector) {
  return /** @type {HTMLInputElement[]} */ ([...place.querySelectorAll(selector)]);
}

/**
 * @param {Element} place
 * @param {string} text
 */
function setText(place, text = "") {
  const typeset = text.replace(/(^| )-(?=[\d ])/g, "$1−");
  // A screen reader says again whatever is written again.
  if (place.textContent !== typeset) place.textContent = typeset;
}

/** A tick, a list to pick from, or a number to type. */
class Control {
  /**
   * @param {HTMLInputElement} element
   * @param {Field} field
   * @param {(value: string) => void} onChange
   */
  constructor(element, field, onChange) {
    this.element = element;
    this.field = field;
    this.label = /** @type {HTMLElement} */ (element.closest("label"));
    this.isTick = element.type === "checkbox";
    this.isTyped = element.type === "text";
    /** The value of an empty box. */
    this.empty = field.required ? "" : field.default;
    /** Whether what is typed here cannot be used. */
    this.refused = false;
    /** The value in force, and the one from before this spell of typing. */
    this.value = this.before = this.empty;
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

  /** @returns {string | undefined} only ever one of the field's own values, or an empty one */
  read() {
    const { element, field } = this;
    if (this.isTick) {
      return field.values.find((value) => (value === element.value) === element.checked);
    }
    if (!element.value.trim()) return this.empty;
    const text = this.isTyped ? element.value.trim().replace(/^\+?0*(?=\d)/, "") : element.value;
    return field.values.find((value) => value === text);
  }

  /**
   * @param {string} value
   * @param {string} hint what to show while it is empty
   */
  show(value, hint = this.empty) {
    const { element } = this;
    this.value = value;
    element.setAttribute("aria-invalid", String(this.refused && !this.isUnfinished));
    if (this.isTyped) element.placeholder = hint;
    for (const blank of partsOf(element, "[value='']")) setText(blank, hint || "–");
    if (this.refused || (this.read() === value && (this.isTyped || this.isTick))) return;
    this.before = value;
    if (this.isTick) element.checked = value === element.value;
    else element.value = this.isTyped && value === this.empty ? "" : value;
  }

  get isSet() {
    return this.value !== this.empty || this.refused;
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
