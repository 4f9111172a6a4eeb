"""Links and saved values. The samples of format 1 here must open whole in every later release."""

import json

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
VALUES = """() => Object.fromEntries(
  [...document.querySelectorAll('.calculator :is(input, select)')]
    .map((each) => [each.name, each.type === 'checkbox' ? String(+each.checked) : each.value]))"""


def store(page, game, text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [f"rules-ref:{game}", text])
    page.reload()


@pytest.mark.parametrize("game", LINKS)
def test_a_link_opens_whole(open_page, game):
    query = "&".join(f"{name}={value}" for name, value in LINKS[game].items())
    page = open_page(f"{game}/calculator.html?v=1&{query}&utm_source=chat")
    assert page.evaluate(VALUES).items() >= LINKS[game].items()
    expect(page.locator(".notice")).to_be_hidden()


@pytest.mark.parametrize("game", STORED)
def test_saved_values_open_whole(open_page, game):
    values, names = STORED[game]
    page = open_page(f"{game}/calculator.html")
    store(page, game, json.dumps({"v": 1, "values": values}))
    assert page.evaluate(VALUES).items() >= {names.get(k, k): v for k, v in values.items()}.items()
    expect(page.locator(".notice")).to_be_hidden()


def test_the_address_shares_the_state_and_the_device_keeps_only_the_player(open_page):
    page = open_page("swn/calculator.html")
    page.select_option("[name=armor]", "metal plate")
    page.select_option("[name=attack_bonus]", "6")
    assert open_page(page.url).evaluate(VALUES) == page.evaluate(VALUES)
    page.goto("swn/calculator.html?v=1&dexterity_modifier=2")
    assert page.evaluate(VALUES)["armor"] == "no armor"
    page.select_option("[name=armor]", "metal mail")
    page.reload()
    page.select_option("[name=armor]", "leather jack")
    page.get_by_text("Go to your own character").click()
    expect(page.locator(".linked")).to_be_hidden()
    page.wait_for_load_state()
    kept = {"armor": "metal plate", "attack_bonus": "0", "dexterity_modifier": "0"}
    assert page.evaluate(VALUES).items() >= kept.items()


def test_the_players_character_follows_them_to_the_other_side(open_page):
    page = open_page("zerospace/calculator.html")
    page.select_option("[name=brawn]", "7")
    page.select_option("[name=armor]", "5")
    page.select_option("[name=bonuses]", "1")
    page.fill("[name=roll]", "7")
    page.select_option("[name=me]", "target")
    moved = {"target_brawn": "7", "armor": "0", "bonuses": "0", "target_bonuses": "1", "roll": ""}
    assert page.evaluate(VALUES).items() >= moved.items()
    page.select_option("[name=me]", "attacker")
    assert page.evaluate(VALUES).items() >= {"brawn": "7", "armor": "5"}.items()


@pytest.mark.parametrize(
    "mangled", ["armor=<img src=x>", "combat_skill=99", "%%%", "v=9", "__proto__=1"]
)
def test_a_mangled_link_falls_back_with_a_notice(open_page, mangled):
    page = open_page(f"swn/calculator.html?attack_bonus=6&{mangled}")
    expect(page.locator(".notice")).to_contain_text("Part of this link could not be read")
    expect(page.locator(".answer")).to_contain_text("Roll 16 or better")
    expect(page.locator("article img")).to_have_count(0)


@pytest.mark.parametrize("text", ["{", "null", '{"v":1}', '{"v":1,"values":{"armor":"<b>"}}'])
def test_a_mangled_saved_value_falls_back_with_a_notice(open_page, text):
    page = open_page("swn/calculator.html")
    store(page, "swn", text)
    expect(page.locator(".notice")).to_contain_text("saved character could not be read")
    expect(page.locator(".answer")).to_contain_text("or better")
