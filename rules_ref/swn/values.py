"""The numbers on a character sheet."""

from types import MappingProxyType
from typing import Annotated

from rules_ref.model.guards import checked
from rules_ref.model.sums import Sum

Score = Annotated[int, 3, 18]

NO_ARMOR = 9
BASE_DEFENSE = 9
BASE_ATTACK = 19
MATCHED_BASE_ATTACK = 20

#: Each armor's own AC.
ARMOR = MappingProxyType(
    {
        "no armor": NO_ARMOR,
        "leather jack": 7,
        "armored undersuit": 7,
        "metal mail": 5,
        "woven body armor": 5,
        "combat field uniform": 4,
        "metal plate": 3,
        "assault suit": 2,
        "deflector array": 2,
        "powered armor": 1,
        "field emitter panoply": 0,
    }
)


@checked
def attribute_modifier(score: Score) -> int:
    """The modifier that an attribute score gives."""
    if score >= 18:
        return +2
    if score >= 14:
        return +1
    if score >= 8:
        return 0
    if score >= 4:
        return -1
    return -2


@checked
def armor_class(*, armor_ac: int, dexterity_modifier: int) -> Sum:
    """The wearer's Armor Class, from the armor's own AC."""
    return Sum({"armor": armor_ac, "Dexterity": -dexterity_modifier})


@checked
def total_bonus(
    *, attack_bonus: int, armor_class: int, attribute_modifier: int, combat_skill: int
) -> Sum:
    """Everything that the attacker adds to a combat roll."""
    return Sum(
        {
            "attack bonus": attack_bonus,
            "Armor Class": armor_class,
            "attribute": attribute_modifier,
            "Combat skill": combat_skill,
        }
    )


@checked
def armor_bonus(*, armor_ac: int) -> int:
    """How much better the armor is than none."""
    return NO_ARMOR - armor_ac


@checked
def defense_value(*, armor_ac: int, dexterity_modifier: int) -> Sum:
    """What the player adds to a defense check."""
    armor = armor_bonus(armor_ac=armor_ac)
    return Sum({"base": BASE_DEFENSE, "Dexterity": dexterity_modifier, "armor": armor})


@checked
def attack_value(
    *, attack_bonus: int, attribute_modifier: int, combat_skill: int, matched_odds: bool = False
) -> Sum:
    """What a defense check must reach."""
    return Sum(
        {
            "base": MATCHED_BASE_ATTACK if matched_odds else BASE_ATTACK,
            "attack bonus": attack_bonus,
            "attribute": attribute_modifier,
            "Combat skill": combat_skill,
        }
    )


@checked
def with_modifier(*, value: Sum, modifier: int) -> Sum:
    """An Attack Value or a total bonus, with what the GM gives or takes for one attack."""
    return Sum({**value.terms, "modifier": modifier})
