"""A fight on a phone: named characters, circumstances, and what a thumb gets wrong."""

import pytest
from playwright.sync_api import expect

from rules_ref import swn, zerospace
from rules_ref.model.chances import headline
from rules_ref.zerospace import Attack, Character

HERO = Character(brawn=3, agility=4, weapon=2, armor=2)
TROOPER = Character(agility=3, weapon=2, armor=1)
BEAST = Character(brawn=5)


def settle(player, roll, *taps):
    """Make each tap, see the right answer, roll, and see the verdict without scrolling."""
    before = player.taps
    for tap in taps:
        player.tap(tap) if isinstance(tap, str) else player.pick(*tap)
    assert player.taps - before <= 3
    assert player.text(".answer strong") == headline(roll)
    player.tap(f"Roll {roll.dice}")
    die = int(player.control("roll").input_value())
    assert player.text(".verdict strong") == roll.of(die).why
    player.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    for part in (".seat >> nth=0", ".answer", ".verdict"):
        expect(player[part]).to_be_in_viewport(ratio=1)


def test_three_rounds_of_stars_without_number(play):
    """Each round you attack one enemy, and defend against both."""
    player = play("swn")
    player.enter("Edit You", attack_bonus=1, combat_skill=2, sheet_ac=3)
    player.enter("Edit Foe 1", attack_bonus=6)
    player.enter("Add", attack_bonus=2, sheet_ac=7)
    entry = player.taps

    def strike(armor_ac):
        you = swn.Attacker(attack_bonus=1, combat_skill=2)
        return swn.Attack(attacker=you, defender=swn.Defender(armor_ac=armor_ac)).combat_roll

    def parry(bonus):
        enemy = swn.Attacker(attack_bonus=bonus)
        return swn.Attack(attacker=enemy, defender=swn.Defender(armor_ac=3)).defense_check

    for _ in range(3):
        settle(player, strike(swn.NO_ARMOR), "I attack", (1, "Foe 1"))
        settle(player, parry(6), "I defend")
        settle(player, parry(2), (1, "Foe 2"))
    assert (entry, player.taps - entry) == (18, 21)


def test_three_rounds_of_zerospace(play):
    """Each round you shoot the trooper, it shoots back, and the beast closes in."""
    player = play("zerospace")
    player.enter("Edit You", brawn=3, agility=4, ranged_weapon=2, armor=2)
    player.enter("Edit Foe 1", agility=3, ranged_weapon=2, armor=1)
    player.enter("Add", brawn=5)
    entry = player.taps
    shot = Attack(kind="ranged", attacker=HERO, target=TROOPER).roll
    returned = Attack(kind="ranged", attacker=TROOPER, target=HERO).roll
    bite = Attack(kind="close", attacker=BEAST, target=HERO).roll
    settle(player, shot, (1, "Foe 1"), "Ranged")
    settle(player, returned, "Swap")
    settle(player, bite, (0, "Foe 2"), "Close")
    for _ in range(2):  # Each attacker keeps the attack that it last made.
        settle(player, shot, (0, "You"), (1, "Foe 1"))
        settle(player, returned, "Swap")
        settle(player, bite, (0, "Foe 2"))
    assert (entry, player.taps - entry) == (22, 22)


def test_circumstances_belong_to_one_attack(play):
    player = play("zerospace")
    player.enter("Edit Foe 1", has_ward=True, psi_weapon=2)
    before = player.shared
    player.tap("Blast")
    player.set(bonuses=True, target_penalties=True, running=True, distance=4, area=True)
    player.set(alert=True, called_dv=6)
    player.tap("Swap")
    assert player.seated == ["Foe 1", "You"]
    assert not player.shared.keys() & {"bonuses", "target_bonuses", "penalties", "running", "area"}
    player.tap("Swap")
    assert player.shared == {**before, "attack": "blast"}


