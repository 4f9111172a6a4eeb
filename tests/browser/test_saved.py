"""Links and saved values. The samples of each format must open whole in every later release."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rules_ref import swn
from rules_ref.model.chances import headline

LINKS = {
    "swn": {
        "armor": "other", "armor_ac": "4", "dexterity_modifier": "1", "enemy": "called",
        "attack_value": "23", "attack_bonus": "1", "combat_skill": "2", "attribute_modifier": "-1",
        "matched_odds": "1", "roll": "8",
    },
    "zerospace": {
        "attack": "blast", "me": "target", "edition": "rating", "using": "Agility", "distance": "7",
        "area": "1", "brawn": "1", "agility": "2", "willpower": "4", "power": "5", "weapon": "6",
        "ranged_weapon": "2",
        "bonuses": "1", "penalties": "2", "target_brawn": "7", "target_agility": "8",
        "target_willpower": "9", "target_power": "10", "armor": "11", "shield": "12",
        "psi_weapon": "1", "target_bonuses": "3", "target_penalties": "1", "has_ward": "1",
        "alert": "0", "harmony": "1", "inanimate": "1", "roll": "9",
    },
}  # fmt: skip
STORED = {
    "swn": ({"armor": "metal mail", "dexterity_modifier": "-2", "matched_odds": "1"}, {}),
    "zerospace": (
        {"me": "target", "edition": "rating", "brawn": "7", "armor": "2", "has_harmony": "1"},
        {"brawn": "target_brawn", "has_harmony": "harmony"},
    ),
}
#: What format 1 meant by leaving a value out, where that is not today's default.
OLD_DEFAULTS = {
    "swn": {"armor": "no armor"},
    "zerospace": {
        side + attribute: "3"
        for side in ("", "target_")
        for attribute in ("brawn", "agility", "willpower", "power")
    },
}


SAVED_2 = {
    "zerospace": {
        "v": 2,
        "characters": [
            {"id": "0", "name": "Vey", "values": {"agility": "4", "armor": "2", "has_ward": "1"}},
            {"id": "1", "name": "Beast", "values": {"brawn": "5"}},
            {"id": "x", "name": "Guard", "values": {"agility": "3", "ranged_weapon": "2"}},
        ],
        "settings": {"borrowed_damage": "1"},
        "seats": ["x", "0"],
        "usual": {"x": "ranged"},
    },
    "swn": {
        "v": 2,
        "characters": [
            {"id": "0", "name": "Tovi", "values": {"sheet_ac": "3"}},
            {"id": "1", "name": "Robot", "values": {"armor": "sheet DV", "sheet_dv": "12"}},
            {"id": "x", "name": "Kesh", "values": {"known": "called", "called": "22"}},
        ],
        "settings": {"matched_odds": "1"},
        "seats": ["x", "1"],
        "usual": {"0": "defense_check", "x": "combat_roll"},
    },
}


SAVED_3 = {
    "v": 3,
    "characters": [
        {"id": "a", "name": "Kira", "camp": 0, "values": {"called_av": "5", "willpower": "4"}},
        {"id": "b", "name": "Bo", "camp": 0, "values": {"called_av": "2"}},
        {"id": "c", "name": "Imp", "camp": 1, "values": {"brawn": "1"}, "removed": True},
        {"id": "d", "name": "Sniper", "camp": 1, "values": {"called_dv": "6", "distance": "9"}},
    ],
    "settings": {"borrowed_damage": "1"},
    "seats": ["a", "d"],
    "turned": False,
    "usual": {"a": "blast", "b": "ranged"},
}


@pytest.mark.parametrize("game", LINKS)
def test_a_link_of_format_1_opens_whole(play, game):
    player = play(game, f"?v=1&{urlencode(LINKS[game])}&utm_source=chat")
    expect(player.part("problems")).to_be_hidden()
    expected = dict(LINKS[game])
    if game == "zerospace":  # A count is now a tick, and the player's side is the party's.
        del expected["me"]
        expected |= {"target.name": "You", "target.party": "1"}
        expected |= {"penalties": "1", "target_bonuses": "1"}
    else:  # These two said which numbers count.
        del expected["enemy"], expected["armor"]
    shared = player.shared
    assert shared.items() >= expected.items()
    assert play(game, "?" + urlencode(shared)).shared == shared


@pytest.mark.parametrize("game", LINKS)
@pytest.mark.parametrize("query", ["?v=1", "?roll=7"])
def test_a_link_of_format_1_leaves_out_its_own_defaults(play, game, query):
    assert play(game, query).shared.items() >= OLD_DEFAULTS[game].items()


def test_a_link_of_format_2_opens_whole_and_in_its_own_edition(play):
    link = {
        "attack": "ranged", "agility": "4", "ranged_weapon": "2", "called_dv": "6", "running": "1",
        "attacker.name": "Vey", "attacker.armor": "3", "target.weapon": "1", "roll": "9",
    }  # fmt: skip
    reader = play("zerospace")
    reader.set(edition="rating")
    player = play("zerospace", "?v=2&" + urlencode(link), beside=reader)
    link["called_dv.ranged"] = link.pop("called_dv")
    assert player.shared.items() >= {**link, "edition": "rank"}.items()
    assert "Rank edition, not your rating edition" in player.text(".answer")


def test_a_link_of_format_3_opens_whole(play):
    link = {
        "attack": "blast", "edition": "rating", "distance": "7", "running": "1", "roll": "9",
        "attacker.name": "Imp", "target.name": "Vey", "target.party": "1", "attacker.armor": "3",
        "target_agility": "2", "borrowed_damage": "1",
    }  # fmt: skip
    player = play("zerospace", f"?v=3&called_av=5&{urlencode(link)}")
    assert player.shared == {**link, "called_av.blast": "5", "v": "4", "v.end": "1"}


@pytest.mark.parametrize(
    ("query", "armor_ac", "dexterity", "attack_bonus"),
    [
        ("", 9, 0, 0),
        ("dexterity_modifier=2&armor_ac=1&attack_value=30", 9, 0, 0),
        ("sheet_ac=3&sheet_dv=20&enemy=called&attack_bonus=5", 3, 0, 0),
        ("armor=sheet DV&sheet_dv=11&sheet_ac=3&enemy=called&attack_value=25", 7, 0, 6),
        ("armor=sheet DV&dexterity_modifier=1", 9, 0, 0),
        ("armor=other&armor_ac=4&dexterity_modifier=1&sheet_ac=0&attack_bonus=2", 4, 1, 2),
        ("armor=metal mail&armor_ac=1&sheet_dv=20", 5, 0, 0),
    ],
)
def test_a_link_of_format_2_counts_the_numbers_that_it_did(
    play, query, armor_ac, dexterity, attack_bonus
):
    defender = swn.Defender(armor_ac=armor_ac, dexterity_modifier=dexterity)
    attack = swn.Attack(attacker=swn.Attacker(attack_bonus=attack_bonus), defender=defender)
    player = play("swn", f"?v=2&{query}")
    assert player.headline == headline(attack.defense_check)
    player.page.goto(f"swn/calculator.html?v=2&direction=combat_roll&{query}")
    assert player.headline == headline(attack.combat_roll)


@pytest.mark.parametrize("game", STORED)
def test_saved_values_of_format_1_open_whole(play, game):
    values, names = STORED[game]
    player = play(game)
    player.store(f"rules-ref:{game}", json.dumps({"v": 1, "values": values}))
    expect(player.part("problems")).to_be_hidden()
    expected = {names.get(name, name): value for name, value in values.items()}
    if game == "zerospace":
        expected.update({f"{expected.pop('me')}.name": "You"}, target_agility="3")
    player.set(**{"called_av": 3} if game == "zerospace" else {"attack_value": 20})
    assert player.shared.items() >= expected.items()
    assert play(game, beside=player).shared == player.shared


def test_a_saved_way_of_knowing_the_enemy_goes_to_the_enemy(play):
    player = play("swn")
    player.store("rules-ref:swn", '{"v":1,"values":{"enemy":"called","dexterity_modifier":"1"}}')
    expected = {"attack_value": "19", "armor": "no armor", "dexterity_modifier": "1"}
    assert player.shared.items() >= expected.items()


@pytest.mark.parametrize(
    ("game", "camps", "sentence", "setting"),
    [
        ("zerospace", [["Vey"], ["Beast", "Guard"]], "Guard shoots Vey, AV 5", "borrowed_damage"),
        ("swn", [["Tovi", "Kesh"], ["Robot"]], "Kesh attacks Robot, total bonus 8", "matched_odds"),
    ],
)
def test_saved_values_of_format_2_open_whole(play, game, camps, sentence, setting):
    player, old = play(game), json.dumps(SAVED_2[game])
    player.store(f"fight:{game}", old)
    expect(player.part("problems")).to_be_hidden()
    assert player.camps == camps
    assert player.sentence.startswith(sentence)
    expect(player.control(setting)).to_be_checked()
    for character in SAVED_2[game]["characters"]:
        player.tap(character["name"], f"Edit {character['name']}")
        shown = player[".sheet :is(input, select)"].evaluate_all(
            "all => all.filter(e => e.checked || e.type != 'checkbox').map(e => e.value)"
        )
        assert set(shown) >= set(character["values"].values()) - {"called", "sheet DV"}
    assert old in player.stored.values()


def test_saved_values_of_format_3_open_whole(play):
    player, old = play("zerospace"), json.dumps(SAVED_3)
    player.store("roster:zerospace", old)
    expect(player.part("problems")).to_be_hidden()
    assert player.sentence == "Kira blasts Sniper, AV 5 against DV 6"
    assert (
        player.shared.items() >= {"distance": "9", "borrowed_damage": "1", "willpower": "4"}.items()
    )
    player.unfold()
    player.tap("Bo", "Imp")
    assert (player.sentence, player.camps) == ("Bo shoots Imp", [["Kira", "Bo"], ["Imp", "Sniper"]])
    expect(player.control("called_av")).to_have_value("2")
    assert old in player.stored.values()


def test_a_roster_of_format_3_opens_whole(play):
    sheets = [
        {key: each[key] for key in ("name", "camp", "values")} for each in SAVED_3["characters"]
    ]
    roster = json.dumps({"v": 3, "game": "zerospace", "characters": sheets[:2] + sheets[3:]})
    player = play("zerospace", "#" + urlencode({"zerospace": roster}))
    player.tap("Save them")
    assert player.camps == [["Kira", "Bo"], ["Sniper"]]
    assert player.sentence == "Kira attacks Sniper, AV 5 against DV 6"
    assert player.shared.items() >= {"distance": "9", "willpower": "4"}.items()


def test_a_link_is_a_scratch_table_and_what_is_typed_there_can_be_kept(play):
    own = play("zerospace")
    own.enter("Edit You", "Sefa", agility=5)
    own.enter("Edit Foe 1", "Ogre", brawn=4, weapon=2)
    before = own.stored
    guest = play("zerospace", "?v=3&attacker.name=Sefa&brawn=3&target_brawn=4", beside=own)
    assert "Ogre" not in guest.text("")
    guest.enter("Edit Sefa", agility=2)
    guest.set(edition="rating", borrowed_damage=True)
    guest.tap("Ranged")
    guest.page.reload()
    guest.enter("Edit Target", "Kesh", armor=3, agility=1)
    assert guest.sentence == "Sefa shoots Kesh, AV 2 against DV 3"
    assert guest.stored == before
    guest.tap("Save Kesh")
    guest.enter("Edit Kesh", agility=6)
    guest.tap("Save Kesh", "Go to my characters")
    assert guest.text(".notices") == "Your changes to Sefa were not saved. Undo that"
    guest.tap("Ranged")
    assert guest.camps == [["Sefa"], ["Ogre", "Kesh"]]
    assert guest.sentence == "Sefa shoots Kesh, AV 5 against DV 9"


@pytest.mark.parametrize(
    ("game", "you", "foe", "turn"),
    [
        ("zerospace", {"brawn": 1, "armor": 2}, {"brawn": 2, "weapon": 3}, "Swap"),
        (
            "swn",
            {"attack_bonus": 2, "sheet_dv": 12},
            {"attack_value": 22, "sheet_ac": 4},
            "I attack",
        ),
    ],
)
def test_a_shared_link_still_gives_the_right_answer_after_a_swap(play, game, you, foe, turn):
    own = play(game)
    own.enter("Edit You", **you)
    own.enter("Edit Foe 1", **foe)
    friend = play(game, "?" + urlencode(own.shared))
    own.tap(turn)
    friend.tap(turn)
    assert "%" in own.text(".answer")
    assert friend.text(".answer") == own.text(".answer")
    assert friend.shared == own.shared


def test_the_edition_is_the_sites_own(play):
    player = play("zerospace")
    player.set(edition="rating")
    rule = player.page.context.new_page()
    rule.goto("zerospace/blast.html")
    expect(rule.locator("input:checked + [data-sync-id=rating]").first).to_be_attached()
    rule.locator("[data-sync-id=rank]").first.tap()
    expect(player.control("edition")).to_have_value("rank")


def test_two_tabs_lose_nothing_and_an_open_sheet_keeps_its_owner(play):
    first = play("zerospace")
    first.enter("Edit Foe 1", "Ogre", brawn=1)
    first.enter("Add foe", "Imp", brawn=2)
    second = play("zerospace", beside=first)
    first.tap("Edit Imp")
    second.enter("Edit Imp", weapon=3)
    expect(first.on_sheet("weapon")).to_have_value("3")
    second.enter("Add foe", "Bat", brawn=6)
    expect(first[".camp >> nth=1"]).to_contain_text("Bat")
    first.write(armor=4)
    second.page.reload()
    second.tap("Imp")
    assert second.camps[1] == ["Ogre", "Imp", "Bat"]
    second.set(called_av=1)
    imp = {"target_brawn": "2", "target.weapon": "3", "armor": "4"}
    assert second.shared.items() >= imp.items()


def test_an_object_keeps_what_it_had(play):
    player = play("zerospace", "?v=3&attack=dissonance&has_ward=1&harmony=1&target_willpower=2")
    before = player.shared
    player.enter("Edit Target", attacker_inanimate=True)
    player.enter("Edit Target", attacker_inanimate=False)
    assert player.shared == before


@pytest.mark.parametrize("way", ["link", "file"])
def test_the_roster_moves_to_another_device_once_and_asks_before_it_changes_a_setting(play, way):
    old, new = play("zerospace"), play("zerospace")
    old.enter("Edit You", "Zoë & <b>", brawn=2)
    old.enter("Edit Foe 1", "Ogre", brawn=4)
    new.enter("Edit Foe 1", "Ogre", brawn=7)
    old.set(edition="rating")
    old.tap("Copy a link to the roster")
    with old.page.expect_download() as saving:
        old.tap("Save the roster as a file")
    for choice, edition in [("Keep mine", "rank"), ("Use their settings", "rating")]:
        if way == "link":
            new.page.goto(old.page.url)
        else:
            new["[type=file]"].set_input_files(saving.value.path())
        new.tap("Save them")
        expect(new.part("message top")).to_contain_text("Edition: Rating")
        new.tap(choice)
        expect(new.control("edition")).to_have_value(edition)
        assert new.camps == [["Zoë & <b>"], ["Ogre", "Ogre 2"]]
    assert new.sentence == "Zoë & <b> attacks Ogre 2, AV 2 against DV 4"


def test_a_bad_files_message_is_beside_its_button_and_goes_with_a_good_one(play):
    player = play("swn")
    player.unfold()
    player[".file"].scroll_into_view_if_needed()
    good = '{"v":3,"game":"swn","characters":[{"name":"Kesh","camp":0,"values":{}}]}'
    for text, words in [
        (good[:40], "not a whole roster"),
        (good.replace("swn", "x"), "of this game"),
        ("\ufeff" + good, ""),
    ]:
        file = {"name": "ours.json", "mimeType": "application/json", "buffer": text.encode()}
        player["[type=file]"].set_input_files(file)
        if words:
            expect(player.part("message share")).to_contain_text(words)
            expect(player.part("message share")).to_be_in_viewport()
    expect(player.part("scratch")).to_be_in_viewport()
    expect(player.part("message share")).to_be_hidden()


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("v=3&defender.name=<img src=x>&armor=<img>", "<img src=x>’s Armor (“<img>”) could not"),
        ("v=2&combat_skill=99", "Attacker’s Combat skill (“99”) could not be read"),
        ("v=3&modifier=x", "modifier (“x”) could not be read"),
        ("v=9", "from a later version"),
        ("v=4&sheet_dv=12&attack_value=2", "cut short"),
        ("v=", "cut short"),
        ("#swn={", "cut short"),
    ],
)
def test_what_a_link_has_wrong_is_named_and_stays_text(play, query, notice):
    player = play("swn", f"?{query}")
    expect(player[".notices"]).to_contain_text(notice)
    expect(player.page.locator("article img")).to_have_count(0)


def test_parameters_that_are_not_ours_are_ignored(play):
    player = play("swn", "?si=abc&__proto__=1&%%%")
    assert player.seated == ["You", "Foe 1"]
    player.page.goto("swn/calculator.html?v=3&attack_bonus=6&igshid=1&attacker.x=2")
    expect(player.part("problems")).to_be_hidden()
    assert "%" in player.text(".answer")


def test_what_cannot_be_read_is_named_put_aside_and_not_written_over(play):
    player = play("swn")
    kept = '{"v":3,"settings":{},"usual":{},"seats":[],"characters":[%s]}'
    for key, text, notice in [
        ("rules-ref:swn", "null", "saved characters could not be read"),
        ("rules-ref:swn", '{"v":1,"values":{"armor":"<b>"}}', "Your Armor (“<b>”) could not"),
        ("fight:swn", "{", "saved characters could not be read"),
        ("table:swn", '{"v":5}', "saved characters could not be read"),
        ("roster:swn", kept % "null", "One of the characters"),
        ("roster:swn", kept % '{"name":"Kesh","values":{"armor_ac":"x"}}', "Kesh’s Armor's own AC"),
    ]:
        player.store(key, text)
        expect(player.part("problems")).to_contain_text(notice)
        player.set(sheet_dv=12)
        assert text in player.stored.values()


def test_it_works_where_nothing_can_be_kept(play):
    player = play("zerospace")
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    player.page.reload()
    player.set(called_av=1)
    player.enter("Add foe", brawn=2, armor=3)
    assert player.sentence == "You attack Foe 2, AV 1 against DV 5"
    expect(player.part("unsaved")).to_be_visible()
    expect(player.part("unsaved")).to_contain_text("will not keep your characters")
