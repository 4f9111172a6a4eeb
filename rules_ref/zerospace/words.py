"""How a page may speak of what the rules work out. The words for inputs are in inputs.py."""

from rules_ref.model.games import Outcome, Result
from rules_ref.model.inputs import Input
from rules_ref.model.sums import Sum
from rules_ref.zerospace.attack import Attack
from rules_ref.zerospace.defenses import ARMOR, SHIELD, WARD, Defense, defends_with
from rules_ref.zerospace.inputs import RANKS, VALUES
from rules_ref.zerospace.rolls import modifier


def attack_attribute(attack: Attack) -> str:
    """The first term of the AV."""
    empty_handed = attack.but(attacker=attack.attacker.but(weapon=0), edition="rank")
    return next(iter(empty_handed.attack_value.terms))


def defenses(attack: Attack) -> list[Defense]:
    return [attack.armor, attack.shield, attack.ward]


def applying_values(attack: Attack) -> list[Sum]:
    return [each.value for each in defenses(attack) if each.value is not None]


def defense_attribute(attack: Attack) -> int:
    return attack.target.rank_in(defends_with(attack.kind))


def willpower(attack: Attack) -> int:
    return attack.target.rank_in("Willpower")


def power(attack: Attack) -> int:
    return attack.target.rank_in("Power")


def defense_bonuses(attack: Attack) -> int:
    return attack.target.defense_bonuses


def target_modifier(attack: Attack) -> int:
    return modifier(bonuses=attack.target.defense_bonuses, penalties=attack.target.penalties)


def total(attack: Attack, die: int) -> int:
    return attack.roll.total(die)


def any_defense(name: str, attribute: str) -> Input:
    """A defense that does not apply, or that gives any DV."""
    phrases = {Defense(name): (f"no {name}",)}
    for value in RANKS:
        phrases[Defense(name, Sum({name: value}))] = (f"DV {value} from {name}",)
    return Input(f"{attribute}_defense", list(phrases), attribute=attribute, phrases=phrases)


ANY_DEFENSES = (
    any_defense(ARMOR, "armor"),
    any_defense(SHIELD, "shield"),
    any_defense(WARD, "ward"),
)
ANY_AV = Input("attack_value", VALUES, ("AV",), typical=5)
ANY_DV = Input("defense_value", VALUES, ("DV",), typical=5)
ANY_ACTION = Input("action_value", VALUES, ("AV",), typical=5, attribute="action")
ANY_DIFFICULTY = Input("difficulty_value", VALUES, ("DV",), typical=5, attribute="difficulty")

ATTACK_VALUES = ("close_av", "ranged_av", "blast_av", "dissonance_av", "action")
DEFENSE_VALUES = ("armor_dv", "shield_dv", "ward_dv", "dissonance_dv", "difficulty", "value")
RANKED = ("brawn", "agility", "willpower", "power", "weapon", "armor", "shield", "psi_weapon")

RESULTS = (
    Result("attack_value", ("AV", "attack value"), owner="attacker", also=ATTACK_VALUES),
    Result("defense_value", ("DV", "defense value"), owner="target", also=DEFENSE_VALUES),
    Result("shield_dv", ("energy shield DV",), owner="target"),
    Result(
        "attacks_with",
        verbs=("attack with", "attacks with"),
        owner="attacker",
        read=attack_attribute,
    ),
    Result(
        "defends_with",
        verbs=("defend with", "defends with"),
        owner="target",
    ),
    Result(
        "own_defense",
        ("defense attribute",),
        owner="target",
        also=("defends_with",),
        read=defense_attribute,
    ),
    Result("own_willpower", ("Willpower",), owner="target", read=willpower),
    Result("own_power", ("Power",), owner="target", read=power),
    Result("rank", ("rank", "rating"), also=(*RANKED, "NONE", "USUAL_LOWEST", "USUAL_HIGHEST")),
    # Defenses.
    Result("armor", owner="target", is_number=False),
    Result("shield", ("energy shield",), owner="target", is_number=False),
    Result("ward", ("Ward",), owner="target", is_number=False),
    Result("any_defense", ("defense",), is_number=False, read=defenses, given=ANY_DEFENSES),
    Result(
        "applying_values",
        ("DV that applies", "defenses"),
        is_number=False,
        read=applying_values,
        given=ANY_DEFENSES,
    ),
    # The roll.
    Result("BONUS", ("bonus",), also=("modifier",)),
    Result("PENALTY", ("penalty",), also=("modifier",)),
    Result("modifier", verbs=("take", "takes")),
    Result("target_modifier", ("target's modifier",), owner="target", read=target_modifier),
    Result("action", owner="attacker", is_number=False, given=(ANY_AV,)),
    Result("difficulty", owner="target", is_number=False, given=(ANY_DV,)),
    Result("defense_bonuses", ("defense bonus",), owner="target", read=defense_bonuses),
    Result("total", ("total",), owner="attacker", read=total, given=(ANY_ACTION, ANY_DIFFICULTY)),
    Result("target_number", ("target number",), given=(ANY_DIFFICULTY,)),
    Result("roll", owner="attacker", is_number=False),
    Result("margin", ("margin", "margin of a hit"), phrases={0: ("tie",)}),
    Result(
        "endurance_lost",
        ("Endurance lost",),
        verbs=("hit costs",),
        owner="target",
        unit="Endurance level",
    ),
    Result("BLAST_RANGE", ("Blast's range",), unit="m"),
)

OUTCOMES = (
    Outcome(
        "success", yes=("succeeds",), no=("fails",), owner="attacker", also=("succeeds", "affects")
    ),
    Outcome("hit", yes=("hits",), no=("misses",), owner="attacker", also=("succeeds",)),
    Outcome("hit", yes=("is hit",), no=("is missed",), owner="target"),
    Outcome("defended", yes=("defends", "is defended"), owner="target", opposite=("succeeds",)),
    Outcome("applies", yes=("applies",), no=("is ignored",), also=("affects",)),
    Outcome(
        "affected",
        yes=("is affected",),
        no=("is unaffected", "is immune"),
        owner="target",
        also=("affects", "applies"),
    ),
    Outcome("affected", yes=("affects",)),
    Outcome("in_range", yes=("is in range",), no=("is out of range",)),
)
