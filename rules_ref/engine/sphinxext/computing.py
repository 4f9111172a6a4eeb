"""Calculators and figures are worked out in other processes, since the rules may never end.

`check`, `build` and pytest all wait for them, and so give one verdict.
"""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from rules_ref.engine import store
from rules_ref.engine.check.computed import computed
from rules_ref.engine.sphinxext.site import Site, site_of
from rules_ref.errors import RulesError

logger = logging.getLogger(__name__)


class from_rules(nodes.General, nodes.Element):
    """A place for a game's calculator, or for its figure if it names one."""


def job(site: Site, game: str, figure: str = "") -> store.Job:
    if (game, figure) not in site.jobs:
        site.jobs[game, figure] = store.Job(computed, site.book.game_files, game, figure)
    return site.jobs[game, figure]


def result_for(node: from_rules, site: Site) -> Any:
    return job(site, node["game"], node.get("figure", "")).result


def _start_jobs(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(from_rules):
        job(site_of(app), node["game"], node.get("figure", ""))
        if "figure" not in node:
            site_of(app).calculators.setdefault(node["game"], app.env.docname)


def _drop_failures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for node in list(doctree.findall(from_rules)):
        try:
            result_for(node, site_of(app))
        except RulesError as error:
            logger.warning(f"cannot make this from the rules: {error}", location=node)
            node.parent.remove(node)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _start_jobs)
    app.connect("doctree-resolved", _drop_failures, priority=400)
