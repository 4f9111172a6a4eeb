"""What pages gather for one another. Sphinx keeps it, and drops a page's share with the page."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

if TYPE_CHECKING:
    from rules_ref.engine.sphinxext.terms import Definition


@dataclass
class Share:
    """One page's."""

    #: The games whose calculator it shows.
    calculators: list[str] = field(default_factory=list)
    #: By game, then by spelling.
    terms: dict[str, dict[str, "Definition"]] = field(default_factory=dict)
    rulings: list[nodes.Element] = field(default_factory=list)
    search: list[dict[str, Any]] = field(default_factory=list)


def shares(env: BuildEnvironment) -> dict[str, Share]:
    """By docname."""
    kept: dict[str, Share] = vars(env).setdefault("rules_ref_shares", defaultdict(Share))
    return kept


def calculator_pages(env: BuildEnvironment) -> dict[str, str]:
    """The page that has each game's calculator."""
    pages: dict[str, str] = {}
    for docname in sorted(shares(env)):
        for game in shares(env)[docname].calculators:
            pages.setdefault(game, docname)
    return pages


def all_terms(env: BuildEnvironment) -> dict[str, dict[str, "Definition"]]:
    terms: dict[str, dict[str, Definition]] = {}
    for docname in sorted(shares(env)):
        for game, definitions in shares(env)[docname].terms.items():
            terms.setdefault(game, {}).update(definitions)
    return terms


def search_entries(env: BuildEnvironment) -> list[dict[str, Any]]:
    entries = []
    for docname in sorted(shares(env)):
        entries += shares(env)[docname].search
    return entries


def purge(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    shares(env).pop(docname, None)


def setup(app: Sphinx) -> None:
    app.connect("env-purge-doc", purge)
