"""The ranges that formulas and the calculator cover. The rules themselves take larger values."""

from typing import Any, get_args

from rules_ref.model.inputs import Input, span
from rules_ref.zerospace.character import Attribute
from rules_ref.zerospace.defenses import DefenseName, Kind
from rules_ref.zerospace.rolls import DICE
from rules_ref.zerospace.values import Edition

RANKS = span(0, 12)
#: A rating of 0 means no gear, so a formula that speaks of a rating does not cover it.
RATINGS = RANKS[1:]
#: What the calculator takes. Some creatures exceed the usual ranks.
TYPED_RANKS = span(0, 20)
#: An attribute and a rank together.
VALUES = span(0, 2 * max(RANKS))
COUNTS = span(0, 3)
DISTANCES = span(0, 100)
MARGINS = span(0, 30)
YES_OR_NO = (False, True)

KINDS = {
    "close": ("a close attack", "close combat"),
    "ranged": ("a ranged attack", "ranged weapon"),
    "blast": ("a Blast",),
    "dissonance": ("Dissonance",),
}


def rank(name: str, *words: str, typical: int, **more: Any) -> Input:
    return Input(name, RANKS, words, typical, offered=TYPED_RANKS, **more)


def count(name: str, *words: str, **more: Any) -> Input:
    """A side takes one bonus and one penalty at most, so a calculator needs only a tick."""
    return Input(name, COUNTS, words, offered=(0, 1), belongs_to="roll", **more)


INPUTS = (
    # The attacker.
    rank("brawn", "Brawn", typical=3, owner="attacker"),
    rank("agility", "Agility", typical=3, owner="attacker"),
    rank("willpower", "Willpower", typical=4, owner="attacker"),
    rank("power", "Power", typical=2, default=0, owner="attacker"),
    rank(
        "weapon", "weapon's rank", typical=2, default=0,
        owner="attacker", label="Close weapon", about="Weapon",
    ),
    Input("weapon", RATINGS, ("weapon's rating",), typical=2, owner="attacker"),
    count("bonuses", "bonuses", "bonus", owner="attacker", labels={1: "Bonus"}),
    count("penalties", "penalties", "penalty", owner="attacker", labels={1: "Penalty"}),
    Input(
        "attacker_inanimate", YES_OR_NO,
        owner="attacker", attribute="inanimate", optional=True, label="Inanimate object",
    ),
    # The target.
    rank("target_brawn", "target's Brawn", typical=3, owner="target", attribute="brawn"),
    rank("target_agility", "target's Agility", typical=3, owner="target", attribute="agility"),
    rank(
        "target_willpower", "target's Willpower", typical=4, owner="target", attribute="willpower"
    ),
    rank("target_power", "target's Power", typical=2, default=0, owner="target", attribute="power"),
    count("target_bonuses", owner="target", attribute="bonuses", labels={1: "Bonus"}),
    count("target_penalties", owner="target", attribute="penalties", labels={1: "Penalty"}),
    rank("armor", "armor's rank", typical=2, default=0, owner="target"),
    Input("armor", RATINGS, ("armor's rating",), typical=2, owner="target"),
    rank("shield", "shield's rank", typical=2, default=0, owner="target", label="Energy shield"),
    Input("shield", RATINGS, ("shield's rating",), typical=2, owner="target"),
    rank(
        "psi_weapon", "psi weapon's rank", typical=2, default=0,
        owner="target", option="--ward", about="has Ward, and a psiblade or psistaff of this rank",
    ),
    Input(
        "psi_weapon", RATINGS, ("psi weapon's rating", "psi weapon's attack rating"), typical=2,
        owner="target",
    ),
    Input(
        "has_ward", YES_OR_NO, ("the Ward advantage", "Ward"),
        owner="target", label="Has Ward", option=None,
    ),
    Input(
        "running", YES_OR_NO, ("running", "running or sprinting"),
        owner="target", belongs_to="roll",
    ),
    Input(
        "alert", YES_OR_NO, owner="target", labels={False: "Off guard"}, belongs_to="roll",
        phrases={False: ("off guard",)},
    ),
    Input(
        "has_harmony", YES_OR_NO, ("Harmony",),
        owner="target", label="Has Harmony", link="harmony", option="--harmony",
    ),
    Input(
        "inanimate", YES_OR_NO, ("an object", "inanimate object"),
        owner="target", label="Inanimate object",
    ),
    # The attack.
    Input("attack", get_args(Kind), attribute="kind", phrases=KINDS, label="Attack"),
    Input("edition", get_args(Edition), optional=True),
    Input("using", get_args(Attribute), optional=True, label="Attacks with"),
    Input("distance", DISTANCES, unit="m", belongs_to="foe"),
    Input(
        "area", YES_OR_NO, ("an area attack",),
        phrases={False: ("a single target", "aimed at you alone")}, label="Area attack",
    ),
    Input(
        "borrowed_damage", YES_OR_NO, optional=True, label="Borrowed damage, from Rough Magic",
        belongs_to="table", rule="zerospace-borrowed-damage",
    ),
    # What single rules are given.
    Input("die", DICE.totals, (str(DICE), "natural"), typical=7),
    Input("action_value", VALUES, ("AV", "action value"), typical=5),
    Input("difficulty_value", VALUES, ("DV", "difficulty value"), typical=5),
    Input("margin", MARGINS, typical=2),
    Input("defense_attribute", RANKS, ("defense attribute",), typical=3),
    Input("defense", get_args(DefenseName)),
)  # fmt: skip
