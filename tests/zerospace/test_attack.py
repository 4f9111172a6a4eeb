from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_ref import zerospace
from rules_ref.zerospace import Attack, Character
from rules_ref.zerospace.defenses import Kind

ranks = st.integers(0, 15)
characters = st.builds(
    Character,
    **{
        name: st.booleans() if kind is bool else ranks
        for name, kind in Character.__annotations__.items()
    },
)
attacks = st.builds(
    Attack,
    kind=st.sampled_from(get_args(Kind)),
    edition=st.sampled_from(["rank", "rating"]),
    attacker=characters,
    target=characters,
    area=st.booleans(),
    distance=st.integers(0, 2 * zerospace.BLAST_RANGE),
)
WARDED = Attack(
    kind="ranged", attacker=Character(), target=Character(agility=2, has_ward=True, psi_weapon=3)
)


@given(attacks)
def test_the_highest_defense_that_applies_is_the_only_one(attack):
    applying = [each.value for each in (attack.armor, attack.shield, attack.ward) if each.applies]
    assert attack.defense_value == max(applying, default=attack.bare.value)


@given(attacks)
def test_the_roll_needed_is_where_misses_turn_to_hits(attack):
    needs = attack.roll.needs
    for die in zerospace.DICE.totals:
        reaches = attack.roll.total(die) >= attack.target_number
        assert attack.roll.of(die).hit == (reaches and attack.affected and attack.in_range)
        assert attack.roll.of(die).success == (needs is not None and die >= needs)


@given(ranks, ranks)
def test_a_side_takes_one_bonus_or_penalty_at_most(bonuses, penalties):
    expected = {(True, False): zerospace.BONUS, (False, True): zerospace.PENALTY}
    found = zerospace.modifier(bonuses=bonuses, penalties=penalties)
    assert found == expected.get((bonuses > 0, penalties > 0), 0)


@given(attacks, st.sampled_from(["armor", "shield", "psi_weapon"]))
def test_better_gear_never_lowers_the_dv(attack, gear):
    better = attack.target.but(**{gear: getattr(attack.target, gear) + 1})
    assert attack.but(target=better).defense_value >= attack.defense_value


@pytest.mark.parametrize(
    ("attack", "why_not"),
    [
        (WARDED.but(area=True), "an area attack is not aimed at the target"),
        (WARDED.but(target=WARDED.target.but(alert=False)), "the target is not alert"),
        (WARDED.but(target=WARDED.target.but(has_ward=False)), "the target lacks the advantage"),
        (
            WARDED.but(target=WARDED.target.but(psi_weapon=0)),
            "the target has no psiblade or psistaff",
        ),
    ],
)
def test_ward_says_why_it_does_not_apply(attack, why_not):
    assert WARDED.ward.applies
    assert (attack.ward.applies, attack.ward.why_not) == (False, why_not)


def test_missing_gear_is_a_reason_too():
    assert repr(WARDED.armor) == "does not apply: the target wears none"
    assert repr(WARDED.shield) == "does not apply: the target has none"


def test_an_attack_that_cannot_land_names_its_rule():
    far = WARDED.but(kind="blast", distance=zerospace.BLAST_RANGE + 1)
    calm = WARDED.but(kind="dissonance", target=Character(has_harmony=True))
    assert far.roll.of(12).rule == "zerospace-blast-range"
    assert calm.roll.of(12).rule == "zerospace-harmony"


@given(attacks)
def test_running_is_one_more_defense_bonus_and_no_help_to_an_attacker(attack):
    still = attack.target.but(running=False)
    running = attack.but(target=still.but(running=True), attacker=attack.attacker.but(running=True))
    helped = attack.but(target=still.but(bonuses=still.bonuses + 1))
    assert (running.action, running.difficulty) == (helped.action, helped.difficulty)


@given(attacks, st.sampled_from(zerospace.DICE.totals))
def test_only_a_hit_has_a_margin_and_only_borrowed_damage_prices_it(attack, die):
    borrowing = attack.but(borrowed_damage=True)
    assert attack.endurance_lost(die) is None
    if attack.roll.of(die).hit:
        assert attack.margin(die) == attack.roll.total(die) - attack.target_number >= 0
        assert borrowing.endurance_lost(die) == zerospace.endurance_lost(margin=attack.margin(die))
    else:
        assert attack.margin(die) is borrowing.endurance_lost(die) is None


def test_borrowed_damage_is_one_level_and_one_more_for_each_full_three():
    assert [zerospace.endurance_lost(margin=each) for each in range(7)] == [1, 1, 1, 2, 2, 2, 3]


@pytest.mark.parametrize(
    "attack", [{"kind": "blast"}, {"kind": "dissonance"}, {"kind": "close", "using": "Power"}]
)
def test_an_object_attacks_with_no_willpower_and_no_power(attack):
    turret = Character(willpower=5, power=2, inanimate=True)
    assert Attack(attacker=turret, target=Character(), **attack).attack_value == 0
