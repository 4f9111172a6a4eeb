"""An author's HTML, less whatever could run, restyle the site or load from another host.

A tag may open in one piece of HTML and close in another, with Markdown between. So the pieces
under one node are cleaned together, with a numbered stand-in for each node between them.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

import nh3
from docutils import nodes

#: Two characters of Unicode's private area go round a stand-in's number.
STAND_IN = "\ue000{}\ue001"
PIECE = re.compile(r'\ue000(\d+)\ue001|(<(?:[^>"]|"[^"]*")*>)|([^<\ue000]+)')
TAGS = (nh3.ALLOWED_TAGS - {"area", "map", "nav"}) | {"tfoot"}
ATTRIBUTES = {
    **nh3.ALLOWED_ATTRIBUTES,
    "*": {"align", "id", "title", "lang", "dir"},
    "a": {"href", "name"},
    "details": {"open"},
}
#: Elements that need no closing tag, beside those that are let through.
UNSHOWN = {"base", "embed", "input", "link", "meta", "param", "source", "track"}


class unclean(nodes.General, nodes.Element):
    """A piece of HTML as it was written. None is left when the page has been read."""


def is_a_placeholder(tag: str, page: str) -> bool:
    """Whether it is words in angle brackets, as in "roll <skill>", which a browser would hide."""
    name = re.fullmatch(r"<([\w-]+)[^<>=/]*>\s*", tag)
    if not name or name[1].lower() in TAGS | UNSHOWN:
        return False
    return f"</{name[1]}" not in page


@dataclass
class Cleaner:
    #: Given an address and its line: where the link leads in the site, or None.
    link: Callable[[str, int], str | None]
    #: Given an address, a description and a line: what to show.
    picture: Callable[[str, str, int], nodes.Element]

    def clean(self, document: nodes.document) -> list[str]:
        """Clean all of a page's HTML, and give the anchors that it has."""
        anchors: list[str] = []
        for parent in dict.fromkeys(piece.parent for piece in document.findall(unclean)):
            anchors += self.clean_under(parent)
        return anchors

    def clean_under(self, parent: nodes.Element) -> list[str]:
        children = list(parent.children)
        subsections: list[nodes.Node] = []
        while isinstance(children[-1], nodes.section):  # No open tag may swallow these.
            subsections.insert(0, children.pop())
        written = ""
        between: dict[str, nodes.Node] = {}
        pieces = []
        for child in children:
            if isinstance(child, unclean):
                written += re.sub("[\ue000\ue001]", "", child["html"])
                pieces.append(child)
            else:
                written += STAND_IN.format(len(between))
                between[str(len(between))] = child

        def line_of(address: str) -> int:
            for piece in pieces:
                if address in piece["html"]:
                    before = piece["html"][: piece["html"].index(address)]
                    return int((piece.line or 1) + before.count("\n"))
            return pieces[0].line or 1

        def filtered(tag: str, attribute: str, value: str) -> str | None:
            return self.link(value, line_of(value)) if attribute == "href" else value

        cleaned = nh3.clean(
            written, tags=TAGS, attributes=ATTRIBUTES, attribute_filter=filtered, link_rel=None
        )
        shown: list[nodes.Node] = []
        anchors = []
        for number, tag, text in PIECE.findall(cleaned):
            given = attributes_of(tag)
            anchors += [given[name] for name in ("id", "name") if name in given]
            if number in between:
                shown.append(between.pop(number))
            elif tag.startswith("<img"):
                address = given.get("src", "")
                shown.append(self.picture(address, given.get("alt", ""), line_of(address)))
                set_width(shown[-1], given.get("width", ""))
            elif text.strip():  # As a node, so that the search finds it.
                shown.append(nodes.inline("", html.unescape(text)))
            elif isinstance(parent, nodes.title):  # A title is also shown where tags cannot be.
                shown.append(nodes.Text(" " if tag.startswith("<br") else text))
            else:
                shown.append(nodes.raw("", tag or text, format="html"))
        if isinstance(parent, nodes.title):
            parent.parent["ids"] += [each for each in anchors if each not in parent.parent["ids"]]
        parent[:] = [*shown, *between.values(), *subsections]
        return anchors


def attributes_of(tag: str) -> dict[str, str]:
    """Of a cleaned tag, whose values are always in double quotes."""
    return {name: html.unescape(value) for name, value in re.findall(r' (\w+)="([^"]*)"', tag)}


def set_width(picture: nodes.Node, width: str) -> None:
    if isinstance(picture, nodes.image) and re.fullmatch(r"\d+(%|px)?", width):
        picture["width"] = width
