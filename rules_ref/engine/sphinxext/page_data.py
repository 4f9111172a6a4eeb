"""What each page holds for other pages. Sphinx keeps it, and drops it when it drops the page."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


class Definition(NamedTuple):
    """A glossary entry as plain words, and where its heading links to."""

    text: str
    #: Empty if the link names only an anchor, which may be on any page.
    page: str = ""
    anchor: str = ""


@dataclass
class PageData:
    #: The games whose calculator the page shows.
    calculators: list[str] = field(default_factory=list)
    #: By game, then by spelling.
    terms: dict[str, dict[str, Definition]] = field(default_factory=dict)
    rulings: list[nodes.Element] = field(default_factory=list)
    search: list[dict[str, Any]] = field(default_factory=list)


def page_data(env: BuildEnvironment) -> dict[str, PageData]:
    """Each page's data, by docname."""
    kept: dict[str, PageData] = vars(env).setdefault("rules_ref_pages", defaultdict(PageData))
    return kept


def calculator_pages(env: BuildEnvironment) -> dict[str, str]:
    """The first page that has each game's calculator."""
    pages = sorted(page_data(env).items(), reverse=True)
    return {game: docname for docname, data in pages for game in data.calculators}


def _purge(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    page_data(env).pop(docname, None)


def setup(app: Sphinx) -> None:
    app.connect("env-purge-doc", _purge)
