"""The defense check for Stars Without Number, original edition: a lower Armor Class is better."""

from rules_ref.swn.attack import Attack, Attacker, Defender
from rules_ref.swn.inputs import INPUTS
from rules_ref.swn.rolls import (
    DICE,
    NATURAL_DEFENSE,
    NATURAL_FAILURE,
    TO_HIT,
    combat_roll,
    defense_check,
    defense_holds,
    hits,
)
from rules_ref.swn.values import (
    ARMOR,
    BASE_ATTACK,
    BASE_DEFENSE,
    MATCHED_BASE_ATTACK,
    NO_ARMOR,
    armor_bonus,
    armor_class,
    attack_value,
    attribute_modifier,
    defense_value,
    total_bonus,
    with_modifier,
)

__all__ = [
    "ARMOR", "BASE_ATTACK", "BASE_DEFENSE", "DICE", "INPUTS", "MATCHED_BASE_ATTACK",
    "NATURAL_DEFENSE", "NATURAL_FAILURE", "NO_ARMOR", "TO_HIT", "Attack", "Attacker", "Defender",
    "armor_bonus", "armor_class", "attack_value", "attribute_modifier", "combat_roll",
    "defense_check", "defense_holds", "defense_value", "hits", "total_bonus", "with_modifier",
]  # fmt: skip
