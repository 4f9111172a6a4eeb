"""A fight on a phone: the answer first, between the right two."""

import pytest
from playwright.sync_api import expect

from rules_ref import swn, zerospace
from rules_ref.model.chances import headline
from rules_ref.zerospace import Attack, Character

PARTY, FOES = ["Sefa", "Dace", "Oru", "Ilo"], ["Trooper", "Trooper 2", "Cave beast"]
#: What a phone's keyboard leaves of the screen.
ABOVE_THE_KEYBOARD = {"width": 360, "height": 330}


def muster(player, party, trooper, beast):
    player.enter("Edit You", PARTY[0], **party[0])
    for name, sheet in zip(PARTY[1:], party[1:], strict=True):
        player.enter("Add to Party", name, **sheet)
    player.tap("Edit Foe 1")
    player.write("Trooper", **trooper)
    player.tap("Duplicate", "Done")
    player.enter("Add to Foes", "Cave beast", **beast)
    assert player.camps == [PARTY, FOES]
    return player.taps


def settle(player, roll, *buttons):
    """Tap each button that is not pressed yet, see the right answer, roll, and see the verdict."""
    for words in buttons:
        pressed = player["[aria-pressed=true]"].all_inner_texts()
        if words not in [each.partition("\n")[0] for each in pressed]:
            player.tap(words)
    assert player.text(".answer strong") == headline(roll)
    player.tap(f"Roll {roll.dice}")
    die = int(player.control("roll").input_value())
    assert player.text(".verdict strong") == roll.of(die).why
    for part in (".answer", ".camp >> nth=0", ".verdict"):
        expect(player[part]).to_be_in_viewport(ratio=0.95)