@pytest.mark.parametrize("modifier", [-2, 4])
def test_a_situational_modifier_counts_for_one_attack_in_either_direction(play, modifier):
    player = play("swn")
    player.enter("Edit You", attack_bonus=3, sheet_ac=4)
    player.enter("Edit Foe 1", known="called", called=22, sheet_ac=4)
    before = player.shared
    attacker = swn.Attacker(attack_bonus=3 + modifier)
    attack = swn.Attack(attacker=attacker, defender=swn.Defender(armor_ac=4))
    for direction, roll in (("I attack", attack.combat_roll), ("I defend", attack.defense_check)):
        player.tap(direction)
        expect(player.control("modifier")).to_have_value("0")
        player.set(modifier=modifier)
        assert player.text(".answer strong") == headline(roll)
        assert f"{abs(modifier)} modifier" in player.text(".row:visible:has-text('modifier')")
    assert player.shared == {**before, "modifier": str(modifier)}


def test_a_tap_on_a_number_replaces_it(play):
    player = play("swn")
    player.enter("Edit Foe 1", known="called", called=25)
    assert player.shared["attack_value"] == "25"


def test_a_refused_number_gives_no_answer_and_is_not_kept(play):
    player = play("zerospace")
    player.tap("Blast")
    player.set(roll=7, distance=105)
    assert player.text(".answer") == "Distance Type a whole number from 0 to 100"
    expect(player[":is(.verdict, .row):visible"]).to_have_count(0)
    expect(player["[data-do=roll]"]).to_be_disabled()
    expect(player["[data-do=share]"]).to_be_disabled()
    player.set(distance=5)
    player.enter("Edit You", brawn=17)
    player.enter("Edit You", brawn=25)
    expect(player.control("sheet.brawn")).to_be_focused()
    expect(player[".advice"]).to_have_text("Type a whole number from 0 to 20")
    assert play("zerospace", beside=player).shared["brawn"] == "17"


@pytest.mark.parametrize("change", ["Swap", "Ranged", "Add"])
def test_the_die_clears_when_the_matchup_changes(play, change):
    player = play("zerospace")
    player.set(roll=9)
    expect(player[".verdict"]).to_be_visible()
    player.tap(change)
    expect(player[".verdict"]).to_be_hidden()
    expect(player.control("roll")).to_have_value("")


def test_the_first_digit_of_a_throw_is_no_mistake_until_the_typing_stops(play):
    player = play("zerospace")
    player.set(roll=1)
    expect(player[".verdict"]).to_be_hidden()
    player.control("roll").blur()
    expect(player[".verdict"]).to_have_text("Type a whole number from 2 to 12")
    player.set(roll=13)
    expect(player[".verdict"]).to_have_text("Type a whole number from 2 to 12")


def test_a_new_foe_takes_a_foes_place(play):
    player = play("zerospace")
    player.tap("Swap")
    player.tap("Add")
    assert player.seated == ["Foe 2", "You"]


def test_a_hopeless_attack_gives_its_reason_once(play):
    player = play("zerospace", "?v=2&attack=blast&distance=11")
    assert player.text(".answer") == "Cannot hit: out of range 0% to hit, on 2d6"


def test_an_example_opens_with_the_names_in_its_story(play):
    player = play("zerospace")
    player.page.goto("zerospace/roll.html")
    player.page.get_by_role("link", name="Try it").first.click()
    expect(player[".chips [aria-pressed=true]"]).to_have_text(["Dace", "Sailor"])


def test_a_door_has_only_what_can_apply(play):
    player = play("zerospace")
    player.tap("Dissonance")
    player.tap("Edit Foe 1")
    player.set("sheet.", has_harmony=True)
    expect(player[".answer strong"]).to_have_text("Unaffected")
    player.set("sheet.", inanimate=True)
    for name in ("has_harmony", "willpower", "power"):
        expect(player.control(f"sheet.{name}")).to_be_hidden()
    door = Attack(kind="dissonance", attacker=Character(), target=Character(inanimate=True))
    expect(player[".answer strong"]).to_have_text(headline(door.roll))
    expect(player.control("distance")).to_be_hidden()
    expect(player[".row[href$='#zerospace-objects']"]).to_be_visible()


