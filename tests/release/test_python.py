"""The first release in Python. Nothing in this folder is edited to make a change pass."""

import inspect
import pkgutil
from fractions import Fraction
from pathlib import Path

import pytest

from rules_ref import Input, RulesError, Sum, swn, zerospace

NAMES = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").splitlines()
CALLABLES = [line for line in NAMES if "(" in line]


def examples():
    """One value of each public class, since a field need not be an attribute of its class."""
    attack = swn.Attack(attacker=swn.Attacker(), defender=swn.Defender())
    nobody = zerospace.Character()
    punch = zerospace.Attack(kind="close", attacker=nobody, target=nobody)
    values = [attack, attack.attacker, attack.defender, nobody, punch, punch.defense, punch.roll]
    values += [punch.roll.of(7), Sum({"base": 1}), Input("cover", range(3))]
    return values


@pytest.mark.parametrize("line", NAMES)
def test_a_name_is_still_there(line):
    owner, _, member = line.partition("(")[0].rpartition(":")[2].partition(".")
    found = pkgutil.resolve_name(f"{line.partition(':')[0]}:{owner}")
    if member:
        example = next(each for each in examples() if isinstance(each, found))
        assert hasattr(example, member)


@pytest.mark.parametrize("line", CALLABLES)
def test_a_call_is_still_accepted(line):
    name, _, parameters = line.partition("(")
    released = inspect.signature(eval(f"lambda {parameters[:-1]}: None")).parameters
    today = inspect.signature(pkgutil.resolve_name(name))
    positional = [
        each.name for each in released.values() if each.kind is each.POSITIONAL_OR_KEYWORD
    ]
    required = [each.name for each in released.values() if each.default is each.empty]
    assert list(today.parameters)[: len(positional)] == positional
    today.bind_partial(*positional)
    today.bind(**dict.fromkeys(released))
    today.bind(**dict.fromkeys(required))


def test_values_keep_their_kinds():
    attack = swn.Attack(attacker=swn.Attacker(attack_bonus=6), defender=swn.Defender())
    assert attack.attacker.attack_value.terms["attack bonus"] == 6
    assert isinstance(attack.defense_check.chance, Fraction)
    assert isinstance(swn.ARMOR["combat field uniform"], int)
    assert issubclass(RulesError, ValueError)
    for game, dice in [(swn, "1d20"), (zerospace, "2d6")]:
        assert str(game.DICE) == f"{game.DICE.count}d{game.DICE.sides}" == dice
        assert all(isinstance(each, Input) for each in game.INPUTS)


@pytest.mark.parametrize("edition", ["rank", "rating"])
@pytest.mark.parametrize("kind", ["close", "ranged", "blast", "dissonance"])
def test_each_attack_and_edition_keeps_its_name(kind, edition):
    someone = zerospace.Character(brawn=2, agility=2, willpower=2)
    attack = zerospace.Attack(kind=kind, edition=edition, attacker=someone, target=someone)
    assert attack.attack_value >= 2
