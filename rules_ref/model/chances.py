"""How a roll is put to a player, on the page and on the command line alike."""

from fractions import Fraction
from math import floor
from typing import Any

from rules_ref.dice import AnyDice, Roll, obstacle, runs


def rounded(number: Fraction | int, places: int = 0) -> Fraction:
    """The nearest number with so many decimal places, halves up. All rounding is done here."""
    step = Fraction(1, 10) ** places
    return floor(number / step + Fraction(1, 2)) * step


def percent(chance: Fraction, places: int = 1) -> str:
    """A chance as a percentage, without a closing zero: "6.3%", "50%"."""
    shown, step = rounded(Fraction(chance) * 100, places), 10**-places
    if 0 < chance < 1 and shown in (0, 100):  # A large pool comes near, and is never certain.
        return f">{100 - step:g}%" if shown else f"<{step:g}%"
    return f"{float(shown):.15g}%"


def needed(roll: Roll, *, above: str = " or better", below: str = " or less") -> str:
    """The throws that succeed, for a roll that can go either way: "7 or better"."""
    totals, good = list(roll.dice.totals), roll.succeeds_on
    if roll.dice.is_ordered and len(good) > 1:
        if good == totals[-len(good) :]:
            return runs(good[:1]) + above
        if good == totals[: len(good)]:
            return runs(good[-1:]) + below
    return runs(good)


def foregone(roll: Roll) -> str:
    """What is said of a roll that can go only one way. Nothing, for any other."""
    chance = roll.chance
    if chance == 0:
        return f"Cannot {roll.aim}"
    if chance == 1:
        return "Cannot miss" if roll.aim == "hit" else "Cannot fail"
    return ""


def leads_with_dice(roll: Roll) -> bool:
    """Whether a player must first be told what to roll."""
    return isinstance(roll.dice, AnyDice) and (len(roll.outcomes) > 1 or not foregone(roll))


def headline(roll: Roll) -> str:
    if leads_with_dice(roll):
        return f"Roll {roll.dice}"
    if roll.chance == 0:
        reason = obstacle(roll)
        return "Unaffected" if reason == "unaffected" else f"{foregone(roll)}: {reason}"
    return foregone(roll) or f"Roll {needed(roll)}"


def spread(roll: Roll) -> list[str]:
    """Each named outcome, with its throws and its chance."""
    said = []
    for outcome, chance in roll.outcomes.items():
        throws = [die for die in roll.dice.totals if roll.judge(die).outcome == outcome]
        on = f" on {_stretch(throws, roll)}"
        is_evident = on.casefold() == f" on {outcome}".casefold()
        said.append(f"{outcome.capitalize()}{'' if is_evident else on}: {percent(chance)}")
    return said


def _stretch(throws: list[Any], roll: Roll) -> str:
    """An exploding die has gaps all the way up, so its highest throws are not listed."""
    is_the_top = throws == list(roll.dice.totals[-len(throws) :])
    has_gaps = type(throws[0]) is int and "," in runs(throws)
    return f"{throws[0]} or more" if is_the_top and has_gaps else runs(throws)


def chance_lines(roll: Roll, exactly: str = "") -> list[str]:
    """What follows a headline that leads with the dice."""
    chance = f"{percent(roll.chance)}{exactly} to {roll.aim}"
    return [*spread(roll), chance] if roll.outcomes else [f"{chance}, on {needed(roll)}"]
