"""{example}: prose first, a link into the calculator, and the Python folded away beneath."""

import json
from html import escape
from urllib.parse import parse_qsl

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.directives.code import CodeBlock
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator
from sphinx_design.shared import create_component

from rules_ref.engine.check.outcome import Link
from rules_ref.engine.parse.markup import PYTHON, example_name
from rules_ref.engine.sphinxext.gathering import calculator_pages
from rules_ref.engine.sphinxext.generated import visitors
from rules_ref.engine.sphinxext.site import site_of
from rules_ref.model.games import Game


class try_it(nodes.General, nodes.Element):
    pass


def is_python(node: nodes.Node) -> bool:
    return isinstance(node, nodes.literal_block) and node.get("language", "").lower() in PYTHON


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
        blocks = [each for each in example.children if is_code(each)]
        if blocks:
            for block in blocks:
                example.remove(block)
            example += folded(blocks)
        return [example, *messages]


def is_code(node: nodes.Node) -> bool:
    """A block of code, or the wrapper that one with a caption gets."""
    return is_python(node) or (
        isinstance(node, nodes.container) and bool(node.get("literal_block"))
    )


def folded(blocks: list[nodes.Node]) -> nodes.Element:
    return create_component(
        "dropdown",
        children=[nodes.rubric("", "In Python"), *blocks],
        opened=False,
        type="dropdown",
        has_title=True,
        icon=None,
        chevron=None,
        container_classes=["python"],
        title_classes=[],
        body_classes=[],
    )


def first_in_each_edition(links: list[Link], game: Game) -> dict[str, str]:
    queries: dict[str, str] = {}
    for link in links:
        if link.game != game.name or not game.editions:
            continue
        edition = dict(parse_qsl(link.query)).get("edition", game.editions[0])
        queries.setdefault(edition, link.query)
    return queries


def try_it_html(node: try_it, translator: HTML5Translator) -> str:
    """One link, to the example's first attack. A script turns it to the reader's edition."""
    builder = translator.builder
    site = site_of(builder.env)
    outcome = site.outcome(builder.current_docname, node["unit"])
    calculators = calculator_pages(builder.env)
    links = [link for link in outcome.links if link.game in calculators]
    if not links:
        return ""
    first = links[0]
    page = builder.get_relative_uri(builder.current_docname, calculators[first.game])
    attributes = f'href="{escape(page)}?{escape(first.query)}"'
    queries = first_in_each_edition(links, site.book.games[first.game])
    if len(queries) > 1:
        attributes += f' data-game="{escape(first.game)}"'
        attributes += f' data-queries="{escape(json.dumps(queries))}"'
    return f'<p class="try-it"><a {attributes}>Try it</a></p>'


class DoctestDirective(CodeBlock):
    """Sybil's users write {doctest}."""

    def run(self) -> list[nodes.Node]:
        self.arguments = ["pycon"]
        return super().run()


def setup(app: Sphinx) -> None:
    app.add_directive("example", ExampleDirective)
    app.add_directive("doctest", DoctestDirective)
    app.add_node(try_it, html=visitors(try_it_html))
