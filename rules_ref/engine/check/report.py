"""Checking a book's pages, short of Sphinx."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from sybil.example import SybilFailure

from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.outcome import Outcome
from rules_ref.engine.check.parsers import PAGE_PARSERS, Part, parsed, warm_up
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.model import Page
from rules_ref.engine.process import Child


@dataclass
class Report:
    book: Book
    findings: list[Finding] = field(default_factory=list)
    #: False if the rules code cannot even be imported, so that nothing could be run.
    rules_load: bool = True
    #: By page and unit name.
    outcomes: dict[Path, dict[str, Outcome]] = field(default_factory=dict)


def book_findings(book: Book) -> list[Finding]:
    """What is wrong with the book as a whole."""
    is_idle = not any(page.asserts or page.findings or page.lenient for page in book.pages)
    if book.path.is_dir() and is_idle:
        place = Place(book.pages[0].path if book.pages else book.path, 1)
        return [
            *book.findings,
            Finding(place, "nothing was checked: no page has an example or a claim"),
        ]
    return book.findings


def outcomes_of(page: Page, book: Book) -> dict[str, Outcome]:
    """By unit name. The rules must load."""
    outcomes = {}
    for example in parsed(page, book, PAGE_PARSERS):
        with suppress(SybilFailure):  # The outcome has each finding, with its line and its edits.
            example.evaluate()
        part: Part = example.parsed
        outcomes[part.name] = part.outcome
    return outcomes


def check_book(book: Book, known: dict[Path, dict[str, Outcome]] | None = None) -> Report:
    """`known` holds the outcomes of pages that have not changed since they were checked."""
    broken = broken_rules(book)
    report = Report(book, [*broken, *book_findings(book)], rules_load=not broken)
    for page in book.pages:
        if broken:
            report.findings += page.findings
            continue
        report.outcomes[page.path] = (known or {}).get(page.path) or outcomes_of(page, book)
        for outcome in report.outcomes[page.path].values():
            report.findings += outcome.findings
    return report


def check_in_halves(book: Book) -> Report:
    """The same, with every other page checked meanwhile in a second process."""
    warm_up(book.shelf)
    other_half = Child(check_book, replace(book, pages=book.pages[1::2]), limited=False)
    this_half = check_book(replace(book, pages=book.pages[::2]))
    return check_book(book, known=this_half.outcomes | other_half.result.outcomes)
