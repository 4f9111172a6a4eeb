"""Each checked number and yes-or-no word in the book, changed in turn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rules_ref.checking.report import check_book
from rules_ref.checking.units import run_unit
from rules_ref.claims.answers import parse_answer
from rules_ref.locations import HANDBOOK
from rules_ref.pages import numerals, source
from rules_ref.pages.book import read_book
from rules_ref.pages.findings import Edit, Finding, Place, edited
from rules_ref.pages.markup import DICE
from rules_ref.pages.model import Claim, Code, Page, Unit
from rules_ref.pages.page import read_page
from rules_ref.pages.source import Source

NUMBER = re.compile(rf"\d+|\b(?:{numerals.WORD})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Mutant:
    place: Place
    unit: str
    edit: Edit


def next_numbers(text: str, start: int) -> Iterator[Edit]:
    for match in NUMBER.finditer(text):
        old = match[0].lower()
        new = str(int(old) + 1) if old.isdigit() else numerals.WORDS[numerals.WORDS.index(old) - 1]
        yield Edit(start + match.start(), start + match.end(), new)


def claim_edits(claim: Claim) -> Iterator[Edit]:
    if claim.role == DICE:
        return
    if claim.role == "n" and parse_answer(claim.text):
        yield Edit(claim.start, claim.start, "not ")
    elif claim.role != "wrong":  # An erratum with another number in it is still wrong.
        yield from next_numbers(claim.text, claim.start)


def result_edits(code: Code) -> Iterator[Edit]:
    for line, end in zip(code.text.split("\n"), code.ends, strict=True):
        if code.is_doctest and not line.lstrip().startswith((">>>", "...")):
            yield from next_numbers(line, end - len(line))


def mutants_in(unit: Unit) -> Iterator[Mutant]:
    cells = [cell for table in unit.tables for row in table.rows[1:] for cell in row]
    for claim in (*unit.claims, *cells):
        yield from (Mutant(claim.place, unit.name, edit) for edit in claim_edits(claim))
        if claim.role == DICE:
            saved = Source(claim.place.path, source.read(claim.place.path))
            match = saved.find(claim.text, claim.place.line)
            for edit in next_numbers(claim.text, match.start()) if match else ():
                yield Mutant(claim.place, unit.name, edit)
    for code in unit.code:
        yield from (Mutant(code.place, unit.name, edit) for edit in result_edits(code))


def is_caught(mutant: Mutant, page: Page, root: Path) -> bool:
    """Write the change, and read that page again. Only the changed line's claims need judging."""
    path = mutant.place.path
    text = source.read(path)
    path.write_bytes(edited(text, [mutant.edit]).encode())
    try:
        changed = read_page(page.path, root)
    finally:
        path.write_bytes(text.encode())
    units = [
        replace(
            unit, claims=[c for c in unit.claims if c.role != "formula" or c.place == mutant.place]
        )
        for unit in changed.units
        if unit.name == mutant.unit
    ]
    events = (event for unit in units for event in run_unit(unit))
    return bool(changed.findings) or any(isinstance(event, Finding) for event in events)


def main(root: Path = HANDBOOK) -> int:
    report = check_book(read_book(root))
    if report.findings:
        print("The book fails its check, so mutants would prove nothing. Run `rules-ref check`.")
        return 1
    mutants = [(m, page) for page in report.book.pages for u in page.units for m in mutants_in(u)]
    survivors = [mutant for mutant, page in mutants if not is_caught(mutant, page, root)]
    for mutant in survivors:
        old = source.read(mutant.place.path)[mutant.edit.start : mutant.edit.end]
        print(f"{mutant.place}: nothing notices when {old!r} becomes {mutant.edit.text!r}")
    print(f"Prose: {len(mutants) - len(survivors)} of {len(mutants)} changes caught.")
    return int(bool(survivors) or not mutants)


if __name__ == "__main__":
    raise SystemExit(main())
