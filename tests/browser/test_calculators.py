"""What a calculator shows, against the rules in Python."""

import doctest
import random
import re
from dataclasses import replace
from operator import attrgetter
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from rules_ref import swn, zerospace
from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.tabulate.fields import calculator_fields, scene_from, spelled
from rules_ref.model.chances import percent

GAMES = BUNDLED.load()
SAMPLE = 40
#: Opens each link in turn without loading the page again, and reads what is visible.
READ_EACH = r"""(queries) => queries.map((query) => {
  history.replaceState(null, '', query);
  const form = document.querySelector('.calculator').cloneNode(true);
  document.querySelector('.calculator').replaceWith(form);
  new Calculator(form);
  const verdict = form.querySelector('.verdict');
  const shown = {rule: verdict.hash, success: verdict.dataset.success};
  for (const part of form.querySelectorAll('.answer, .answer a, .verdict, .row, .compared > *')) {
    const text = part.innerText.replaceAll('−', '-').replace(/\s+/g, ' ').trim();
    const name = part.dataset.row || part.value || part.classList[0] || 'headline';
    if (part.checkVisibility()) shown[name] = text;
  }
  return shown;
})"""


def random_states(player, name):
    """Values by path, a die, and what the page shows. Low values are likelier, as in play."""
    states, dice, queries = [], [], []
    chance, game = random.Random(1), GAMES[name]
    for _ in range(SAMPLE):
        die = chance.choice(game.dice[0].totals)
        state, query = {}, {"v": 3, "roll": die}
        for field in calculator_fields(game):
            values = field.values
            if None in values:
                values = [None, None, None, chance.choice(values)]
            elif len(values) > 16 and chance.random() < 0.8:
                values = values[:7]
            state[field.path] = chance.choice(values)
            query[field.name] = spelled(state[field.path])
        states.append(state)
        dice.append(die)
        queries.append(f"?{urlencode(query)}")
    return zip(states, dice, player.page.evaluate(READ_EACH, queries), strict=True)


def assert_roll(shown, roll, die):
    words = {0: "Cannot hit|Unaffected", 1: "Cannot miss"}.get(roll.chance, rf"Roll {roll.needs}\b")
    assert re.match(words, shown["headline"])
    assert not roll.chance or f" {percent(roll.chance)} to " in shown["answer"]
    verdict = roll.of(die)
    assert re.fullmatch(
        rf"{verdict.why} Total (.* )?{roll.total(die):d} against {roll.against:d}",
        shown["verdict"],
    )
    assert shown["rule"] == f"#{verdict.rule}"
    assert shown["success"] == str(verdict.success).lower()


def test_the_swn_calculator_agrees_with_the_rules(play):
    player = play("swn")
    for state, die, shown in random_states(player, "swn"):
        attack = scene_from(swn.Attack, state)
        enemy, you, armor = attack.attacker, attack.defender, state["defender.armor"]
        if state["attacker.called"] is not None:
            enemy = swn.Attacker(matched_odds=enemy.matched_odds)
            enemy = enemy.but(attack_bonus=state["attacker.called"] - enemy.attack_value)
        sheet_ac, sheet_dv = state["defender.sheet_ac"], state["defender.sheet_dv"]
        you = you.but(armor_ac=swn.ARMOR.get(armor, you.armor_ac))
        if sheet_ac is not None and (sheet_dv is None or state["direction"] == "combat_roll"):
            you = swn.Defender(armor_ac=sheet_ac)
        elif sheet_dv is not None:
            you = swn.Defender(armor_ac=swn.NO_ARMOR + swn.BASE_DEFENSE - sheet_dv)
        unmodified = swn.Attack(attacker=enemy, defender=you)
        modified = enemy.but(attack_bonus=enemy.attack_bonus + state["modifier"])
        attack = unmodified.but(attacker=modified)
        assert_roll(shown, getattr(attack, state["direction"]), die)
        if state["direction"] == "combat_roll":
            assert shown["own_bonus"].endswith(unmodified.total_bonus.working)
        elif 0 < attack.combat_roll.chance < 1 and None in (sheet_ac, sheet_dv):
            assert f"needs {attack.combat_roll.needs} " in shown["aside"]


def test_the_zerospace_calculator_agrees_with_the_rules(play):
    player = play("zerospace")

    def attack_in(state, kind):
        weapon = state["attacker.ranged_weapon" if kind == "ranged" else "attacker.weapon"]
        return scene_from(zerospace.Attack, {**state, "kind": kind, "attacker.weapon": weapon})

    for state, die, shown in random_states(player, "zerospace"):
        attack = attack_in(state, state["kind"])
        if state["attacker.called_av"] is not None:
            assert shown["attack_value"] == f"AV {state['attacker.called_av']} as given"
            continue
        assert attack.attack_value.working in shown["attack_value"]
        if state["target.called_dv"] is not None:
            more = state["target.called_dv"] - attack.defense_value
            assert f" against {attack.target_number + more}" in shown["verdict"]
            continue
        assert_roll(shown, attack.roll, die)
        for name in ("armor", "shield", "ward"):
            defense = getattr(attack, name)
            if name in shown:
                assert shown[name].endswith(defense.why_not or defense.value.working)
            else:
                assert not defense.applies
        for row, number in [
            ("hit_margin", attack.margin(die)),
            ("levels_lost", attack.endurance_lost(die)),
        ]:
            assert (row not in shown) if number is None else (f" {number} " in f"{shown[row]} ")
        for kind in ("close", "ranged", "blast", "dissonance"):
            roll = attack_in(state, kind).roll
            brief = f"{roll.needs}" if 0 < roll.chance < 1 else percent(roll.chance)
            assert shown[kind].startswith(f"{kind.title()} {brief}")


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
            yield unit, names, {each.text: urlsplit(each["href"]).query for each in anchors}


