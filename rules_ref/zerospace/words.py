"""How a page may speak of what the rules work out. The words for inputs are in inputs.py."""

from rules_ref.model.games import Outcome, Result
from rules_ref.model.inputs import Input
from rules_ref.model.sums import Sum
from rules_ref.zerospace.attack import Attack
from rules_ref.zerospace.defenses import ARMOR, SHIELD, WARD, Defense, defends_with
from rules_ref.zerospace.inputs import VALUES
from rules_ref.zerospace.rolls import modifier


def _attack_attribute(attack: Attack) -> str:
    """The first term of the AV."""
    empty_handed = attack.but(attacker=attack.attacker.but(weapon=0))
    return next(iter(empty_handed.attack_value.terms))


def _applying_values(attack: Attack) -> list[Sum]:
    defenses = attack.armor, attack.shield, attack.ward
    return [each.value for each in defenses if each.value is not None]


def _any_defense(attack: Attack) -> Defense:
    """One that applies, if any does."""
    if attack.armor.applies:
        return attack.armor
    return attack.shield if attack.shield.applies else attack.ward


def _attack_modifier(attack: Attack) -> int:
    return modifier(bonuses=attack.attacker.bonuses, penalties=attack.attacker.penalties)


def _defense_modifier(attack: Attack) -> int:
    return modifier(bonuses=attack.target.defense_bonuses, penalties=attack.target.penalties)


def _given(name: str, attribute: str) -> Input:
    """A defense that does not apply, or that gives a DV. Every other DV is enough to compare."""
    phrases = {Defense(name): (f"no {name}",)}
    for value in VALUES[::2]:
        phrases[Defense(name, Sum({name: value}))] = (f"DV {value} from {name}",)
    return Input(f"{attribute}_defense", list(phrases), attribute=attribute, phrases=phrases)


_ATTACK_VALUES = ("close_av", "ranged_av", "blast_av", "dissonance_av", "action")
_DEFENSE_VALUES = ("armor_dv", "shield_dv", "ward_dv", "dissonance_dv", "difficulty", "value")
_RANKED = ("brawn", "agility", "willpower", "power", "weapon", "armor", "shield", "psi_weapon")

RESULTS = (
    # The attacker's.
    Result(
        "attack_value", ("AV", "attack value", "action value"),
        owner="attacker", also=_ATTACK_VALUES,
    ),
    Result(
        "attacks_with", verbs=("attacks with",),
        owner="attacker", read=_attack_attribute,
    ),
    Result(
        "attacking_willpower", ("Willpower",),
        owner="attacker", read=lambda attack: attack.attacker.rank_in("Willpower"),
    ),
    Result(
        "attacking_power", ("Power",),
        owner="attacker", read=lambda attack: attack.attacker.rank_in("Power"),
    ),
    # The target's.
    Result(
        "defense_value", ("DV", "defense value", "difficulty value"),
        owner="target", also=_DEFENSE_VALUES,
    ),
    Result("shield_dv", ("energy shield DV",), owner="target"),
    Result(
        "defends_with", verbs=("defends with",),
        owner="target", read=lambda attack: defends_with(attack.kind),
    ),
    Result(
        "own_defense", ("defense attribute",), owner="target", also=("defends_with",),
        read=lambda attack: attack.target.rank_in(defends_with(attack.kind)),
    ),
    Result(
        "own_willpower", ("Willpower",),
        owner="target", read=lambda attack: attack.target.rank_in("Willpower"),
    ),
    Result(
        "own_power", ("Power",), owner="target", read=lambda attack: attack.target.rank_in("Power")
    ),
    Result("rank", ("rank", "rating"), also=(*_RANKED, "NONE", "USUAL_LOWEST", "USUAL_HIGHEST")),
    # Defenses.
    Result("armor", owner="target", is_number=False),
    Result("shield", ("energy shield",), owner="target", is_number=False),
    Result("ward", ("Ward",), owner="target", is_number=False),
    Result(
        "from_armor", ("DV from armor",),
        owner="target", also=("armor_dv",), read=lambda attack: attack.armor.value,
    ),
    Result(
        "from_shield", ("DV from a shield", "DV from an energy shield"),
        owner="target", also=("shield_dv",), read=lambda attack: attack.shield.value,
    ),
    Result(
        "from_ward", ("DV from Ward",),
        owner="target", also=("ward_dv",), read=lambda attack: attack.ward.value,
    ),
    Result("any_defense", ("defense",), owner="target", is_number=False, read=_any_defense),
    Result(
        "applying_values", ("DV that applies", "defenses"),
        owner="target", is_number=False, read=_applying_values,
        given=[_given(ARMOR, "armor"), _given(SHIELD, "shield"), _given(WARD, "ward")],
    ),
    # The roll.
    Result("BONUS", ("bonus",), also=("modifier",)),
    Result("PENALTY", ("penalty",), also=("modifier",)),
    Result(
        "attack_modifier", ("modifier",), verbs=("takes",),
        owner="attacker", also=("modifier",), read=_attack_modifier,
    ),
    Result(
        "defense_modifier", ("modifier",), verbs=("takes",),
        owner="target", read=_defense_modifier,
    ),
    Result("action", owner="attacker", is_number=False),
    Result("difficulty", owner="target", is_number=False),
    Result("defense_bonuses", ("defense bonus", "bonus", "bonuses"), owner="target"),
    Result("total", ("total",), owner="attacker", read=lambda attack, die: attack.roll.total(die)),
    Result("target_number", ("target number",)),
    Result("roll", owner="attacker", is_number=False),
    Result("margin", ("margin", "margin of a hit"), phrases={0: ("tie",)}),
    Result(
        "endurance_lost", ("Endurance lost",), verbs=("hit costs",),
        owner="target", unit="Endurance level",
    ),
    Result("BLAST_RANGE", ("Blast's range",), unit="m"),
)  # fmt: skip

OUTCOMES = (
    Outcome("success", yes=("succeeds",), no=("fails",), owner="attacker", also=("succeeds",)),
    Outcome("hit", yes=("hits",), no=("misses",), owner="attacker", also=("succeeds",)),
    Outcome("hit", yes=("is hit",), no=("is missed",), owner="target"),
    Outcome("defended", yes=("defends", "is defended"), owner="target", opposite=("succeeds",)),
    Outcome("applies", yes=("applies",), no=("is ignored",)),
    Outcome(
        "affected", yes=("is affected",), no=("is unaffected", "is immune"),
        owner="target", also=("affects",),
    ),
    Outcome("affected", yes=("affects",), owner="attacker"),
    Outcome("in_range", yes=("is in range",), no=("is out of range",)),
)  # fmt: skip
