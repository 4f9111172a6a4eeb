"""The ranges that formulas and the calculator cover. The rules themselves take larger values."""

from rules_ref.inputs import Input, span
from rules_ref.swn.rolls import DICE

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

INPUTS = (
    Input("die", DICE.totals, (str(DICE), f"d{DICE.sides}"), typical=10),
    Input("score", SCORES, typical=14),
    Input("armor_ac", ARMOR_ACS, ("armor's AC", "armor's own AC"), typical=4),
    Input("dexterity_modifier", MODIFIERS, ("Dexterity modifier",), typical=1),
    Input("attribute_modifier", MODIFIERS, typical=1),
    Input("combat_skill", COMBAT_SKILLS, ("Combat skill",), typical=2),
    Input("attack_bonus", ATTACK_BONUSES, typical=1),
    Input("armor_class", ARMOR_CLASSES, ("Armor Class", "AC", "target's Armor Class"), typical=3),
    Input("total_bonus", TOTAL_BONUSES, typical=7),
    Input("defense_value", DEFENSE_VALUES, ("Defense Value",), typical=15),
    Input("attack_value", ATTACK_VALUES, ("Attack Value",), typical=23),
)
