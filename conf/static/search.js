// The search page. The players' pages are ranked apart from the manual, and come before it.

const MOST_HITS = 12;
const SHORTEST_QUESTION = 3;
const EXCERPT_LENGTH = 140;
const rankings = [new Ranking(SEARCH_INDEX.entries)];
const queryBox = /** @type {HTMLInputElement} */ (document.getElementById("query"));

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
  return `${text.slice(0, EXCERPT_LENGTH).replace(/\s\S*$/, "")}…`;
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
  return element("li", link);
}

function addManual() {
  const button = document.getElementById("manual");
  if (!button) return;
  button.remove();
  const script = document.createElement("script");
  script.src = button.dataset.index ?? "";
  script.addEventListener("load", () => {
    rankings.push(new Ranking(MANUAL_ENTRIES));
    search();
  });
  document.head.append(script);
}

function search() {
  const typed = queryBox.value.trim();
  const hits = rankings.flatMap((ranking) => ranking.find(typed).slice(0, MOST_HITS));
  document.getElementById("hits")?.replaceChildren(...hits.map(hit));
  document.getElementById("manual")?.toggleAttribute("hidden", !typed);
  // A question's opening words find nothing either, but it is too soon to say so.
  const inVain =
    !hits.length && withoutFillers(stemsOf(typed)).join("").length >= SHORTEST_QUESTION;
  document
    .getElementById("hit-count")
    ?.replaceChildren(inVain ? "Nothing found. Try other words." : "");
  if (inVain) addManual();
}

document.getElementById("manual")?.addEventListener("click", addManual);
// On a slow line the reader may have typed before this script came.
queryBox.value ||= new URLSearchParams(location.search).get("q") ?? "";
queryBox.addEventListener("input", () => {
  search();
  history.replaceState(null, "", `?${new URLSearchParams({ q: queryBox.value })}`);
});
search();
if (!queryBox.value) queryBox.focus();
