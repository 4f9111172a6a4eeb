// Tabs with a `:sync:` name follow the reader's edition.

/** @type {Record<string, string>} */
const GAME_BY_EDITION = JSON.parse(
  document.querySelector("[data-editions]")?.getAttribute("data-editions") ?? "{}",
);

/** @param {HTMLLabelElement} label */
function selectTab(label) {
  if (label.control instanceof HTMLInputElement) label.control.checked = true;
}

/** @param {HTMLLabelElement} label */
function syncTab(label) {
  const { syncId = "", syncGroup = "" } = label.dataset;
  // Tabs that are not a game's editions are kept in step in the same way, under their group's name.
  const setting = GAME_BY_EDITION[syncId] ?? `tabs ${syncGroup}`;
  label.control?.addEventListener("change", () => {
    const top = label.getBoundingClientRect().top;
    editions.set(setting, syncId);
    // Tabs further up have changed height, and the one that was tapped must stay under the finger.
    scrollBy({ top: label.getBoundingClientRect().top - top, behavior: "instant" });
  });
  editions.watch(setting, (chosen) => {
    if (chosen === syncId) selectTab(label);
  });
  if (editions.get(setting) === syncId) selectTab(label);
  if (new URLSearchParams(location.search).get(syncGroup) === syncId) selectTab(label);
}

for (const label of document.querySelectorAll("label")) {
  if (label.dataset.syncId) syncTab(label);
}
