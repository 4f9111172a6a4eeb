// The notes that terms and results open. A browser with popovers needs no script for a tap.

/** A click keeps the note open, so that a mouse can reach its link. */
function showNotesOnHover() {
  for (const button of document.querySelectorAll("button")) {
    const note = button.popoverTargetElement;
    if (!(note instanceof HTMLElement)) continue;
    let clicked = false;
    button.addEventListener("click", () => {
      clicked = true;
    });
    button.addEventListener("pointerenter", (event) => {
      if (event.pointerType !== "mouse") return;
      clicked = false;
      button.popoverTargetAction = "show"; // Or a click would close what the hover opened.
      note.showPopover({ source: button });
    });
    button.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "mouse") return;
      button.popoverTargetAction = "toggle";
      if (!clicked) note.hidePopover();
    });
    note.querySelector("a")?.addEventListener("click", () => note.hidePopover());
  }
}

/** @param {string | null | undefined} id of the note to open, or to close if it is open */
function toggleOnly(id) {
  for (const note of document.querySelectorAll(".note-popover")) {
    note.classList.toggle("open", note.id === id && !note.classList.contains("open"));
  }
}

/** For Safari before 17, and other browsers of its age. */
function standInForPopovers() {
  document.body.addEventListener("click", (event) => {
    if (!(event.target instanceof Element)) return;
    toggleOnly(event.target.closest("[popovertarget]")?.getAttribute("popovertarget"));
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") toggleOnly(null);
  });
}

/**
 * A line may break at either side of a button, and leave a full stop alone. Word joiners in a span
 * that does not wrap prevent it. WebKit ignores those that a style sheet adds.
 */
function joinButtonsToTheirMarks() {
  for (const span of document.querySelectorAll(".unbroken")) {
    span.prepend("\u2060");
    span.append("\u2060");
  }
}

export function setUpNotes() {
  joinButtonsToTheirMarks();
  if ("popover" in HTMLElement.prototype) showNotesOnHover();
  else standInForPopovers();
}
