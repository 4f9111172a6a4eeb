import copy
import subprocess
import sys
from itertools import product
from types import ModuleType
from typing import Any

import pytest

from rules_ref import RulesError, Sum, swn, zerospace
from rules_ref.engine.loader import load_file
from rules_ref.model.guards import checked, field_type

CHECK = swn.defense_check(defense_value=9, attack_value=25)
NOBODY = zerospace.Character()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: zerospace.Character(brawn=-1),
            "brawn is -1, but must be a whole number, 0 or more",
        ),
        (
            lambda: zerospace.Character(armor=1.0),
            "armor is 1.0, but must be a whole number, 0 or more",
        ),
        (lambda: zerospace.Character(alert=1), "alert is 1, but must be True or False"),
        (lambda: NOBODY.but(power=True), "power is True, but must be a whole number, 0 or more"),
        (
            lambda: zerospace.close_av(brawn=1, weapon=-2),
            "weapon is -2, but must be a whole number, 0 or more",
        ),
        (
            lambda: zerospace.close_av(brawn=1, weapon=2, edition="old"),
            "edition is 'old', but must be one of 'rank', 'rating'",
        ),
        (
            lambda: zerospace.Attack(kind="close", attacker=3, target=NOBODY),
            "attacker is 3, but must be of type Character",
        ),
        (
            lambda: zerospace.succeeds(die=1, action_value=0, difficulty_value=0),
            "die is 1, but must be a whole number from 2 to 12",
        ),
        (lambda: CHECK.of(21), "the 1d20 roll is 21, but must be a whole number from 1 to 20"),
        (lambda: CHECK.total(0), "the 1d20 roll is 0, but must be a whole number from 1 to 20"),
        (lambda: CHECK.of(True), "the 1d20 roll is True, but must be a whole number from 1 to 20"),
        (
            lambda: swn.attribute_modifier(19),
            "score is 19, but must be a whole number from 3 to 18",
        ),
        (
            lambda: swn.attribute_modifier(score=2),
            "score is 2, but must be a whole number from 3 to 18",
        ),
        (lambda: swn.Attacker(attack_bonus="6"), "attack bonus is '6', but must be a whole number"),
    ],
)
def test_bad_input_names_the_term_the_value_and_what_is_allowed(make, message):
    with pytest.raises(RulesError) as error:
        make()
    assert str(error.value) == message


def test_the_rules_take_values_beyond_the_calculators():
    assert zerospace.close_av(brawn=40, weapon=0) == 40


@pytest.mark.parametrize(
    "statement",
    [
        "swn.ARMOR['x'] = 1",
        "NOBODY.brawn = 1",
        "CHECK.bonus.terms['x'] = 1",
        "CHECK.bonus.note = ''",
    ],
)
def test_shared_objects_are_frozen(statement):
    with pytest.raises((AttributeError, TypeError)):
        exec(statement)


def test_a_sum_shows_its_terms_and_survives_a_copy():
    total = copy.deepcopy(Sum({"armor": -2, "nothing": 0, "Dexterity": -1, "base": 9}))
    assert repr(total) == "6 (-2 armor - 1 Dexterity + 9 base)"


def test_the_games_load_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import rules_ref.swn, rules_ref.zerospace;"
        "print({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{'rules_ref'}\n"


HOUSE = """
from dataclasses import dataclass
from typing import Any, ClassVar, Literal
from rules_ref import zerospace
from rules_ref.model.guards import Count, checked

class Plain(zerospace.Character):
    pass

@dataclass(frozen=True, kw_only=True)
class Droid(zerospace.Character):
    maker: ClassVar[str]
    agility: int = 3
    charge: Count = 0
    mass: float = 1
    owner: "Unknown" = None
    cargo: Any = None

@dataclass(frozen=True, kw_only=True)
class Trick(zerospace.Attack):
    kind: Literal["close", "lash"]

@checked
def reach(name, height: Count) -> int:
    return height
"""


@pytest.mark.parametrize("first_line", ["", "from __future__ import annotations"])
def test_a_subclass_keeps_the_guards_of_its_base(first_line, monkeypatch):
    house = ModuleType("house")
    monkeypatch.setitem(sys.modules, "house", house)
    exec(first_line + HOUSE, vars(house))
    assert house.Droid(brawn=5).agility == house.reach("Ann", 3)
    assert house.Trick(kind="lash", attacker=NOBODY, target=NOBODY).kind == "lash"
    for kind, name in [("Plain", "brawn"), *product(["Droid"], ["brawn", "agility", "charge"])]:
        with pytest.raises(RulesError, match=f"{name} is -5, but must be"):
            getattr(house, kind)(**{name: -5})
    with pytest.raises(RulesError, match="height is -5"):
        house.reach("Ann", -5)


@pytest.mark.parametrize("twin", [True, 1.0])
def test_a_value_is_refused_each_time_and_after_an_equal_one_was_allowed(twin):
    @checked
    def reach(*, arm: int):
        return arm

    assert reach(arm=1) == 1
    for _ in range(2):
        with pytest.raises(RulesError, match="must be a whole number"):
            reach(arm=twin)


LEAP = """
from dataclasses import dataclass
from typing import TYPE_CHECKING
from rules_ref.model.guards import Count

if TYPE_CHECKING:
    from not_installed import Wind
    from leapers import Frog as Leaper

@dataclass
class Leap:
    leaper: "Leaper"
    wind: "Wind"
    gap: Count
"""


@pytest.mark.parametrize("first_line", ["", "from __future__ import annotations"])
def test_a_field_has_the_type_that_a_type_checker_would_give_it(folder, first_line):
    folder.write("leapers.py", "class Frog: pass")
    leap = load_file(folder.write("leap.py", first_line + LEAP)).Leap
    assert field_type(leap, "leaper").__name__ == "Frog"
    assert (field_type(leap, "wind"), field_type(leap, "gap")) == (Any, int)
