// Tabs with a `:sync:` name follow the reader's edition.

import { device, watch } from "./device.js";

/** @type {Record<string, string>} */
const GAME_BY_EDITION = JSON.parse(
  document.querySelector("[data-editions]")?.getAttribute("data-editions") ?? "{}",
);

/** @param {HTMLLabelElement} label */
function selectTab(label) {
  if (label.control instanceof HTMLInputElement) label.control.checked = true;
  const { syncId = "" } = label.dataset;
  const example = syncId in GAME_BY_EDITION ? label.closest(".example") : null;
  for (const link of example?.querySelectorAll(".try-it a:not([data-tab=''])") ?? []) {
    link.toggleAttribute("hidden", link.getAttribute("data-tab") !== syncId);
  }
}

/** @param {HTMLLabelElement} label */
function syncTab(label) {
  const { syncId = "", syncGroup = "" } = label.dataset;
  // Tabs that are not a game's editions are kept in step in the same way, under their group's name.
  const setting = `edition:${GAME_BY_EDITION[syncId] ?? `tabs ${syncGroup}`}`;
  label.control?.addEventListener("change", () => {
    const top = label.getBoundingClientRect().top;
    device.write(setting, syncId);
    // Tabs further up have changed height, and the one that was tapped must stay under the finger.
    queueMicrotask(() =>
      scrollBy({ top: label.getBoundingClientRect().top - top, behavior: "instant" }),
    );
  });
  watch(setting, (chosen) => {
    if (chosen === syncId) selectTab(label);
  });
  if (label.control?.matches(":checked") || device.read(setting) === syncId) selectTab(label);
  if (new URLSearchParams(location.search).get(syncGroup) === syncId) selectTab(label);
}

export function syncTabs() {
  for (const label of document.querySelectorAll("label")) if (label.dataset.syncId) syncTab(label);
}
