"""What a figure is, and the lookup table that both games have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from rules_ref.calculators.wording import percent
from rules_ref.dice import Roll
from rules_ref.errors import RulesError


@dataclass(frozen=True)
class Cell:
    text: str
    #: What the cell is shaded by.
    chance: Fraction | None = None


@dataclass(frozen=True)
class Figure:
    caption: str
    heading: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    #: Whether each column is also drawn as a line.
    chart: bool = False


def chance_cell(chance: Fraction) -> Cell:
    return Cell(percent(chance), chance)


def lookup(caption: str, heading: Sequence[str], rolls: Iterable[tuple[int, Roll]]) -> Figure:
    """The roll needed and its chance by one number, with like rows at the ends run together."""
    odds: dict[int, tuple[int | None, Fraction]] = {}
    for number, roll in rolls:
        if odds.setdefault(number, found := (roll.needs, roll.chance)) != found:
            raise RulesError(f"the odds no longer follow from {heading[0]} alone; redo this table")
    rows = []
    for (needs, chance), run in groupby(sorted(odds), key=odds.__getitem__):
        low, *_, high = list(run) * 2
        label = str(low) if low == high else f"{low} to {high}"
        if low != high and (low == min(odds) or high == max(odds)):
            label = f"{high} or less" if low == min(odds) else f"{low} or more"
        needed = "Cannot hit" if needs is None else "Cannot miss" if chance == 1 else str(needs)
        rows.append((label, [Cell(needed), chance_cell(chance)]))
    return Figure(caption, heading, rows)
