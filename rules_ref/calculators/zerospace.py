"""The ZeroSpace calculator."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, get_args

from rules_ref import zerospace
from rules_ref.calculators import wording
from rules_ref.calculators.model import ANSWER, DIE, VERDICT, Calculator, Field, Result, Stage
from rules_ref.calculators.results import fact, odds, total, verdict
from rules_ref.zerospace.character import Attribute
from rules_ref.zerospace.defenses import BARE, Defense, Kind
from rules_ref.zerospace.inputs import COUNTS, DISTANCES, RANKS
from rules_ref.zerospace.values import Edition

ATTACK = "The attack"
DEFENSES = {"bare": "Bare attribute", "armor": "Armor", "shield": "Energy shield", "ward": "Ward"}
YES_NO = (False, True)
#: Where the calculator starts an attribute.
EVERYDAY = 3


def choice(name: str, path: str, label: str, values: tuple[str, ...], keep: str = "") -> Field:
    labels = {value: value.capitalize() for value in values}
    return Field(name, path, label, ATTACK, values, values[0], labels, switch=True, keep=keep)


def attributes(side: str, prefix: str) -> Iterator[Field]:
    for name in map(str.lower, get_args(Attribute)):
        yield Field(
            prefix + name, f"{side}.{name}", name.title(), side.title(), RANKS, EVERYDAY, keep=side
        )


def gear(side: str, name: str, label: str) -> Field:
    return Field(name, f"{side}.{name}", label, side.title(), RANKS, labels={0: "–"}, keep=side)


def counts(side: str, prefix: str) -> Iterator[Field]:
    for name in ("bonuses", "penalties"):
        yield Field(prefix + name, f"{side}.{name}", name.title(), side.title(), COUNTS)


FIELDS = (
    choice("attack", "kind", "Attack", get_args(Kind)),
    choice("me", "ui.me", "You are the", ("attacker", "target"), keep="always"),
    choice("edition", "edition", "Edition", get_args(Edition), keep="always"),
    choice("using", "using", "Attribute", get_args(Attribute)),
    Field("distance", "distance", "Distance (m)", ATTACK, DISTANCES, typed=True),
    Field("area", "area", "Area attack", ATTACK, YES_NO, False),
    *attributes("attacker", ""),
    gear("attacker", "weapon", "Weapon"),
    *counts("attacker", ""),
    *attributes("target", "target_"),
    gear("target", "armor", "Armor"),
    gear("target", "shield", "Shield"),
    gear("target", "psi_weapon", "Psi weapon"),
    *counts("target", "target_"),
    Field("has_ward", "target.has_ward", "Has Ward", "Target", YES_NO, False, keep="target"),
    Field("alert", "target.alert", "Is alert", "Target", YES_NO, True),
    Field("harmony", "target.has_harmony", "Has Harmony", "Target", YES_NO, False, keep="target"),
    Field("inanimate", "target.inanimate", "Is an object", "Target", YES_NO, False),
    Field("roll", DIE, "Your dice", "", zerospace.DICE.totals, None, typed=True),
)


def defense(found: Defense) -> Result:
    if found.value is None:
        return Result(None, {"value": "", "detail": repr(found)}, Defense(found.name))
    shown = total(found.value, found.name)
    return Result(shown.key, shown.text, Defense(found.name, shown.carried))


def counting(found: Defense) -> Result:
    return Result(f"{found.name} {found.value:d}", {}, found)


def defense_stage(name: str) -> Stage:
    return Stage(name, DEFENSES[name], lambda a: defense(getattr(a, name)))


def defense_value(attack: Any) -> Result:
    found = total(attack.defense_value, "DV")
    return replace(found, text={**found.text, "detail": f"from {attack.defense.name}"})


def standing_stage(name: str) -> Stage:
    def work_out(attack: Any) -> Result:
        text = wording.standing(getattr(attack, name), attack.defense)
        if name == "bare" and attack.defense.name != BARE:
            text = "counts only when no defense applies"
        return Result(text, {"standing": text})

    return Stage(f"ui.{name}_standing", f"Whether {name} counts", work_out, row=name)


STAGES = (
    Stage("attack_value", "AV", lambda a: total(a.attack_value, "AV")),
    *map(defense_stage, DEFENSES),
    Stage("defense", "The defense that counts", lambda a: counting(a.defense)),
    *map(standing_stage, DEFENSES),
    Stage("defense_value", "DV", defense_value),
    Stage("action", "Add to the dice", lambda a: total(a.action, "AV")),
    Stage("ui.target_number", "Target number", lambda a: total(a.target_number, "target")),
    Stage("difficulty", "DV with bonus or penalty", lambda a: total(a.difficulty, "DV")),
    Stage("in_range", "In range", lambda a: fact(a.in_range)),
    Stage("affected", "Affected", lambda a: fact(a.affected)),
    Stage(ANSWER, "The roll", lambda a: odds(a.roll, "hit")),
    Stage(VERDICT, "Verdict on the dice", verdict),
)

CALCULATOR = Calculator(
    zerospace.Attack,
    FIELDS,
    STAGES,
    rows=("attack_value", "action", *DEFENSES, "defense_value", "ui.target_number"),
    dice=zerospace.DICE,
)
