"""The kinds of result that a stage gives."""

from dataclasses import replace
from typing import Any
from zlib import crc32

from rules_ref.calculators.model import Result
from rules_ref.calculators.wording import headline, percent
from rules_ref.dice import Roll
from rules_ref.sums import Sum


def total(value: int, label: str) -> Result:
    """A sum: shown with its terms, and carried on as its total alone."""
    working = f"= {value.working}" if isinstance(value, Sum) and value.working else ""
    return Result(int(value), {"value": f"{value:d}", "detail": working}, Sum({label: int(value)}))


def fact(value: Any) -> Result:
    """Something that later stages need, and that the page does not show."""
    return Result(value, {}, value)


def odds(roll: Roll, aim: str) -> Result:
    """`aim` is what the roller is trying to do. The verdict on each die is carried on."""
    verdicts = {die: roll.judge(die) for die in roll.dice.totals}
    roll = replace(roll, judge=verdicts.__getitem__)
    needs, chance = roll.needs, roll.chance
    said = headline(roll, needs, chance)
    text = {
        "value": said,
        "detail": f"{percent(chance)} to {aim}, on {roll.dice}",
        "brief": f"needs {needs} ({percent(chance)})" if 0 < chance < 1 else said.lower(),
        "chance": str(chance),
    }
    pattern = crc32(" ".join(each.why for each in verdicts.values()).encode())
    return Result(f"{needs} {pattern}", text, verdicts)


def verdict(attack: Any) -> Result:
    found = attack.ui.odds[attack.ui.die]
    return Result(found.success, {"verdict": found.why, "rule": found.rule})
