"""The search index: an entry for each rule, example, ruling, term, section, tab and dropdown.

Sphinx's own search finds pages, not rules, and cannot show a hit's text when opened from disk.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search import IndexBuilder

from rules_ref.engine.sphinxext.gathering import search_entries, shares
from rules_ref.engine.sphinxext.rules import rule_over
from rules_ref.engine.sphinxext.site import site_of
from rules_ref.engine.sphinxext.terms import heading_of

INDEX = "_static/search-index.js"
#: Fetched only when it is wanted, since it is as large as the rest and of no use to a player.
MANUAL_INDEX = "_static/search-manual.js"
SKIPPED = (nodes.raw, nodes.comment, nodes.literal_block, nodes.system_message, nodes.title)
SKIPPED_CLASSES = {
    "python", "status", "example-title", "ruling-title", "gathered", "sd-tab-label",
    "sd-summary-title",
}  # fmt: skip


@dataclass
class Entry:
    """What a hit shows and leads to. `SearchEntry` is its shape for the script."""

    kind: str
    title: str
    url: str = ""
    aliases: str = ""
    game: str = ""
    #: The title of the rule or the section that it stands in.
    under: str = ""
    #: The anchor of the rule that it explains, shows at work or defines a term of.
    rule: str = ""
    text: str = ""


def closed_tab_label(content: nodes.Element, tab_set: nodes.Element) -> str | None:
    """None for the tab that is open at first, which is part of the text around it."""
    position = tab_set.index(content)
    button, label = tab_set[position - 2 : position]
    if isinstance(button, nodes.Element) and button["checked"]:
        return None
    return label.astext()


def summary_of(dropdown: nodes.Element) -> str:
    texts = dropdown[0].findall(nodes.Text)
    return "".join(text for text in texts if not isinstance(text.parent, SKIPPED))


def entry_at(node: nodes.Element, parent: nodes.Element, outer: Entry) -> Entry | None:
    """The entry that starts at this node, if one does."""
    classes = node["classes"]
    if isinstance(node, nodes.section) and "rule" in classes:
        return Entry("rule", node[0].astext())
    if isinstance(node, nodes.section):
        return Entry("section", node[0].astext())
    if "example" in node:
        return Entry("example", node[0].astext())
    if "ruling" in node:
        return Entry("ruling", node.children[0].children[-1].astext())
    if "term" in node:
        return Entry("term", node[0].astext(), game=node["term"])
    if "sd-dropdown" in classes:
        return Entry("part", f"{outer.title}: {summary_of(node)}")
    if "sd-tab-content" in classes:
        label = closed_tab_label(node, parent)
        if label:
            return Entry("part", f"{outer.title}: {label}")
    return None


def gather(parent: nodes.Element, entry: Entry, entries: list[Entry]) -> None:
    """Add the text under `parent` to `entry`, and start new entries where they are due."""
    for node in parent.children:
        if not isinstance(node, nodes.Element):
            entry.text += node.astext()
            continue
        if isinstance(node, SKIPPED) or SKIPPED_CLASSES.intersection(node["classes"]):
            continue
        inner = entry_at(node, parent, entry)
        if inner:
            inner.url = f"#{anchor_of(node, spare=f'part-{len(entries)}')}"
            inner.aliases = node.get("aliases", "")
            inner.under = entry.title
            inner.rule = rule_explained_by(node)
            entries.append(inner)
        if "term" in node:
            gather(next(node.findall(nodes.definition)), inner or entry, entries)
        else:
            gather(node, inner or entry, entries)
        if not isinstance(node, nodes.Inline):
            entry.text += " "


def rule_explained_by(node: nodes.Element) -> str:
    if "term" in node:
        link = heading_of(node).next_node(nodes.reference)
        if link:
            return str(link.get("refid") or link.get("refuri", "").partition("#")[2])
    rule = rule_over(node)
    if rule is None or rule is node:
        return ""
    return str(rule["ids"][0])


def anchor_of(node: nodes.Element, spare: str) -> str:
    if "term" in node:
        node = heading_of(node)
    if not node["ids"]:
        node["ids"] = [spare]
    return str(node["ids"][0])


def index_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    site = site_of(app)
    page = site.pages[docname]
    entries: list[Entry] = []
    gather(doctree, Entry("section", ""), entries)
    if entries:
        entries[0].aliases = app.env.metadata[docname].get("aliases", entries[0].aliases)
    found = shares(app.env)[docname].search = []
    for entry in entries:
        entry.url = app.builder.get_target_uri(docname) + entry.url
        entry.text = " ".join(entry.text.split())
        entry.game = entry.game or page.game or ""
        if page.in_manual:
            entry.kind = "manual"
        # A heading with nothing under it but other entries is found through those.
        if entry.text or entry.aliases or entry.kind != "section" or len(entries) == 1:
            found.append(asdict(entry))


def search_page_name(app: Sphinx) -> str:
    """A book's own page keeps its address. Some disks take Search and search for one name."""
    taken = {name.casefold() for name in app.env.found_docs}
    name = "search"
    while name in taken:
        name += "-book"
    return name


def replace_stock_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def fill_context(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    context["search_page"] = search_page_name(app)


def write_script(app: Sphinx, name: str, script: str) -> None:
    path = Path(app.outdir, name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(script, encoding="utf-8")


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    entries = search_entries(app.env)
    english = IndexBuilder(app.env, "en", {}, "")
    index = {
        "fillers": sorted(english.lang.stopwords),
        "games": {game.name: game.title for game in site_of(app).book.games_in_use},
        "entries": [entry for entry in entries if entry["kind"] != "manual"],
    }
    write_script(
        app, INDEX, f"{english.get_js_stemmer_code()}\nconst SEARCH_INDEX = {json.dumps(index)};"
    )
    context = {"title": "Search", "search_index": INDEX}
    manual = [entry for entry in entries if entry["kind"] == "manual"]
    if manual:
        write_script(app, MANUAL_INDEX, f"const MANUAL_ENTRIES = {json.dumps(manual)};")
        context["manual_index"] = MANUAL_INDEX
    yield search_page_name(app), context, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_stock_search)
    app.connect("doctree-resolved", index_page)
    app.connect("html-page-context", fill_context)
    app.connect("html-collect-pages", search_page)