def test_three_rounds_of_zerospace(play):
    """Everyone attacks in each round: 21 attacks."""
    player = play("zerospace")
    party = [{"brawn": 2, "agility": 3 + place, "armor": 1} for place in range(4)]
    trooper, beast = {"agility": 3, "armor": 2}, {"brawn": 5, "agility": 2}
    entry = muster(player, party, trooper, beast)
    sheets = dict(zip(PARTY + FOES, [*party, trooper, trooper, beast], strict=True))
    for number in range(3):
        turns = [(hero, FOES[(place // 2 + number) % 3]) for place, hero in enumerate(PARTY)]
        turns += [(foe, PARTY[(place + number) % 4]) for place, foe in enumerate(FOES)]
        for attacker, target in turns:
            if attacker == FOES[0] or (attacker == PARTY[0] and number):
                player.tap("Swap")
            kind = "close" if attacker == "Cave beast" else "ranged"
            one, other = Character(**sheets[attacker]), Character(**sheets[target])
            roll = Attack(kind=kind, attacker=one, target=other).roll
            settle(player, roll, attacker, target, kind.title())
    print(f"{entry} taps and keys to enter, {player.taps - entry} to play")
    assert player.taps - entry <= 21 * 3.2


def test_three_rounds_of_stars_without_number(play):
    """Each of the party attacks, and each foe is defended against: 21 attacks."""
    player = play("swn")
    party = [{"attack_bonus": place, "armor_ac": 4 + place} for place in range(4)]
    trooper, beast = {"attack_bonus": 2, "armor_ac": 5}, {"attack_bonus": 6, "armor_ac": 7}
    entry = muster(player, party, trooper, beast)
    sheets = dict(zip(PARTY + FOES, [*party, trooper, trooper, beast], strict=True))

    def attack(attacker, defender):
        return swn.Attack(
            attacker=swn.Attacker(attack_bonus=sheets[attacker]["attack_bonus"]),
            defender=swn.Defender(armor_ac=sheets[defender]["armor_ac"]),
        )

    for number in range(3):
        for place, hero in enumerate(PARTY):
            foe = FOES[(place // 2 + number) % 3]
            settle(player, attack(hero, foe).combat_roll, "I attack", hero, foe)
        for place, foe in enumerate(FOES):
            hero = PARTY[(place + number) % 4]
            settle(player, attack(foe, hero).defense_check, "I defend", hero, foe)
    print(f"{entry} taps and keys to enter, {player.taps - entry} to play")
    assert player.taps - entry <= 21 * 3.2


@pytest.mark.parametrize(
    ("game", "numbers", "sentence", "roll"),
    [
        (
            "zerospace",
            {"called_av": 5, "called_dv": 0},
            "You attack Foe 1, AV 5 against DV 0",
            Attack(kind="close", attacker=Character(brawn=5), target=Character()).roll,
        ),
        (
            "swn",
            {"sheet_dv": 9, "attack_value": 25},
            "You defend against Foe 1, Defense Value 9 against Attack Value 25",
            swn.defense_check(defense_value=9, attack_value=25),
        ),
    ],
)
def test_a_first_visit_needs_two_numbers_and_no_fewer(play, game, numbers, sentence, roll):
    player = play(game)
    for name, value in numbers.items():
        expect(player[".answer strong"]).to_contain_text("Needs")
        assert "%" not in player.text("")
        expect(player.control(name)).to_be_in_viewport(ratio=1)
        player.set(**{name: value})
    assert player.text(".sentence") == sentence
    assert player.text(".answer strong") == headline(roll)
    assert sum(row.endswith(" as given") for row in player.rows) == 2


def test_only_numbers_that_count_are_asked_for(play):
    player = play("zerospace")
    player.enter("Edit You", willpower=5)
    player.enter("Edit Foe 1", brawn=3, armor=2)
    player.tap("Blast")
    assert player.text(".answer") == "You blast Foe 1 Needs DV Or give Agility, under Edit"
    player.enter("Edit Foe 1", agility=0)
    assert player.text(".sentence") == "You blast Foe 1, AV 5 against DV 2"
    player.set(edition="rating")  # There, a Blast goes by Agility too.
    assert player.text(".answer strong") == "Needs AV"


def test_the_answer_stays_in_view_above_the_keyboard(play):
    player = play("zerospace", "?v=3&attack=blast&willpower=4")
    player.page.set_viewport_size(ABOVE_THE_KEYBOARD)
    player.tap("Edit Target")
    for control in (
        player.control("called_dv"),
        player.on_sheet("armor"),
        player.control("distance"),
    ):
        player.fill(control, 3)
        expect(player[".answer"]).to_be_in_viewport(ratio=1)
        answer = player[".answer"].bounding_box()
        assert control.bounding_box()["y"] >= answer["y"] + answer["height"]


@pytest.mark.parametrize(
    ("query", "words", "rule"),
    [
        ("attack=blast&distance=99", f"{zerospace.BLAST_RANGE} m", "blast-range"),
        ("attack=dissonance&harmony=1", "Harmony", "harmony"),
        ("shield=3&armor=2", "3 energy shield", "highest-defense"),
        ("psi_weapon=2", "lacks the advantage", "ward-conditions"),
        ("attack=dissonance&inanimate=1", "0", "objects"),
    ],
)
def test_each_reason_links_to_its_rule_before_any_throw(play, query, words, rule):
    player = play("zerospace", f"?v=3&{query}")
    expect(player[f".results a[href$='#zerospace-{rule}']:visible"]).to_contain_text(words)


def test_a_control_that_cannot_matter_is_hidden_and_an_idle_one_says_why(play):
    player = play("zerospace", "?v=3&attack=blast&distance=4")
    expect(player.control("area")).to_be_hidden()
    player.tap("Close")
    expect(player.control("distance")).to_be_hidden()
    player.tap("Blast", "Edit Target")
    player.write(has_ward=True, psi_weapon=2)
    player.set(area=True, alert=True)
    assert "“Area attack” adds nothing" in player.text(".circumstances .note")
    player.write(has_ward=False)
    assert player.text(".sheet .note") == "Psi weapon does nothing while “Has Ward” is not ticked."


def test_what_is_an_enemys_stays_with_it_and_what_is_a_rolls_does_not(play):
    player = play("zerospace")
    player.enter("Edit You", willpower=4)
    player.tap("Blast")
    player.set(called_dv=6, distance=12)
    before = player.shared
    player.set(bonuses=True, running=True)
    player.tap("Swap")
    assert player.text(".sentence") == "Foe 1 attacks You"  # It has not taken over the Blast.
    player.tap("Swap")
    assert player.shared == before
    player.enter("Add to Foes", agility=2)
    assert not player.shared.keys() & {"distance", "called_dv"}
    player.tap("Foe 1")
    assert player.shared == before


@pytest.mark.parametrize("then", ["Next roll", "Foe 1", "I attack"])
def test_a_modifier_counts_for_one_roll(play, then):
    player = play("swn")
    player.set(sheet_dv=14, attack_value=22, modifier=-2, roll=9)
    check = swn.defense_check(defense_value=14, attack_value=20)
    assert player.text(".answer strong") == headline(check)
    player.tap(then)
    expect(player.control("modifier")).to_have_value("0")
    expect(player[".verdict"]).to_be_hidden()


def test_a_double_tap_adds_one_and_names_are_unique(play):
    player = play("zerospace")
    player["[data-do=add] >> nth=1"].evaluate("each => { each.click(); each.click() }")
    player.write("foe 1", brawn=4)
    player.write("foe 1")
    assert "That name is taken" in player.text(".sheet .note")
    player["[data-do=duplicate]"].evaluate("each => { each.click(); each.click() }")
    assert player.camps == [["You"], ["Foe 1", "foe 2", "foe 3"]]
    player.tap("Join the party")
    assert (player.camps[0], player.seated) == (["You", "foe 3"], ["foe 3", "Foe 1"])
    expect(player.on_sheet("brawn")).to_have_value("4")


def test_a_refused_number_gives_no_answer_and_is_not_kept(play):
    player = play("zerospace")
    player.tap("Blast")
    player.set(called_av=3, called_dv=3, roll=7, distance=105)
    assert player.text(".answer").endswith("Foe 1’s Distance (m) Type a whole number from 0 to 100")
    expect(player[":is(.verdict, .row, .throw):visible"]).to_have_count(0)
    expect(player["[data-do=link]"]).to_be_disabled()
    player.set(distance=5)
    player.enter("Edit You", brawn=17)
    player.enter("Edit You", brawn=25)
    expect(player.on_sheet("brawn")).to_be_focused()
    assert player.text(".answer strong") == "Your Brawn"
    assert play("zerospace", beside=player).shared["brawn"] == "17"


def test_the_first_digit_of_a_throw_is_no_mistake_until_the_typing_stops(play):
    player = play("zerospace", "?v=3")
    player.set(roll=1)
    expect(player[".verdict"]).to_be_hidden()
    player.control("roll").blur()
    expect(player[".verdict"]).to_have_text("Type a whole number from 2 to 12")
    player.set(roll=13)
    expect(player[".verdict"]).to_have_text("Type a whole number from 2 to 12")
    player.set(roll=9)
    player.set(called_av=2)
    expect(player.control("roll")).to_have_value("")


def test_a_look_at_a_rule_loses_nothing(play):
    player = play("zerospace", "?v=3&agility=5&attack=ranged&borrowed_damage=1")
    player.set(bonuses=True, roll=12)
    before = player.text("")
    assert "(Elsewhere)" in player.text("[data-row=levels_lost]")
    player[".verdict"].click()
    player.page.wait_for_url("**/roll.html*")
    player.page.go_back()
    expect(player.control("bonuses")).to_be_checked()
    assert player.text("") == before
