import random
import re

import pytest
from playwright.sync_api import expect

from rules_ref import swn, zerospace
from rules_ref.calculators.model import calculator_for
from rules_ref.calculators.wording import percent
from rules_ref.locations import GAMES
from rules_ref.zerospace.inputs import RANKS

SAMPLE = 25


def shuffle(page, game, chance, state):
    """Set every control that is shown to a random value, as a player would."""
    for field in calculator_for(game).fields:
        control = page.locator(f".calculator [name={field.name}]")
        state.setdefault(field.name, field.default)
        if field.name == "me" or not control.is_visible():
            continue
        values = list(field.values)
        values = (
            values[:13]
            if field.name == "distance"
            else values[:7]
            if field.values == RANKS
            else values
        )
        value = state[field.name] = chance.choice(values)
        if isinstance(value, bool):
            control.set_checked(value)
        elif field.typed:
            control.fill(str(value))
        else:
            control.select_option(str(value))


def row(page, path):
    return " ".join(page.locator(f'[data-row="{path}"] dd').inner_text().replace("−", "-").split())


def assert_roll(page, roll, die):
    answer = page.locator(".answer").inner_text()
    assert f"{percent(roll.chance)} to " in answer
    words = {0: "Cannot hit|Unaffected", 1: "Cannot miss"}.get(roll.chance, rf"Roll {roll.needs}\b")
    assert re.match(words, answer)
    verdict = page.locator(".verdict a")
    assert verdict.inner_text() == roll.of(die).why
    assert verdict.get_attribute("href").endswith(f".html#{roll.of(die).rule}")


def test_the_defense_calculator_agrees_with_the_rules(open_page):
    page, chance, state = open_page("swn/calculator.html"), random.Random(1), {}
    for _ in range(SAMPLE):
        shuffle(page, "swn", chance, state)
        armor = swn.ARMOR.get(state["armor"], state["armor_ac"])
        you = swn.Defender(armor_ac=armor, dexterity_modifier=state["dexterity_modifier"])
        enemy = swn.Attacker(matched_odds=state["matched_odds"])
        if state["enemy"] == "called":
            enemy = enemy.but(attack_bonus=state["attack_value"] - enemy.attack_value)
        else:
            enemy = enemy.but(
                **{n: state[n] for n in ("attack_bonus", "combat_skill", "attribute_modifier")}
            )
            assert row(page, "attacker.attack_value").endswith(enemy.attack_value.working)
        attack = swn.Attack(attacker=enemy, defender=you)
        assert row(page, "attacker.attack_value").startswith(f"{enemy.attack_value:d} ")
        assert (
            row(page, "defender.defense_value")
            == f"{you.defense_value:d} = {you.defense_value.working}"
        )
        combat = attack.combat_roll
        sure = {0: "cannot hit", 1: "cannot miss"}.get(combat.chance)
        beside = sure or f"needs {combat.needs} ({percent(combat.chance)})"
        assert beside in page.locator(".beside").inner_text()
        assert_roll(page, attack.defense_check, state["roll"])


def test_the_zerospace_calculator_agrees_with_the_rules(open_page):
    page, chance, state = open_page("zerospace/calculator.html"), random.Random(1), {}
    for _ in range(SAMPLE):
        shuffle(page, "zerospace", chance, state)
        parts = {"attacker": {}, "target": {}, "": {}, "ui": {}}
        for field in calculator_for("zerospace").fields:
            parts[field.path.rpartition(".")[0]][field.trait] = state[field.name]
        in_hand = "ranged_weapon" if state["attack"] == "ranged" else "weapon"
        parts["attacker"]["weapon"] = state[in_hand]
        sides = {side: zerospace.Character(**parts[side]) for side in ("attacker", "target")}
        attack = zerospace.Attack(**sides, **parts[""])
        assert row(page, "attack_value").endswith(attack.attack_value.working)
        assert row(page, "defense_value") == f"{attack.defense_value:d} from {attack.defense.name}"
        for name in ("armor", "shield", "ward"):
            defense = getattr(attack, name)
            why = "counts" if defense == attack.defense else defense.why_not or "never stack"
            assert row(page, name).endswith(why)
        assert_roll(page, attack.roll, state["roll"])


def test_a_rule_changed_in_python_changes_the_calculator_with_no_other_edit(open_page, checkout):
    checkout.write("pages/index.md", "# A\n\n```{calculator} zerospace\n```\n\nRoll 2d6.\n")
    base = zerospace.BASE_TARGET
    checkout.change("rules_ref/zerospace/rolls.py", f"TARGET = {base}", f"TARGET = {base + 1}")
    checkout.change("rules_ref/zerospace/attack.py", "weapon=you.weapon", "weapon=you.power")
    assert checkout.run("build", "pages", "--out", "site").returncode == 0
    page = open_page((checkout.path / "site/index.html").as_uri() + "?power=0")
    expect(page.locator(".answer")).to_contain_text(f"Roll {base + 1} or better")
    expect(page.locator("[name=power]")).to_be_visible()
    expect(page.locator("[name=weapon]")).to_be_hidden()


def test_only_the_fields_that_matter_are_shown(open_page):
    page = open_page("zerospace/calculator.html")
    for attack, shown, hidden in [
        ("blast", "distance", "weapon"),
        ("dissonance", "harmony", "brawn"),
    ]:
        page.select_option("[name=attack]", attack)
        expect(page.locator(f"[name={shown}]")).to_be_visible()
        expect(page.locator(f"[name={hidden}]")).to_be_hidden()
    page.check("[name=harmony]")
    expect(page.locator(".answer strong")).to_have_text("Unaffected")


def test_a_number_out_of_range_gets_no_answer(open_page):
    page = open_page("swn/calculator.html?armor=other")
    page.fill("[name=roll]", "21")
    expect(page.locator(".verdict")).to_have_text("Type a whole number from 1 to 20")
    page.fill("[name=armor_ac]", "1.5")
    expect(page.locator(".answer")).to_contain_text("Type a whole number from 0 to 9")


@pytest.mark.parametrize("game", GAMES)
def test_every_control_is_reached_by_keyboard_and_nothing_more_is_fetched(open_page, game):
    page, fetched = open_page(f"{game}/calculator.html"), []
    page.on("request", lambda request: "icon.svg" in request.url or fetched.append(request.url))
    controls = page.locator(".calculator :is(select, input, button):visible").all()
    controls[0].focus()
    for control in controls[1:]:
        page.keyboard.press("Tab")
        expect(control).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    assert int(page.input_value("[name=roll]")) in calculator_for(game).dice.totals
    expect(page.locator(".verdict a")).to_have_attribute("href", re.compile(f"#{game}-"))
    before = page.locator(".answer").inner_text()
    page.locator("[name=attack_bonus], [name=weapon]").press("ArrowDown")
    assert page.locator(".answer").inner_text() != before
    assert fetched == []
