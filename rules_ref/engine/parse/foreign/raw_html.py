"""An author's HTML, less whatever could run, restyle the site or load from another host.

A tag may open in one piece of HTML and close in another, with Markdown between. So the pieces
under one node are cleaned together, with a numbered stand-in for each node between them.
"""

import html
import re

import nh3
from bs4 import BeautifulSoup
from docutils import nodes

from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.foreign.links import Links

#: Two characters of Unicode's private area go round a stand-in's number.
_STAND_IN = "\ue000{}\ue001"
_PIECE = re.compile(r'\ue000(\d+)\ue001|(<(?:[^>"]|"[^"]*")*>)|([^<\ue000]+)')
_TAGS = (nh3.ALLOWED_TAGS - {"area", "map", "nav"}) | {"tfoot"}
_ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"align", "id", "title", "lang", "dir"},
    "a": {"href", "name"},
    "details": {"open"},
}
#: Elements that need no closing tag, beside those that are let through.
_UNSHOWN = {"base", "embed", "input", "link", "meta", "param", "source", "track"}
_ELSEWHERE = re.compile(r"[a-z]+:|//", re.IGNORECASE)


class unclean(nodes.General, nodes.Element):
    """A piece of HTML as it was written. None is left when the page has been read."""


def is_a_placeholder(tag: str, page: str) -> bool:
    """Whether it is words in angle brackets, as in "roll <skill>", which a browser would hide."""
    name = re.fullmatch(r"<([\w-]+)[^<>=/]*>\s*", tag)
    if not name or name[1].lower() in _TAGS | _UNSHOWN:
        return False
    return f"</{name[1]}" not in page


def clean(document: nodes.document, links: Links) -> list[str]:
    """Clean all of a page's HTML, and give the anchors that it has."""
    pieces = list(document.findall(unclean))
    for piece in pieces:
        if not piece["html"].startswith(("</", "<br>")):
            _note_losses(piece, links)
    parents = dict.fromkeys(piece.parent for piece in pieces)
    return [anchor for parent in parents for anchor in _clean_under(parent, links)]


def _cleaned(written: str) -> str:
    def keep(tag: str, attribute: str, value: str) -> str | None:
        return None if attribute in ("id", "name") and value.startswith("rr:") else value  # Ours.

    return nh3.clean(
        written, tags=_TAGS, attributes=_ATTRIBUTES, attribute_filter=keep, link_rel=None
    )


def _note_losses(piece: unclean, links: Links) -> None:
    for tag in BeautifulSoup(piece["html"], "html.parser").find_all(True):
        allowed = _ATTRIBUTES["*"] | _ATTRIBUTES.get(tag.name, set())
        for name in tag.attrs.keys() & {"href", "src"}:
            if "href" not in _cleaned(f'<a href="{html.escape(str(tag[name]))}">'):
                allowed -= {name}
        lost = ", ".join(f"{name}=" for name in tag.attrs if name not in allowed)
        if tag.name not in _TAGS or lost:
            what = f"{lost} in <{tag.name}>" if tag.name in _TAGS else f"<{tag.name}>"
            place = links.place_of(piece, piece["html"].partition("\n")[0])
            place = place.down((tag.sourceline or 1) - 1)
            links.book.notes.append(Finding(place, f"{what} is left out"))


def _clean_under(parent: nodes.Element, links: Links) -> list[str]:
    children = list(parent.children)
    subsections: list[nodes.Node] = []
    while isinstance(children[-1], nodes.section):  # No open tag may swallow these.
        subsections.insert(0, children.pop())
    pieces = [child for child in children if isinstance(child, unclean)]
    written = ""
    between: dict[str, nodes.Node] = {}
    for child in children:
        if isinstance(child, unclean):
            written += re.sub("[\ue000\ue001]", "", child["html"])
        else:
            written += _STAND_IN.format(len(between))
            between[str(len(between))] = child

    def placed(node: nodes.Element, address: str) -> nodes.Element:
        piece = next((each for each in pieces if address in each["html"]), pieces[0])
        node.source, node.line = piece.source, piece.line
        return node

    in_title = isinstance(parent, nodes.title)  # A title is also shown where tags cannot be.
    parent.clear()
    here, anchors = parent, []
    for number, tag, text in _PIECE.findall(_cleaned(written)):
        given = {name: html.unescape(each) for name, each in re.findall(r' (\w+)="([^"]*)"', tag)}
        names = [given[name] for name in ("id", "name") if name in given]
        anchors += names
        if number in between:
            here += between.pop(number)
        elif tag.startswith("<img"):
            picture = nodes.image(uri=given.get("src", ""), alt=given.get("alt", ""))
            if re.fullmatch(r"\d+(%|px)?", given.get("width", "")):
                picture["width"] = given["width"]
            here += placed(picture, picture["uri"])
        elif "href" in given and not _ELSEWHERE.match(given["href"]) and not in_title:
            link, here = links.node_for(given["href"])
            parent += nodes.inline("", "", placed(link, given["href"]), ids=names)
        elif tag == "</a>" and here is not parent:
            here = parent
        elif text.strip():  # As a node, so that the search finds it.
            here += nodes.inline("", html.unescape(text))
        elif in_title:
            here += nodes.Text(" " if tag.startswith("<br") else text)
        else:
            here += nodes.raw("", tag or text, format="html")
    if in_title:
        parent.parent["ids"] += [each for each in anchors if each not in parent.parent["ids"]]
    parent += [*between.values(), *subsections]
    return anchors
