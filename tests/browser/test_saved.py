"""Links and saved values. The samples of format 1 here must open whole in every later release."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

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


def store(player, key, text):
    script = "([key, text]) => { localStorage.clear(); localStorage.setItem(key, text) }"
    player.page.evaluate(script, [key, text])
    player.page.reload()


def key_of(player, game):
    return player.page.evaluate("(game) => device.key(`fight:${game}`)", game)


@pytest.mark.parametrize("game", LINKS)
def test_a_link_opens_whole(play, game):
    query = "&".join(f"{name}={value}" for name, value in LINKS[game].items())
    player = play(game, f"?v=1&{query}&utm_source=chat")
    expect(player[".notice"]).to_be_hidden()
    expected = dict(LINKS[game])
    if game == "zerospace":  # A count is now a tick, and the player's side is a name.
        expected.update({f"{expected.pop('me')}.name": "You"}, penalties="1", target_bonuses="1")
    shared = player.shared
    assert shared.items() >= expected.items()
    assert play(game, "?" + urlencode(shared)).shared == shared


@pytest.mark.parametrize("game", LINKS)
@pytest.mark.parametrize("query", ["?v=1", "?roll=7"])
def test_a_link_of_format_1_leaves_out_its_own_defaults(play, game, query):
    assert play(game, query).shared.items() >= OLD_DEFAULTS[game].items()


@pytest.mark.parametrize("game", STORED)
def test_saved_values_open_whole(play, game):
    values, names = STORED[game]
    player = play(game)
    store(player, f"rules-ref:{game}", json.dumps({"v": 1, "values": values}))
    expect(player[".notice"]).to_be_hidden()
    expected = {names.get(name, name): value for name, value in values.items()}
    if game == "zerospace":
        expected.update({f"{expected.pop('me')}.name": "You"}, target_agility="3")
    assert player.shared.items() >= expected.items()
    assert play(game, beside=player).shared == player.shared


def test_a_saved_way_of_knowing_the_enemy_goes_to_the_enemy(play):
    player = play("swn")
    store(player, "rules-ref:swn", '{"v":1,"values":{"enemy":"called","dexterity_modifier":"1"}}')
    expected = {"enemy": "called", "armor": "no armor", "dexterity_modifier": "1"}
    assert player.shared.items() >= expected.items()


def test_a_link_changes_nothing_and_an_edit_to_it_is_kept(play):
    own = play("zerospace")
    own.enter("Edit You", name="Vey", brawn=4)
    bookmark = "?" + urlencode(own.shared)
    assert not play("zerospace", bookmark, beside=own)[".linked"].is_visible()
    own.enter("Edit Vey", brawn=5)
    later = play("zerospace", bookmark, beside=own)
    assert (later.seated, later.shared["brawn"]) == (["Vey", "Foe 1"], "4")
    assert own[".chips >> nth=0"].inner_text().split("\n") == ["Vey", "Foe 1"]
    later.enter("Edit Vey", armor=2)
    fresh = play("zerospace", beside=own)
    assert fresh.shared["brawn"] == "5"
    fresh.pick(1, "Vey 2")
    assert fresh.shared.items() >= {"target_brawn": "4", "armor": "2"}.items()


@pytest.mark.parametrize(
    ("game", "you", "foe"),
    [
        ("zerospace", {"armor": 2}, {"weapon": 3}),
        ("swn", {"attack_bonus": 2}, {"sheet_ac": 4}),
    ],
)
def test_a_shared_link_still_gives_the_right_answer_after_a_swap(play, game, you, foe):
    own = play(game)
    own.enter("Edit You", **you)
    own.enter("Edit Foe 1", **foe)
    friend = play(game, "?" + urlencode(own.shared))
    expect(friend[".notice"]).to_be_hidden()
    own.tap("Swap")
    friend.tap("Swap")
    assert friend.text(".answer") == own.text(".answer")
    assert friend.shared == own.shared


def test_two_tabs_lose_nothing_of_each_others(play):
    first = play("zerospace")
    second = play("zerospace", beside=first)
    first.tap("Edit You")
    second.tap("Edit You")
    first.set("sheet.", brawn=7)
    second.set("sheet.", weapon=2)
    expect(second.control("sheet.brawn")).to_have_value("7")
    assert play("zerospace", beside=first).shared.items() >= {"brawn": "7", "weapon": "2"}.items()


def test_a_name_stays_text(play):
    player = play("swn", "?v=2&attacker.name=<img src=x>")
    assert player.seated[1] == "<img src=x>"
    expect(player.page.locator("article img")).to_have_count(0)


@pytest.mark.parametrize(
    "mangled", ["armor=<img src=x>", "combat_skill=99", "%%%", "v=9", "__proto__=1"]
)
def test_a_mangled_link_falls_back_with_a_notice(play, mangled):
    player = play("swn", f"?attack_bonus=6&{mangled}")
    expect(player[".notice"]).to_contain_text("Part of this link could not be read")
    assert player.shared["attack_bonus"] == "6"
    expect(player.page.locator("article img")).to_have_count(0)


def test_a_mangled_saved_value_falls_back_with_a_notice(play):
    player = play("swn")
    for text in ["{", "null", '{"v":1}', '{"v":1,"values":{"armor":"<b>"}}']:
        store(player, "rules-ref:swn", text)
        expect(player[".notice"]).to_contain_text("saved characters could not be read")
        expect(player[".answer"]).to_contain_text("or better")


def test_what_cannot_be_read_is_put_aside_and_not_written_over(play):
    player = play("swn")
    key = key_of(player, "swn")
    rest = '"settings":{},"usual":{},"seats":[]'
    for text in ["{", '{"v":3}', f'{{"v":2,"characters":[null],{rest}}}']:
        store(player, key, text)
        expect(player[".notice"]).to_contain_text("saved characters could not be read")
        player.tap("Add")
        assert player.page.evaluate("(key) => localStorage[key]", f"{key}:unread") == text
        player.page.evaluate("history.replaceState(null, '')")


def test_it_works_where_nothing_can_be_kept(play):
    player = play("zerospace")
    player.page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    player.page.reload()
    player.enter("Add", brawn=2, armor=3)
    assert player.shared.items() >= {"target_brawn": "2", "armor": "3"}.items()
    expect(player[".notice"]).to_contain_text("will not keep your characters")
