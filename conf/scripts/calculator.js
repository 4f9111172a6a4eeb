// A calculator's form: it turns taps into actions, and draws the state that they give.

import { device, watch } from "./device.js";
import { draw } from "./draw.js";
import { copyLink } from "./page.js";
import { Fight } from "./state/fight.js";
import { queryOf, rosterOf } from "./state/links.js";
import { DOUBLE_TAP } from "./state/reducer.js";
import { Tab } from "./state/saved.js";
import { Screen } from "./state/screen.js";
import { gameOf } from "./state/tables.js";

const FINGER = 16;

/** @param {MouseEvent} first on a button that has gone, and left another under the finger */
function ignoreSecondTap(first) {
  /** @param {MouseEvent} next */
  const ignore = (next) => {
    if (Math.hypot(next.x - first.x, next.y - first.y) > FINGER) return;
    next.preventDefault();
    next.stopPropagation();
  };
  const signal = AbortSignal.timeout(DOUBLE_TAP);
  addEventListener("click", ignore, { capture: true, once: true, signal });
}

/** @param {HTMLFormElement} form */
function start(form) {
  const game = gameOf(JSON.parse(form.querySelector("script")?.textContent ?? ""));
  const key = `table:${game.game}`;
  const earlier = history.state?.[key];
  const tab = new Tab(game, device, earlier);
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLInputElement} */ (form.querySelector(selector));

  /** @param {string} [address] A link stays there only until something changes. */
  function show(address) {
    draw(form, { ...new Screen(game, tab.state).parts, unsaved: !tab.canSave }, game.rules);
    if (!address) return;
    const state = { now: tab.state.now, past: tab.state.past };
    try {
      history.replaceState({ ...history.state, [key]: { state, seen: tab.seen } }, "", address);
    } catch {
      // Safari limits how often this may be done. Only a reload would notice.
    }
  }

  /** @type {(action: Action, tapped?: HTMLElement) => void} */
  function act(action, tapped) {
    const [before, top] = [tab.state.now, tapped?.getBoundingClientRect().top ?? 0];
    tab.act({ ...action, time: Date.now(), chance: Math.random() });
    show(location.pathname);
    const { now, message } = tab.state;
    const isOpened = action.do === "roster" && !message;
    if (isOpened || now.editing !== before.editing || !now.scratch !== !before.scratch) {
      if (form.getBoundingClientRect().top < 0) form.scrollIntoView({ behavior: "instant" });
      find(now.editing < 0 ? ".answer" : ".sheet").focus({ preventScroll: true });
    } else if (tapped?.offsetParent) {
      // What is above may have grown, and the control must stay under the finger.
      scrollBy({ top: tapped.getBoundingClientRect().top - top, behavior: "instant" });
    } else if (tapped) find(".answer").focus({ preventScroll: true });
  }

  /** @param {string} what */
  function share(what) {
    const fight = new Fight(game, tab.state.now);
    if (what === "file") {
      const href = URL.createObjectURL(new Blob([rosterOf(fight)], { type: "application/json" }));
      const download = `${game.game}-roster.json`;
      return Object.assign(document.createElement("a"), { href, download }).click();
    }
    // What follows the # is never sent to the server.
    const roster = `#${new URLSearchParams({ [game.game]: rosterOf(fight) })}`;
    show(location.pathname + (what === "roster" ? roster : `?${queryOf(fight)}`));
    copyLink(location.href);
  }

  function openRoster() {
    const value = new URLSearchParams(location.hash.slice(1)).get(game.game);
    if (value !== null) act({ do: "roster", value });
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", (event) => {
    const { target } = event;
    if (target instanceof HTMLInputElement && target.type === "text") target.select();
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const { value, dataset } = button;
    if (!dataset.do) return share(value);
    act({ do: dataset.do, value }, button);
    if (!button.offsetParent && event.detail) ignoreSecondTap(event);
    if (dataset.do === "roll") find(".verdict").scrollIntoView({ block: "nearest" });
    if (dataset.do === "done") find(".sheet [aria-invalid=true]")?.focus();
  });
  form.addEventListener("input", async (event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    const [file] = control.files ?? [];
    if (file) {
      act({ do: "roster", value: await file.text(), file: file.name });
      control.value = "";
    }
    const box = control.closest("label")?.dataset.part;
    if (!box) return;
    const isOff = control.type === "checkbox" && !control.checked;
    const value = isOff ? String(1 - Number(control.value)) : control.value;
    act({ do: "put", box, value }, control);
    if (control.type !== "text") act({ do: "blur", value: "" });
  });
  form.addEventListener("focusout", () => tab.state.typing && act({ do: "blur", value: "" }));
  form.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement && target.type === "text")
      target.blur();
  });
  addEventListener("hashchange", openRoster);
  for (const name of Object.values(tab.names)) {
    watch(name, () => {
      tab.sync();
      show();
    });
  }
  // A phone's keyboard pushes the top of the page out of sight, and the answer must follow.
  for (const event of ["scroll", "resize"]) {
    visualViewport?.addEventListener(event, () => {
      const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
      form.style.setProperty("--unseen", `${isZoomed ? 0 : visualViewport?.offsetTop}px`);
    });
  }

  if (!earlier) {
    tab.act({ do: "link", value: location.search });
    tab.state = { ...tab.state, past: [] };
  }
  show();
  form.hidden = false;
  if (!earlier) openRoster();
}

for (const form of document.forms) if (form.matches(".calculator")) start(form);
