"""The search index: an entry for each rule, example, ruling, term, section, tab and dropdown.

Sphinx's own search finds pages, not rules, and cannot show a hit's text when opened from disk.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from rules_ref.extension.site import site_of
from rules_ref.locations import GAMES

Entry = dict[str, Any]
SKIPPED = (nodes.raw, nodes.comment, nodes.literal_block, nodes.system_message)


def heading_of(node: nodes.Element, before: list[Any], parent: Entry) -> tuple[str, str] | None:
    """The kind and the title of the entry that starts at this node, if one does."""
    classes = node["classes"]
    if isinstance(node, nodes.section):
        return "rule" if "rule" in classes else "section", node[0].astext()
    if "example" in node:
        return "example", node[0].astext()
    if "rule" in node:  # A ruling knows its rule.
        return "note", node.children[0].children[-1].astext()
    if "term" in node:
        return "term", node[0].astext()
    if "sd-dropdown" in classes:
        return "part", f"{parent['title']}: {words(node[0])}"
    if "sd-tab-content" in classes and not before[-2]["checked"]:  # A radio button, then a label.
        return "part", f"{parent['title']}: {before[-1].astext()}"
    return None


def words(node: nodes.Node) -> str:
    return "".join(
        each for each in node.findall(nodes.Text) if not isinstance(each.parent, SKIPPED)
    )


def gather(node: nodes.Element, entry: Entry, entries: list[Entry]) -> None:
    for index, child in enumerate(node.children):
        if not isinstance(child, nodes.Element):
            entry["text"] += child.astext()
        elif not (
            isinstance(child, (*SKIPPED, nodes.title))
            or child.get("gathered")
            or {"python", "status", "example-title", "ruling-title", "sd-tab-label"}
            & set(child["classes"])
        ):
            inner = entry
            if heading := heading_of(child, node.children[max(index - 2, 0) : index], entry):
                anchored: Any = child[0] if "term" in child else child
                anchored["ids"] = anchored["ids"] or [f"part-{len(entries)}"]
                inner = {"kind": heading[0], "title": heading[1], "anchor": anchored["ids"][0]}
                inner.update(aliases=child.get("aliases", ""), text="", game=child.get("term"))
                entries.append(inner)
            gather(child, inner, entries)
            entry["text"] += "" if isinstance(child, nodes.Inline) else " "


def index_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    site, entries = site_of(app), list[Entry]()
    page = site.pages[docname]
    gather(doctree, {"title": "", "text": ""}, entries)
    for entry in entries:
        entry["url"] = f"{app.builder.get_target_uri(docname)}#{entry.pop('anchor')}"
        entry["text"] = " ".join(entry["text"].split())
        entry["game"] = GAMES.get(entry["game"] or page.game or "", "")
        entry["kind"] = "manual" if page.in_manual else entry["kind"]
    # A page's heading with nothing under it but a rule of that name would be the same hit twice.
    titles = {entry["title"] for entry in entries if entry["text"]}
    site.search += [entry for entry in entries if entry["text"] or entry["title"] not in titles]


def replace_stock_search(app: Sphinx) -> None:
    app.builder.search = False  # type: ignore[attr-defined]


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    index = json.dumps(site_of(app).search, separators=(",", ":"))
    Path(app.outdir, "search-index.js").write_text(f"const SEARCH_INDEX = {index};\n")
    yield "search", {"title": "Search"}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", replace_stock_search)
    app.connect("doctree-resolved", index_page)
    app.connect("html-collect-pages", search_page)
