"""{odds}: a shaded table, and for a comparison a chart, generated from the rules."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from rules_ref.engine.parse.findings import nearest
from rules_ref.engine.parse.typography import typeset
from rules_ref.engine.sphinxext.charts import chart_html
from rules_ref.engine.sphinxext.computing import from_rules, result_for
from rules_ref.engine.sphinxext.site import site_of
from rules_ref.model.figure import Cell, Figure

#: Text is readable on the deepest shade in both themes.
SHADE, DEEPEST = "47,158,143", 0.55


class odds(from_rules):
    pass


class OddsDirective(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        site = site_of(self.env)
        if not site.rules_load:
            return []
        known = {}
        for each in site.book.games.values():
            known.update({f"{each.name}-{key}": (each.name, key) for key in each.figures})
        name = self.arguments[0]
        if name not in known:
            others = f"; choose from {', '.join(known)}" if known else "; add figures= to the Game"
            raise self.error(f"there are no odds named {name}{nearest(name, known) or others}")
        game, figure = known[name]
        own = site.pages[self.env.docname].game
        if own and own != game:
            raise self.error(f"{name} is another game's table; this page's start with {own}-")
        node = odds(name=name, game=game, figure=figure)
        self.set_source_info(node)
        return [node]


def _cell_html(cell: Cell) -> str:
    shade = f' style="background:rgba({SHADE},{cell.chance * DEEPEST:.2f})"' if cell.chance else ""
    return f"<td{shade}>{escape(cell.text)}</td>"


def _table_html(figure: Figure) -> str:
    heading = "".join(f'<th scope="col">{escape(each)}</th>' for each in figure.heading)
    rows = "".join(
        f'<tr><th scope="row">{escape(typeset(label))}</th>{"".join(map(_cell_html, cells))}</tr>'
        for label, cells in figure.rows
    )
    return f"<table><thead><tr>{heading}</tr></thead><tbody>{rows}</tbody></table>"


def _write_figure(translator: HTML5Translator, node: odds) -> None:
    found: Figure = result_for(node, site_of(translator.builder.env))
    translator.body.append(
        f'<figure class="odds" data-odds="{escape(node["name"])}">'
        f"<figcaption>{escape(found.caption)}</figcaption>"
        f"{chart_html(found) if found.chart else ''}{_table_html(found)}</figure>"
    )
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_directive("odds", OddsDirective)
    app.add_node(odds, html=(_write_figure, None))
