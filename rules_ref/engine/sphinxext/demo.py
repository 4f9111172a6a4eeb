"""{demo}: for the manual, a piece of markup and its rendering from one source."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

from rules_ref.engine.sphinxext.site import site_of


class _DemoDirective(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        markup = "\n".join(self.content)
        source = nodes.literal_block(markup, markup, language="text", accounted=True)
        rendered = nodes.container(is_div=True, classes=["demo-result"])
        self.state.nested_parse(self.content, self.content_offset, rendered)
        return [nodes.container("", source, rendered, is_div=True, classes=["demo"])]


def is_demonstration(node: nodes.Element, env: BuildEnvironment) -> bool:
    """Whether a node is in the manual or a {demo}, and so is no ruling or term of the game."""
    if node.parent is None:
        return site_of(env).pages[env.docname].in_manual
    return "demo" in node["classes"] or is_demonstration(node.parent, env)


def setup(app: Sphinx) -> None:
    app.add_directive("demo", _DemoDirective)
