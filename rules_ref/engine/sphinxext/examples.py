"""{example}: prose first, a link into the calculator, and the Python folded away beneath."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.directives.code import CodeBlock
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from rules_ref.engine.parse.markup import example_name
from rules_ref.engine.sphinxext.folding import fold_python
from rules_ref.engine.sphinxext.site import site_of


class try_it(nodes.General, nodes.Element):
    """The place for an example's links to the calculator."""


class ExampleDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        name = example_name(self.arguments[0])
        self.env.current_document["rules_ref_example"] = name
        title, messages = self.parse_inline(self.arguments[0], lineno=self.lineno - 1)
        example = nodes.container(is_div=True, ids=[name], classes=["example"], example=name)
        self.set_source_info(example)
        example += nodes.paragraph("", "", *title, classes=["example-title"])
        self.state.nested_parse(self.content, self.content_offset, example)
        example += try_it(unit=name)
        self.env.current_document["rules_ref_example"] = None
        fold_python(example)
        return [example, *messages]


def _write_links(translator: HTML5Translator, node: try_it) -> None:
    """A link for each of the example's scenes."""
    builder = translator.builder
    outcome = site_of(builder.env).outcome(builder.current_docname, node["unit"])
    calculators = site_of(builder.env).calculators
    links = [link for link in outcome.links if link.game in calculators]
    anchors = []
    for link in links:
        page = builder.get_relative_uri(builder.current_docname, calculators[link.game])
        words = f"Try it: {link.label}" if len(links) > 1 else "Try it"
        address = escape(f"{page}?{link.query}")
        anchors.append(f'<a href="{address}" data-tab="{escape(link.tab)}">{escape(words)}</a>')
    if links:
        translator.body.append(f'<p class="try-it">{" ".join(anchors)}</p>')
    raise nodes.SkipNode


class DoctestDirective(CodeBlock):
    """Sybil's users write {doctest}."""

    def run(self) -> list[nodes.Node]:
        self.arguments = ["pycon"]
        return super().run()


def setup(app: Sphinx) -> None:
    app.add_directive("example", ExampleDirective)
    app.add_directive("doctest", DoctestDirective)
    app.add_node(try_it, html=(_write_links, None))
