"""{ruling}: a folded note beside a rule. {rulings}: every such note, gathered and open."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import OptionSpec

from rules_ref.engine.parse.markup import STATUSES
from rules_ref.engine.parse.typography import slug
from rules_ref.engine.sphinxext.demo import is_demonstration
from rules_ref.engine.sphinxext.folding import fold_note
from rules_ref.engine.sphinxext.navigation import reading_order
from rules_ref.engine.sphinxext.rules import badge, rule_over
from rules_ref.engine.sphinxext.site import game_of, site_of


def _ruling_anchor(text: str) -> str:
    """An `:id:` may be whatever a title could have given, so that an old anchor can be kept."""
    if not text or slug(text) != text:
        raise ValueError("an id is small letters, digits and hyphens, such as ruling-ties")
    return text


class _RulingDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        "id": _ruling_anchor,
        "status": lambda text: directives.choice(text, list(STATUSES)),
        "cite": directives.unchanged_required,
        "aliases": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        status = self.options.get("status", "ruling")
        title, messages = self.parse_inline(self.arguments[0], lineno=self.lineno - 1)
        note = nodes.container(is_div=True, classes=["ruling", f"ruling-{status}"], ruling=True)
        note["ids"] = [self.options.get("id", f"ruling-{slug(self.arguments[0])}")]
        note["aliases"] = self.options.get("aliases", "")
        self.set_source_info(note)
        if "id" in self.options:
            note["names"] = [self.options["id"]]
            self.state.document.note_explicit_target(note)
        heading = [badge(self, status), nodes.Text(" "), nodes.strong("", "", *title)]
        note += nodes.paragraph("", "", *heading, classes=["ruling-title"])
        self.state.nested_parse(self.content, self.content_offset, note)
        return [note, *messages]


class rulings_list(nodes.General, nodes.Element):
    """The place where {rulings} stands, until every page has been read."""


class _RulingsDirective(SphinxDirective):
    optional_arguments = 1

    def run(self) -> list[nodes.Node]:
        return [rulings_list(game=game_of(self) if self.arguments else None)]


def _collect(app: Sphinx, doctree: nodes.document) -> None:
    notes = [each for each in doctree.findall(nodes.container) if "ruling" in each]
    copies = [_portable(note, app.env) for note in notes if not is_demonstration(note, app.env)]
    site_of(app).rulings[app.env.docname] = copies


def _portable(note: nodes.Element, env: BuildEnvironment) -> nodes.Element:
    """A copy that can be read on another page: it says which game and which rule it is about."""
    site = site_of(env)
    game = site.pages[env.docname].game
    rule = rule_over(note)
    title = rule[0] if rule else env.titles[env.docname]
    copy = note.deepcopy()
    copy["classes"].append("gathered")
    copy["game"] = game
    about = nodes.paragraph(classes=["ruling-rule"])
    if game:
        copy["classes"].append(f"game-{game}")
        about += nodes.Text(f"{site.book.games[game].title}: ")
    about += nodes.reference("", title.astext(), refid=(rule or note)["ids"][0])
    copy.insert(1, about)
    for element in copy.findall(nodes.Element):
        element["ids"] = []
        element["names"] = []
        if isinstance(element, nodes.Referential) and "refid" in element:
            element["home"] = env.docname
    return copy


class _ListRulings(SphinxPostTransform):
    default_priority = 5  # Before links are resolved.

    def run(self, **kwargs: object) -> None:
        site = site_of(self.env)
        for place in list(self.document.findall(rulings_list)):
            notes = []
            for docname in reading_order(self.env):
                if place["game"] in (None, site.pages[docname].game):
                    notes += [note.deepcopy() for note in site.rulings[docname]]
            for note in notes:
                for link in note.findall(addnodes.pending_xref):
                    link["refdoc"] = self.env.docname
            place.replace_self(notes)


def _link_home(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Lead a gathered ruling's links to places on its own page back to that page."""
    for link in list(doctree.findall(nodes.Element)):
        if "home" not in link:
            continue
        words = link.children
        if isinstance(link, nodes.footnote_reference):
            words = [nodes.superscript("", link.astext())]
        link.replace_self(make_refnode(app.builder, docname, link["home"], link["refid"], words))


def _fold(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        return
    for note in list(doctree.findall(nodes.container)):
        if "ruling" in note and "gathered" not in note["classes"]:
            fold_note(note)


def setup(app: Sphinx) -> None:
    app.add_directive("ruling", _RulingDirective)
    app.add_directive("rulings", _RulingsDirective)
    app.connect("doctree-read", _collect)
    app.add_post_transform(_ListRulings)
    app.connect("doctree-resolved", _link_home)
    app.connect("doctree-resolved", _fold, priority=700)  # After search and the popovers.
