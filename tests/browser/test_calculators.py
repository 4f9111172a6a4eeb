"""What a calculator shows for the book's examples and for other games, and who can use it."""

import doctest
import json
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.book import read_book
from rules_ref.model.chances import percent
from tests.browser.state import GAMES, data_of, run_state
from tests.browser.test_pages import BROKEN_WORDS


def examples_of(game, site):
    """Each example, with the names that its Python makes and its links by their words."""
    for page in read_book(HANDBOOK).pages:
        for unit in page.units:
            if not unit.is_example or page.path.parent.name != game.name:
                continue
            names = {game.name: game.rules}
            for code in unit.code:
                for line in doctest.DocTestParser().get_examples(code.text):
                    exec(line.source, names)
            built = (site / game.name / page.path.with_suffix(".html").name).read_text("utf-8")
            anchors = BeautifulSoup(built, "html.parser").select(f"#{unit.name} .try-it a")
            yield unit, names, [urlsplit(each["href"]).query for each in anchors]


@pytest.mark.parametrize(
    ("name", "edition"),
    [(game.name, each) for game in GAMES.values() for each in game.editions or [""]],
)
def test_every_try_it_link_shows_a_scene_of_its_example(browser, site, name, edition):
    game = GAMES[name]
    links = [(unit, names, link) for unit, names, all in examples_of(game, site) for link in all]
    screens = run_state(browser, name, "screensOf", [link for *_, link in links], edition)
    for (unit, names, link), shown in zip(links, screens, strict=True):
        given = dict(parse_qsl(link))
        scenes = [each for each in names.values() if type(each) is game.scene]
        if edition:
            used = given.get("edition", edition)
            scenes = [replace(each, edition=used) for each in scenes]
            is_named = f"{used.title()} edition" in shown["reason"]
            assert is_named == ((used, edition) != ("rank", "rank")), unit.name
        way = "roll" if edition else given.get("direction", "defense_check")
        rolls = [getattr(scene, way) for scene in scenes]
        rolls = [roll for roll in rolls if shown["chance"].startswith(f"{percent(roll.chance)} ")]
        assert rolls and not shown["problems"], unit.name
        if "roll" in given:
            assert shown["verdict"]["text"] in [roll.of(int(given["roll"])).why for roll in rolls]
    assert len(links) > 10


def test_a_rule_changed_in_python_changes_the_calculator_with_no_other_edit(play, toy_book):
    folder = toy_book("joust")
    folder.change("book/joust.py", "SEAT = 7", "SEAT = 9")
    folder.change("book/joust.py", "lance=rider.lance", "lance=rider.arm")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    assert player.text(".answer") == "You against Foe 1 Enter Arm and Shield"
    expect(player.on_sheet("lance")).to_have_count(0)
    player.set(arm=2, shield=0)
    assert player.sentence == "You against Foe 1, 3d4 + 4 against 9"
    assert player.headline == "Roll 5 or better"


def test_a_roll_under_game_has_no_sides_and_no_attack_words(play, toy_book):
    folder = toy_book("ford")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    player.set(skill=9, wet=True, roll=8)
    assert player.text(".answer div") == "1d12 against 7 Roll 7 or less 58.3% to succeed, on 1d12"
    assert player.text(".verdict") == "Swept off Total 8 against 7"
    assert not re.search("attack|hit|foe|target|swap", player.text(""), re.I)


def test_three_outcomes_on_as_many_dice_as_the_character_has(play, toy_book):
    folder = toy_book("heist")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    saved = '{"v":2,"characters":[{"id":"0","name":"Kit","values":{"nerve":"0"}}],'
    saved += '"settings":{},"seats":["0"],"usual":{}}'  # Her two tools went without saying.
    player.store("fight:heist", saved)
    player.set(roll=12)
    expect(player[".verdict"]).to_contain_text("Type a whole number from 2 to 8")
    player.enter("Edit Kit", nerve=-1, tools=3)
    expect(player["[data-do=roll]"]).to_have_text("Roll 3d4")
    expect(player[".answer"]).to_contain_text("Partial on 6–8: 53.1%")
    player.set(roll=8)
    assert player.text(".verdict") == "Away, at a price Partial · Total 8 - 1 = 7"


def test_throws_that_cannot_be_typed_are_picked_from_a_list(play, toy_book):
    folder = toy_book("raid")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    player.set(roll="critical")
    assert player.text(".verdict") == "It is critical"
    player.set(way="climb")
    expect(player[".verdict"]).to_be_hidden()
    player.set(roll=-2)
    assert player.text(".verdict") == "You are seen Total -2 + 2 = 0 against 1"
    expect(player.control("roll").locator("option:enabled")).to_have_count(1 + 9)
    player.set(way="bluff")
    expect(player[".answer"]).to_contain_text("The dice + 2 against 1")
    player.set(way="blast", roll=6)
    expect(player[".verdict"]).to_contain_text("The dice cannot show 6")
    player.tap("Roll")
    assert (
        int(player.control("roll").input_value()) % 6
        or player.control("roll").input_value() == "24"
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_a_calculator_names_is_in_the_book(site, game):
    page = BeautifulSoup((site / game / "calculator.html").read_text("utf-8"), "html.parser")
    linked = json.loads(page.select_one(".calculator script").text)["rules"]
    assert set(linked) == set(json.loads(data_of(game))["rules"]) - {""}


def faults_in(page):
    """What axe finds, in both themes."""
    found = []
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        faults = page.evaluate("axe.run('.calculator', {resultTypes: ['violations']})")
        found += [(each["id"], each["nodes"][0]["html"]) for each in faults["violations"]]
    return found


@pytest.mark.parametrize("game", GAMES)
def test_it_works_by_keyboard_alone_with_no_faults_and_fetches_nothing(play, game):
    player, fetched = play(game, "?v=3"), []
    page = player.page
    page.on("request", lambda request: "icon" in request.url or fetched.append(request.url))
    page.evaluate(Axe().axe_script)
    page.add_style_tag(content="* { transition: none !important }")
    player.unfold()
    for button in ("add", "done", "roll"):
        player[f"[data-do={button}]:visible"].first.press("Enter")
        expect(player[":focus"]).to_be_visible()
        controls = player[":is(select, input, button, a[href], summary):visible"].all()
        controls[0].focus()
        for control in controls[1:]:
            page.keyboard.press("Tab")
            expect(control).to_be_focused()
        if button == "done":
            player[".camp button"].first.press("Enter")
        else:
            assert faults_in(page) == []
    assert int(player.control("roll").input_value()) in GAMES[game].dice[0].totals
    expect(player[".verdict"]).to_have_attribute("href", re.compile(f"#{game}-"))
    assert fetched == []


@pytest.mark.parametrize("game", GAMES)
def test_at_twice_the_text_size_it_fits_and_no_word_is_broken(play, game):
    player = play(game, "?v=3")
    player.page.add_style_tag(content="html { font-size: 200% !important }")
    player.unfold()
    for buttons in (["Add foe"], ["Remove", f"Roll {GAMES[game].dice[0]}"]):
        player.tap(*buttons)
        assert player.page.evaluate(BROKEN_WORDS) == []
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_no_script_leaves_a_global_for_another(open_page):
    page = open_page("index.html")
    names = "Object.getOwnPropertyNames(window)"
    usual = page.evaluate(names)
    for address in ("zerospace/calculator.html", "search.html"):
        page.goto(address)
        assert set(page.evaluate(names)) <= set(usual)
        assert page.evaluate("[typeof device, typeof ours, typeof Fight]") == ["undefined"] * 3
