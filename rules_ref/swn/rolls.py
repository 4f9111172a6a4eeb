"""The two ways to settle an attack: the attacker's combat roll and the player's defense check."""

from typing import Annotated

from rules_ref.dice import Dice, Roll, Verdict
from rules_ref.model.guards import checked
from rules_ref.model.sums import Sum

DICE = Dice(count=1, sides=20)
Die = Annotated[int, min(DICE.totals), max(DICE.totals)]

TO_HIT = 20
NATURAL_DEFENSE = 20
NATURAL_FAILURE = 1

HIT = Verdict(success=True, why="Hit: the total is enough", rule="swn-combat-roll")
MISS = Verdict(success=False, why="Miss: the total falls short", rule="swn-combat-roll")
DEFENDED = Verdict(
    success=True,
    hit=False,
    why="Defended: the total reaches the Attack Value",
    rule="swn-defense-check",
)
FAILED = Verdict(
    success=False,
    hit=True,
    why="Hit: the total falls short of the Attack Value",
    rule="swn-defense-check",
)
ALWAYS_DEFENDS = Verdict(
    success=True,
    hit=False,
    why=f"Defended: a natural {NATURAL_DEFENSE} always defends",
    rule="swn-natural-rolls",
)
ALWAYS_FAILS = Verdict(
    success=False,
    hit=True,
    why=f"Hit: a natural {NATURAL_FAILURE} always fails",
    rule="swn-natural-rolls",
)


@checked
def hits(*, die: Die, total_bonus: int) -> bool:
    """Whether a combat roll is enough."""
    return die + total_bonus >= TO_HIT


@checked
def combat_roll(*, total_bonus: Sum) -> Roll:
    """The attacker's roll. It has no automatic results."""

    def judge(die: int) -> Verdict:
        return HIT if hits(die=die, total_bonus=total_bonus) else MISS

    return Roll(dice=DICE, bonus=total_bonus, judge=judge, against=TO_HIT, aim="hit")


@checked
def defense_holds(*, die: Die, defense_value: int, attack_value: int) -> bool:
    """Whether a defense check's total is enough, natural rolls aside."""
    return die + defense_value >= attack_value


@checked
def defense_check(*, defense_value: int, attack_value: int) -> Roll:
    """The player's roll."""

    def judge(die: int) -> Verdict:
        if die == NATURAL_DEFENSE:
            return ALWAYS_DEFENDS
        if die == NATURAL_FAILURE:
            return ALWAYS_FAILS
        if defense_holds(die=die, defense_value=defense_value, attack_value=attack_value):
            return DEFENDED
        return FAILED

    bonus = Sum({"Defense Value": defense_value})
    return Roll(dice=DICE, bonus=bonus, judge=judge, against=attack_value, aim="defend")
