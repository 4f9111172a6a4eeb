"""Written sums, term by term: 9 + 1 Dexterity + 5 armor = 15."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules_ref.engine.check.numbers import Number, parse_number
from rules_ref.engine.parse.findings import Edit
from rules_ref.engine.parse.typography import MINUS, plain, tidy
from rules_ref.model.sums import Sum

TERM = re.compile(
    r"\s*(?P<operator>[+-]?)\s*(?P<sign>[+-]?)(?P<digits>[0-9]{1,15})"
    r"(?P<label>(?:\s+[^\W\d][^\W\d]*(?:['-][^\W\d]+)*)*)\s*"
)


@dataclass(frozen=True)
class Term:
    parts: re.Match[str]
    #: Where its side of the equals sign starts in the claim.
    offset: int

    @property
    def is_negative(self) -> bool:
        return (self.parts["operator"] == "-") != (self.parts["sign"] == "-")

    @property
    def value(self) -> int:
        return int(self.parts["digits"]) * (-1 if self.is_negative else 1)

    @property
    def label(self) -> str:
        return tidy(self.parts["label"]).casefold()

    def edits_for(self, value: int) -> list[Edit]:
        edits = [Edit(*self.parts.span("digits"), str(abs(value)))]
        if value and (value < 0) != self.is_negative:
            group = "sign" if self.parts["sign"] else "operator"
            edits.append(Edit(*self.parts.span(group), "+" if self.parts[group] == "-" else MINUS))
        return [edit.shifted(self.offset) for edit in edits]


@dataclass(frozen=True)
class WrittenSum:
    terms: tuple[Term, ...]
    #: The total on the other side of the equals sign, and where it starts.
    total: tuple[Number, int] | None


def parse_terms(text: str, offset: int) -> tuple[Term, ...]:
    terms: list[Term] = []
    position = 0
    while position < len(text):
        parts = TERM.match(text, position)
        if not parts or (terms and not parts["operator"]):
            return ()
        terms.append(Term(parts, offset))
        position = parts.end()
    return tuple(terms)


def parse_sum(text: str) -> WrittenSum | None:
    left, equals, right = plain(text).partition("=")
    if not equals:
        terms = parse_terms(left, 0)
        return WrittenSum(terms, None) if terms else None
    sides = [(left, 0), (right, len(left) + 1)]
    for (added, start), (total, total_start) in (sides, sides[::-1]):
        total_start += len(total) - len(total.lstrip())
        number = parse_number(text[total_start : total_start + len(total.strip())])
        if number and (terms := parse_terms(added, start)):
            return WrittenSum(terms, (number, total_start))
    return None


def pair_terms(written: WrittenSum, actual: Sum) -> list[tuple[Term, int]] | None:
    """Each written term with the rules' term that it stands for. Order is free; zeros may go."""
    free = {label.casefold(): int(value) for label, value in actual.terms.items()}
    pairs, unmatched = [], []
    for term in sorted(written.terms, key=lambda term: not term.label):
        label = term.label or next((name for name in free if free[name] == term.value), "")
        if label in free:
            pairs.append((term, free.pop(label)))
        elif term.label:
            return None
        else:
            unmatched.append(term)
    left_over = [value for value in free.values() if value]
    if len(left_over) != len(unmatched):
        return None
    return pairs + list(zip(unmatched, left_over, strict=True))


def sum_edits(written: WrittenSum, actual: Sum) -> list[Edit] | None:
    """What would make the written sum right: nothing if it is, None if it needs a person."""
    pairs = pair_terms(written, actual)
    if pairs is None:
        return None
    edits = [edit for term, value in pairs if term.value != value for edit in term.edits_for(value)]
    if written.total and not written.total[0].matches(Fraction(actual)):
        number, start = written.total
        respelled = number.respelled(Fraction(actual))
        if respelled is None:
            return None
        edits.append(Edit(start, start + len(number.text), respelled))
    return edits
