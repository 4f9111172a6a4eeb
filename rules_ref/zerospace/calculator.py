"""The calculator: each of a character's attacks against one target."""

from operator import attrgetter
from typing import Any

from rules_ref import Calculator, Input, Line, Stage, Sum, zerospace
from rules_ref.model.inputs import span
from rules_ref.model.stages import Upgrade, if_added_to, line_for
from rules_ref.zerospace.defenses import BARE, Defense
from rules_ref.zerospace.inputs import TYPED_RANKS

CALLED_DVS = (None, *span(0, 2 * max(TYPED_RANKS)))
INPUTS = (
    Input("ranged_weapon", TYPED_RANKS, owner="attacker", label="Ranged weapon"),
    Input("called_dv", CALLED_DVS, label="DV, if called"),
)


def attack_value(attack: Any) -> Sum:
    """A character keeps a blade and a gun apart."""
    if attack.kind == "ranged":
        attack = attack.but(attacker=attack.attacker.but(weapon=attack.attacker.ranged_weapon))
    value: Sum = attack.attack_value
    return value


def say_attack_value(attack: Any, value: Sum) -> Line | None:
    if attack.kind in ("close", "ranged"):
        return line_for(value, f"zerospace-{attack.kind}-attack")
    return line_for(value, f"zerospace-{attack.kind}")


def say_bare(attack: Any, bare: Defense) -> Line | None:
    if attack.kind != "dissonance":
        return line_for(bare.value)
    if attack.target.inanimate:
        return Line(f"{bare.value:d}", "for an object", "zerospace-objects")
    return line_for(bare.value, "zerospace-dissonance")


def defense_stage(name: str, label: str, *, needs: str) -> Stage:
    """Its row is left out for a target without the thing that it `needs`."""

    def say(attack: Any, defense: Defense) -> Line | None:
        if defense.applies:
            return line_for(defense.value)
        if not getattr(attack.target, needs):
            return None
        if attack.kind == "dissonance":
            return Line("", repr(defense), "zerospace-dissonance")
        return Line("", repr(defense), f"zerospace-{name}-conditions")

    return Stage(name, label, rule=f"zerospace-{name}", say=say, key=attrgetter("value"))


def defense_value(attack: Any) -> Sum:
    if attack.called_dv is not None:
        return Sum({"as called": attack.called_dv})
    value: Sum = attack.defense_value
    return value


def say_defense_value(attack: Any, value: Sum) -> Line | None:
    if attack.called_dv is not None:
        return Line(f"{value:d}", "as called", "zerospace-roll")
    if attack.defense.name == BARE:
        return None
    return Line(f"{value:d}", f"from {attack.defense.name}, the highest that applies")


def say_target_number(attack: Any, value: Sum) -> Line | None:
    if attack.target.running:
        return line_for(Sum(value.terms, note="running counts as a bonus"), "zerospace-running")
    if attack.target.bonuses or attack.target.penalties:
        return line_for(value, "zerospace-bonuses")
    return if_added_to(attack, value)


def margins(attack: Any) -> tuple[int, ...]:
    """For every throw at once, which is a far smaller table than one throw at a time."""
    action, difficulty = attack.action, attack.difficulty
    return tuple(
        zerospace.margin(die=die, action_value=action, difficulty_value=difficulty)
        for die in zerospace.DICE.totals
    )


def margin(attack: Any) -> int | None:
    if not attack.succeeded:
        return None
    found: int = attack.margins[zerospace.DICE.totals.index(attack.die)]
    return found if found >= 0 else None


def endurance_lost(attack: Any) -> int | None:
    if not attack.borrowed_damage or attack.hit_margin is None:
        return None
    return zerospace.endurance_lost(margin=attack.hit_margin)


def say_endurance_lost(attack: Any, levels: int | None) -> Line | None:
    if levels is None:
        return None
    unit = "level" if levels == 1 else "levels"
    return Line(f"{levels} {unit}", "by Rough Magic's rule, not known to be ZeroSpace's")


def link(attack: zerospace.Attack, text: str) -> dict[str, Any]:
    """A side's bonuses are one tick, and so are its penalties."""
    values = {
        "bonuses": bool(attack.attacker.bonuses),
        "penalties": bool(attack.attacker.penalties),
        "target_bonuses": bool(attack.target.bonuses),
        "target_penalties": bool(attack.target.penalties),
    }
    if attack.kind == "ranged":
        return {**values, "weapon": zerospace.NONE, "ranged_weapon": attack.attacker.weapon}
    return values


def from_format_1() -> Upgrade:
    """It started each attribute at 3, counted bonuses and penalties, and said who the player is."""
    defaults = {}
    rewrites = {"me=attacker": "attacker.name=You", "me=target": "target.name=You"}
    for side in ("", "target_"):
        for attribute in ("brawn", "agility", "willpower", "power"):
            defaults[side + attribute] = "3"
        for counted in (f"{side}bonuses", f"{side}penalties"):
            rewrites[f"{counted}=2"] = rewrites[f"{counted}=3"] = f"{counted}=1"
    return Upgrade(defaults=defaults, rewrites=rewrites)


CALCULATOR = Calculator(
    inputs=INPUTS,
    stages=[
        Stage("attack_value", "AV", work=attack_value, say=say_attack_value),
        Stage("action", "Add to the dice", rule="zerospace-bonuses", say=if_added_to),
        defense_stage("armor", "Armor", needs="armor"),
        defense_stage("shield", "Energy shield", needs="shield"),
        defense_stage("ward", "Ward", needs="has_ward"),
        Stage(
            "bare", "DV", rule="zerospace-defense-attribute",
            say=say_bare, key=attrgetter("value"),
        ),
        Stage("protection", "The better of armor and shield", shown=False),
        Stage("defense", "The defense that counts", shown=False),
        Stage(
            "defense_value", "DV", rule="zerospace-highest-defense",
            work=defense_value, say=say_defense_value,
        ),
        # Under its own name, the roll would be tabulated for every target number and every DV.
        Stage(
            "to_reach", "Target number", rule="zerospace-roll",
            work=attrgetter("target_number"), say=say_target_number,
        ),
        Stage("difficulty", "DV with bonus or penalty", shown=False),
        Stage("in_range", "In range", shown=False),
        Stage("affected", "Affected", shown=False),
    ],
    after=[
        Stage("margins", "Each throw's margin", work=margins, shown=False),
        Stage("hit_margin", "Margin", rule="zerospace-margin", work=margin),
        Stage(
            "levels_lost", "Endurance lost", rule="zerospace-borrowed-damage",
            work=endurance_lost, say=say_endurance_lost,
        ),
    ],
    compare="attack",
    only_with={
        attribute: ("inanimate", [False])
        for attribute in ("willpower", "power", "psi_weapon", "has_ward", "has_harmony")
    },
    link=link,
    upgrade=from_format_1(),
)  # fmt: skip
