"""How a roll is put to a player, on the page and on the command line alike."""

from fractions import Fraction
from typing import Any

from rules_ref.dice import Roll, obstacle


def percent(chance: Fraction) -> str:
    return f"{float(chance):.1%}".replace(".0%", "%")


def headline(roll: Roll, needs: int | None, chance: Fraction) -> str:
    if needs is None:
        reason = obstacle(roll)
        return "Unaffected" if reason == "unaffected" else f"Cannot hit: {reason}"
    if chance == 1:
        return "Cannot miss"
    return f"Roll {needs}" if needs == max(roll.dice.totals) else f"Roll {needs} or better"


def standing(defense: Any, counting: Any) -> str:
    """Whether a ZeroSpace defense that applies is the one that counts."""
    if not defense.applies:
        return ""
    if counting.name == defense.name:
        return "counts"
    return f"does not count: {counting.name} is at least as high, and they never stack"
