"""What a game's command says."""

from dataclasses import dataclass, field
from typing import Any

from rules_ref.dice import AnyDice, Roll, obstacle, runs
from rules_ref.model.chances import (
    chance_lines,
    foregone,
    headline,
    leads_with_dice,
    percent,
    spread,
)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Reply:
    """The answer for one scene."""

    #: What is printed.
    lines: list[str]
    #: What ``--json`` prints.
    data: dict[str, Any]
    #: The roll that ``--roll`` is a throw of.
    roll: Roll
    #: More for ``--json``, which says how the answer came about and is no part of it.
    remarks: dict[str, Any] = field(default_factory=dict)
    #: What is printed after the verdict on a throw.
    after: list[str] = field(default_factory=list)


def roll_data(roll: Roll) -> dict[str, Any]:
    data: dict[str, Any] = {"dice": str(roll.dice)} if isinstance(roll.dice, AnyDice) else {}
    if type(roll.dice.totals[0]) is int:
        data["needs"] = roll.needs
    else:
        data["succeeds_on"] = [runs([throw]) for throw in roll.succeeds_on]
    data["chance"] = str(roll.chance)
    if not roll.chance:
        data["reason"] = obstacle(roll)
    if roll.needs_at_most is not None:
        data["needs_at_most"] = roll.needs_at_most
    if roll.outcomes:
        data["outcomes"] = {name: str(chance) for name, chance in roll.outcomes.items()}
    return data


def roll_words(roll: Roll) -> str:
    said = headline(roll)
    if leads_with_dice(roll):
        return "\n  ".join([said, *chance_lines(roll, exactly=f" ({roll.chance})")])
    if not foregone(roll):
        said += f" on {roll.dice}: {percent(roll.chance)} ({roll.chance}) to {roll.aim}"
    return "\n  ".join([said, *spread(roll)])
