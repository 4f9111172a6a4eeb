"""What an odds table is made of."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rules_ref.dice import Dice, Roll, Verdict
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
    rolls: Iterable[tuple[int, Roll]],
    *,
    columns: tuple[str, str] = ("You need", "Your chance"),
) -> Figure:
    """The odds by one number, which `by` names. Like rows are run together.

    It gives the throw needed and its chance, or the chance of each outcome if they have names.
    """
    by_number = _one_roll_each(by, rolls)
    outcomes = _outcomes_of(by_number.values())
    cells = {}
    for number, roll in by_number.items():
        if outcomes:
            cells[number] = [Cell.of(roll.chance_of(outcome)) for outcome in outcomes]
        else:
            cells[number] = [Cell(foregone(roll) or needed(roll, above="")), Cell.of(roll.chance)]
    numbers = sorted(cells)
    rows = []
    for alike, run in groupby(numbers, key=cells.__getitem__):
        rows.append((_run_label(list(run), numbers), alike))
    heading = [outcome.capitalize() for outcome in outcomes] or columns
    return Figure(caption, [by, *heading], rows)


def _one_roll_each(by: str, rolls: Iterable[tuple[int, Roll]]) -> dict[int, Roll]:
    by_number: dict[int, Roll] = {}
    results: dict[int, tuple[Dice, list[tuple[bool, str]]]] = {}
    for number, roll in rolls:
        by_number[int(number)] = roll
        found = roll.dice, [(each.success, each.outcome) for each in _verdicts(roll)]
        if results.setdefault(number, found) != found:
            raise RulesError(f"the odds no longer follow from {by} alone; redo this table")
    return by_number


def _verdicts(roll: Roll) -> list[Verdict]:
    return [roll.judge(die) for die in roll.dice.totals]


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
