// What every page does: open what hides a target, copy links, and print a card.

import { setUpNotes } from "./notes.js";
import { keepOffline } from "./offline.js";
import { copyLink } from "./page.js";
import { syncTabs } from "./tabs.js";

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
  if (opened) (target?.closest(".ruling, .rule") ?? target)?.scrollIntoView();
}

function copyLinksOnTap() {
  for (const link of document.querySelectorAll("a.headerlink")) {
    if (!(link instanceof HTMLAnchorElement)) continue;
    link.setAttribute("aria-label", "Copy the link to this");
    link.addEventListener("click", () => copyLink(link.href));
  }
}

/** On a phone the menu covers the page, and a link to a section loads no new one. */
function closeMenuOnTap() {
  const menu = document.getElementById("__navigation");
  for (const link of document.querySelectorAll('.sidebar-tree a[href^="#"]')) {
    link.addEventListener("click", () => {
      if (menu instanceof HTMLInputElement) menu.checked = false;
    });
  }
}

function addPrintButton() {
  const button = document.createElement("button");
  button.dataset.rr = "print";
  button.textContent = "Print";
  button.addEventListener("click", () => print());
  document.querySelector(".quick-card")?.before(button);
}

syncTabs();
setUpNotes();
keepOffline();
addPrintButton();
copyLinksOnTap();
closeMenuOnTap();
addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);
