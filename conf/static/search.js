// Search, over the index that the build wrote. Every word typed must be found.

/** @type {Record<string, number>} */
const WEIGHTS = { rule: 3, section: 1.6, part: 1.5, term: 1.4, note: 1.2, example: 1, manual: 1 };
const FILLERS = new Set(
  stems("a an and are can do does for how i in is it me my of on the to what when which with"),
);
const MOST_HITS = 25;

/**
 * Words in one spelling, so that armour finds armor, defence defense, and d20 finds 1d20.
 * @param {string} text
 */
function stems(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) =>
    word
      .replace(/^\d+(?=d\d)/, "")
      .replace(/(?<=..)our/, "or")
      .replace(/ence(?=s?$)/, "ense")
      .replace(/tre(?=s?$)/, "ter")
      .replace(/(?<=...)ies$/, "y")
      .replace(/(?<=..[^s])s$/, ""),
  );
}

const ENTRIES = SEARCH_INDEX.map((entry) => ({
  entry,
  title: stems(entry.title),
  aliases: entry.aliases.split(",").map(stems),
  text: stems(entry.text),
  game: stems(`${entry.game} ${entry.url.split("/")[0]}`),
}));

/**
 * @param {string} wanted
 * @param {string[]} words
 * @returns {number} 1 for the word itself, less for a longer word that starts with it
 */
function match(wanted, words) {
  if (words.includes(wanted)) return 1;
  return wanted.length > 2 && words.some((word) => word.startsWith(wanted)) ? 0.5 : 0;
}

/**
 * @param {(typeof ENTRIES)[number]} found
 * @param {string[]} query
 */
function score({ entry, title, aliases, text, game }, query) {
  const names = [title, ...aliases];
  const each = query.map(
    (word) => 6 * match(word, names.flat()) + match(word, text) + match(word, game) / 2,
  );
  if (each.includes(0)) return 0;
  const named = names.some((name) => meaningful(name).join() === query.join());
  return WEIGHTS[entry.kind] * each.reduce((sum, one) => sum + one, named ? 12 : 0);
}

/** @param {string[]} words */
function meaningful(words) {
  const kept = words.filter((word) => !FILLERS.has(word));
  return kept.length ? kept : words;
}

/**
 * @param {string} tag
 * @param {...(string | Node)} children
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {SearchEntry} entry */
function hit(entry) {
  const kind = ["section", "part"].includes(entry.kind) ? "" : entry.kind;
  const link = element(
    "a",
    element("strong", entry.title),
    element("small", [entry.game, kind].filter(Boolean).join(" · ")),
    entry.text.length > 140 ? `${entry.text.slice(0, 140).replace(/\s\S*$/, "")}…` : entry.text,
  );
  link.setAttribute("href", entry.url);
  return element("li", link);
}

/** @param {string} typed */
function search(typed) {
  const query = meaningful(stems(typed));
  const hits = ENTRIES.map((found) => ({ entry: found.entry, points: score(found, query) }))
    .filter(({ points }) => query.length && points)
    .map(({ entry, points }) => ({ entry, points: entry.kind === "manual" ? -1 / points : points }))
    .sort((first, second) => second.points - first.points)
    .slice(0, MOST_HITS);
  document.getElementById("hits")?.replaceChildren(...hits.map(({ entry }) => hit(entry)));
  const none = query.length && !hits.length ? "Nothing found. Try fewer words." : "";
  document.getElementById("hit-count")?.replaceChildren(none);
}

const queryBox = /** @type {HTMLInputElement} */ (document.getElementById("query"));
queryBox.value = new URLSearchParams(location.search).get("q") ?? "";
queryBox.addEventListener("input", () => {
  search(queryBox.value);
  history.replaceState(null, "", `?${new URLSearchParams({ q: queryBox.value })}`);
});
search(queryBox.value);
if (!queryBox.value) queryBox.focus();
