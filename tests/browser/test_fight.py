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
        player.enter("Add ally", name, **sheet)
    player.tap("Edit Foe 1")
    player.write("Trooper", **trooper)
    player.tap("Duplicate", "Done")
    player.enter("Add foe", "Cave beast", **beast)
    assert player.camps == [PARTY, FOES]
    return player.taps


def settle(player, roll, *buttons):
    """Tap each button that is not pressed yet, see the right answer, roll, and see the verdict."""
    for words in buttons:
        pressed = player["[aria-pressed=true]"].all_inner_texts()
        if words not in [each.partition("\n")[0] for each in pressed]:
            player.tap(words)
    assert player.headline == headline(roll)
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
    assert entry <= 82 and player.taps - entry <= 66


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
    assert entry <= 74 and player.taps - entry <= 61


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
    assert player[":is(input, select, button, a[href], summary):visible"].count() <= 10
    for name, value in numbers.items():
        assert player.headline.startswith("Enter")
        assert "%" not in player.text("")
        expect(player.control(name)).to_be_in_viewport(ratio=1)
        player.set(**{name: value})
    assert player.sentence == sentence
    assert player.headline == headline(roll)
    assert sum(row.endswith(" as given") for row in player.rows) == 2


def test_only_numbers_that_count_are_asked_for(play):
    player = play("zerospace")
    player.enter("Edit You", willpower=5)
    player.enter("Edit Foe 1", brawn=3, armor=2)
    player.tap("Blast")
    assert (
        player.text(".answer div")
        == "You blast Foe 1 Enter DV Or tap Edit and enter Foe 1’s Agility."
    )
    player.enter("Edit Foe 1", agility=0)
    assert player.sentence == "You blast Foe 1, AV 5 against DV 2"
    player.set(edition="rating")  # There, a Blast goes by Agility too.
    assert player.headline == "Enter AV"


def test_the_answer_stays_in_view_above_the_keyboard(play):
    player = play("zerospace", "?v=3&attack=blast&willpower=4")
    player.page.set_viewport_size(ABOVE_THE_KEYBOARD)
    for control in (
        player.control("distance"),
        player.control("called_dv"),
        player.on_sheet("armor"),
    ):
        if not control.is_visible():
            player.tap("Edit Target")
        player.fill(control, 3)
        expect(player[".answer"]).to_be_in_viewport(ratio=1)
        answer = player[".answer"].bounding_box()
        assert control.bounding_box()["y"] >= answer["y"] + answer["height"]


@pytest.mark.parametrize(
    ("query", "words", "rule"),
    [
        ("attack=blast&distance=99", f"{zerospace.BLAST_RANGE} m", "blast-range"),
        ("attack=dissonance&harmony=1", "Harmony", "harmony"),
        ("shield=3&armor=2", "3 from energy shield", "highest-defense"),
        ("psi_weapon=2", "lacks the advantage", "ward-conditions"),
        ("attack=dissonance&inanimate=1", "0", "objects"),
    ],
)
def test_each_reason_links_to_its_rule_before_any_throw(play, query, words, rule):
    player = play("zerospace", f"?v=3&{query}")
    expect(player[f":is(.answer, .working) a[href$='#zerospace-{rule}']:visible"]).to_contain_text(
        words
    )


def test_a_control_that_cannot_matter_is_hidden_and_an_idle_one_says_why(play):
    player = play("zerospace", "?v=3&attack=blast&distance=4")
    expect(player.control("area")).to_be_hidden()
    player.tap("Close")
    expect(player.control("distance")).to_be_hidden()
    player.tap("Blast", "Edit Target")
    player.write(has_ward=True, psi_weapon=2)
    player.tap("Done")
    player.set(area=True, alert=True)
    assert "“Area attack” makes no difference" in player.text(".circumstances .note")
    player.tap("Edit Target")
    player.write(has_ward=False)
    assert player.text("[data-part=notes]") == "Psi weapon does not count: see “Has Ward”."


def test_what_is_an_enemys_stays_with_it_and_what_is_a_rolls_does_not(play):
    player = play("zerospace")
    player.enter("Edit You", willpower=4)
    player.tap("Blast")
    player.set(called_dv=6, distance=12)
    before = player.shared
    player.set(bonuses=True, running=True)
    player.tap("Swap")
    assert player.sentence == "Foe 1 attacks You"  # It has not taken over the Blast.
    player.tap("Swap")
    assert player.shared == before
    player.enter("Add foe", agility=2)
    assert not player.shared.keys() & {"distance", "called_dv.blast"}
    player.tap("Foe 1")
    assert player.shared == before


@pytest.mark.parametrize("then", ["Clear for the next roll", "I attack"])
def test_a_modifier_counts_for_one_roll(play, then):
    player = play("swn")
    player.set(sheet_dv=14, attack_value=22, modifier=-2, roll=9)
    check = swn.defense_check(defense_value=14, attack_value=20)
    assert player.headline == headline(check)
    player.tap(then)
    expect(player.control("modifier")).to_have_value("0")
    expect(player[".verdict"]).to_be_hidden()


def test_a_double_tap_adds_one_and_names_are_unique(play):
    player = play("zerospace")
    player.set(called_av=1)
    player["[data-do=add] >> nth=-1"].evaluate("each => { each.click(); each.click() }")
    player.write("foe 1", brawn=4)
    player.write("foe 1")
    assert "That name is taken" in player.text("[data-part='message sheet']")
    player["[data-do=duplicate]"].evaluate("each => { each.click(); each.click() }")
    assert player.camps == [["You"], ["Foe 1", "foe 2", "foe 3"]]
    player.tap("Make an ally")
    assert (player.camps[0], player.seated) == (["You", "foe 3"], ["foe 3", "Foe 1"])
    expect(player.on_sheet("brawn")).to_have_value("4")


