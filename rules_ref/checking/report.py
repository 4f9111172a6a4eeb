"""Checking a book's pages, short of Sphinx."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from rules_ref.calculators.model import calculator_for
from rules_ref.checking.failures import explain, origin
from rules_ref.checking.isolation import run_isolated
from rules_ref.checking.outcome import Outcome
from rules_ref.checking.scope import games
from rules_ref.locations import GAMES
from rules_ref.pages.book import Book
from rules_ref.pages.findings import Finding, Place
from rules_ref.pages.markup import DICE
from rules_ref.pages.model import Page


@dataclass
class Report:
    book: Book
    findings: list[Finding] = field(default_factory=list)
    #: False if the rules code cannot even be imported, so that nothing could be run.
    rules_load: bool = True
    #: By page and unit name.
    outcomes: dict[tuple[Path, str], Outcome] = field(default_factory=dict)


def broken_rules(book: Book) -> list[Finding]:
    try:
        games()
        for game in GAMES:
            calculator_for(game)  # Once here, and not again in each example's process.
    except Exception as error:
        return [Finding(origin(error) or Place(book.root, 1), explain(error, {}))]
    return []


def book_findings(book: Book) -> list[Finding]:
    """What is wrong with the book as a whole."""
    if book.path.is_dir() and not any(page.units or page.findings for page in book.pages):
        place = Place(book.pages[0].path if book.pages else book.path, 1)
        return [
            *book.findings,
            Finding(place, "nothing was checked: no page has an example or a claim"),
        ]
    return book.findings


def check_book(book: Book) -> Report:
    broken = broken_rules(book)
    report = Report(book, [*broken, *book_findings(book)], rules_load=not broken)
    for page in book.pages:
        report.findings += page.findings
        for unit in [] if broken else page.units:
            outcome = report.outcomes[page.path, unit.name] = run_isolated(unit)
            report.findings += outcome.findings
    return report


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def summary(pages: list[Page]) -> str:
    units = [unit for page in pages for unit in page.units]
    roles = Counter(claim.role for unit in units for claim in unit.claims)
    checked = {
        "page": len(pages),
        "rule": sum(len(page.rules) for page in pages),
        "example": sum(unit.is_example for unit in units),
        "Python block": sum(len(unit.code) for unit in units),
        "claim": roles["n"] + roles["wrong"],
        "formula": roles["formula"],
        "table": sum(len(unit.tables) for unit in units),
        "dice name": roles[DICE],
    }
    flavor = counted(sum(page.flavor for page in pages), "flavor number")
    opted_out = counted(sum(not page.strict for page in pages), "page")
    return (
        f"Checked {', '.join(counted(count, noun) for noun, count in checked.items())}.\n"
        f"Not checked: {flavor}, and unmarked numbers on {opted_out} that opt out."
    )
