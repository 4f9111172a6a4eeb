"""ZeroSpace combat, December 2016: the rank edition, and the rating edition that it replaced."""

from rules_ref.zerospace.attack import Attack
from rules_ref.zerospace.character import NONE, USUAL_HIGHEST, USUAL_LOWEST, Character
from rules_ref.zerospace.damage import LEVELS_PER_HIT, MARGIN_PER_LEVEL, endurance_lost
from rules_ref.zerospace.defenses import HARMONY_STOPS, affects, applies, defends_with
from rules_ref.zerospace.inputs import INPUTS
from rules_ref.zerospace.rolls import BASE_TARGET, BONUS, DICE, PENALTY, margin, modifier, succeeds
from rules_ref.zerospace.values import (
    BLAST_RANGE,
    GEAR_BONUS,
    armor_dv,
    blast_av,
    close_av,
    dissonance_av,
    dissonance_dv,
    ranged_av,
    shield_dv,
    ward_dv,
)

__all__ = [
    "BASE_TARGET", "BLAST_RANGE", "BONUS", "DICE", "GEAR_BONUS", "HARMONY_STOPS", "INPUTS",
    "LEVELS_PER_HIT", "MARGIN_PER_LEVEL", "NONE", "PENALTY", "USUAL_HIGHEST", "USUAL_LOWEST",
    "Attack", "Character", "affects", "applies", "armor_dv", "blast_av", "close_av",
    "defends_with", "dissonance_av", "dissonance_dv", "endurance_lost", "margin", "modifier",
    "ranged_av", "shield_dv", "succeeds", "ward_dv",
]  # fmt: skip
