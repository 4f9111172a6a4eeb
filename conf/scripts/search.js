// The search page. The players' pages are ranked apart from the manual, and come before it.

import { SEARCH_INDEX } from "./index.js";
import { ours } from "./page.js";
import { Ranking, stemsOf, takeOutGame, withoutFillers } from "./ranking.js";
import { UNSPACED } from "./words.js";

const MOST_HITS = 12;
const SHORTEST_QUESTION = 3;
const EXCERPT_LENGTH = 140;
const rankings = [new Ranking(SEARCH_INDEX.entries)];
const queryBox = /** @type {HTMLInputElement} */ (ours("query"));

/**
 * @param {string} tag
 * @param {...(string | Node)} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} text */
function excerpt(text) {
  if (text.length <= EXCERPT_LENGTH) return text;
  return `${text.slice(0, EXCERPT_LENGTH).replace(/[.,;:]?\s\S*$/, "")}…`;
}

/** @param {SearchEntry} entry */
function hit(entry) {
  const kind = ["section", "part"].includes(entry.kind) ? "" : entry.kind;
  const link = element(
    "a",
    element("strong", entry.title),
    element("small", [SEARCH_INDEX.games[entry.game], kind].filter(Boolean).join(" · ")),
    excerpt(entry.text),
  );
  link.setAttribute("href", entry.url);
  const exceptions = entry.exceptions.map(([title, address]) => {
    const exception = element("a", title);
    exception.setAttribute("href", new URL(address, new URL(entry.url, document.baseURI)).href);
    return exception;
  });
  return element("li", link, exceptions.length ? element("p", "Exceptions:", ...exceptions) : "");
}

function addManual() {
  const button = ours("manual");
  if (!button) return;
  button.remove();
  const script = document.createElement("script");
  script.src = button.dataset.index ?? "";
  script.addEventListener("entries", (event) => {
    if (event instanceof CustomEvent) rankings.push(new Ranking(event.detail));
    search();
  });
  document.head.append(script);
}

/** @type {(hit: SearchEntry, at: number, hits: SearchEntry[]) => boolean} A card repeats tables. */
const isNew = (hit, at, hits) =>
  !hits.slice(0, at).some(({ title, text }) => title === hit.title && text === hit.text);

function search() {
  const typed = queryBox.value.trim();
  const hits = rankings.flatMap((ranking) => ranking.find(typed).filter(isNew).slice(0, MOST_HITS));
  ours("hits")?.replaceChildren(...hits.map(hit));
  ours("manual")?.toggleAttribute("hidden", !typed);
  // A question's opening words find nothing either, but it is too soon to say so.
  const asked = withoutFillers(stemsOf(typed)).join("");
  const inVain = !hits.length && (asked.length >= SHORTEST_QUESTION || asked.search(UNSPACED) >= 0);
  const { game } = takeOutGame(typed);
  let remark = inVain ? "Nothing found. Try other words." : "";
  if (game && hits[0]?.game && hits[0].game !== game) {
    remark = `Nothing found in ${SEARCH_INDEX.games[game]}. These are from other games.`;
  }
  ours("hit-count")?.replaceChildren(remark);
  if (inVain) addManual();
}

/** What an address that leads nowhere was about: its anchor, or else its last name. */
function wordsInAddress() {
  const name = location.hash || location.pathname.replace(/(\/index)?\.html$|\/$/, "");
  const decoded = new URLSearchParams(`name=${name}`).get("name") ?? ""; // This never throws.
  return decoded.replace(/.*[/#]/, "").replace(/[-_]/g, " ");
}

ours("manual")?.addEventListener("click", addManual);
// On a slow line the reader may have typed before this script came.
queryBox.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (ours("missing")) queryBox.value ||= wordsInAddress();
queryBox.addEventListener("input", () => {
  search();
  const query = `?${new URLSearchParams({ q: queryBox.value })}`;
  history.replaceState(null, "", new URL(query, location.href));
});
search();
if (!queryBox.value) queryBox.focus();
