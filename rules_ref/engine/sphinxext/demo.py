"""{demo}: for the manual, a piece of markup and its rendering from one source."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class _DemoDirective(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        markup = "\n".join(self.content)
        source = nodes.literal_block(markup, markup, language="text", accounted=True)
        rendered = nodes.container(is_div=True, classes=["demo-result"])
        self.state.nested_parse(self.content, self.content_offset, rendered)
        return [nodes.container("", source, rendered, is_div=True, classes=["demo"])]


def is_demonstration(node: nodes.Element) -> bool:
    """Whether a node is in a {demo}, and so is no rule, ruling or term of the game."""
    return "demo" in node["classes"] or (node.parent is not None and is_demonstration(node.parent))


def setup(app: Sphinx) -> None:
    app.add_directive("demo", _DemoDirective)
