from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from rules_ref import Sum, swn
from rules_ref.swn import inputs

attackers = st.builds(
    swn.Attacker,
    attack_bonus=st.sampled_from(inputs.ATTACK_BONUSES),
    attribute_modifier=st.sampled_from(inputs.MODIFIERS),
    combat_skill=st.sampled_from(inputs.COMBAT_SKILLS),
    matched_odds=st.booleans(),
)
defenders = st.builds(
    swn.Defender,
    armor_ac=st.sampled_from(inputs.ARMOR_ACS),
    dexterity_modifier=st.sampled_from(inputs.MODIFIERS),
)
attacks = st.builds(swn.Attack, attacker=attackers, defender=defenders)


def test_matched_odds_equal_the_combat_roll_wherever_natural_rolls_do_not_decide():
    compared = 0
    for bonus, armor, dexterity in product(range(-4, 27), inputs.ARMOR_ACS, inputs.MODIFIERS):
        attack = swn.Attack(
            attacker=swn.Attacker(attack_bonus=bonus, matched_odds=True),
            defender=swn.Defender(armor_ac=armor, dexterity_modifier=dexterity),
        )
        values = {
            "defense_value": attack.defender.defense_value,
            "attack_value": attack.attacker.attack_value,
        }
        naturals_decide = any(
            attack.defense_check.of(die).success != swn.defense_holds(die=die, **values)
            for die in swn.DICE.totals
        )
        same = attack.defense_check.hit_chance == attack.combat_roll.hit_chance
        assert same != naturals_decide
        compared += same
    assert compared > 500


@given(attacks)
def test_natural_rolls_decide_a_check_whatever_the_total(attack):
    high = attack.defense_check.of(swn.NATURAL_DEFENSE)
    low = attack.defense_check.of(swn.NATURAL_FAILURE)
    assert (high.success, high.hit, low.success, low.hit) == (True, False, False, True)
    assert high.rule == low.rule == "swn-natural-rolls"
    assert attack.defense_check.chance + attack.defense_check.hit_chance == 1


@given(attacks)
def test_better_armor_never_hurts(attack):
    better = attack.but(defender=attack.defender.but(armor_ac=attack.defender.armor_ac - 1))
    assert better.defense_check.chance >= attack.defense_check.chance
    assert better.combat_roll.chance <= attack.combat_roll.chance


@given(attacks)
def test_the_named_ranges_hold_what_the_inputs_add_up_to(attack):
    assert attack.defender.armor_class in inputs.ARMOR_CLASSES
    assert attack.total_bonus in inputs.TOTAL_BONUSES
    assert attack.defender.defense_value in inputs.DEFENSE_VALUES
    assert attack.attacker.attack_value in inputs.ATTACK_VALUES


def test_the_combat_roll_has_no_automatic_results():
    certain, hopeless = (swn.combat_roll(total_bonus=Sum({"bonus": each})) for each in (99, -99))
    assert (certain.needs, certain.chance, hopeless.needs, hopeless.chance) == (1, 1, None, 0)
