"""Written sums, held term by term: 9 + 2 × 3 Vigor + (9 − 4) armor = 20."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules_ref.engine.check.numbers import Number, parse_number
from rules_ref.engine.parse.findings import Edit
from rules_ref.engine.parse.typography import MINUS, plain, tidy
from rules_ref.model.sums import Sum

_TIMES = re.compile(r"[*·]|(?<![^\W\d])x(?![^\W\d])")
_FACTOR = re.compile(
    r"\s*(?P<operator>[+×-]?)\s*(?:(?P<sign>[+-]?)(?P<digits>[0-9]{1,15})|\((?P<inside>[^()]+)\))"
    r"(?P<label>(?:\s+[^\W\d]+(?:['-][^\W\d]+)*)*)\s*"
)


@dataclass(frozen=True)
class _Addend:
    value: int
    label: str
    #: How it is written, if it is one number. Only a person can say which factor has moved.
    parts: re.Match[str] | None = None

    def times(self, other: "_Addend") -> "_Addend":
        return _Addend(self.value * other.value, f"{self.label} {other.label}".strip())


@dataclass(frozen=True)
class WrittenSum:
    #: Its addends with each bracket as one of them, and with the brackets multiplied out.
    readings: tuple[list[_Addend], list[_Addend]]
    #: The total on the other side of the equals sign, and where it starts.
    total: Number | None = None
    total_start: int = 0

    @property
    def is_plain(self) -> bool:
        """Whether each addend is one number, with no product and no brackets."""
        return all(addend.parts for addend in self.readings[0])


def _is_negative(parts: re.Match[str]) -> bool:
    return (parts["operator"] == "-") != (parts["sign"] == "-")


def _factor(parts: re.Match[str], open_brackets: bool) -> list[_Addend]:
    sign, label = -1 if _is_negative(parts) else 1, tidy(parts["label"]).casefold()
    if parts["digits"]:
        return [_Addend(sign * int(parts["digits"]), label, parts)]
    inside = _addends(parts.string, *parts.span("inside"), open_brackets)
    if inside and not any(each.label for each in inside) and (label or not open_brackets):
        return [_Addend(sign * sum(each.value for each in inside), label)]
    if sign < 0 or label:
        return [each.times(_Addend(sign, label)) for each in inside]
    return inside


def _addends(text: str, start: int, end: int, open_brackets: bool) -> list[_Addend]:
    """What a stretch of text adds together, or nothing if it is no sum."""
    done: list[_Addend] = []
    last: list[_Addend] = []
    while start < end:
        parts = _FACTOR.match(text, start, end)
        if not parts or parts["operator"] == ("" if last else "×"):
            return []
        factor, start = _factor(parts, open_brackets), parts.end()
        if not factor or len(factor) * len(last) > len(text):  # Brackets times brackets.
            return []
        if parts["operator"] == "×":
            last = [one.times(other) for one, other in product(last, factor)]
        else:
            done, last = done + last, factor
    return done + last


def parse_sum(written: str) -> WrittenSum | None:
    text = _TIMES.sub("×", plain(written))
    left, equals, right = text.partition("=")
    sides = [(0, len(left)), (len(text) - len(right), len(text))]
    for added, (start, end) in (sides, sides[::-1]):
        readings = _addends(text, *added, False), _addends(text, *added, True)
        total = parse_number(written[start:end].strip())
        if all(readings) and not equals:
            return WrittenSum(readings)
        if all(readings) and total:
            return WrittenSum(readings, total, written.index(total.text, start))
    return None


def _pairs(addends: list[_Addend], terms: list[_Addend]) -> list[tuple[_Addend, int]] | None:
    """Each written addend with the value that it should have. Order is free; zeros may go."""
    free, pairs, unmatched = list(terms), [], []
    for addend in sorted(addends, key=lambda each: not each.label):
        same = [term for term in free if term.label == addend.label]
        if not addend.label:
            same = [term for term in free if term.value == addend.value]
        if same:
            pairs.append((addend, same[0].value))
            free.remove(same[0])
        elif addend.label:
            return None
        else:
            unmatched.append(addend)
    left_over = [term.value for term in free if term.value]
    if len(left_over) != len(unmatched):
        return None
    return pairs + list(zip(unmatched, left_over, strict=True))


def _terms(actual: Sum, *, deep: bool) -> Iterator[_Addend]:
    for label, value in actual.terms.items():
        if deep and isinstance(value, Sum):
            yield from _terms(value, deep=True)
        else:
            yield _Addend(int(value), label.casefold())


def _mended(pairs: list[tuple[_Addend, int]]) -> list[Edit] | None:
    edits = []
    for addend, value in pairs:
        if addend.value == value:
            continue
        if not (parts := addend.parts):
            return None
        edits.append(Edit(*parts.span("digits"), str(abs(value))))
        if value and (value < 0) != _is_negative(parts):
            group = "sign" if parts["sign"] else "operator"
            edits.append(Edit(*parts.span(group), "+" if parts[group] == "-" else MINUS))
    return edits


def sum_edits(written: WrittenSum, actual: Sum) -> list[Edit] | None:
    """What would make the written sum right: nothing if it is, None if it needs a person."""
    ways = []
    for addends, deep in product(written.readings, (False, True)):
        pairs = _pairs(addends, list(_terms(actual, deep=deep)))
        if pairs is not None and (edits := _mended(pairs)) is not None:
            ways.append(edits)
    if not ways:
        return None
    edits, total, start = min(ways, key=len), written.total, written.total_start
    if not total or total.matches(Fraction(actual)):
        return edits
    respelled = total.respelled(Fraction(actual))
    return [*edits, Edit(start, start + len(total.text), respelled)] if respelled else None
