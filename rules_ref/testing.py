"""A book under pytest. In a conftest.py::

    pytest_collect_file = BookSybil(Path(__file__).parent / "pages").pytest()

Or give `PARSERS` to a Sybil of your own, beside its stock parsers.
"""

from collections.abc import Iterator
from pathlib import Path

from sybil import Document, Example, Region, Sybil
from sybil.typing import Parser

from rules_ref.engine.check.parsers import (
    PAGE_PARSERS,
    Part,
    complaint,
    page_in,
    parse_claims,
    parse_examples,
    parse_markup,
    parse_python,
    parsed,
)
from rules_ref.engine.check.report import Report, book_findings
from rules_ref.engine.parse.book import page_path, read_book
from rules_ref.engine.parse.markup import NUMBERS

__all__ = [
    "PARSERS", "BookSybil", "parse_book", "parse_claims", "parse_examples", "parse_markup",
    "parse_python",
]  # fmt: skip

WHOLE_BOOK = "whole-book"


def parse_book(document: Document) -> Iterator[Region]:
    """What no one page shows, such as links and calculators: one test, on the front page."""
    page, book = page_in(document)
    paths = [each.path for each in book.pages]
    front = book.root / "index.md"
    if paths and page.path == (front if front in paths else paths[0]):
        yield Region(document.end, document.end, Part(WHOLE_BOOK, page, book), evaluate_book)


def evaluate_book(example: Example) -> str:
    from rules_ref.engine.sphinxext.run import run_sphinx  # Sphinx is slow to import.

    book = example.parsed.book
    report = Report(book)
    for page in book.pages:
        report.findings += page.findings  # Sphinx need not say these again.
    return complaint(book_findings(book) + run_sphinx(book, lambda: report))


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
        return parsed(self.pages[page_path(path)], self.book, list(self.parsers))

    def identify(self, example: Example) -> str:
        return str(example.parsed.name)
