"""How a page may speak of what the rules work out. The words for inputs are in inputs.py."""

from rules_ref.model.games import Outcome, Result

RESULTS = (
    Result("armor_ac", ("armor's own AC", "own AC"), owner="defender", also=("ARMOR", "NO_ARMOR")),
    Result(
        "armor_class",
        ("Armor Class", "AC"),
        owner="defender",
        also=("armor_ac", "ARMOR", "NO_ARMOR"),
    ),
    Result("armor_bonus", ("armor bonus",), owner="defender"),
    Result("total_bonus", ("total bonus",), owner="attacker"),
    Result("attribute_modifier", ("modifier",), also=("dexterity_modifier",)),
    Result("dexterity_modifier", ("Dexterity modifier",), also=("attribute_modifier",)),
    Result("score", ("Dexterity",), also=("dexterity_modifier", "attribute_modifier")),
)

OUTCOMES = (
    Outcome("success", yes=("succeeds",), no=("fails",), also=("defense_holds", "hits")),
    Outcome(
        "hit",
        yes=("hits", "is hit"),
        no=("misses", "is missed"),
        also=("hits",),
        opposite=("defense_holds",),
    ),
    Outcome(
        "defended", yes=("defends", "is defended"), also=("defense_holds",), opposite=("hits",)
    ),
)
