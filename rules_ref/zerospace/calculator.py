"""The calculator: each of a character's attacks against one target.

Every number and every row of working comes from the rules. This says which rule a row links to.
"""

from operator import attrgetter
from typing import Any

from rules_ref import Calculator, Input, Line, Stage, Sum, zerospace
from rules_ref.model.stages import if_added_to, line_for
from rules_ref.zerospace.defenses import BARE, Defense
from rules_ref.zerospace.inputs import TYPED_RANKS

_VERBS = {"ranged": "shoots", "blast": "blasts", "dissonance": "uses Dissonance on"}
_CALLED = range(41)


def _sentence(kind: str) -> str:
    verb = _VERBS.get(kind, "attacks")
    numbers = "AV {attack_value}{av_modifier} against DV {defense_value}{dv_modifier}"
    return "{attacker} " + verb + " {target}, " + numbers + "\n{why}\n{reach}"


def _attack_value(attack: Any) -> Any:
    """A sheet keeps a blade and a gun apart, where the rules know only the weapon in hand."""
    if attack.kind == "ranged":
        attack = attack.but(attacker=attack.attacker.but(weapon=attack.attacker.ranged_weapon))
    return attack.attack_value


def _say_attack_value(attack: Any, value: Sum) -> Line | None:
    suffix = "-attack" if attack.kind in ("close", "ranged") else ""
    return line_for(value, f"zerospace-{attack.kind}{suffix}")


def _say_bare(attack: Any, bare: Defense) -> Line | None:
    if attack.kind != "dissonance":
        return line_for(bare.value)
    rule = "zerospace-objects" if attack.target.inanimate else "zerospace-dissonance"
    return line_for(bare.value, rule)


def _defense(name: str, label: str, *gear: str) -> Stage:
    """A defense's stage. It has no row for a target with none of its gear."""

    def say(attack: Any, defense: Defense) -> Line | None:
        if defense.applies:
            return line_for(defense.value)
        if not any(getattr(attack.target, each) for each in gear):
            return None
        rule = "dissonance" if attack.kind == "dissonance" else f"{name}-conditions"
        return Line("", repr(defense), f"zerospace-{rule}")

    return Stage(name, label, rule=f"zerospace-{name}", say=say, key=attrgetter("value"))


def _say_defense_value(attack: Any, value: Sum) -> Line | None:
    """The defense's own row has its terms."""
    if attack.target.called_dv is None and value == attack.defense.value:
        return Line(f"{value:d}", f"from {attack.defense.name}")
    return line_for(value)


def _worn(attack: Any) -> int:
    return int(attack.armor.applies + attack.shield.applies)


def _several(attack: Any) -> bool:
    return bool(attack.worn + attack.ward.applies > 1)


def _why(attack: Any) -> str:
    """The defense that counts, and why."""
    if attack.target.called_dv is not None:
        return ""
    name = attack.defense.name
    if name == BARE:
        return "No defense applies"
    if attack.several:
        return f"{name.capitalize()} {attack.defense.value:d}, the highest; defenses do not stack"
    return f"{name.capitalize()} is the only defense that applies"


def _reach(attack: Any) -> str:
    is_unsaid = attack.kind == "blast" and not attack.distance
    return f"If the target is within {zerospace.BLAST_RANGE} m" if is_unsaid else ""


def _modifier(path: str, modified: str, plain: str) -> Stage:
    """What a bonus or a penalty adds, for the sentence."""

    def work(attack: Any) -> str:
        more = getattr(attack, modified) - getattr(attack, plain)
        return f" {'+' if more > 0 else '-'} {abs(more)}" if more else ""

    return Stage(path, "Bonus or penalty", work=work, shown=False)


def _say_target_number(attack: Any, value: Sum) -> Line | None:
    if attack.target.running:
        return line_for(value, "zerospace-running")
    modified = attack.target.bonuses or attack.target.penalties
    return line_for(value, "zerospace-bonuses" if modified else "")


