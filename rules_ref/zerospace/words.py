"""How a page may speak of what the rules work out. The words for inputs are in inputs.py."""

from rules_ref.model.games import Outcome, Result

_ATTACK_VALUES = ("close_av", "ranged_av", "blast_av", "dissonance_av", "action")
_DEFENSE_VALUES = ("armor_dv", "shield_dv", "ward_dv", "dissonance_dv", "difficulty", "value")
_RANKED = ("brawn", "agility", "willpower", "power", "weapon", "armor", "shield", "psi_weapon")

RESULTS = (
    Result(
        "attack_value", ("AV", "attack value", "action value"),
        owner="attacker", also=_ATTACK_VALUES,
    ),
    Result(
        "defense_value", ("DV", "defense value", "difficulty value"),
        owner="target", also=_DEFENSE_VALUES,
    ),
    Result("armor_dv", ("DV from armor",), owner="target"),
    Result(
        "shield_dv", ("energy shield DV", "DV from a shield", "DV from an energy shield"),
        owner="target",
    ),
    Result("ward_dv", ("DV from Ward",), owner="target"),
    Result("rank", ("rank", "rating"), also=(*_RANKED, "NONE", "USUAL_LOWEST", "USUAL_HIGHEST")),
    Result("BONUS", ("bonus",), also=("modifier",)),
    Result("PENALTY", ("penalty",), also=("modifier",)),
    Result("target_number", ("target number",)),
    Result("margin", ("margin", "margin of a hit")),
    Result("endurance_lost", ("Endurance lost",), owner="target", unit="Endurance level"),
    Result("BLAST_RANGE", ("Blast's range",), unit="m"),
)  # fmt: skip

OUTCOMES = (
    Outcome("success", yes=("succeeds",), no=("fails",), also=("succeeds",)),
    Outcome("hit", yes=("hits", "is hit"), no=("misses", "is missed"), also=("succeeds",)),
    Outcome("defended", yes=("defends", "is defended"), opposite=("succeeds",)),
    Outcome("applies", yes=("applies",), no=("is ignored",)),
    Outcome(
        "affected", yes=("is affected", "affects"), no=("is unaffected", "is immune"),
        also=("affects",),
    ),
    Outcome("in_range", yes=("is in range",), no=("is out of range",)),
)  # fmt: skip
