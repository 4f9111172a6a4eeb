"""{facts}: a table that the author writes and the check holds whole against the rules."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class _FactsDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        table = nodes.container(is_div=True, classes=["facts"], facts=self.arguments[0])
        self.set_source_info(table)
        self.state.nested_parse(self.content, self.content_offset, table)
        for cells in table.findall(nodes.tgroup):
            cells["accounted"] = True
        return [table]


def setup(app: Sphinx) -> None:
    app.add_directive("facts", _FactsDirective)
