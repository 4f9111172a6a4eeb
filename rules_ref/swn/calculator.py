"""The calculator: an attack in either direction, from whatever numbers the table has."""

import re
from typing import Any

from rules_ref import Calculator, Input, Line, Roll, Stage, Sum, swn
from rules_ref.model.chances import foregone, percent
from rules_ref.model.inputs import signed, span
from rules_ref.model.stages import Upgrade, if_added_to
from rules_ref.swn.inputs import ARMOR_CLASSES, ATTACK_VALUES, DEFENSE_VALUES

DEFEND, ATTACK = "defense_check", "combat_roll"
SHEET_AC, SHEET_DV, OTHER = "sheet AC", "sheet DV", "other"
ARMORS = {
    SHEET_AC: "The sheet's Armor Class",
    SHEET_DV: "The sheet's Defense Value",
    **{name: f"{name.capitalize()} (AC {ac})" for name, ac in swn.ARMOR.items()},
    OTHER: "Other armor",
}
KNOWN = {"bonuses": "Bonuses from a sheet", "called": "An Attack Value"}
COMBAT_ROLL = "swn-combat-roll"
DIRECTIONS = {ATTACK: "I attack", DEFEND: "I defend"}

INPUTS = (
    Input("direction", list(DIRECTIONS), labels=DIRECTIONS, default=DEFEND),
    Input("modifier", span(-8, 8), label="Attacker gets", labels=signed),
    Input("known", list(KNOWN), owner="attacker", label="Attacks with", labels=KNOWN, link="enemy"),
    Input(
        "called", ATTACK_VALUES, owner="attacker", label="Attack Value",
        default=swn.BASE_ATTACK, link="attack_value",
    ),
    Input("armor", list(ARMORS), owner="defender", label="Defends with", labels=ARMORS),
    Input("sheet_ac", ARMOR_CLASSES, owner="defender", label="Armor Class", default=swn.NO_ARMOR),
    Input(
        "sheet_dv", DEFENSE_VALUES, owner="defender", label="Defense Value",
        labels=signed, default=swn.BASE_DEFENSE,
    ),
)  # fmt: skip


def wearer(attack: Any) -> swn.Defender:
    """The defender. A number from a sheet stands for armor that gives it with no Dexterity."""
    you = attack.defender
    if you.armor == SHEET_AC:
        return swn.Defender(armor_ac=you.sheet_ac)
    if you.armor == SHEET_DV:
        better = you.sheet_dv - swn.Defender().defense_value
        return swn.Defender(armor_ac=swn.NO_ARMOR - better)
    armor_ac = you.armor_ac if you.armor == OTHER else swn.ARMOR[you.armor]
    return swn.Defender(armor_ac=armor_ac, dexterity_modifier=you.dexterity_modifier)


def armor_class(attack: Any) -> Sum:
    if attack.defender.armor in (SHEET_AC, SHEET_DV):
        return Sum({"from the sheet": wearer(attack).armor_class})
    return wearer(attack).armor_class


def defense_value(attack: Any) -> Sum:
    if attack.defender.armor == SHEET_DV:
        return Sum({"from the sheet": attack.defender.sheet_dv})
    return wearer(attack).defense_value


def attack_value(attack: Any) -> Sum:
    if attack.attacker.known == "called":
        return Sum({"as called": attack.attacker.called})
    value: Sum = attack.attacker.attack_value
    return value


def total_bonus(attack: Any) -> Sum:
    """An Attack Value stands for the attack bonus that gives it with no other modifier."""
    if attack.attacker.known == "called":
        plain = swn.Attacker(matched_odds=attack.attacker.matched_odds)
        implied = attack.attacker.called - plain.attack_value
        attack = attack.but(attacker=plain.but(attack_bonus=implied))
    bonus: Sum = attack.total_bonus
    return bonus


def modified_value(attack: Any) -> Sum:
    """What the GM gives or takes for one attack counts as more or less attack bonus."""
    return Sum({"Attack Value": attack.own_value, "modifier": attack.modifier})


def modified_bonus(attack: Any) -> Sum:
    return Sum({"total bonus": attack.own_bonus, "modifier": attack.modifier})


def chosen_roll(attack: Any) -> Roll:
    roll: Roll = getattr(attack, attack.direction)
    return roll


def as_combat_roll(attack: Any) -> str | None:
    if attack.direction == ATTACK:
        return None
    roll = attack.combat_roll
    return foregone(roll).lower() or f"needs {roll.needs} ({percent(roll.chance)} to hit)"


def aside(attack: Any, words: str | None) -> Line | None:
    return Line("", f"the attacker {words}") if words else None


def link(attack: swn.Attack, text: str) -> dict[str, Any]:
    """The direction is that of the first roll that the example names."""
    named = re.search(f"{ATTACK}|{DEFEND}", text)
    values = {"direction": named[0] if named else DEFEND, "armor": OTHER}
    names = [name for name, ac in swn.ARMOR.items() if ac == attack.defender.armor_ac]
    if len(names) == 1:
        return {**values, "armor": names[0], "armor_ac": swn.NO_ARMOR}
    return values


CALCULATOR = Calculator(
    roll=chosen_roll,
    inputs=INPUTS,
    stages=[
        Stage(
            "defender.armor_class", "Armor Class", rule="swn-armor-class",
            work=armor_class, say=if_added_to,
        ),
        Stage(
            "defender.defense_value", "Defense Value", rule="swn-defense-value",
            work=defense_value, say=if_added_to,
        ),
        Stage(
            "own_value", "Attack Value", rule="swn-attack-value",
            work=attack_value, say=if_added_to,
        ),
        Stage("own_bonus", "Total bonus", rule=COMBAT_ROLL, work=total_bonus),
        Stage(
            "attacker.attack_value", "This attack", rule="swn-attack-value",
            work=modified_value, say=if_added_to,
        ),
        Stage("total_bonus", "This attack", rule=COMBAT_ROLL, work=modified_bonus, say=if_added_to),
        Stage("aside", "As a combat roll", rule=COMBAT_ROLL, work=as_combat_roll, say=aside),
    ],
    compare="direction",
    player_side={ATTACK: "attacker", DEFEND: "defender"},
    only_with={
        "attack_bonus": ("known", ["bonuses"]),
        "combat_skill": ("known", ["bonuses"]),
        "attribute_modifier": ("known", ["bonuses"]),
        "called": ("known", ["called"]),
        "sheet_ac": ("armor", [SHEET_AC]),
        "sheet_dv": ("armor", [SHEET_DV]),
        "armor_ac": ("armor", [OTHER]),
        "dexterity_modifier": ("armor", [*swn.ARMOR, OTHER]),
    },
    link=link,
    upgrade=Upgrade(defaults={"armor": "no armor"}, opponent=("enemy",)),
)  # fmt: skip
