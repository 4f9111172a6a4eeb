"""The roll that settles everything, with its bonuses and penalties."""

from typing import Annotated

from rules_ref.dice import Dice, Verdict
from rules_ref.model.guards import Count, checked
from rules_ref.model.sums import Sum
from rules_ref.zerospace.values import BLAST_RANGE

DICE = Dice(count=2, sides=6)
Die = Annotated[int, min(DICE.totals), max(DICE.totals)]

BASE_TARGET = 8
BONUS = +3
PENALTY = -3

HIT = Verdict(success=True, why="Hit: the total reaches the target number", rule="zerospace-roll")
MISS = Verdict(
    success=False,
    why="Miss: the total falls short of the target number",
    rule="zerospace-roll",
)
UNAFFECTED = Verdict(
    success=False,
    why="Unaffected: the target has Harmony",
    rule="zerospace-harmony",
    obstacle="unaffected",
)
OUT_OF_RANGE = Verdict(
    success=False,
    why=f"Cannot hit: out of range, beyond {BLAST_RANGE} m",
    rule="zerospace-blast-range",
    obstacle="out of range",
)


@checked
def succeeds(*, die: Die, action_value: int, difficulty_value: int) -> bool:
    """Whether a roll is enough. A tie succeeds, and no throw is special."""
    return die + action_value >= BASE_TARGET + difficulty_value


@checked
def margin(*, die: Die, action_value: int, difficulty_value: int) -> int:
    """The total less the target number."""
    return die + action_value - (BASE_TARGET + difficulty_value)


@checked
def modifier(*, bonuses: Count, penalties: Count) -> Sum:
    """What one side's bonuses and penalties come to: one of them at most."""
    if bonuses and not penalties:
        return Sum({"bonus": BONUS})
    if penalties and not bonuses:
        return Sum({"penalty": PENALTY})
    return Sum({})