def test_rows_that_say_nothing_are_left_out_and_the_rest_link_to_rules(play):
    expect(play("zerospace")[".row:visible"]).to_have_count(0)
    player = play("swn", "?v=2&attack_bonus=6")
    assert player[".row:visible .name"].all_inner_texts() == ["Attack Value", "As a combat roll"]
    player = play("zerospace", "?v=2&attack=ranged&shield=2&roll=12&agility=5&borrowed_damage=1")
    rows = player[".row:visible"].all()
    assert [row.get_attribute("href").partition("#zerospace-")[2] for row in rows] == [
        "margin", "borrowed-damage", "ranged-attack", "shield", "highest-defense", "roll",
    ]  # fmt: skip
    assert "Rough Magic" in rows[1].inner_text()
    assert "(Elsewhere)" in rows[1].inner_text()


def test_the_combat_rolls_example_opens_as_an_attack(play):
    player = play("swn")
    player.page.goto("swn/combat-roll.html")
    player.page.get_by_role("link", name="Try it").first.click()
    expect(player[".compared [aria-pressed=true]"]).to_contain_text("I attack")


def test_the_edition_is_the_sites_own_but_a_link_shows_its_own(play):
    player = play("zerospace")
    player.set(edition="rating")
    assert player.page.evaluate("editions.get('zerospace')") == "rating"
    linked = play("zerospace", "?v=2&brawn=3", beside=player)
    expect(linked.control("edition")).to_have_value("rank")
    linked.tap("Go back to your own")
    expect(linked.control("edition")).to_have_value("rating")
    linked.page.evaluate("editions.set('zerospace', 'rank')")
    expect(player.control("edition")).to_have_value("rank")


def test_a_look_at_a_rule_loses_nothing(play):
    player = play("zerospace")
    player.set(bonuses=True, roll=zerospace.BASE_TARGET)
    verdict = player.text(".verdict")
    player[".verdict"].click()
    player.page.wait_for_url("**/roll.html*")
    player.page.go_back()
    expect(player.control("bonuses")).to_be_checked()
    assert player.text(".verdict") == verdict


def test_a_removed_character_leaves_its_seat_to_another(play):
    player = play("zerospace")
    player.tap("Add")
    player.page.on("dialog", lambda dialog: dialog.accept())
    player.tap("Remove")
    player.page.reload()
    assert player.seated == ["You", "Foe 1"]
    player.tap("Edit You")
    expect(player["[data-do=remove]"]).to_be_disabled()


def test_a_blank_character_is_pointed_out_until_it_has_a_number(play):
    player = play("zerospace")
    expect(player[".blank"]).to_be_in_viewport(ratio=1)
    assert "You or Foe 1" in player.text(".blank")
    player.enter("Edit You", brawn=2)
    assert "for Foe 1." in player.text(".blank")
    player.enter("Edit Foe 1", brawn=0)
    expect(player[".blank"]).to_be_hidden()
    expect(play("zerospace", "?v=2&brawn=2")[".blank"]).to_be_hidden()


def test_real_names_are_read_whole_and_leave_the_verdict_on_the_screen(play):
    player = play("zerospace")
    player.enter("Edit You", name="Kira Voss", brawn=3)
    player.enter("Edit Foe 1", name="Cave beast", brawn=3)
    for name in ("Door", "Station trooper", "Station officer"):
        player.enter("Add", name=name, brawn=3)
    brawler = Character(brawn=3)
    settle(player, Attack(kind="close", attacker=brawler, target=brawler).roll)
    cut = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert player[".matchup button"].evaluate_all(cut) == 0
