"""What one build knows: the book, and the check's report on it."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from rules_ref.engine import store
from rules_ref.engine.check.events import CheckResult
from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.report import Report, check_book
from rules_ref.engine.parse.book import Book, read_book
from rules_ref.engine.parse.dialect import MYST_EXTENSIONS
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import Page
from rules_ref.engine.sphinxext.contents import Contents

logger = logging.getLogger(__name__)

#: The kinds of warning that mean nothing unless every page is there.
_ABOUT_OTHER_PAGES = {"toc", "ref", "myst.xref_missing"}
#: What GitHub shows without complaint: skipped heading levels, and loose or repeated definitions.
_ABOUT_FORM = {"myst.header", "myst.duplicate_def", "ref.footnote"}


class GlossaryEntry(NamedTuple):
    """Its plain words, and where its heading links to."""

    text: str
    #: Empty if the link names only an anchor, which may be on any page.
    page: str = ""
    anchor: str = ""


@dataclass
class Site:
    """One run of Sphinx over a book."""

    book: Book
    #: Gives the check's report, which may still be on its way while pages are read.
    get_report: Callable[[], Report]
    #: True if the pages are written despite findings, for their author to look at.
    preview: bool = False
    #: False when the pages are only read, for the check.
    writes: bool = True
    pdf: bool = False
    contents: Contents | None = None
    #: The calculators and figures, which are worked out while the pages are read.
    jobs: dict[tuple[str, str], store.Job] = field(default_factory=dict)
    warnings: list[Finding] = field(default_factory=list)
    #: The pages that an author may be waiting for, which a preview writes first.
    first: list[str] = field(default_factory=list)
    #: The first page that has each game's calculator.
    calculators: dict[str, str] = field(default_factory=dict)
    #: By game, then by spelling.
    terms: dict[str, dict[str, GlossaryEntry]] = field(default_factory=dict)
    #: Each page's rulings, and its entries in the search index.
    rulings: dict[str, list[nodes.Element]] = field(default_factory=dict)
    search: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    @cached_property
    def pages(self) -> dict[str, Page]:
        """The pages that can be built, by docname."""
        return {self.book.docname(page): page for page in self.book.site_pages if page.readable}

    @cached_property
    def rules_load(self) -> bool:
        return not broken_rules(self.book)

    @property
    def root_doc(self) -> str:
        return "index" if "index" in self.pages else min(self.pages, default="index")

    @cached_property
    def outline(self) -> str:
        """All that the reading of one page knows of the others, short of opening them."""
        book = self.book
        known: list[object] = [book.site_root, book.docnames, list(self.pages), book.is_adopted]
        for name, page in self.pages.items():
            known += [(name, e.id, e.title, list(e.overrides)) for e in page.rules if e.overrides]
        if book.is_adopted:  # Its links are followed loosely.
            known.append(book.addresses.by_last_part)
        return repr([*known, book.game_files])

    def unreported(self) -> list[Finding]:
        """The warnings so far, in the part that was asked for, where the check has no finding."""
        known = {finding.place for finding in self.get_report().findings}
        asked_about = [each for each in self.warnings if self.book.asks_about(each.place.path)]
        return [each for each in dict.fromkeys(asked_about) if each.place not in known]

    def findings(self) -> list[Finding]:
        return self.get_report().findings + self.unreported()

    def close_jobs(self) -> None:
        for job in self.jobs.values():
            job.close()

    def outcome(self, docname: str, unit: str) -> CheckResult:
        return self.get_report().outcomes.get(self.pages[docname].path, {}).get(unit, CheckResult())


def site_of(env: BuildEnvironment | Sphinx) -> Site:
    site: Site = env.config.rules_ref_site()
    return site


def game_of(directive: SphinxDirective) -> str:
    game = directive.arguments[0]
    games = site_of(directive.env).book.games
    if game not in games:
        raise directive.error(f"the game must be {' or '.join(games)}")
    return game


def _configure(config: Config, site: Site) -> None:
    config.rules_ref_site = lambda: site  # Sphinx leaves a function out of what it saves.
    config.root_doc = site.root_doc
    config.myst_enable_extensions = MYST_EXTENSIONS
    suppressed = set(config.suppress_warnings)
    if site.book.is_adopted:
        suppressed |= _ABOUT_FORM
    if not site.book.is_readable:
        suppressed |= _ABOUT_OTHER_PAGES
    if not site.rules_load:  # The finding says why, without a traceback.
        suppressed.add("autodoc")
    config.suppress_warnings = sorted(suppressed)


def _begin(app: Sphinx, config: Config) -> None:
    if config.rules_ref_site:
        _configure(config, site_of(app))
        return
    # Sphinx was started directly, as by sphinx-build, so nothing has checked the book.
    report = check_book(read_book(Path(app.srcdir), publish=True))
    _configure(config, Site(report.book, lambda: report, preview=True))
    app.connect("env-get-outdated", _warn_and_read_everything)


def _warn_and_read_everything(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """A change to the rules can move any page, and Sphinx warns only of pages that it reads."""
    site = site_of(app)
    for finding in site.get_report().findings:
        logger.warning(finding.message, location=str(finding.place))
    for docname in set(env.all_docs) - set(site.pages):  # Its old numbers must not go on showing.
        Path(app.outdir, f"{docname}.html").unlink(missing_ok=True)
    return list(env.found_docs)


class _Builder(StandaloneHTMLBuilder):
    def write_documents(self, docnames: Set[str]) -> None:
        site = site_of(self.env)
        for name in dict.fromkeys([*(site.first if site.preview else ()), *sorted(docnames)]):
            super().write_documents({name} & docnames)


def setup(app: Sphinx) -> None:
    app.add_builder(_Builder, override=True)
    app.add_config_value("rules_ref_site", None, "")
    app.connect("config-inited", _begin)
