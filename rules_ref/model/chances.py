"""How a roll is put to a player, on the page and on the command line alike."""

from fractions import Fraction
from itertools import groupby
from math import floor

from rules_ref.dice import Roll, obstacle


def rounded(number: Fraction | int, places: int = 0) -> Fraction:
    """The nearest number with so many decimal places, halves up. All rounding is done here."""
    step = Fraction(1, 10) ** places
    return floor(number / step + Fraction(1, 2)) * step


def percent(chance: Fraction, places: int = 1) -> str:
    """A chance as a percentage, without a closing zero: "6.3%", "50%"."""
    return f"{float(rounded(Fraction(chance) * 100, places)):.15g}%"


def runs(totals: list[int]) -> str:
    """Some totals, with neighbours run together: "2–6, 12"."""
    said = []
    for _, run in groupby(enumerate(totals), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (total for _, total in run)
        said.append(f"{first}–{rest[-1]}" if rest else str(first))
    return ", ".join(said)


def needed(roll: Roll, *, above: str = " or better", below: str = " or less") -> str:
    """The throws that succeed, for a roll that can go either way: "7 or better"."""
    totals = list(roll.dice.totals)
    good = [die for die in totals if roll.judge(die).success]
    if len(good) > 1 and good == totals[-len(good) :]:
        return f"{good[0]}{above}"
    if len(good) > 1 and good == totals[: len(good)]:
        return f"{good[-1]}{below}"
    return runs(good)


def foregone(roll: Roll) -> str:
    """What is said of a roll that can go only one way. Nothing, for any other."""
    chance = roll.chance
    if chance == 0:
        return f"Cannot {roll.aim}"
    if chance == 1:
        return "Cannot miss" if roll.aim == "hit" else "Cannot fail"
    return ""


def headline(roll: Roll) -> str:
    if roll.chance == 0:
        reason = obstacle(roll)
        return "Unaffected" if reason == "unaffected" else f"{foregone(roll)}: {reason}"
    return foregone(roll) or f"Roll {needed(roll)}"


def spread(roll: Roll) -> list[str]:
    """Each named outcome, with its throws and its chance."""
    said = []
    for outcome, chance in roll.outcomes.items():
        throws = [die for die in roll.dice.totals if roll.judge(die).outcome == outcome]
        said.append(f"{outcome.capitalize()} on {runs(throws)}: {percent(chance)}")
    return said
