"""The benchmark's baseline: a Sphinx extension under which our markup does nothing but show."""

from collections import defaultdict
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective, SphinxRole
from sphinx.util.typing import OptionSpec


class Words(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.inline("", self.text.partition("<")[0])], []


class Block(SphinxDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = defaultdict(lambda: directives.unchanged, id=str)

    def run(self) -> list[nodes.Node]:
        block = nodes.container("", nodes.rubric("", "".join(self.arguments)))
        self.state.nested_parse(self.content, self.content_offset, block)
        return [block]


def add_markup(app: Sphinx, roles: list[str], blocks: list[str]) -> None:
    """The names are given, so that the baseline does not pay for importing the checker."""
    for name in roles:
        app.add_role(name, Words())
    for name in blocks:
        app.add_directive(name, Block)
