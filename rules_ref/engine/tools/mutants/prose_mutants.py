"""Each checked number on the pages, changed in turn."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import Claim, Unit
from rules_ref.engine.tools.mutants.trials import Trial, run_until_fault, split_by_cost

_T = TypeVar("_T")
#: Each word for a number, and the word for one less.
_OTHER_WORD = {
    word: words[index - 1]
    for words in (numerals.WORDS, numerals.ORDINALS)
    for index, word in enumerate(words)
}
_NUMBER = re.compile(rf"\d+|\b(?:{'|'.join(sorted(_OTHER_WORD, key=len, reverse=True))})\b", re.I)
_RESULT = re.compile(r"^(?! *(?:>>>|\.\.\.)).+", re.MULTILINE)


def _changes(text: str, start: int, end: int, by: int = 1) -> Iterator[tuple[str, str]]:
    """For each number in a stretch of text, the name of a change and the changed text."""
    for old in _NUMBER.finditer(text, start, end):
        new = str(int(old[0]) + by) if old[0].isdigit() else _OTHER_WORD[old[0].lower()]
        yield f"{old[0]!r} becomes {new!r}", text[: old.start()] + new + text[old.end() :]


def _changed_claims(claim: Claim) -> Iterator[tuple[str, Claim]]:
    by = 1000 if claim.role == DICE else 1  # A game that rolls 2d6 may well roll 3d6 too.
    for name, text in _changes(claim.text, 0, len(claim.text), by):
        yield name, replace(claim, text=text)


def _swapped(things: list[_T] | tuple[_T, ...], old: _T, new: _T) -> list[_T]:
    return [new if each is old else each for each in things]


def _mutants_in(unit: Unit) -> Iterator[tuple[Place, str, Unit]]:
    """Errata are left out: a changed one is still wrong."""
    for part in split_by_cost(unit):
        for claim in part.claims:
            if claim.role != "wrong":
                for name, new in _changed_claims(claim):
                    yield claim.place, name, replace(part, claims=_swapped(part.claims, claim, new))
    for table in unit.tables:
        for row in table.rows[1:]:
            for cell in row:
                for name, new in _changed_claims(cell):
                    rows = tuple(_swapped(table.rows, row, tuple(_swapped(row, cell, new))))
                    tables = [replace(table, rows=rows)]
                    yield cell.place, name, replace(unit, claims=[], tables=tables)
    for code in unit.code:
        for result in _RESULT.finditer(code.text) if code.is_doctest else ():
            for name, text in _changes(code.text, *result.span()):
                blocks = _swapped(unit.code, code, replace(code, text=text))
                yield code.place, name, replace(unit, code=blocks, claims=[], tables=[])


def trials(book: Book, share: slice) -> list[Trial]:
    mutants = [each for page in book.pages for unit in page.units for each in _mutants_in(unit)]
    return [
        Trial(place, name, caught=not run_until_fault([unit], {}))
        for place, name, unit in mutants[share]
    ]
