// Puts a screen on the form. It keeps the elements, so that the keyboard's focus stays.

/** @type {(place: Element | null, text?: string) => void} */
function setText(place, text = "") {
  const typeset = text.replace(/(^| )-(?=[\d ])/g, "$1−");
  // A screen reader says again whatever is written again.
  if (place && place.textContent !== typeset) place.textContent = typeset;
}

/** @type {(place: Element, buttons: Button[]) => void} */
function drawButtons(place, buttons) {
  while (place.children.length > buttons.length) place.lastElementChild?.remove();
  for (const [index, { words, value, pressed, do: action }] of buttons.entries()) {
    const button = place.children[index] ?? place.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", textContent: words, value });
    button.setAttribute("data-do", action);
    if (pressed !== undefined) button.setAttribute("aria-pressed", String(pressed));
  }
}

/** @type {(control: HTMLInputElement, part: Part) => void} */
function drawControl(control, { holds = "", hint = "", offers }) {
  if (offers && control.matches("select") && control.dataset.offers !== `${offers}`) {
    control.replaceChildren(...offers.map((each) => new Option(each, each)));
    control.dataset.offers = `${offers}`;
  }
  setText(control.querySelector("[value='']"), hint || "–");
  if (control.type === "text") control.placeholder = hint;
  if (control.type === "checkbox") control.checked = holds === control.value;
  else if (control.value !== holds) control.value = holds;
}

/** @type {(form: HTMLElement, parts: Parts, addresses: Values) => void} */
export function draw(form, parts, addresses) {
  for (const element of form.querySelectorAll("[data-part]")) {
    const given = parts[element.getAttribute("data-part") ?? ""];
    element.toggleAttribute("hidden", !given);
    if (!given || given === true) continue;
    const part = typeof given === "string" ? { text: given } : given;
    /** @param {string} selector */
    const own = (selector) => element.querySelector(`:scope > ${selector}`);
    const [control, chips] = [own(":is(input, select)"), own(".buttons")];
    if (control) drawControl(/** @type {HTMLInputElement} */ (control), part);
    if (part.text !== undefined) setText(own("strong") ?? element, part.text);
    setText(own("small"), part.detail);
    if (chips) drawButtons(chips, part.buttons ?? []);
    element.setAttribute("data-look", part.look ?? "");
    for (const [name, value] of Object.entries(part.aria ?? {})) {
      (control || element).setAttribute(`aria-${name}`, String(value));
    }
    if (addresses[part.rule ?? ""]) element.setAttribute("href", addresses[part.rule ?? ""]);
    else element.removeAttribute("href");
  }
}
