// What every page does: open what hides a target, show terms on hover, copy links, go offline.

/** @param {string} words */
function toast(words) {
  const place = document.getElementById("toast");
  if (!place) return;
  place.textContent = words;
  setTimeout(() => {
    if (place.textContent === words) place.textContent = "";
  }, 4000);
}

function revealTarget() {
  const target = document.querySelector(":target");
  let opened = false;
  for (let part = target; part; part = part.parentElement) {
    if (part instanceof HTMLDetailsElement && !part.open) {
      part.open = opened = true;
    } else if (part.matches(".sd-tab-content")) {
      const choice = part.previousElementSibling?.previousElementSibling;
      if (choice instanceof HTMLInputElement) choice.checked = opened = true;
    }
  }
  if (opened) (target?.closest(".rule") ?? target)?.scrollIntoView();
}

function showNotesOnHover() {
  for (const button of document.querySelectorAll("button[popovertarget]")) {
    if (!(button instanceof HTMLButtonElement)) continue;
    const note = button.popoverTargetElement;
    if (!(note instanceof HTMLElement)) continue;
    button.addEventListener("pointerenter", (event) => {
      if (event.pointerType !== "mouse") return;
      button.popoverTargetAction = "show"; // Or a click would close what the hover opened.
      note.showPopover({ source: button });
    });
    button.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "mouse") return;
      button.popoverTargetAction = "toggle";
      note.hidePopover();
    });
  }
}

/** @param {string} address */
async function copyLink(address) {
  try {
    await navigator.clipboard.writeText(address);
    toast("Link copied.");
  } catch {
    toast("The link is in the address bar.");
  }
}

function copyLinksOnTap() {
  for (const link of document.querySelectorAll("a.headerlink")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    link.setAttribute("aria-label", "Copy the link to this");
    link.addEventListener("click", () => copyLink(link.href));
  }
}

async function keepOffline() {
  const status = document.getElementById("offline");
  const workers = navigator.serviceWorker;
  if (!status?.dataset.worker || !workers || location.protocol === "file:") return;
  const wasKept = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    toast(wasKept ? "The book has been updated. Reload to read it." : "Ready to use offline.");
  });
  try {
    const kept = await workers.register(status.dataset.worker);
    await workers.ready;
    status.textContent = "Ready to use offline.";
    if (wasKept && navigator.onLine) await kept?.update();
  } catch {
    status.textContent = wasKept ? "Ready to use offline." : "No offline copy could be kept.";
  }
}

showNotesOnHover();
copyLinksOnTap();
addEventListener("hashchange", revealTarget);
addEventListener("load", () => {
  revealTarget();
  keepOffline();
});
