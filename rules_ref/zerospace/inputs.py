"""The ranges that formulas and the calculator cover. The rules themselves take larger values."""

from typing import get_args

from rules_ref.inputs import Input, span
from rules_ref.zerospace.defenses import DefenseName, Kind
from rules_ref.zerospace.rolls import DICE

RANKS = span(0, 12)
#: A rating of 0 means no gear, so a formula that speaks of a rating does not cover it.
RATINGS = RANKS[1:]
#: An attribute and a rank together.
VALUES = span(0, 2 * max(RANKS))
COUNTS = span(0, 3)
DISTANCES = span(0, 100)

INPUTS = (
    Input("die", DICE.totals, (str(DICE),), typical=7),
    Input("action_value", VALUES, ("AV",), typical=5),
    Input("difficulty_value", VALUES, ("DV",), typical=5),
    Input("bonuses", COUNTS),
    Input("penalties", COUNTS),
    Input("brawn", RANKS, ("Brawn",), typical=3),
    Input("agility", RANKS, ("Agility",), typical=3),
    Input("willpower", RANKS, ("Willpower",), typical=4),
    Input("power", RANKS, ("Power",), typical=2),
    Input("target_willpower", RANKS, ("target's Willpower",), typical=4),
    Input("target_power", RANKS, ("target's Power",), typical=2),
    Input("defense_attribute", RANKS, typical=3),
    Input("weapon", RANKS, ("weapon's rank",), typical=2),
    Input("weapon", RATINGS, ("weapon's rating",), typical=2),
    Input("armor", RANKS, ("armor's rank",), typical=2),
    Input("armor", RATINGS, ("armor's rating",), typical=2),
    Input("shield", RANKS, ("shield's rank",), typical=2),
    Input("shield", RATINGS, ("shield's rating",), typical=2),
    Input("psi_weapon", RANKS, ("psi weapon's rank",), typical=2),
    Input("psi_weapon", RATINGS, ("psi weapon's rating",), typical=2),
    Input("attack", get_args(Kind)),
    Input("defense", get_args(DefenseName)),
)
