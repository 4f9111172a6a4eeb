"""{ruling}: a note beside a rule. {rulings}: every such note, gathered."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import OptionSpec

from rules_ref.extension.arguments import game_of
from rules_ref.extension.navigation import reading_order
from rules_ref.extension.rules import badge, link_to
from rules_ref.extension.site import site_of
from rules_ref.pages.markup import STATUSES
from rules_ref.pages.typography import slug


class RulingDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "status": lambda text: directives.choice(text, list(STATUSES)),
        "cite": directives.unchanged_required,
        "aliases": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        status = self.options.get("status", "ruling")
        title, messages = self.parse_inline(self.arguments[0], lineno=self.lineno - 1)
        note = nodes.container(is_div=True, classes=["ruling", f"ruling-{status}"])
        note["ids"] = ["ruling-" + slug(self.arguments[0])]
        note["aliases"] = self.options.get("aliases", "")
        note["rule"] = self.env.current_document.get("rules_ref_rule")
        self.set_source_info(note)
        heading = [badge(self, status), nodes.Text(" "), nodes.strong("", "", *title)]
        note += nodes.paragraph("", "", *heading, classes=["ruling-title"])
        self.state.nested_parse(self.content, self.content_offset, note)
        return [note, *messages]


class gathered(nodes.General, nodes.Element):
    pass


class RulingsDirective(SphinxDirective):
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        return [gathered(game=game_of(self) if self.arguments else None)]


def collect(app: Sphinx, doctree: nodes.document) -> None:
    site, docname = site_of(app), app.env.docname
    if site.pages[docname].strict:  # The manual's rulings only show the markup.
        notes = [each for each in doctree.findall(nodes.container) if "rule" in each]
        site.rulings[docname] = [portable(note, docname) for note in notes]


def portable(note: nodes.Element, docname: str) -> nodes.Element:
    """A copy that can stand on another page, and leads back to its rule."""
    copy = note.deepcopy()
    for element in copy.findall(nodes.Element):
        element["ids"] = []
    for link in list(copy.findall(nodes.reference)):
        if "refid" in link:
            link.replace_self(link.children)
    if note["rule"]:
        anchor, title = note["rule"]
        back = link_to(anchor, title, docname)
        copy += nodes.paragraph("", "Rule: ", back, classes=["ruling-rule"])
    copy["gathered"] = True
    return copy


class Gather(SphinxPostTransform):
    default_priority = 5  # Before links are resolved.

    def run(self, **kwargs: Any) -> None:
        site = site_of(self.env)
        for place in list(self.document.findall(gathered)):
            notes = [
                note.deepcopy()
                for docname in reading_order(self.env)
                if place["game"] in (None, site.pages[docname].game)
                for note in site.rulings.get(docname, [])
            ]
            for link in (link for note in notes for link in note.findall(addnodes.pending_xref)):
                link["refdoc"] = self.env.docname
            place.replace_self(notes)


def setup(app: Sphinx) -> None:
    app.add_directive("ruling", RulingDirective)
    app.add_directive("rulings", RulingsDirective)
    app.connect("doctree-read", collect)
    app.add_post_transform(Gather)
