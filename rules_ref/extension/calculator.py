"""{calculator}: a game's form, with the tables that its script looks answers up in."""

import json
from itertools import groupby
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from rules_ref.calculators.links import spelled
from rules_ref.calculators.model import ANSWER, DIE, VERDICT, calculator_for
from rules_ref.calculators.tabulate import tabulate_game
from rules_ref.checking.background import Background
from rules_ref.extension.arguments import game_of
from rules_ref.extension.generated import visitors
from rules_ref.extension.site import site_of
from rules_ref.pages.typography import typeset


class calculator(nodes.General, nodes.Element):
    pass


class CalculatorDirective(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        game = game_of(self)
        site = site_of(self.env)
        if not site.rules_load:
            return []
        site.calculators.setdefault(game, self.env.docname)
        if site.writes and game not in site.tables:
            site.tables[game] = Background(tabulate_game, game, optional=True)
        node = calculator(game=game)
        self.set_source_info(node)
        return [node]


def rule_addresses(tables: dict[str, Any], translator: HTML5Translator) -> dict[str, str]:
    """Where each rule that a verdict names stands. A house's book may lack them."""
    builder = translator.builder
    labels = builder.env.domains.standard_domain.labels
    verdicts = next(stage["nodes"] for stage in tables["stages"] if stage["path"] == VERDICT)
    named = sorted({node["rule"] for node in verdicts if isinstance(node, dict)} & set(labels))
    return {
        rule: f"{builder.get_relative_uri(builder.current_docname, labels[rule][0])}#{rule}"
        for rule in named
    }


def calculator_html(node: calculator, translator: HTML5Translator) -> str:
    game = node["game"]
    model, tables = calculator_for(game), site_of(translator.builder.env).tables[game].result
    data = {**tables, "game": game, "rules": rule_addresses(tables, translator)}
    data["dice"] = {"count": model.dice.count, "sides": model.dice.sides}
    labels = {stage.path: stage.label for stage in model.stages}
    shown = [field for field in model.fields if field.group]
    context = {
        "groups": [(name, list(fields)) for name, fields in groupby(shown, lambda f: f.group)],
        "die": next(field for field in model.fields if field.path == DIE),
        "dice": model.dice,
        "answer": ANSWER,
        "beside": model.beside and (model.beside, labels[model.beside]),
        "rows": [(path, labels[path]) for path in model.rows],
        "spelled": spelled,
        "typeset": typeset,
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    }
    return str(translator.builder.templates.render("calculator.html", context))


def add_script(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if doctree and any(doctree.findall(calculator)):
        for script in ("tables.js", "saved.js", "calculator.js"):
            app.add_js_file(script)


def setup(app: Sphinx) -> None:
    app.add_directive("calculator", CalculatorDirective)
    app.add_node(calculator, html=visitors(calculator_html))
    app.connect("html-page-context", add_script)
