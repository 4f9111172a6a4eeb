"""Tap a result for its sum, or a term for its definition. Terms need no markup."""

import re
from collections.abc import Iterator
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from rules_ref.extension.site import site_of
from rules_ref.pages.typography import plain, typeset

#: Keeps a full stop on the same line as the button before it.
WORD_JOINER = "\u2060"
#: A button would be in the way inside these.
QUIET = (nodes.title, nodes.reference, nodes.literal, nodes.literal_block, nodes.raw, nodes.comment)
QUIET_CLASSES = {
    "example-title",
    "ruling-title",
    "status",
    "terms",
    "sd-summary-title",
    "sd-tab-label",
}


def html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


class Popovers:
    def __init__(self, terms: dict[str, str]) -> None:
        self.terms = terms
        spellings = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
        self.pattern = re.compile(rf"\b(?:{spellings})\b" if terms else "(?!)")
        self.ids: dict[str, str] = {}

    def button(self, kind: str, words: str, note: str) -> nodes.raw:
        name = self.ids.setdefault(note, f"note-{len(self.ids)}")
        opening = f'<button class="{kind}" popovertarget="{name}">'
        return html(f"{opening}{escape(words)}</button>{WORD_JOINER}")

    def visit(self, parent: nodes.Element, seen: set[str]) -> None:
        """Mark a term where it first comes in each section, rule or example."""
        for child in list(parent.children):
            if isinstance(child, nodes.Text):
                if self.pattern.search(plain(child)):
                    self.swap(parent, child, list(self.with_terms(child.astext(), seen)))
            elif not isinstance(child, nodes.Element) or isinstance(child, QUIET):
                continue
            elif child.get("working") and len(child.astext().split()) == 1:
                child.children = [self.button("result", child.astext(), typeset(child["working"]))]
            elif not QUIET_CLASSES.intersection(child["classes"]):
                fresh = isinstance(child, nodes.section) or "example" in child
                self.visit(child, set() if fresh else seen)

    @staticmethod
    def swap(parent: nodes.Element, old: nodes.Text, new: list[nodes.Node]) -> None:
        index = next(
            n for n, each in enumerate(parent.children) if each is old
        )  # Texts can be equal.
        parent[index : index + 1] = new

    def with_terms(self, text: str, seen: set[str]) -> Iterator[nodes.Node]:
        done = 0
        for match in self.pattern.finditer(plain(text)):
            if (definition := self.terms[match[0]]) not in seen:
                seen.add(definition)
                yield nodes.Text(text[done : match.start()])
                yield self.button("term", text[match.start() : match.end()], definition)
                done = match.end()
        yield nodes.Text(text[done:])


def add_popovers(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    site = site_of(app)
    popovers = Popovers(site.terms.get(site.pages[docname].game or "", {}))
    popovers.visit(doctree, set())
    for note, name in popovers.ids.items():
        doctree += html(f'<div popover id="{name}" class="note-popover">{escape(note)}</div>')


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", add_popovers, priority=600)  # After search has read the text.
