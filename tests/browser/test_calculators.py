"""What a calculator shows, against the rules in Python."""

import random
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rules_ref import swn, zerospace
from rules_ref.engine.loader import BUNDLED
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
  for (const part of form.querySelectorAll('.answer, .verdict, .row, .compared button')) {
    const text = part.innerText.replaceAll('−', '-').replace(/\s+/g, ' ').trim();
    if (part.checkVisibility()) shown[part.dataset.row || part.value || part.className] = text;
  }
  return shown;
})"""


def random_states(player, name):
    """Values by path, a die, and what the page shows. Low values are likelier, as in play."""
    states, dice, queries = [], [], []
    chance, game = random.Random(1), GAMES[name]
    for _ in range(SAMPLE):
        die = chance.choice(game.dice[0].totals)
        state, query = {}, {"v": 2, "roll": die}
        for field in calculator_fields(game):
            values = field.values
            if field.name == "called_dv":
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
    assert re.match(words, shown["answer"])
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
        if state["attacker.known"] == "called":
            enemy = swn.Attacker(matched_odds=enemy.matched_odds)
            enemy = enemy.but(attack_bonus=state["attacker.called"] - enemy.attack_value)
        if armor == "sheet AC":
            you = swn.Defender(armor_ac=state["defender.sheet_ac"])
        elif armor == "sheet DV":
            wearers = (swn.Defender(armor_ac=ac) for ac in range(-20, 30))
            you = next(each for each in wearers if each.defense_value == state["defender.sheet_dv"])
        else:
            you = you.but(armor_ac=swn.ARMOR.get(armor, you.armor_ac))
        unmodified = swn.Attack(attacker=enemy, defender=you)
        modified = enemy.but(attack_bonus=enemy.attack_bonus + state["modifier"])
        attack = unmodified.but(attacker=modified)
        assert_roll(shown, getattr(attack, state["direction"]), die)
        if state["direction"] == "combat_roll":
            assert shown.get("own_bonus", "").endswith(unmodified.total_bonus.working)
        elif attack.combat_roll.can_hit and attack.combat_roll.can_miss:
            assert f"needs {attack.combat_roll.needs} " in shown["aside"]


def test_the_zerospace_calculator_agrees_with_the_rules(play):
    player = play("zerospace")

    def attack_in(state, kind):
        weapon = state["attacker.ranged_weapon" if kind == "ranged" else "attacker.weapon"]
        return scene_from(zerospace.Attack, {**state, "kind": kind, "attacker.weapon": weapon})

    for state, die, shown in random_states(player, "zerospace"):
        attack = attack_in(state, state["kind"])
        assert shown.get("attack_value", "").endswith(attack.attack_value.working)
        if state["called_dv"] is not None:
            more = state["called_dv"] - attack.defense_value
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
            assert (row not in shown) if number is None else (f" {number} " in shown[row])
        for kind in ("close", "ranged", "blast", "dissonance"):
            roll = attack_in(state, kind).roll
            brief = f"{roll.needs}" if 0 < roll.chance < 1 else percent(roll.chance)
            assert shown[kind].startswith(f"{kind.title()} {brief}")


def test_a_rule_changed_in_python_changes_the_calculator_with_no_other_edit(play, toy_book):
    folder = toy_book("joust")
    folder.change("book/joust.py", "SEAT = 7", "SEAT = 9")
    folder.change("book/joust.py", "lance=rider.lance", "lance=rider.arm")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    player.tap("Edit You")
    expect(player.control("sheet.lance")).to_have_count(0)
    player.set("sheet.", arm=2)
    expect(player[".answer strong"]).to_have_text("Roll 5 or better")


def test_a_roll_under_game_has_no_sides_and_no_attack_words(play, toy_book):
    folder = toy_book("ford")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    player.set(skill=9, wet=True, roll=8)
    assert player.text(".answer") == "Roll 7 or less 58.3% to succeed, on 1d12"
    assert player.text(".verdict") == "Swept off Total 8 against 7"
    assert not re.search("attack|hit|foe|target|swap", player.text(""), re.I)


def test_three_outcomes_on_as_many_dice_as_the_character_has(play, toy_book):
    folder = toy_book("heist")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    player = play((folder.path / "site/index.html").as_uri())
    player.set(roll=12)
    expect(player[".verdict"]).to_contain_text("Type a whole number from 2 to 8")
    player.enter("Edit You", nerve=-1, tools=3)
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
    player, fetched = play(game), []
    page = player.page
    page.on("request", lambda request: "icon" in request.url or fetched.append(request.url))
    player["[data-edit='0']"].press("Enter")
    controls = player[":is(select, input, button:enabled, a[href]):visible"].all()
    controls[0].focus()
    for control in controls[1:]:
        page.keyboard.press("Tab")
        expect(control).to_be_focused()
    player["[data-do=roll]"].press("Enter")
    assert int(player.control("roll").input_value()) in GAMES[game].dice[0].totals
    expect(player[".verdict"]).to_have_attribute("href", re.compile(f"#{game}-"))
    assert fetched == []
