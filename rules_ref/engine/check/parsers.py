"""Our markup as Sybil parsers and evaluators, which `check`, `build` and pytest all run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from sybil import Document, Example, Region
from sybil.typing import Parser

from rules_ref.engine.check import github
from rules_ref.engine.check.events import CheckResult
from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.runner import run_in_child
from rules_ref.engine.parse.book import Book, page_path, read_book, root_of
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.model import PAGE_CLAIMS, PAGE_CODE, Page, Unit
from rules_ref.engine.parse.source import Source


@dataclass
class Check:
    """What one of our regions holds: a test of some of a page."""

    name: str
    #: Takes the names from a Sybil's set-up and fixtures.
    run: Callable[[dict[str, Any]], CheckResult]
    #: From its latest evaluation.
    outcome: CheckResult | None = None


def evaluate(example: Example) -> str:
    """The Sybil evaluator of a `Check`: its findings, or nothing if all is well."""
    check: Check = example.parsed
    check.outcome = check.run(example.namespace)
    return github.inert("\n".join(map(str, sorted(set(check.outcome.findings)))))


class PageDocument(Document):
    """A page that has been read as part of its book."""

    def __init__(self, page: Page, book: Book, parsers: list[Parser]) -> None:
        super().__init__(page.saved.get(page.path, ""), str(page.path))
        self.page = page
        self.book = book
        self.source = Source(page.path, self.text)
        for parser in parsers:
            for region in parser(self):
                self.add(region)


_book_at = cache(read_book)


def page_in(document: Document) -> tuple[Page, Book]:
    """The page that a document is. One that is only included by others is checked with them."""
    if isinstance(document, PageDocument):
        return document.page, document.book
    path = page_path(Path(document.path))
    book = _book_at(root_of(path))
    return next((page for page in book.pages if page.path == path), Page(path)), book


class _Point(Region):
    """Where a check stands. It takes up no text, and comes before any other region there."""

    def __lt__(self, other: Region) -> bool:
        return not isinstance(other, _Point)

    def __gt__(self, other: Region) -> bool:
        return False


def region(document: Document, check: Check, place: Place | None = None) -> Region:
    """Beside other parsers, ours come first. Then none overlaps them, and none can skip them."""
    start = 0
    if isinstance(document, PageDocument) and place and place.path == document.page.path:
        start = document.source.start_of(place.line)
    return _Point(start, start, check, evaluate)


def parse_markup(document: Document) -> Iterator[Region]:
    """Mistyped markup, and numbers outside any claim."""
    page, _ = page_in(document)
    yield region(document, Check("markup", lambda _: CheckResult(list(page.findings))))


def parse_examples(document: Document) -> Iterator[Region]:
    """Each worked example, with its Python and its claims."""
    return _regions_of(document, lambda unit: unit.is_example)


def parse_claims(document: Document) -> Iterator[Region]:
    """Each property, and the claims and tables outside any example."""
    return _regions_of(document, lambda unit: unit.name == PAGE_CLAIMS or bool(unit.stated))


def parse_python(document: Document) -> Iterator[Region]:
    """The Python outside any example."""
    return _regions_of(document, lambda unit: unit.name == PAGE_CODE)


PAGE_PARSERS: list[Parser] = [parse_markup, parse_claims, parse_python, parse_examples]


def _regions_of(document: Document, is_wanted: Callable[[Unit], bool]) -> Iterator[Region]:
    page, book = page_in(document)
    for unit in filter(is_wanted, page.units):
        yield region(document, Check(unit.name, partial(_run, unit, book)), unit.place)


def _run(unit: Unit, book: Book, names: dict[str, Any]) -> CheckResult:
    broken = broken_rules(book)
    return CheckResult(broken) if broken else run_in_child(unit, book, names)
