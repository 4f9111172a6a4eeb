"""A program written from the released manual. It is never edited to make a change pass."""

from fractions import Fraction

import pytest

from rules_ref import Input, RulesError, Sum, swn, zerospace
from rules_ref.dice import Roll, Verdict
from rules_ref.zerospace.defenses import Defense


def test_an_swn_attack_agrees_with_its_functions_and_constants():
    numbers = {"attack_bonus": 3, "attribute_modifier": swn.attribute_modifier(14)}
    numbers["combat_skill"] = 1
    sheet = {"armor_ac": swn.ARMOR["combat field uniform"], "dexterity_modifier": 1}
    enemy, imara = swn.Attacker(**numbers, matched_odds=False), swn.Defender(**sheet)
    attack = swn.Attack(attacker=enemy, defender=imara)

    assert enemy.attack_value == swn.attack_value(**numbers)
    assert enemy.attack_value.terms["base"] == swn.BASE_ATTACK
    assert enemy.but(matched_odds=True).attack_value.terms["base"] == swn.MATCHED_BASE_ATTACK
    assert imara.defense_value == swn.defense_value(**sheet)
    assert imara.defense_value.terms["base"] == swn.BASE_DEFENSE
    assert imara.armor_class == swn.armor_class(**sheet)
    assert imara.but(armor_ac=swn.NO_ARMOR).armor_bonus == swn.armor_bonus(armor_ac=swn.NO_ARMOR)
    assert attack.total_bonus == swn.total_bonus(**numbers, armor_class=imara.armor_class)

    roll = swn.combat_roll(total_bonus=attack.total_bonus)
    assert roll.total(attack.combat_roll.needs) == swn.TO_HIT
    assert swn.hits(die=roll.needs, total_bonus=roll.bonus)

    values = {"defense_value": imara.defense_value, "attack_value": enemy.attack_value}
    check = swn.defense_check(**values)
    assert swn.defense_holds(die=attack.defense_check.needs, **values)
    assert check.of(swn.NATURAL_DEFENSE).defended
    assert check.of(swn.NATURAL_FAILURE).hit
    assert (check.can_hit, check.can_miss) == (True, True)
    assert isinstance(check.chance, Fraction)
    assert check.hit_chance == 1 - check.chance


@pytest.mark.parametrize("edition", ["rank", "rating"])
def test_a_zerospace_attack_agrees_with_its_functions(edition):
    vey = zerospace.Character(brawn=2, agility=3, willpower=4, power=1, weapon=2, bonuses=1)
    target = vey.but(armor=1, shield=2, psi_weapon=5, has_ward=True, alert=True, penalties=1)
    close = zerospace.Attack(kind="close", attacker=vey, target=target, edition=edition)
    attack_values = {
        "close": zerospace.close_av(brawn=2, weapon=2, edition=edition, using="Brawn"),
        "ranged": zerospace.ranged_av(agility=3, weapon=2, edition=edition),
        "blast": zerospace.blast_av(willpower=4, power=1, agility=3, edition=edition),
        "dissonance": zerospace.dissonance_av(willpower=4, power=1, edition=edition),
    }
    assert {kind: close.but(kind=kind).attack_value for kind in attack_values} == attack_values
    assert close.but(using="Agility").attack_value == attack_values["ranged"]

    held = {"defense_attribute": target.rank_in(zerospace.defends_with("close"))}
    assert close.armor.value == zerospace.armor_dv(**held, armor=1, edition=edition)
    assert close.shield.value == zerospace.shield_dv(**held, shield=2, edition=edition)
    assert close.ward.value == zerospace.ward_dv(**held, psi_weapon=5, edition=edition)
    assert (close.defense.name, close.defense_value) == (close.ward.name, close.ward.value)
    assert close.but(area=True).ward.why_not

    mind = close.but(kind="dissonance")
    bare = zerospace.dissonance_dv(target_willpower=4, target_power=1, edition=edition)
    assert mind.bare.value == bare
    assert mind.armor.applies == zerospace.applies(attack="dissonance", defense="armor")
    calm = mind.but(target=target.but(has_harmony=True))
    assert calm.affected == zerospace.affects(attack="dissonance", has_harmony=True)
    assert calm.roll.of(12).obstacle == "unaffected"


def test_a_zerospace_roll_agrees_with_its_constants():
    strong = zerospace.Character(willpower=zerospace.USUAL_HIGHEST, bonuses=1)
    weak = zerospace.Character(agility=zerospace.USUAL_LOWEST, armor=zerospace.NONE, running=True)
    blast = zerospace.Attack(kind="blast", attacker=strong, target=weak, borrowed_damage=True)
    assert blast.action == blast.attack_value + zerospace.BONUS
    assert zerospace.modifier(bonuses=0, penalties=1) == zerospace.PENALTY
    assert blast.target_number == zerospace.BASE_TARGET + blast.difficulty
    assert not blast.but(distance=zerospace.BLAST_RANGE + 1).in_range
    assert weak.but(power=3, inanimate=True).rank_in("Power") == zerospace.NONE

    throw = {"die": 12, "action_value": blast.action, "difficulty_value": blast.difficulty}
    assert zerospace.succeeds(**throw)
    assert blast.margin(12) == zerospace.margin(**throw)
    assert blast.endurance_lost(12) == zerospace.endurance_lost(margin=blast.margin(12))
    lost = zerospace.endurance_lost(margin=zerospace.MARGIN_PER_LEVEL)
    assert lost == zerospace.LEVELS_PER_HIT + 1


def test_a_house_rule_is_made_of_the_same_parts():
    cover = Sum({"Agility": 5, "cover": 2}, note="crouching")
    assert (cover, cover.note) == (7, "crouching")
    assert cover.working.startswith("5 Agility + 2 cover")
    assert not Defense("cover", cover).but(value=None, why_not="it burned").applies

    lucky = Verdict(success=True, hit=False, why="Lucky", rule="luck")
    roll = Roll(dice=swn.DICE, bonus=cover, judge=lambda die: lucky.but(success=die > 15))
    assert (roll.needs, roll.chance, roll.judge(20).why) == (16, Fraction(1, 4), "Lucky")
    assert (roll.dice.count, roll.dice.sides, str(zerospace.DICE)) == (1, 20, "2d6")

    rank = Input("cover", range(5), ("cover rank",), 1)
    assert (rank.name, max(rank.values), rank.typical) == ("cover", 4, 1)
    assert rank.words == ("cover rank",)
    assert all(isinstance(each, Input) for each in [*swn.INPUTS, *zerospace.INPUTS])

    with pytest.raises(RulesError) as refusal:
        roll.of(21)
    assert isinstance(refusal.value, ValueError)
