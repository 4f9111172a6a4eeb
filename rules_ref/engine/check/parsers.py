"""Our markup as Sybil parsers and evaluators. `check`, `build`, `update` and pytest run these.

A region here has no width. So it never overlaps one of a stock parser's, and can stand for text
that is scattered over a page, or that comes from an included file.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sybil import Document, Example, Region
from sybil.typing import Parser

from rules_ref.engine.check import github
from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.isolation import run_isolated
from rules_ref.engine.check.outcome import Outcome
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.statements.sentences import parse
from rules_ref.engine.loader import Shelf
from rules_ref.engine.parse.book import Book, page_path, read_book, root_of
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import PAGE_CLAIMS, PAGE_CODE, Page, Unit
from rules_ref.engine.parse.source import Source


class PageDocument(Document):
    """A page that has been read already, as part of its book."""

    def __init__(self, page: Page, book: Book) -> None:
        super().__init__(page.saved.get(page.path, ""), str(page.path))
        self.page = page
        self.book = book


@dataclass
class Part:
    """What a parser found: one test's share of a page."""

    name: str
    page: Page
    book: Book
    unit: Unit | None = None
    #: What evaluating it told.
    outcome: Outcome = field(default_factory=Outcome)


@cache
def book_at(root: Path) -> Book:
    return read_book(root)


def page_in(document: Document) -> tuple[Page, Book]:
    """The page that a document is. One that is only included by others is checked with them."""
    if isinstance(document, PageDocument):
        return document.page, document.book
    path = page_path(Path(document.path))
    book = book_at(root_of(path))
    for page in book.pages:
        if page.path == path:
            return page, book
    return Page(path), book


def complaint(findings: list[Finding]) -> str:
    """What an evaluator gives Sybil: nothing if all is well."""
    return github.inert("\n".join(str(finding) for finding in sorted(set(findings))))


def evaluate_markup(example: Example) -> str:
    part: Part = example.parsed
    part.outcome = Outcome(findings=list(part.page.findings))
    return complaint(part.outcome.findings)


@cache
def warm_up(shelf: Shelf) -> None:
    """Fill the caches once here, so that each unit's process need not."""
    with suppress(Exception):  # The unit meets the same fault, and says where it is.
        for game in [None, *shelf.load()]:
            parse("its 1 + 1", "formula", Scope(game, shelf.load(), {}).vocabulary())


def evaluate_unit(example: Example) -> str:
    """Runs a unit's Python and judges its claims, isolated and within the time limits."""
    part: Part = example.parsed
    part.outcome = Outcome(findings=broken_rules(part.book))
    if part.unit and not part.outcome.findings:
        warm_up(part.book.shelf)
        part.outcome = run_isolated(part.unit, example.namespace)
    return complaint(part.outcome.findings)


def parse_markup(document: Document) -> Iterator[Region]:
    """Mistyped markup, and numbers or deciding words outside any claim."""
    page, book = page_in(document)
    yield Region(document.end, document.end, Part("markup", page, book), evaluate_markup)


def parse_examples(document: Document) -> Iterator[Region]:
    """Each worked example, with its Python and its claims."""
    page, book = page_in(document)
    source = Source(page.path, document.text)
    for unit in page.units:
        if unit.is_example:
            start = document.end
            if unit.place.path == page.path:
                start = source.start_of(unit.place.line)
            yield Region(start, start, Part(unit.name, page, book, unit), evaluate_unit)


def parse_claims(document: Document) -> Iterator[Region]:
    """The claims and tables outside any example."""
    return loose_unit(document, PAGE_CLAIMS)


def parse_python(document: Document) -> Iterator[Region]:
    """The Python outside any example."""
    return loose_unit(document, PAGE_CODE)


def loose_unit(document: Document, name: str) -> Iterator[Region]:
    page, book = page_in(document)
    for unit in page.units:
        if unit.name == name:
            yield Region(document.end, document.end, Part(name, page, book, unit), evaluate_unit)


PAGE_PARSERS: list[Parser] = [parse_markup, parse_claims, parse_python, parse_examples]


def parsed(page: Page, book: Book, parsers: list[Parser]) -> Document:
    document = PageDocument(page, book)
    for parser in parsers:
        for region in parser(document):
            document.add(region)
    return document
