"""What one build knows: the check's report, and what pages gather for one another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from rules_ref.checking.background import Background
from rules_ref.checking.outcome import Outcome
from rules_ref.checking.report import Report, broken_rules, check_book
from rules_ref.pages.blocks import MYST_EXTENSIONS
from rules_ref.pages.book import Book, read_book
from rules_ref.pages.model import Page
from rules_ref.pages.typography import with_plain_markers


@dataclass
class Site:
    book: Book
    #: Gives the check's report, which may still be on its way while pages are read.
    get_report: Callable[[], Report]
    #: True when Sphinx was started directly, as `make serve` does, and so builds despite findings.
    preview: bool = False
    #: False when the pages are only read, for the check.
    writes: bool = True
    pdf: bool = False
    pages: dict[str, Page] = field(init=False)
    #: By game: the page that has its calculator, that calculator's tables, and its
    #: terms' definitions by spelling.
    calculators: dict[str, str] = field(default_factory=dict)
    tables: dict[str, Background[dict[str, Any]]] = field(default_factory=dict)
    terms: dict[str, dict[str, str]] = field(default_factory=dict)
    rulings: dict[str, list[nodes.Element]] = field(default_factory=dict)
    search: list[dict[str, Any]] = field(default_factory=list)
    contents: tuple[Any, ...] = ()

    def __post_init__(self) -> None:
        book = self.book
        self.rules_load = not broken_rules(book)
        self.pages = {book.docname(page): page for page in book.pages if page.readable}

    def outcome(self, docname: str, unit: str) -> Outcome:
        return self.get_report().outcomes.get((self.pages[docname].path, unit), Outcome())


SITES: dict[Path, Site] = {}


def site_of(env: BuildEnvironment | Sphinx) -> Site:
    return SITES[Path(env.srcdir)]


@contextmanager
def handed_to_sphinx(site: Site) -> Iterator[None]:
    SITES[site.book.root] = site
    try:
        yield
    finally:
        del SITES[site.book.root]


def begin(app: Sphinx, config: Config) -> None:
    root = Path(app.srcdir)
    if root not in SITES or SITES[root].preview:
        report = check_book(read_book(root, root=root))
        SITES[root] = Site(report.book, lambda: report, preview=True)
    site = SITES[root]
    # Sphinx reads exactly the pages that the checker read, and reads them the same way.
    escape = str.maketrans({mark: f"[{mark}]" for mark in "[*?"})
    config.include_patterns = [f"{name}.md".translate(escape) for name in site.pages]
    config.myst_enable_extensions = MYST_EXTENSIONS
    if "index" not in site.pages:
        config.root_doc = next(iter(site.pages), "index")
    config.smartquotes = config.smartquotes and site.writes
    if not site.rules_load:  # The finding says why, without a traceback.
        config.suppress_warnings = ["autodoc"]
    if not site.book.is_whole:
        config.suppress_warnings = [*config.suppress_warnings, "toc", "ref", "myst.xref_missing"]


def read_everything(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """A change to the rules can move any page, and Sphinx warns only of pages that it reads."""
    return list(env.found_docs)


def plain_markers(app: Sphinx, *arguments: Any) -> None:
    text = arguments[-1]
    text[0] = with_plain_markers(text[0])


def setup(app: Sphinx) -> None:
    app.connect("config-inited", begin)
    app.connect("source-read", plain_markers)
    app.connect("include-read", plain_markers)
    app.connect("env-get-outdated", read_everything)
