"""Each checked number, deciding word and label in the book, changed in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rules_ref.engine.check.answers import parse_answer
from rules_ref.engine.check.report import check_book
from rules_ref.engine.check.scope import Scope, house_modules
from rules_ref.engine.check.units import run_unit
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.parse.book import Book, read_book
from rules_ref.engine.parse.findings import Edit, Finding, Place, edited
from rules_ref.engine.parse.markup import DICE, NUMBERS
from rules_ref.engine.parse.model import Claim, Code, Page, Unit
from rules_ref.engine.parse.page import read_page
from rules_ref.engine.parse.source import Source
from rules_ref.engine.tools.mutants.rewordings import next_numbers, relabellings, rewordings

SWEEPS = ("formula", "says")


@dataclass(frozen=True)
class Mutant:
    page: Page
    unit: str
    place: Place
    #: Changes to one place. Another label may happen to make another true sentence, so the next
    #: is tried then, and the mutant survives only if none is caught.
    edits: list[Edit]


def claim_edits(claim: Claim, page: Page, vocabulary: Vocabulary) -> Iterator[list[Edit]]:
    """An erratum is left alone: with another number in it, it is still wrong."""
    saved = page.saved[claim.place.path]
    if claim.role == DICE:
        start = Source(claim.place.path, saved).find(claim.text, claim.place.line)
        if start is not None:
            yield from ([edit] for edit in next_numbers(claim.text, start))
    elif claim.role == "n" and parse_answer(claim.text, vocabulary):
        yield [Edit(claim.start, claim.start, "not ")]
    elif claim.role in ("n", *SWEEPS):
        for edit in next_numbers(claim.text, claim.start):
            yield [edit]
    if claim.role in SWEEPS:
        yield from rewordings(claim, vocabulary)
    if claim.role in ("n", "formula") and page.holds_wording:
        yield from relabellings(claim, saved, vocabulary)


def result_edits(code: Code) -> Iterator[Edit]:
    for line, end in zip(code.text.split("\n"), code.ends, strict=True):
        if code.is_doctest and not line.lstrip().startswith((">>>", "...")):
            yield from next_numbers(line, end - len(line))


def mutants_in(unit: Unit, page: Page) -> Iterator[Mutant]:
    scope = Scope(unit.game, unit.shelf.load(), house_modules(unit))
    claims = list(unit.claims)
    for table in unit.tables:
        for row in table.rows[1:]:
            claims += [cell for cell in row if cell.start]
    for claim in claims:
        scope.game = claim.game or unit.game
        for edits in claim_edits(claim, page, scope.vocabulary()):
            yield Mutant(page, unit.name, claim.place, edits)
    for code in unit.code:
        for edit in result_edits(code):
            yield Mutant(page, unit.name, code.place, [edit])


def is_caught(mutant: Mutant, edit: Edit, book: Book) -> bool:
    """Write the change, and read that page again."""
    path = mutant.place.path
    text = mutant.page.saved[path]
    path.write_bytes(edited(text, [edit]).encode())
    try:
        changed = read_page(mutant.page.path, book.root, book.shelf, book.checks)
    finally:
        path.write_bytes(text.encode())
    for unit in changed.units:
        if unit.name == mutant.unit and not changed.findings:
            events = run_unit(replace(unit, claims=touched(unit.claims, mutant.place)))
            return any(isinstance(event, Finding) for event in events)
    return bool(changed.findings)


def touched(claims: list[Claim], place: Place) -> list[Claim]:
    """Of the slow claims, only those at the changed line, with their lists, need judging."""
    starts = set()
    for claim in claims:
        if claim.place == place:
            starts.update({claim.start, claim.lead} - {None})
    return [c for c in claims if c.role not in SWEEPS or starts & {c.start, c.lead}]


def main(root: Path, checks: str = NUMBERS) -> int:
    report = check_book(read_book(root, root=root, checks=checks))
    if report.findings:
        print("The book fails its check, so mutants would prove nothing. Run `rules-ref check`.")
        return 1
    mutants: list[Mutant] = []
    for page in report.book.pages:
        for unit in page.units:
            mutants += mutants_in(unit, page)
    caught = 0
    for mutant in mutants:
        if any(is_caught(mutant, edit, report.book) for edit in mutant.edits):
            caught += 1
            continue
        edit = mutant.edits[0]
        old = mutant.page.saved[mutant.place.path][edit.start : edit.end]
        print(f"{mutant.place}: nothing notices when {old!r} becomes {edit.text!r}")
    print(f"Prose: {caught} of {len(mutants)} changes caught.")
    return int(caught < len(mutants) or not mutants)
