// axe's violations. Its contrast rule is slow, and gives one answer for all text of one look.
async (options) => {
  const looks = new Map();
  const lookOf = (element) => {
    if (!element) return "";
    if (!looks.has(element)) {
      const { color, background, opacity, fontSize, fontWeight } = getComputedStyle(element);
      const own = [element.tagName, color, background, opacity, fontSize, fontWeight];
      looks.set(element, `${lookOf(element.parentElement)} ${own}`);
    }
    return looks.get(element);
  };
  const seen = new Set();
  for (const element of document.body.querySelectorAll("*")) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text);
    const hasWords = texts.some((text) => /\w/.test(text.data));
    const isShown = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const look = hasWords && isShown && lookOf(element);
    element.toggleAttribute("data-first-of-its-look", look && !seen.has(look));
    seen.add(look);
  }
  const selector = "[data-first-of-its-look], input, select";
  axe.configure({ rules: [{ id: "color-contrast", selector }] });
  return (await axe.run({ resultTypes: ["violations"], ...options })).violations;
};
