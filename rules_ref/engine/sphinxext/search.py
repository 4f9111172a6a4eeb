"""The search index, the search page, and the page for an address that leads nowhere.

Sphinx's own search finds pages, not rules, and cannot show a hit's text when opened from disk.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search import IndexBuilder

from rules_ref.engine.sphinxext.anchors import own_id
from rules_ref.engine.sphinxext.computing import from_rules, result_for
from rules_ref.engine.sphinxext.rules import rule_over
from rules_ref.engine.sphinxext.scripts import joined, write_script
from rules_ref.engine.sphinxext.site import Site, site_of

_SKIPPED = (nodes.raw, nodes.comment, nodes.literal_block, nodes.system_message, nodes.title)
_SKIPPED_CLASSES = {
    "python", "demo", "status", "example-title", "ruling-title", "rule-status", "gathered",
    "sd-tab-label", "sd-summary-title",
}  # fmt: skip


@dataclass
class _Found:
    """What a hit shows and leads to. conf/search.d.ts has its shape for the script."""

    kind: str
    title: str
    text: str = ""
    aliases: str = ""
    game: str = ""
    #: The words in its tables, which make no sense in a row.
    cells: str = ""
    url: str = ""
    #: The title of the rule or the section that it stands in.
    under: str = ""
    #: The anchor of the rule that it explains, shows at work or defines a term of.
    rule: str = ""
    #: The title and the address, from its own page, of each exception to a rule.
    exceptions: list[tuple[str, str]] = field(default_factory=list)


def _entry_at(node: nodes.Element, parent: nodes.Element, outer: str, site: Site) -> _Found | None:
    """The entry that starts at this node, if one does. `outer` is the title of the one round it."""
    if isinstance(node, nodes.section):
        return _Found("rule" if "rule" in node["classes"] else "section", node[0].astext())
    if "example" in node:
        return _Found("example", node[0].astext())
    if "ruling" in node:
        return _Found("ruling", node.children[0].children[-1].astext())
    if "term" in node:
        return _Found("term", node[0].astext(), game=node["term"])
    if isinstance(node, from_rules) and node.tagname == "odds":
        figure = result_for(node, site)
        return _Found("table", figure.caption, " · ".join(figure.heading), "odds", node["game"])
    if "sd-dropdown" in node["classes"]:
        words = [each for each in node[0].findall(nodes.Text) if type(each.parent) not in _SKIPPED]
        return _Found("part", f"{outer}: {''.join(words)}")
    if "sd-tab-content" in node["classes"]:
        button, label = parent[parent.index(node) - 2 : parent.index(node)]
        # The tab that is open at first is part of the text around it.
        if isinstance(button, nodes.Element) and not button["checked"]:
            return _Found("part", f"{outer}: {label.astext()}")
    return None


def _index(parent: nodes.Element, entry: _Found, entries: list[_Found], site: Site) -> None:
    """Add the text under `parent` to `entry`, and start new entries where they are due."""
    for node in list(parent.children):
        if not isinstance(node, nodes.Element):
            entry.text += node.astext()
            continue
        if isinstance(node, _SKIPPED) or _SKIPPED_CLASSES.intersection(node["classes"]):
            continue
        if "rule-exceptions" in node["classes"]:
            entry.exceptions = [(to.astext(), _address(to)) for to in node.findall(nodes.reference)]
            continue
        if isinstance(node, nodes.table):
            cells = _Found("", entry.title)
            _index(node, cells, entries, site)
            entry.cells += " ".join(["", *cells.text.split()])
            heading = filter(None, (cell.astext() for cell in next(node.findall(nodes.row), ())))
            entry.text += f"Table: {' · '.join(heading)}. "
            continue
        if node.tagname == "calculator":
            entry.aliases += ",calculator"
            entry.text += "The calculator gives the roll that you need, and your chance."
        inner = _entry_at(node, parent, entry.title, site)
        if inner:
            inner.url = f"#{_anchor(node, parent, spare=own_id('part', len(entries)))}"
            inner.aliases += node.get("aliases", "")
            inner.under = entry.title
            inner.rule = _rule_explained_by(node)
            entries.append(inner)
        words = next(node.findall(nodes.definition)) if "term" in node else node
        _index(words, inner or entry, entries, site)
        if not isinstance(node, nodes.Inline):
            entry.text += " "


def _address(link: nodes.reference) -> str:
    return str(link.get("refuri") or f"#{link.get('refid', '')}")


def _rule_explained_by(node: nodes.Element) -> str:
    link = node.children[0].next_node(nodes.reference) if "term" in node else None
    if link:
        return _address(link).partition("#")[2]
    rule = rule_over(node)
    return "" if rule is None or rule is node else str(rule["ids"][0])


def _anchor(node: nodes.Element, parent: nodes.Element, spare: str) -> str:
    if "term" in node:
        node = next(node.findall(nodes.term))
    if isinstance(node, from_rules):  # It writes its own HTML, with no ids.
        parent.insert(parent.index(node), nodes.target(ids=[spare]))
    node["ids"] = node["ids"] or [spare]
    return str(node["ids"][0])


def _index_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    page = site_of(app).pages[docname]
    entries: list[_Found] = []
    _index(doctree, _Found("section", ""), entries, site_of(app))
    if entries:
        entries[0].aliases += "," + app.env.metadata[docname].get("aliases", "")
    found = site_of(app).search[docname] = []
    for entry in entries:
        entry.url = app.builder.get_target_uri(docname) + entry.url
        entry.text = " ".join(entry.text.split())
        entry.aliases = entry.aliases.strip(",")
        entry.game = entry.game or page.game or ""
        # A heading with nothing under it but other entries is found through those.
        if entry.text or entry.aliases or entry.kind != "section" or len(entries) == 1:
            found.append(asdict(entry) | ({"kind": "manual"} if page.in_manual else {}))


def search_page_name(app: Sphinx) -> str:
    """`search`, unless the book has a page of that name. Some disks take Search for the same."""
    taken = {name.casefold() for name in app.env.found_docs}
    name = "search"
    while name in taken:
        name += "-book"
    return name


def _search_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    entries = [entry for _, some in sorted(site_of(app).search.items()) for entry in some]
    english = IndexBuilder(app.env, "en", {}, "")
    index = {
        "fillers": sorted(english.lang.stopwords),
        "games": {game.name: game.title for game in site_of(app).book.games_in_use},
        "entries": [entry for entry in entries if entry["kind"] != "manual"],
    }
    # Sphinx's stemmer would set these two as globals.
    made = f"let BaseStemmer, window = {{}};\n{{{english.get_js_stemmer_code()}}}\n"
    made += "export const STEMMER = new window.Stemmer();\n"
    compact = json.dumps(index, separators=(",", ":"))
    script = joined("search.js", index=f"{made}export const SEARCH_INDEX = {compact};")
    context = {"search_index": write_script(app, "search-index.js", script)}
    manual = [entry for entry in entries if entry["kind"] == "manual"]
    if manual:  # Apart, since it is as large as the rest and of no use to a player.
        event = f'new CustomEvent("entries", {json.dumps({"detail": manual})})'
        script = f"document.currentScript.dispatchEvent({event});"
        context["manual_index"] = write_script(app, "search-manual.js", script)
    yield search_page_name(app), {**context, "title": "Search"}, "search.html"
    if "404" not in app.env.found_docs:
        yield "404", {**context, "title": "No such page"}, "search.html"


def _drop_stock_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _drop_stock_search)
    app.connect("doctree-resolved", _index_page)
    app.connect("html-collect-pages", _search_pages)
