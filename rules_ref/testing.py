"""A book under pytest. In a conftest.py::

    pytest_collect_file = BookSybil(Path(__file__).parent / "pages").pytest()

Or give `PARSERS` to a Sybil of your own, beside its stock parsers.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from sybil import Document, Example, Region, Sybil
from sybil.typing import Parser

from rules_ref.engine.check.events import CheckResult
from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.parsers import (
    PAGE_PARSERS,
    Check,
    PageDocument,
    page_in,
    parse_claims,
    parse_examples,
    parse_markup,
    parse_python,
    region,
)
from rules_ref.engine.check.report import Report, book_findings, check_book
from rules_ref.engine.check.review.questions import review_findings
from rules_ref.engine.parse.book import Book, page_path, read_book
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.markup import NUMBERS
from rules_ref.engine.parse.model import Page

__all__ = [
    "PARSERS", "BookSybil", "parse_book", "parse_claims", "parse_examples", "parse_markup",
    "parse_python",
]  # fmt: skip

#: What `parse_book` has found, by the `id` of the book, which is kept so that no other takes it.
_found: dict[int, tuple[Book, list[Finding]]] = {}


def parse_book(document: Document) -> Iterator[Region]:
    """What only the whole book shows of a page: its links, figures, calculators and review."""
    page, book = page_in(document)
    yield region(document, Check("site", lambda _: CheckResult(_site_findings(page, book))))


def _site_findings(page: Page, book: Book) -> list[Finding]:
    """A fault in the Python fails every page, as under `check`. Any other on no page, the first."""
    if id(book) not in _found:
        _found[id(book)] = book, broken_rules(book) or _findings_in(book)
    owned = {file for each in book.all_pages for file in each.saved}
    return [
        each
        for each in _found[id(book)][1]
        if each.place.path in page.saved
        or each.place.path.suffix == ".py"
        or (each.place.path not in owned and page in book.pages[:1])
    ]


def _findings_in(book: Book) -> list[Finding]:
    from rules_ref.engine.sphinxext.run import run_sphinx  # Sphinx is slow to import.

    report = Report(book, [finding for page in book.pages for finding in page.findings])
    findings = book_findings(book) + run_sphinx(book, lambda: report)
    if any(page.holds_wording for page in book.pages):
        # Review rests on the examples' scenes and on the claims. Each property has its own test.
        pages = [replace(e, units=[u for u in e.units if not u.stated]) for e in book.pages]
        claimed = check_book(replace(book, pages=pages), review=False)
        findings += review_findings(book, claimed.judged)
    return findings


PARSERS: list[Parser] = [parse_book, *PAGE_PARSERS]


class BookSybil(Sybil):
    """Exactly the pages that `rules-ref check` reads, with each test named for its example."""

    def __init__(self, folder: Path, *, checks: str = NUMBERS) -> None:
        self.book = read_book(Path(folder), checks=checks)
        self.pages = {page.path: page for page in self.book.pages}
        super().__init__(parsers=PARSERS, path=str(self.book.root))

    def should_parse(self, path: Path) -> bool:
        return page_path(path) in self.pages

    def parse(self, path: Path) -> Document:
        return PageDocument(self.pages[page_path(path)], self.book, list(self.parsers))

    def identify(self, example: Example) -> str:
        return str(example.parsed.name)

    def pytest(self) -> Callable[[Path, Any], Any]:
        collect = super().pytest()

        def pytest_collect_file(file_path: Path, parent: Any) -> Any:
            if not parent.config.pluginmanager.is_registered(self):
                parent.config.pluginmanager.register(self)
            return collect(file_path, parent)

        return pytest_collect_file

    def pytest_collection_modifyitems(self, session: Any, config: Any, items: list[Any]) -> None:
        """Add the pages in folders that pytest does not walk, such as `build` or `dist`."""
        asked = {Path(config.invocation_params.dir, each).resolve() for each in config.args}
        unwalked = config.getini("norecursedirs")
        usual, unwalked[:] = unwalked[:], []
        is_ignored = partial(config.hook.pytest_ignore_collect, config=config)
        for page in sorted(self.pages.keys() - {page_path(item.path) for item in items}):
            way = list(takewhile(lambda each: each not in asked, [page, *page.parents]))
            if asked & set(page.parents) and not any(is_ignored(collection_path=p) for p in way):
                items += session.genitems(self.pytest()(page, session))
        unwalked[:] = usual
