"""What an odds table is made of."""

from collections.abc import Iterable, Sequence
from enum import Enum
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from rules_ref.dice import Roll
from rules_ref.errors import RulesError
from rules_ref.model.chances import foregone, needed, percent


class Cell(NamedTuple):
    """One cell of a figure."""

    text: str
    #: What the cell is shaded by.
    chance: Fraction | None = None

    @classmethod
    def of(cls, chance: Fraction) -> "Cell":
        """A chance, written as a percentage."""
        return cls(percent(chance), chance)


class Figure(NamedTuple):
    """A table of odds."""

    caption: str
    heading: Sequence[str]
    #: Each row's label and cells.
    rows: Sequence[tuple[str, Sequence[Cell]]]
    #: Whether each column is also drawn as a line.
    chart: bool = False


def odds_table(
    caption: str,
    by: str,
    rolls: Iterable[tuple[Any, Roll]],
    *,
    columns: tuple[str, str] = ("You need", "Your chance"),
) -> Figure:
    """The odds by one number or word, which `by` names. Numbers with like rows are run together.

    It gives the throw needed and its chance, or the chance of each outcome if they have names.
    """
    labelled = list(rolls)
    outcomes = _outcomes_of(roll for _, roll in labelled)
    cells: dict[Any, list[Cell]] = {}
    for value, roll in labelled:
        if outcomes:
            row = [Cell.of(roll.chance_of(outcome)) for outcome in outcomes]
        else:
            row = [Cell(foregone(roll) or needed(roll, above="")), Cell.of(roll.chance)]
        if cells.setdefault(_label_of(value), row) != row:
            raise RulesError(f"the odds no longer follow from {by} alone; redo this table")
    heading = [by, *([outcome.capitalize() for outcome in outcomes] or columns)]
    if any(isinstance(each, str) for each in cells):
        return Figure(caption, heading, [(str(each), cells[each]) for each in cells])
    numbers = sorted(cells)
    runs = groupby(numbers, key=cells.__getitem__)
    return Figure(caption, heading, [(_run_label(list(run), numbers), row) for row, run in runs])


def _label_of(value: Any) -> int | str:
    if isinstance(value, Enum) and not isinstance(value, int):
        return value.name.replace("_", " ").capitalize()
    return value[:1].upper() + value[1:] if isinstance(value, str) else int(value)


def _outcomes_of(rolls: Iterable[Roll]) -> list[str]:
    """Every named outcome, in the order of the roll that has the most."""
    named = sorted((roll.outcomes for roll in rolls), key=len, reverse=True)
    return list(dict.fromkeys(name for outcomes in named for name in outcomes))


def _run_label(run: list[int], numbers: list[int]) -> str:
    low, high = run[0], run[-1]
    if low == high:
        return str(low)
    if low == numbers[0] and high != numbers[-1]:
        return f"{high} or less"
    if high == numbers[-1] and low != numbers[0]:
        return f"{low} or more"
    return f"{low} to {high}"