def _margins(attack: Any) -> tuple[int, ...]:
    """Every throw's margin at once, which is a far smaller table than one throw at a time."""
    action, difficulty = attack.action, attack.difficulty
    return tuple(
        zerospace.margin(die=die, action_value=action, difficulty_value=difficulty)
        for die in zerospace.DICE.totals
    )


def _hit_margin(attack: Any) -> Any:
    return attack.margins[zerospace.DICE.totals.index(attack.die)] if attack.succeeded else None


def _endurance_lost(attack: Any) -> int | None:
    # The tables also pair a hit with the margin of a miss, which no throw does.
    if not attack.borrowed_damage or attack.hit_margin is None or attack.hit_margin < 0:
        return None
    return zerospace.endurance_lost(margin=attack.hit_margin)


def _link(attack: zerospace.Attack, text: str) -> dict[str, Any]:
    """A side's bonuses are one tick, and so are its penalties."""
    you, target = attack.attacker, attack.target
    return {
        "bonuses": bool(you.bonuses),
        "penalties": bool(you.penalties),
        "target_bonuses": bool(target.bonuses),
        "target_penalties": bool(target.penalties),
        "weapon": zerospace.NONE if attack.kind == "ranged" else you.weapon,
        "ranged_weapon": zerospace.NONE if attack.kind == "close" else you.weapon,
    }


CALCULATOR = Calculator(
    inputs=[Input("ranged_weapon", TYPED_RANKS, owner="attacker", default=zerospace.NONE)],
    stages=[
        Stage(
            "attack_value", "AV", work=_attack_value, say=_say_attack_value,
            called=Input("called_av", _CALLED, owner="attacker"),
        ),
        Stage("action", "Add to the dice", rule="zerospace-bonuses", say=if_added_to),
        _defense("armor", "Armor", "armor"),
        _defense("shield", "Energy shield", "shield"),
        _defense("ward", "Ward", "has_ward", "psi_weapon"),
        Stage(
            "bare", BARE.capitalize(), rule="zerospace-defense-attribute",
            say=_say_bare, key=attrgetter("value"),
        ),
        Stage("protection", "The better of armor and shield", shown=False),
        Stage("worn", "Armor and shield", work=_worn, shown=False),
        Stage("several", "Several apply", work=_several, shown=False),
        Stage("defense", "The defense that counts", shown=False),
        Stage(
            "defense_value", "DV", rule="zerospace-highest-defense", say=_say_defense_value,
            called=Input("called_dv", _CALLED, owner="target"),
        ),
        Stage("why", "Why it counts", work=_why, shown=False),
        # Under its own name, the roll would be tabulated for every target number and every DV.
        Stage(
            "to_reach", "Target number", rule="zerospace-roll",
            work=attrgetter("target_number"), say=_say_target_number,
        ),
        Stage("difficulty", "DV with bonus or penalty", shown=False),
        _modifier("av_modifier", "action", "attack_value"),
        _modifier("dv_modifier", "difficulty", "defense_value"),
        Stage("reach", "Reach", work=_reach, shown=False),
        Stage("in_range", "In range", shown=False),
        Stage("affected", "Affected", shown=False),
    ],
    after=[
        Stage("margins", "Each throw's margin", work=_margins, shown=False),
        Stage("hit_margin", "Margin", rule="zerospace-margin", work=_hit_margin),
        Stage(
            "levels_lost", "Endurance levels lost (from Rough Magic)",
            rule="zerospace-borrowed-damage", work=_endurance_lost,
        ),
    ],
    compare="attack",
    sentence=_sentence,
    only_with={
        "willpower": ("inanimate", [False]),
        "power": ("inanimate", [False]),
        "psi_weapon": ("has_ward", [True]),
    },
    headings={"attacker": "Attacking", "target": "Defending"},
    link=_link,
    upgrade={
        "defaults": dict.fromkeys(["brawn", "agility", "willpower", "power"], "3"),
        "counted": ["bonuses", "penalties"],
    },
)  # fmt: skip