def test_a_refused_number_gives_no_answer_and_is_not_kept(play):
    player = play("zerospace")
    player.tap("Blast")
    player.set(called_av=3, called_dv=3, roll=7, distance=105)
    assert player.text(".answer div").endswith("Distance (m) Type a whole number from 0 to 100.")
    expect(player[":is(.verdict, .row, .throw):visible"]).to_have_count(0)
    player.unfold()
    expect(player["[value=link]"]).to_be_hidden()
    player.set(distance=5)
    player.enter("Edit You", brawn=17)
    player.enter("Edit You", brawn=25)
    expect(player.on_sheet("brawn")).to_be_focused()
    assert player.headline == "Check Brawn"
    assert play("zerospace", beside=player).shared["brawn"] == "17"


def test_the_first_digit_of_a_throw_is_no_mistake_until_the_typing_stops(play):
    player = play("zerospace", "?v=3")
    player.set(roll=1)
    expect(player[".verdict"]).to_be_hidden()
    player.control("roll").blur()
    expect(player[".verdict"]).to_contain_text("Type a whole number from 2 to 12")
    player.set(roll=13)
    expect(player[".verdict"]).to_contain_text("Type a whole number from 2 to 12")


def test_a_look_at_a_rule_loses_nothing(play):
    player = play("zerospace", "?v=3&agility=5&attack=ranged&borrowed_damage=1")
    player.set(bonuses=True, roll=12)
    before = player.text("")
    assert "Rough Magic" in player.text("[data-part='row levels_lost']")
    player[".verdict"].click()
    player.page.wait_for_url("**/roll.html*")
    player.page.go_back()
    expect(player.control("bonuses")).to_be_checked()
    assert player.text("") == before


def test_a_called_number_is_for_one_kind_of_attack_and_gives_way_to_the_sheet(play):
    player = play("zerospace")
    player.set(called_av=5, called_dv=6)
    player.tap("Dissonance")
    assert player.headline == "Enter AV and DV"
    player.tap("Close")
    player.enter("Edit Foe 1", willpower=2)
    assert player.sentence.endswith("AV 5 against DV 6")
    player.enter("Edit Foe 1", brawn=3, armor=1, has_ward=True, psi_weapon=4)
    assert player.sentence.endswith("AV 5 against DV 7")
    assert player.text(".reason") == "Ward 7, the highest; defenses do not stack"


def test_of_armor_its_own_ac_and_armor_class_one_is_given_and_the_rest_follow(play):
    player = play("swn")

    def following():
        hints = [
            player.on_sheet(name).get_attribute("placeholder") for name in ("armor_ac", "sheet_dv")
        ]
        return [*hints, player.on_sheet("sheet_ac").locator("[value='']").text_content()]

    player.tap("Edit You")
    player.write(armor="combat field uniform", dexterity_modifier=1)
    assert following() == ["4", "15", "3"]
    player.write(sheet_ac=4)
    assert following() == ["5", "14", "4"]
    expect(player.on_sheet("armor")).to_have_value("other")
    expect(player.part("sheet dexterity_modifier")).to_have_attribute("data-look", "idle")
    player.write(dexterity_modifier=2, armor_ac=4)
    assert following()[1:] == ["16", "2"]


def test_edit_stays_in_its_place_and_done_returns_to_the_answer(play):
    player = play("zerospace")

    def places():
        return [each.bounding_box() for each in player["[data-do=edit]"].all()]

    before = places()
    player.enter("Edit You", brawn=2, armor=2, shield=3)
    player.enter("Edit Foe 1", brawn=3, harmony=True)
    player.tap("Swap")
    assert (player.sentence[:5], player.seated) == ("Foe 1", ["You", "Foe 1"])
    expect(player[".camp:visible"]).to_have_count(0)
    assert [(each["x"], each["width"]) for each in places()] == [
        (b["x"], b["width"]) for b in before
    ]
    assert [each["y"] for each in places()] == pytest.approx([each["y"] for each in before], abs=2)


def test_a_double_tap_on_done_does_not_reach_what_was_under_it(play):
    player = play("zerospace", "?v=3&attack=ranged")
    player.tap("Edit Target")
    twice = """(done) => {
      const tap = () => new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1});
      done.dispatchEvent(tap());
      document.querySelector("[value=blast]").dispatchEvent(tap());
    }"""
    player["[data-do=done]"].evaluate(twice)
    assert player.sentence.startswith("Attacker shoots Target")


def test_no_slip_of_the_finger_loses_anything(play):
    player = play("zerospace")
    player.enter("Edit You", brawn=3)
    player.enter("Edit Foe 1", "Kesh", brawn=4)
    player.set(bonuses=True)
    rolled = """(button) => {
      const throws = new Set();
      for (let tap = 0; tap < 9; tap++) {
        button.click();
        throws.add(document.querySelector(".throw input").value);
      }
      return [...throws];
    }"""
    (die,) = player["[data-do=roll]"].evaluate(rolled)
    player.set(running=True)
    expect(player.control("roll")).to_have_value(die)
    assert player.sentence == "You attack Kesh, AV 3 + 3 against DV 4 + 3"
    player.tap("Edit Kesh")
    player.on_sheet("(name)").press("End")
    for _ in "Kesh":
        player.page.keyboard.press("Backspace")
    player.tap("Done", "Edit You", "Remove")
    expect(player.part("undo")).to_be_in_viewport(ratio=1)
    player.tap("Undo")
    assert player.seated == ["You", "Kesh"]
    expect(player.control("roll")).to_have_value(die)
    player.tap("Remove")
    player.unfold()
    player.tap("You")
    assert player.sentence == "You attack Kesh, AV 3 against DV 4"
