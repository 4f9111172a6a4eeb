// Tabs with a `:sync:` name, and "Try it" links, follow the reader's edition.

/** @type {Record<string, string>} */
const GAME_BY_EDITION = JSON.parse(
  document.querySelector("[data-editions]")?.getAttribute("data-editions") ?? "{}",
);

/** @param {HTMLLabelElement} label */
function selectTab(label) {
  if (label.control instanceof HTMLInputElement) label.control.checked = true;
}

/**
 * @param {string} game
 * @param {(edition: string) => void} show
 */
function followEdition(game, show) {
  const edition = editions.get(game);
  if (edition) show(edition);
  editions.watch(game, show);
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
  followEdition(setting, (chosen) => {
    if (chosen === syncId) selectTab(label);
  });
  if (new URLSearchParams(location.search).get(syncGroup) === syncId) selectTab(label);
}

/** @param {HTMLAnchorElement} link */
function syncTryIt(link) {
  const usual = link.search;
  /** @type {Record<string, string>} */
  const queries = JSON.parse(link.dataset.queries ?? "{}");
  followEdition(link.dataset.game ?? "", (edition) => {
    link.search = queries[edition] ?? usual;
  });
}

for (const label of document.querySelectorAll("label")) {
  if (label.dataset.syncId) syncTab(label);
}
for (const link of document.querySelectorAll("a")) {
  if (link.dataset.queries) syncTryIt(link);
}
