// The preview's box of findings. It also reloads the page when a save has changed it.

{
  const ASK_MILLISECONDS = 60;
  const version = document.currentScript?.dataset.version;
  const box = document.createElement("details");
  const verdict = document.createElement("summary");
  const list = document.createElement("ul");
  let items = "";
  box.className = "preview-box";
  box.open = true;
  verdict.ariaLive = "polite";
  box.append(verdict, list);
  document.body.append(box);

  /** @param {string} words @param {string} state */
  const say = (words, state) => {
    if (verdict.textContent !== words) verdict.textContent = words;
    box.dataset.state = state;
  };

  const ask = async () => {
    const page = encodeURIComponent(location.pathname);
    const state = await (await fetch(`/_preview/state?page=${page}`)).json();
    if (state.version !== version) {
      location.reload();
      return new Promise(() => {});
    }
    if (state.items !== items) {
      items = state.items;
      list.innerHTML = items;
    }
    if (state.busy) say(items ? `${state.verdict}. Checking…` : "Checking…", "busy");
    else say(state.verdict, "done");
  };

  const keepAsking = async () => {
    try {
      if (!document.hidden) await ask();
      setTimeout(keepAsking, ASK_MILLISECONDS);
    } catch {
      say("The preview has stopped, so this page may be out of date.", "stopped");
      setTimeout(keepAsking, 1000);
    }
  };

  /** Open whatever folds an element away. @param {Element | null} element */
  const reveal = (element) => {
    for (let around = element; around; around = around.parentElement) {
      if (around instanceof HTMLDetailsElement) around.open = true;
      const label = around.matches(".sd-tab-content") && around.previousElementSibling;
      if (label instanceof HTMLLabelElement) label.click();
    }
  };

  const revealTarget = () => {
    const target = document.querySelector('[id^="rr:finding-"]:target');
    reveal(target);
    target?.scrollIntoView({ block: "center" });
  };

  // Leave room to scroll the end of the page clear of the box.
  new ResizeObserver(() => {
    document.body.style.paddingBottom = `${box.offsetHeight}px`;
  }).observe(box);
  for (const each of document.querySelectorAll("details:has(.finding, .claim-failed)")) {
    each.setAttribute("open", "");
  }
  addEventListener("hashchange", revealTarget);
  addEventListener("load", () => {
    const visit = /** @type {PerformanceNavigationTiming} */ (
      performance.getEntriesByType("navigation")[0]
    );
    if (visit.type !== "reload") revealTarget();
  });
  keepAsking();
}
