"""The ZeroSpace calculator."""

from collections.abc import Iterator, Sequence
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


def choice(name: str, path: str, label: str, values: tuple[str, ...], keep: bool = False) -> Field:
    labels = {value: value.capitalize() for value in values}
    return Field(name, path, label, ATTACK, values, values[0], labels, switch=True, keep=keep)


def on(side: str, name: str, path: str, label: str, values: Sequence[Any], **more: Any) -> Field:
    return Field(name, path, label, side.title(), values, side=side, **more)


def attributes(side: str, prefix: str) -> Iterator[Field]:
    for name in map(str.lower, get_args(Attribute)):
        path = f"{side}.{name}"
        yield on(side, prefix + name, path, name.title(), RANKS, default=EVERYDAY, keep=True)


def gear(side: str, path: str, label: str) -> Field:
    return on(side, path.partition(".")[2], path, label, RANKS, labels={0: "–"}, keep=True)


def counts(side: str, prefix: str) -> Iterator[Field]:
    for name in ("bonuses", "penalties"):
        yield on(side, prefix + name, f"{side}.{name}", name.title(), COUNTS)


FIELDS = (
    choice("attack", "kind", "Attack", get_args(Kind)),
    choice("me", "ui.me", "You are the", ("attacker", "target"), keep=True),
    choice("edition", "edition", "Edition", get_args(Edition), keep=True),
    choice("using", "using", "Attribute", get_args(Attribute)),
    Field("distance", "distance", "Distance (m)", ATTACK, DISTANCES, typed=True),
    Field("area", "area", "Area attack", ATTACK, YES_NO, False),
    *attributes("attacker", ""),
    gear("attacker", "ui.weapon", "Weapon"),
    gear("attacker", "ui.ranged_weapon", "Weapon"),
    *counts("attacker", ""),
    *attributes("target", "target_"),
    gear("target", "target.armor", "Armor"),
    gear("target", "target.shield", "Shield"),
    gear("target", "target.psi_weapon", "Psi weapon"),
    *counts("target", "target_"),
    on("target", "has_ward", "target.has_ward", "Has Ward", YES_NO, default=False, keep=True),
    on("target", "alert", "target.alert", "Is alert", YES_NO, default=True),
    on("target", "harmony", "target.has_harmony", "Has Harmony", YES_NO, default=False, keep=True),
    on("target", "inanimate", "target.inanimate", "Is an object", YES_NO, default=False),
    Field("roll", DIE, "The dice show", "", zerospace.DICE.totals, None, typed=True),
)


def weapon_field(attack: Any) -> str:
    """A character keeps a blade and a gun apart."""
    return "ranged_weapon" if attack.kind == "ranged" else "weapon"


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
    Stage("attacker.inanimate", "Objects do not attack", lambda a: fact(False)),
    Stage("attacker.weapon", "Weapon", lambda a: fact(getattr(a.ui, weapon_field(a)))),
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
    link_extras=lambda attack: {weapon_field(attack): attack.attacker.weapon},
)
