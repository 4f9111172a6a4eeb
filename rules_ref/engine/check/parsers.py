"""Our markup as Sybil parsers and evaluators, which `check`, `build` and pytest all run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from sybil import Document, Example, Region
from sybil.example import SybilFailure
from sybil.typing import Evaluator, Parser

from rules_ref.engine.check import github
from rules_ref.engine.check.events import CheckResult
from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.runner import run_in_child
from rules_ref.engine.parse.book import Book, page_path, read_book, root_of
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


def region(document: Document, check: Check, lines: range | None = None) -> Region:
    """A check of some lines, or of the whole page."""
    # Sybil has no setting for either of these, and the document may not be of our class.
    vars(document)["raise_overlap"] = partial(_raise_overlap, document)
    vars(document)["evaluate"] = partial(_evaluate_in, document)
    if not lines:
        return Region(0, document.end, check, evaluate)
    source = Source(Path(document.path), document.text)
    return Region(source.start_of(lines.start), source.start_of(lines.stop), check, evaluate)


def _raise_overlap(document: Document, *regions: Region) -> None:
    """Our regions nest: a page holds examples, and an example may hold a stock parser's region."""
    if not any(each.evaluator is evaluate for each in regions):
        type(document).raise_overlap(document, *regions)


def _evaluate_in(document: Document, example: Example, evaluator: Evaluator) -> None:
    """No other parser, such as the stock `SkipParser`, may answer for one of our checks."""
    if evaluator is not evaluate:
        type(document).evaluate(document, example, evaluator)
    elif findings := evaluate(example):
        raise SybilFailure(example, findings)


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
        yield region(document, Check(unit.name, partial(_run, unit, book)), _lines_of(unit, page))


def _run(unit: Unit, book: Book, names: dict[str, Any]) -> CheckResult:
    broken = broken_rules(book)
    return CheckResult(broken) if broken else run_in_child(unit, book, names)


def _lines_of(unit: Unit, page: Page) -> range | None:
    """From its first line to its last. None if they are all in a file that the page includes."""
    places = [unit.place] if unit.is_example else []
    places += [claim.place.down(claim.text.count("\n")) for claim in unit.claims]
    if unit.stated:
        places += unit.place, unit.place.down(unit.stated.source.count("\n"))
    places += [claim.place for claim in unit.claims]
    for code in unit.code:
        places += code.place, code.place.down(code.text.count("\n"))
    for table in unit.tables:
        places += table.place, table.rows[-1][-1].place
    lines = [place.line for place in places if place.path == page.path]
    return range(min(lines), max(lines) + 1) if lines else None