@pytest.mark.parametrize(
    ("name", "edition"),
    [(game.name, each) for game in GAMES.values() for each in game.editions or [""]],
)
def test_every_try_it_link_shows_what_its_example_claims(play, site, name, edition):
    game, player, compared = GAMES[name], play(name), 0
    player.page.evaluate("([game, edition]) => editions.set(game, edition)", [name, edition])
    for unit, names, links in examples_of(game, site):
        scenes = {key: each for key, each in names.items() if type(each) is game.scene}
        assert bool(links) == bool(scenes), unit.name
        pages = player.page.evaluate(READ_EACH, [f"?{query}" for query in links.values()])
        for (words, query), shown in zip(links.items(), pages, strict=True):
            key = words.partition(": ")[2].replace(" ", "_") or next(iter(scenes))
            scene, given = scenes[key], dict(parse_qsl(query))
            if edition and "edition" not in given:
                scene = replace(scene, edition=edition)
            way = "roll" if edition else given.get("direction", "defense_check")
            roll = getattr(scene, way)
            assert f" {percent(roll.chance)} to " in shown["answer"], (unit.name, key)
            is_named = "in the rating edition" in shown["answer"]
            assert is_named == (getattr(scene, "edition", "") == "rating")
            if "roll" in given:
                assert_roll(shown, roll, int(given["roll"]))
            for claim in unit.claims:
                owner, _, path = claim.target.partition(".")
                if claim.role != "n" or owner != key or claim.edition not in ("", edition):
                    continue
                assert "roll" in given or not path.startswith(f"{way}.of("), (unit.name, key)
                row = "headline" if path == f"{way}.needs" else path
                value = attrgetter(path)(scene) if row in shown else None
                if isinstance(value, int):
                    # Outside a tab, a sentence may name another edition.
                    written = re.findall(r"\d+", claim.text)[-1]
                    expected = written if claim.edition == edition else f"{value:d}"
                    assert re.search(r"\d+", shown[row])[0] == expected, (unit.name, claim.text)
                    compared += 1
    assert compared


def test_a_rule_changed_in_python_changes_the_calculator_with_no_other_edit(play, toy_book):
    folder = toy_book("joust")
    folder.change("book/joust.py", "SEAT = 7", "SEAT = 9")
    folder.change("book/joust.py", "lance=rider.lance", "lance=rider.arm")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    assert player.text(".answer") == "You against Foe 1 Needs Arm and Shield"
    expect(player.on_sheet("lance")).to_have_count(0)
    player.set(arm=2, shield=0)
    assert player.text(".sentence") == "You against Foe 1, 3d4 + 4 against 9"
    assert player.text(".answer strong") == "Roll 5 or better"


def test_a_roll_under_game_has_no_sides_and_no_attack_words(play, toy_book):
    folder = toy_book("ford")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    player.set(skill=9, wet=True, roll=8)
    assert player.text(".answer") == "1d12 against 7 Roll 7 or less 58.3% to succeed, on 1d12"
    assert player.text(".verdict") == "Swept off Total 8 against 7"
    assert not re.search("attack|hit|foe|target|swap", player.text(""), re.I)


def test_three_outcomes_on_as_many_dice_as_the_character_has(play, toy_book):
    folder = toy_book("heist")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    saved = '{"v":2,"characters":[{"id":"0","name":"Kit","values":{"nerve":"0"}}],'
    saved += '"settings":{},"seats":["0"],"usual":{}}'  # Her two tools went without saying.
    player.page.evaluate("(text) => device.write('fight:heist', text)", saved)
    player.page.reload()
    player.set(roll=12)
    expect(player[".verdict"]).to_contain_text("Type a whole number from 2 to 8")
    player.enter("Edit Kit", nerve=-1, tools=3)
    expect(player["[data-do=roll]"]).to_have_text("Roll 3d4")
    expect(player[".answer"]).to_contain_text("Partial on 6–8: 53.1%")
    player.set(roll=8)
    assert player.text(".verdict") == "Away, at a price Total 8 - 1 = 7"


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_that_a_calculator_names_is_in_the_book(play, game):
    named = """() => {
      const data = JSON.parse(document.querySelector('.calculator script').textContent);
      const rules = [...data.stages, ...data.stages.flatMap(unpacked)].map((each) => each.rule);
      return [...new Set(rules)].filter((rule) => rule && !data.rules[rule]?.status);
    }"""
    assert play(game).page.evaluate(named) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_control_is_reached_by_keyboard_and_nothing_more_is_fetched(play, game):
    player, fetched = play(game, "?v=3"), []
    page = player.page
    page.on("request", lambda request: "icon" in request.url or fetched.append(request.url))
    player.unfold()
    player["[data-do=edit] >> nth=0"].press("Enter")
    controls = player[":is(select, input, button:enabled, a[href], summary):visible"].all()
    controls[0].focus()
    for control in controls[1:]:
        page.keyboard.press("Tab")
        expect(control).to_be_focused()
    player["[data-do=roll]"].press("Enter")
    assert int(player.control("roll").input_value()) in GAMES[game].dice[0].totals
    expect(player[".verdict"]).to_have_attribute("href", re.compile(f"#{game}-"))
    assert fetched == []
    page.evaluate(Axe().axe_script)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        page.add_style_tag(content="* { transition: none !important }")
        page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
        faults = page.evaluate(
            "axe.run('.calculator', {runOnly: ['wcag2a', 'wcag2aa', 'wcag22aa']})"
        )
        assert [(each["id"], each["nodes"][0]["html"]) for each in faults["violations"]] == []
