"""{terms}: one game's part of the glossary, as a definition list."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from rules_ref.engine.parse.markup import spellings_in
from rules_ref.engine.parse.typography import slug
from rules_ref.engine.sphinxext.demo import is_demonstration
from rules_ref.engine.sphinxext.site import GlossaryEntry, game_of, site_of


class _TermsDirective(SphinxDirective):
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        game = game_of(self)
        terms = nodes.container(is_div=True, classes=["terms"])
        self.state.nested_parse(self.content, self.content_offset, terms)
        for item in terms.findall(nodes.definition_list_item):
            heading = next(item.findall(nodes.term))
            spellings = spellings_in(heading.astext())
            if not spellings:
                raise self.error("a term has no words; write them, as in [Cover](#rule-id)")
            heading["ids"] = [f"term-{game}-{slug(spellings[0])}"]
            item["term"] = game
        return [terms]


def _definition_of(item: nodes.Element, docname: str) -> GlossaryEntry:
    heading = next(item.findall(nodes.term))
    text = f"{heading.astext()}: {' '.join(item[-1].astext().split())}"
    for link in heading.findall(nodes.Element):
        if isinstance(link, nodes.reference) and "refid" in link:
            return GlossaryEntry(text, page=docname, anchor=link["refid"])
        if isinstance(link, addnodes.pending_xref) and link["refdomain"] == "doc":
            return GlossaryEntry(text, page=link["reftarget"], anchor=link.get("reftargetid") or "")
        if isinstance(link, addnodes.pending_xref):
            return GlossaryEntry(text, anchor=link["reftarget"])
    return GlossaryEntry(text)


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    for item in doctree.findall(nodes.definition_list_item):
        if "term" in item and not is_demonstration(item, app.env):
            definitions = site_of(app).terms.setdefault(item["term"], {})
            definition = _definition_of(item, app.env.docname)
            definitions.update(dict.fromkeys(spellings_in(item[0].astext()), definition))


def setup(app: Sphinx) -> None:
    app.add_directive("terms", _TermsDirective)
    app.connect("doctree-read", _collect)
