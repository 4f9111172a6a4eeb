"""The defense check calculator."""

from typing import Any

from rules_ref import swn
from rules_ref.calculators.model import ANSWER, DIE, VERDICT, Calculator, Field, Result, Stage
from rules_ref.calculators.results import fact, odds, total, verdict
from rules_ref.sums import Sum
from rules_ref.swn import inputs

YOU, ENEMY = "Defender (you)", "Attacker"
OTHER = "other"


def signed(values: range) -> dict[int, str]:
    return {value: f"{value:+d}" for value in values}


def with_scores(modifier: int) -> str:
    scores = [score for score in inputs.SCORES if swn.attribute_modifier(score) == modifier]
    run = "–".join(map(str, sorted({*scores[:1], *scores[-1:]})))
    return f"{modifier:+d} ({run})" if run else f"{modifier:+d}"


ARMORS = {name: f"{name.capitalize()} (AC {ac})" for name, ac in swn.ARMOR.items()}

FIELDS = (
    Field(
        "armor", "ui.armor", "Armor", YOU, [*ARMORS, OTHER], next(iter(ARMORS)),
        {**ARMORS, OTHER: "Other: type its AC"}, switch=True, keep=True,
    ),
    Field(
        "dexterity_modifier", "defender.dexterity_modifier", "Dexterity", YOU, inputs.MODIFIERS,
        labels={modifier: with_scores(modifier) for modifier in inputs.MODIFIERS}, keep=True,
    ),
    Field(
        "armor_ac", "ui.armor_ac", "Armor's own AC", YOU, inputs.ARMOR_ACS, swn.NO_ARMOR,
        typed=True, keep=True,
    ),
    Field(
        "enemy", "ui.enemy", "You know", ENEMY, ["bonuses", "called"], "bonuses",
        {"bonuses": "Its bonuses", "called": "Its Attack Value"}, switch=True, keep=True,
    ),
    Field(
        "attack_value", "ui.called", "Attack Value, as called", ENEMY, inputs.ATTACK_VALUES,
        swn.BASE_ATTACK, typed=True,
    ),
    Field(
        "attack_bonus", "attacker.attack_bonus", "Attack bonus", ENEMY, inputs.ATTACK_BONUSES,
        labels=signed(inputs.ATTACK_BONUSES),
    ),
    Field(
        "combat_skill", "attacker.combat_skill", "Combat skill", ENEMY, inputs.COMBAT_SKILLS,
        labels=signed(inputs.COMBAT_SKILLS),
    ),
    Field(
        "attribute_modifier", "attacker.attribute_modifier", "Attribute", ENEMY,
        inputs.MODIFIERS, labels=signed(inputs.MODIFIERS),
    ),
    Field(
        "matched_odds", "attacker.matched_odds", "Matched odds", ENEMY, [False, True], False,
        keep=True,
    ),
    # Not on the page, where the Dexterity choices name their scores. It lets `impact` see them.
    Field("score", "ui.score", "Attribute score", "", inputs.SCORES, max(inputs.SCORES)),
    Field("roll", DIE, "Your die", "", swn.DICE.totals, None, typed=True),
)  # fmt: skip


def armor_ac(attack: Any) -> Result:
    return fact(attack.ui.armor_ac if attack.ui.armor == OTHER else swn.ARMOR[attack.ui.armor])


def attack_value(attack: Any) -> Result:
    if attack.ui.enemy == "called":
        return total(Sum({"as the GM called it": attack.ui.called}), "Attack Value")
    return total(attack.attacker.attack_value, "Attack Value")


def implied_bonus(attack: Any) -> Result:
    """The attack bonus of a plain enemy with the Attack Value that was called."""
    plain = swn.Attacker(matched_odds=attack.attacker.matched_odds)
    return fact(attack.ui.called - plain.attack_value)


def total_bonus(attack: Any) -> Result:
    if attack.ui.enemy == "called":
        bonus = swn.total_bonus(
            attack_bonus=attack.ui.implied_bonus,
            armor_class=attack.defender.armor_class,
            attribute_modifier=0,
            combat_skill=0,
        )
    else:
        bonus = attack.total_bonus
    return total(int(bonus), "total bonus")  # Without its terms, which would triple the page.


def modifier_for_score(attack: Any) -> Result:
    return fact(swn.attribute_modifier(attack.ui.score))


STAGES = (
    Stage("ui.modifier", "Attribute modifier", modifier_for_score),
    Stage("defender.armor_ac", "Armor's own AC", armor_ac),
    Stage("defender.armor_class", "Armor Class", lambda a: total(a.defender.armor_class, "AC")),
    Stage(
        "defender.defense_value",
        "Defense Value",
        lambda a: total(a.defender.defense_value, "Defense Value"),
    ),
    Stage("attacker.attack_value", "Attack Value", attack_value),
    Stage("ui.implied_bonus", "Attack bonus behind a called Attack Value", implied_bonus),
    Stage("total_bonus", "Total bonus", total_bonus),
    Stage("ui.combat_roll", "Attacker's combat roll", lambda a: odds(a.combat_roll, "hit")),
    Stage(ANSWER, "Defense check", lambda a: odds(a.defense_check, "defend")),
    Stage(VERDICT, "Verdict on a die", verdict),
)


def armor_fields(attack: swn.Attack) -> dict[str, Any]:
    names = [name for name, ac in swn.ARMOR.items() if ac == attack.defender.armor_ac]
    if len(names) == 1:
        return {"armor": names[0]}
    return {"armor": OTHER, "armor_ac": attack.defender.armor_ac}


CALCULATOR = Calculator(
    swn.Attack,
    FIELDS,
    STAGES,
    rows=("defender.defense_value", "attacker.attack_value"),
    beside="ui.combat_roll",
    dice=swn.DICE,
    link_extras=armor_fields,
)
