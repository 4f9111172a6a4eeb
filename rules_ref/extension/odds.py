"""{odds}: a shaded table, and for a comparison a chart, generated from the rules."""

from html import escape
from typing import TYPE_CHECKING

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from rules_ref.extension.charts import chart_html
from rules_ref.extension.generated import visitors
from rules_ref.extension.site import site_of
from rules_ref.pages.findings import nearest
from rules_ref.pages.typography import typeset

if TYPE_CHECKING:
    from rules_ref.calculators.figures.model import Cell, Figure

#: Text is readable on the deepest shade in both themes.
SHADE, DEEPEST = "47,158,143", 0.55


class odds(nodes.General, nodes.Element):
    pass


class OddsDirective(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        if not site_of(self.env).rules_load:
            return []
        from rules_ref.calculators.figures import FIGURES

        name = self.arguments[0]
        if name not in FIGURES:
            hint = nearest(name, FIGURES) or f"; choose from {', '.join(FIGURES)}"
            raise self.error(f"there are no odds named {name}{hint}")
        game = site_of(self.env).pages[self.env.docname].game
        if game and not name.startswith(game):
            raise self.error(f"{name} is another game's table; this page's start with {game}-")
        node = odds(name=name)
        self.set_source_info(node)
        return [node]


def cell_html(cell: "Cell") -> str:
    shade = f' style="background:rgba({SHADE},{cell.chance * DEEPEST:.2f})"' if cell.chance else ""
    return f"<td{shade}>{escape(cell.text)}</td>"


def table_html(figure: "Figure") -> str:
    heading = "".join(f'<th scope="col">{escape(each)}</th>' for each in figure.heading)
    rows = "".join(
        f'<tr><th scope="row">{escape(typeset(label))}</th>{"".join(map(cell_html, cells))}</tr>'
        for label, cells in figure.rows
    )
    return f"<table><thead><tr>{heading}</tr></thead><tbody>{rows}</tbody></table>"


def figure_html(node: odds, _: object) -> str:
    from rules_ref.calculators.figures import figure

    found = figure(node["name"])
    return (
        f'<figure class="odds" data-odds="{node["name"]}">'
        f"<figcaption>{escape(found.caption)}</figcaption>"
        f"{chart_html(found) if found.chart else ''}{table_html(found)}</figure>"
    )


def setup(app: Sphinx) -> None:
    app.add_directive("odds", OddsDirective)
    app.add_node(odds, html=visitors(figure_html))
