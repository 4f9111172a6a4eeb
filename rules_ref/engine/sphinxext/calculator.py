"""{calculator}: a game's form, with the tables that its script looks answers up in."""

import json
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from rules_ref.engine.parse.typography import typeset
from rules_ref.engine.sphinxext.computing import from_rules, result_for
from rules_ref.engine.sphinxext.site import game_of, site_of
from rules_ref.engine.tabulate.form import Form

_AFTER_THE_BOOKS_OWN = 900


class calculator(from_rules):
    """The place for a game's calculator."""


class CalculatorDirective(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        site = site_of(self.env)
        if not site.rules_load:
            return []
        node = calculator(game=game_of(self))
        self.set_source_info(node)
        return [node]


def _addresses(anchors: set[str], builder: StandaloneHTMLBuilder) -> dict[str, str]:
    """The address of each rule that the form names. A house's book may lack them."""
    labels = builder.env.domains.standard_domain.labels
    found = {}
    for anchor in sorted(anchors & labels.keys()):
        docname, place, _ = labels[anchor]
        found[anchor] = f"{builder.get_relative_uri(builder.current_docname, docname)}#{place}"
    return found


def _write_calculator(translator: HTML5Translator, node: calculator) -> None:
    builder = translator.builder
    form: Form = result_for(node, site_of(builder.env))
    form = {**form, "rules": _addresses(form["rules"], builder)}
    data = json.dumps(form, separators=(",", ":")).replace("<", "\\u003c")
    context = {"form": form, "typeset": typeset, "data": data}
    translator.body.append(builder.templates.render("calculator.html", context))
    raise nodes.SkipNode


def _add_scripts(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if doctree and doctree.next_node(calculator) is not None:
        app.add_css_file("calculator.css", priority=_AFTER_THE_BOOKS_OWN)
        app.add_js_file("calculator.js", priority=_AFTER_THE_BOOKS_OWN)


def setup(app: Sphinx) -> None:
    app.add_directive("calculator", CalculatorDirective)
    app.add_node(calculator, html=(_write_calculator, None))
    app.connect("html-page-context", _add_scripts)
