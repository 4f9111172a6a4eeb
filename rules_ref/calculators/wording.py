"""How a roll is put to a player, on the page and on the command line alike."""

from dataclasses import replace
from fractions import Fraction
from typing import Any
from zlib import crc32

from rules_ref.calculators.model import Result
from rules_ref.dice import Roll, obstacle
from rules_ref.zerospace import Attack
from rules_ref.zerospace.defenses import BARE, Defense


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")


def headline(roll: Roll, needs: int | None, chance: Fraction) -> str:
    if needs is None:
        reason = obstacle(roll)
        return "Unaffected" if reason == "unaffected" else f"Cannot hit: {reason}"
    if chance == 1:
        return "Cannot miss"
    return f"Roll {needs}" if needs == max(roll.dice.totals) else f"Roll {needs} or better"


def odds(roll: Roll, aim: str) -> Result:
    """`aim` is what the roller is trying to do. The verdict on each die is carried on."""
    verdicts = {die: roll.judge(die) for die in roll.dice.totals}
    roll = replace(roll, judge=verdicts.__getitem__)
    needs, chance = roll.needs, roll.chance
    text = {
        "value": headline(roll, needs, chance),
        "detail": f"{percent(chance)} to {aim}, on {roll.dice}",
        "chance": str(chance),
    }
    pattern = crc32(" ".join(each.why for each in verdicts.values()).encode())
    return Result(f"{needs} {pattern}", text, verdicts)


def verdict(attack: Any) -> Result:
    found = attack.ui.odds[attack.ui.die]
    return Result(found.success, {"verdict": found.why, "rule": found.rule})


def standing(attack: Attack, defense: Defense) -> str:
    """Whether a defense that applies is the one that counts."""
    if not defense.applies:
        return ""
    if attack.defense.name == defense.name:
        return "counts"
    if defense.name == BARE:
        return "counts only when no defense applies"
    return f"does not stack with {attack.defense.name}, which is at least as high"
