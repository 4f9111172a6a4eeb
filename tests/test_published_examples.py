"""The examples that the games' authors published. `rules-ref update` never touches this file."""

from fractions import Fraction

from rules_ref import swn, zerospace

MOVED = (
    "A published example has moved. This test stays red on purpose, so that a bug cannot be updated"
    " into the book. If you mean to leave the published rules, change its numbers by hand."
)


def swn_numbers(attacker, defender):
    attack = swn.Attack(attacker=attacker, defender=defender)
    return {
        "Attack Value": attacker.attack_value,
        "Armor Class": defender.armor_class,
        "Defense Value": defender.defense_value,
        "combat roll": (attack.combat_roll.needs, attack.combat_roll.hit_chance),
        "defense check": (attack.defense_check.needs, attack.defense_check.hit_chance),
    }


def test_the_beaked_invader():
    assert swn_numbers(swn.Attacker(attack_bonus=6), swn.Defender()) == {
        "Attack Value": 25,
        "Armor Class": 9,
        "Defense Value": 9,
        "combat roll": (5, Fraction(80, 100)),
        "defense check": (16, Fraction(75, 100)),
    }, MOVED


def test_the_level_3_warrior():
    warrior = swn.Attacker(
        attack_bonus=1, attribute_modifier=swn.attribute_modifier(14), combat_skill=2
    )
    defender = swn.Defender(
        armor_ac=swn.ARMOR["combat field uniform"], dexterity_modifier=swn.attribute_modifier(16)
    )
    assert swn_numbers(warrior, defender) == {
        "Attack Value": 23,
        "Armor Class": 3,
        "Defense Value": 15,
        "combat roll": (13, Fraction(40, 100)),
        "defense check": (8, Fraction(35, 100)),
    }, MOVED
    assert list(defender.defense_value.terms.values()) == [9, 1, 5], MOVED


def test_the_knife_with_brawn_2():
    values = [zerospace.close_av(brawn=2, weapon=1, edition=each) for each in ("rank", "rating")]
    assert values == [3, 3], MOVED
