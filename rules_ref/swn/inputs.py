"""The ranges that formulas and the calculator cover. The rules themselves take larger values."""

from rules_ref.dice import runs
from rules_ref.model.inputs import Input, signed, span
from rules_ref.swn.rolls import DICE
from rules_ref.swn.values import NO_ARMOR, attribute_modifier

SCORES = span(3, 18)
MODIFIERS = span(-2, 2)
ARMOR_ACS = span(0, 9)
COMBAT_SKILLS = span(-2, 4)
ATTACK_BONUSES = span(0, 20)

# What the ranges above can add up to.
ARMOR_CLASSES = span(-2, 11)
TOTAL_BONUSES = span(-6, 37)
DEFENSE_VALUES = span(7, 20)
ATTACK_VALUES = span(15, 46)


def with_scores(modifier: int) -> str:
    """A modifier's label, with the scores that give it: +1 (14–17)."""
    scores = [score for score in SCORES if attribute_modifier(score) == modifier]
    return f"{modifier:+d} ({runs(scores)})" if scores else signed(modifier)


INPUTS = (
    Input("die", DICE.totals, (str(DICE), f"d{DICE.sides}", "natural"), typical=10),
    Input("score", SCORES, typical=14),
    Input(
        "armor_ac", ARMOR_ACS, ("armor's AC", "armor's own AC", "own AC"), typical=4,
        owner="defender", phrases={NO_ARMOR: ("no armor",)}, label="Armor's own AC",
        option="--armor-class", about="the armor's own AC, before Dexterity",
    ),
    Input(
        "dexterity_modifier", MODIFIERS, ("Dexterity modifier",), typical=1, default=0,
        owner="defender", labels=with_scores,
    ),
    Input("attack_bonus", ATTACK_BONUSES, ("attack bonus",), typical=1, owner="attacker"),
    Input(
        "combat_skill", COMBAT_SKILLS, ("Combat skill",), typical=2, default=0,
        owner="attacker", labels=signed,
    ),
    Input(
        "attribute_modifier", MODIFIERS, ("attribute modifier",), typical=1, default=0,
        owner="attacker", labels=signed,
    ),
    Input(
        "matched_odds", (False, True),
        owner="attacker", optional=True, belongs_to="table", rule="swn-matched-odds",
    ),
    Input(
        "armor_class", ARMOR_CLASSES, ("Armor Class", "AC", "target's Armor Class"), typical=3,
        owner="defender",
    ),
    Input("total_bonus", TOTAL_BONUSES, typical=7),
    Input("defense_value", DEFENSE_VALUES, ("Defense Value",), typical=15, owner="defender"),
    Input("attack_value", ATTACK_VALUES, ("Attack Value",), typical=23, owner="attacker"),
)  # fmt: skip
