"""Checking a book's pages, short of Sphinx."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from sybil.example import SybilFailure

from rules_ref.engine.check import verdicts
from rules_ref.engine.check.events import CheckResult, Judged
from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.house import unused_namesakes
from rules_ref.engine.check.parsers import PAGE_PARSERS, PageDocument
from rules_ref.engine.check.review.questions import review_findings, start_fingerprinting
from rules_ref.engine.check.runner import warm_up
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.model import Page
from rules_ref.engine.process import Child

#: By page, and then by the name of the check.
CheckResults = dict[Path, dict[str, CheckResult]]
#: Pages differ much in cost, so with fewer processes than this one would run on alone.
_PROCESSES = 4


@dataclass
class Report:
    """All that a check of a book found."""

    book: Book
    findings: list[Finding] = field(default_factory=list)
    #: False if the rules code cannot even be imported, so that nothing could be run.
    rules_load: bool = True
    outcomes: CheckResults = field(default_factory=dict)

    @property
    def judged(self) -> list[Judged]:
        outcomes = [outcome for page in self.outcomes.values() for outcome in page.values()]
        return [each for outcome in outcomes for each in outcome.judged.values()]


def check_book(book: Book, *, review: bool = True) -> Report:
    """Without `review`, a passage that waits for review is no finding."""
    broken = broken_rules(book)
    report = Report(book, broken + book_findings(book), rules_load=not broken)
    if broken:
        report.findings += [finding for page in book.pages for finding in page.findings]
        return report
    if review:
        start_fingerprinting(book)
    outcomes = _check_pages(book.pages, book)
    for page in book.pages:
        report.outcomes[page.path] = outcomes[page.path]
        for outcome in outcomes[page.path].values():
            report.findings += outcome.findings
    if review:
        report.findings += review_findings(book, report.judged)
    return report


def book_findings(book: Book) -> list[Finding]:
    """What is wrong with the book as a whole."""
    findings = [*book.findings, *unused_namesakes(book)]
    is_idle = not any(e.asserts or e.findings or e.lenient or e.holds_wording for e in book.pages)
    if book.path.is_dir() and is_idle:
        place = Place(book.pages[0].path if book.pages else book.path, 1)
        findings.append(Finding(place, "nothing was checked: no page has an example or a claim"))
    return findings


def _check_pages(pages: list[Page], book: Book) -> CheckResults:
    """In several processes at once, if many have something to run."""
    due = {page.path: [unit for unit in page.units if not verdicts.recall(unit)] for page in pages}
    if sum(map(bool, due.values())) <= _PROCESSES:
        return _evaluate(pages, book)
    warm_up(unit for units in due.values() for unit in units)
    pages = sorted(pages, key=_properties_on)  # So that each share gets some of the slow ones.
    outcomes: CheckResults = {}
    with ExitStack() as stack:
        shares = [pages[first::_PROCESSES] for first in range(_PROCESSES)]
        jobs = [stack.enter_context(Child(_evaluate, each, book, limited=False)) for each in shares]
        for job in jobs:
            outcomes.update(job.result)
    return outcomes


def _properties_on(page: Page) -> int:
    return sum(len(rule.properties) for rule in page.rules)


def _evaluate(pages: list[Page], book: Book) -> CheckResults:
    outcomes: CheckResults = {page.path: {} for page in pages}
    for page in pages:
        for example in PageDocument(page, book, PAGE_PARSERS).examples():
            with suppress(SybilFailure):  # The outcome has each finding, with its place and edits.
                example.evaluate()
            outcomes[page.path][example.parsed.name] = example.parsed.outcome
    return outcomes
