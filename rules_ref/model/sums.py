"""A number that knows the terms it was added from."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Self


class Sum(int):
    """A whole number with named terms: ``Sum({"base": 19, "attack bonus": 6})`` equals 25."""

    #: Each term's label and value, in order.
    terms: Mapping[str, int]
    #: Why these terms count and not others, if there was a choice.
    note: str

    def __new__(cls, terms: Mapping[str, int], note: str = "") -> Self:
        self = int.__new__(cls, sum(terms.values()))
        self.__dict__["terms"] = MappingProxyType(dict(terms))
        self.__dict__["note"] = note
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Sum cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Sum, (dict(self.terms), self.note)

    @property
    def working(self) -> str:
        """The terms that are not zero, written out: ``19 base + 6 attack bonus``."""
        written = ""
        for label, value in self.terms.items():
            if value and written:
                written += f" {'+' if value > 0 else '-'} {abs(value)} {label}"
            elif value:
                written = f"{value:d} {label}"
        return ", ".join(filter(None, [written, self.note]))

    def __repr__(self) -> str:
        return f"{self:d} ({self.working})" if self.working else f"{self:d}"


def greater(first: Sum, second: Sum) -> Sum:
    """The greater of two sums, with a note of the one that was passed over."""
    lower, higher = sorted([second, first])
    return Sum(higher.terms, note=f"in place of {lower.working or 0}")
