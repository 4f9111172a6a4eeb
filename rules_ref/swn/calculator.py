"""The calculator: an attack in either direction, from whatever numbers the table has.

Every number and every row of working comes from the rules. A value that is given outright stands
for the plainest character to whom the rules give that value.
"""

import re
from typing import Any

from rules_ref import Calculator, Input, Line, Stage, Sum, swn
from rules_ref.model.chances import foregone, percent
from rules_ref.model.inputs import signed, span
from rules_ref.model.stages import if_added_to
from rules_ref.swn.inputs import ARMOR_CLASSES, ATTACK_VALUES, DEFENSE_VALUES
from rules_ref.swn.values import with_modifier

_DEFEND, _ATTACK, _OTHER = "defense_check", "combat_roll", "other"
_DIRECTIONS = {_ATTACK: "I attack", _DEFEND: "I defend"}
_SENTENCES = {
    _ATTACK: "{attacker} attacks {defender}, total bonus {total_bonus}"
    " (including Armor Class {defender.armor_class})",
    _DEFEND: "{defender} defends against {attacker}, Defense Value {defender.defense_value}"
    " against Attack Value {attacker.attack_value}",
}
_ARMORS = {
    _OTHER: "Not from the list",
    **{name: f"{name.capitalize()} (AC {ac})" for name, ac in swn.ARMOR.items()},
}
_MODIFIER = "Attacker's situational modifier"
_SEARCHED = span(-30, 50)


def _armored(you: Any) -> Any:
    """The defender, in the armor that is picked from the list."""
    return you if you.armor == _OTHER else you.but(armor_ac=swn.ARMOR[you.armor])


def _armor_class(attack: Any) -> Any:
    you = attack.defender
    if you.sheet_dv is None:
        return _armored(you).armor_class
    plain = (swn.Defender(armor_ac=ac) for ac in _SEARCHED)
    return min(plain, key=lambda each: abs(each.defense_value - you.sheet_dv)).armor_class


def _defense_value(attack: Any) -> Any:
    you = attack.defender
    if you.sheet_ac is None:
        return _armored(you).defense_value
    return you.but(armor_ac=you.sheet_ac, dexterity_modifier=0).defense_value


def _plain_attacker(attack: Any) -> swn.Attacker | None:
    """The attacker that an Attack Value stands for, if one is given."""
    them = attack.attacker
    if them.called is None:
        return None
    plain = (swn.Attacker(attack_bonus=n, matched_odds=them.matched_odds) for n in _SEARCHED)
    return min(plain, key=lambda each: abs(each.attack_value - them.called))


def _own_bonus(attack: Any) -> Any:
    if attack.plain_attacker:
        attack = attack.but(attacker=attack.plain_attacker)
    return attack.total_bonus


def _modified(path: str, stage: str, label: str, rule: str) -> Stage:
    """An earlier stage with the modifier, in the place of the property that the rolls read."""

    def work(attack: Any) -> Sum:
        total = Sum({label: int(getattr(attack, stage))})  # Its terms would multiply the table.
        return with_modifier(value=total, modifier=attack.modifier)

    return Stage(path, "With the modifier", rule=rule, work=work, say=if_added_to)


def _as_combat_roll(attack: Any) -> str | None:
    if attack.direction == _ATTACK:
        return None
    roll = attack.combat_roll
    return foregone(roll).lower() or f"needs {roll.needs} ({percent(roll.chance)} to hit)"


def _link(attack: swn.Attack, text: str) -> dict[str, Any]:
    """The direction is that of the first roll that the example names."""
    named = re.search(f"{_ATTACK}|{_DEFEND}", text)
    armors = [name for name, ac in swn.ARMOR.items() if ac == attack.defender.armor_ac]
    armor = {"armor": armors[0], "armor_ac": swn.NO_ARMOR} if len(armors) == 1 else {}
    return {"direction": named[0] if named else _DEFEND, **armor}


CALCULATOR = Calculator(
    roll=lambda attack: getattr(attack, attack.direction),
    inputs=[
        Input("direction", list(_DIRECTIONS), labels=_DIRECTIONS, default=_DEFEND),
        Input("modifier", span(-8, 8), label=_MODIFIER, labels=signed, default=0),
        Input("armor", list(_ARMORS), owner="defender", labels=_ARMORS, default=_OTHER),
    ],
    stages=[
        Stage(
            "defender.armor_class", "Armor Class", rule="swn-armor-class",
            work=_armor_class,
            called=Input("sheet_ac", ARMOR_CLASSES, owner="defender"),
        ),
        Stage(
            "defender.defense_value", "Defense Value", rule="swn-defense-value",
            work=_defense_value,
            called=Input("sheet_dv", DEFENSE_VALUES, owner="defender"),
        ),
        Stage(
            "own_value", "Attack Value", rule="swn-attack-value",
            work=lambda attack: attack.attacker.attack_value,
            called=Input("called", ATTACK_VALUES, owner="attacker", link="attack_value"),
        ),
        Stage("plain_attacker", "The attacker", work=_plain_attacker, shown=False),
        Stage("own_bonus", "Total bonus", rule="swn-combat-roll", work=_own_bonus),
        _modified("attacker.attack_value", "own_value", "Attack Value", "swn-attack-value"),
        _modified("total_bonus", "own_bonus", "Total bonus", "swn-combat-roll"),
        Stage(
            "aside", "For comparison", rule="swn-matched-odds", work=_as_combat_roll,
            say=lambda attack, odds: odds and Line("", f"a combat roll {odds}"),
        ),
    ],
    compare="direction",
    player_side={_ATTACK: "attacker", _DEFEND: "defender"},
    sentence=_SENTENCES.__getitem__,
    only_with={"armor_ac": ("armor", [_OTHER])},
    one_of=["armor", "armor_ac", "sheet_ac", "sheet_dv"],
    headings={"attacker": "Attacking", "defender": "Defending"},
    link=_link,
    upgrade={"defaults": {"armor": "no armor"}, "had_modes": True},
)  # fmt: skip
