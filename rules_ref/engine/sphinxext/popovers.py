"""Tap a result for its sum, or a term for its definition. Terms need no markup."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from rules_ref.engine.parse.typography import plain, typeset
from rules_ref.engine.sphinxext.anchors import own_id
from rules_ref.engine.sphinxext.site import GlossaryEntry, site_of

#: A button would be in the way inside these.
_QUIET = (
    nodes.title, nodes.reference, nodes.literal, nodes.literal_block, nodes.raw, nodes.comment,
    nodes.math, nodes.math_block,
)  # fmt: skip
_QUIET_CLASSES = {
    "example-title", "ruling-title", "ruling-rule", "rule-status", "terms", "roster",
    "claim-wrong", "sd-summary-title", "sd-tab-label",
}  # fmt: skip


class _Popovers:
    """The buttons of one page, and the notes that they open."""

    def __init__(self, app: Sphinx, docname: str) -> None:
        self.app = app
        self.docname = docname
        self.terms = site_of(app).terms
        self.patterns: dict[str | None, re.Pattern[str]] = {}
        for game, definitions in self.terms.items():
            longest_first = sorted(definitions, key=len, reverse=True)
            self.patterns[game] = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")
        #: Each note's id, by its HTML.
        self.ids: dict[str, str] = {}

    def button(self, kind: str, words: str, note: str) -> nodes.raw:
        name = self.ids.setdefault(note, own_id("note", len(self.ids)))
        button = f'<button class="{kind}" popovertarget="{name}">{escape(words)}</button>'
        return nodes.raw("", f'<span class="unbroken">{button}</span>', format="html")

    def note_for(self, definition: GlossaryEntry) -> str:
        env = self.app.env
        page, anchor = definition.page, definition.anchor
        if not page:
            page, anchor = env.domains.standard_domain.anonlabels.get(anchor, ("", ""))
        if page not in env.found_docs:
            return escape(definition.text)
        address = f"{self.app.builder.get_relative_uri(self.docname, page)}#{anchor}"
        return f'{escape(definition.text)} <a href="{escape(address)}">Read the rule</a>'

    def visit(self, parent: nodes.Element, game: str | None, seen: set[GlossaryEntry]) -> None:
        """Mark a term where it first comes in each section, rule, example or gathered ruling."""
        children: list[nodes.Node] = []
        for child in parent.children:
            if isinstance(child, nodes.Text) and game in self.patterns:
                children += self.with_terms(child.astext(), str(game), seen)
                continue
            children.append(child)
            if not isinstance(child, nodes.Element) or isinstance(child, _QUIET):
                continue
            if child.get("working") and len(child.astext().split()) == 1:
                working = escape(typeset(child["working"]))
                child.children = [self.button("result", child.astext(), working)]
            elif "gathered" in child["classes"]:
                self.visit(child, child["game"], set())
            elif isinstance(child, nodes.section) or "example" in child:
                self.visit(child, game, set())
            elif not _QUIET_CLASSES.intersection(child["classes"]):
                self.visit(child, game, seen)
        parent[:] = children

    def with_terms(self, text: str, game: str, seen: set[GlossaryEntry]) -> list[nodes.Node]:
        pieces: list[nodes.Node] = []
        done = 0
        for match in self.patterns[game].finditer(plain(text)):
            definition = self.terms[game][match[0]]
            if definition in seen:
                continue
            seen.add(definition)
            pieces.append(nodes.Text(text[done : match.start()]))
            words = text[match.start() : match.end()]
            pieces.append(self.button("term", words, self.note_for(definition)))
            done = match.end()
        return [*pieces, nodes.Text(text[done:])]


def _add_popovers(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    popovers = _Popovers(app, docname)
    popovers.visit(doctree, site_of(app).pages[docname].game, set())
    for note, name in popovers.ids.items():
        markup = f'<div popover id="{name}" class="note-popover">{note}</div>'
        doctree += nodes.raw("", markup, format="html")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _add_popovers, priority=600)  # After search has read the text.
