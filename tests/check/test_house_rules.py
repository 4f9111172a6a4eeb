"""A house's own Python, beside pages about the bundled games."""

import json
import re
from pathlib import Path

import pytest

from rules_ref import swn, zerospace
from rules_ref.engine.loader import declares_a_game

EASIER = zerospace.BASE_TARGET - 2
TOUGH = """
from rules_ref import Sum, swn
from rules_ref.swn import Defender


def defense_value(*, armor_ac, dexterity_modifier):
    usual = swn.defense_value(armor_ac=armor_ac, dexterity_modifier=dexterity_modifier)
    return Sum({"usual": usual, "grit": 100})


def duel():
    return swn.Attack(attacker=swn.Attacker(attack_bonus=1), defender=Defender())
"""
CHANGE = 'HOUSE_RULES = {"swn.defense_value": defense_value}\n'


def python(*lines):
    return "```python\n" + "\n".join(lines) + "\n```\n"


def test_a_changed_function_reaches_the_scene_and_may_call_the_usual_one(check, folder):
    folder.write("house.py", TOUGH + CHANGE)
    value = swn.Defender().defense_value + 100
    assert check(f"{{n}}`{value} <swn.Defender().defense_value>`") == []
    assert check(f"{{n}}`{value} <house.duel().defender.defense_value>`") == []


def test_what_is_worked_out_from_a_changed_value_follows(check, folder):
    folder.write("house.py", f'HOUSE_RULES = {{"swn.NO_ARMOR": {swn.NO_ARMOR - 1}}}\n')
    assert check(f'{{n}}`{swn.NO_ARMOR - 1} <swn.ARMOR["no armor"]>`') == []
    assert check(python(">>> from rules_ref.swn import NO_ARMOR as n", ">>> n", str(swn.NO_ARMOR)))


def test_a_formula_follows(check, folder):
    claim = "{formula}`50 - armor AC <swn.armor_bonus>`"
    assert check(claim)
    folder.write("house.py", 'HOUSE_RULES = {"swn.armor_bonus": lambda *, armor_ac: 50 - armor_ac}')
    assert check(claim) == []


def test_a_change_reaches_no_other_book(folder):
    claim = "# A\n\n{{n}}`{} <zerospace.BASE_TARGET>`\n".format
    folder.write("a/house.py", f'HOUSE_RULES = {{"zerospace.BASE_TARGET": {EASIER}}}\n')
    folder.write("a/index.md", claim(EASIER))
    folder.write("b/index.md", claim(EASIER + 2))
    assert folder.run("check", "a", "b").returncode == 0
    assert zerospace.BASE_TARGET == EASIER + 2


@pytest.mark.slow
def test_the_figures_and_the_calculator_follow(folder):
    def built(name):
        page = "# A\n\n```{odds} zerospace-lookup\n```\n\n```{calculator} zerospace\n```\n"
        folder.write(f"{name}/index.md", page + python(">>> 1", "1"))
        assert folder.run("build", name, "--out", f"{name}-site").returncode == 0
        html = folder.read(f"{name}-site/index.html")
        data = re.search(r'type="application/json"[^>]*>(.*?)</script>', html, re.S)[1]
        return re.search(r"<figure.*</figure>", html, re.S)[0], json.loads(data)

    folder.write("same/house.py", f'HOUSE_RULES = {{"zerospace.BASE_TARGET": {EASIER + 2}}}\n')
    folder.write("ours/house.py", f'HOUSE_RULES = {{"zerospace.BASE_TARGET": {EASIER}}}\n')
    ours, usual = built("ours"), built("usual")
    assert ours[0] != usual[0] and ours[1] != usual[1]
    assert built("same") == usual


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ('"swn.NO_ARMOUR": 8', "swn has no value or function NO_ARMOUR; did you mean NO_ARMOR?"),
        ('"swn.Attack": 8', "swn has no value or function Attack"),
        ('"snw.NO_ARMOR": 8', "'snw' is no game; start the key with swn. or zerospace."),
        ('"swn.NO_ARMOR": "8"', "give a value of that kind, not '8'"),
        ('"swn.armor_bonus": lambda ac: 0', "give one whose arguments are armor_ac"),
    ],
)
def test_a_bad_change_is_a_finding_at_its_line(check, folder, change, message):
    folder.write("house.py", f"import rules_ref\nHOUSE_RULES = {{\n    {change},\n}}\n")
    (finding,) = check(python(">>> 1", "1"))
    assert finding.startswith("house.py:3: ") and message in finding


def test_assigning_to_a_games_name_is_refused(check, folder):
    folder.write("house.py", "from rules_ref import swn\nswn.values.BASE_ATTACK = X = 1\n")
    (finding,) = check("{n}`1 <house.X>`")
    assert finding.startswith("house.py:1: this file assigns to the game's BASE_ATTACK; change")


def test_a_bundled_rules_name_that_nothing_uses_is_a_finding(check, folder):
    folder.write("house.py", TOUGH + "NO_ARMOR = 3\n")
    usual = f"{{n}}`{swn.NO_ARMOR} <swn.NO_ARMOR>`\n"
    function, value = sorted(check(usual), reverse=True)
    assert function.startswith("house.py:6: nothing uses this defense_value, so swn.defense_value")
    assert value.endswith('add HOUSE_RULES = {"swn.NO_ARMOR": NO_ARMOR}')
    folder.write("house.py", TOUGH + "NO_ARMOR = 3\n" + CHANGE)
    assert check(usual + "{n}`3 <house.NO_ARMOR>`") == []


@pytest.mark.parametrize(
    "script",
    [
        "GAME = 'Our Game'",
        "import rules_ref\nGAME = 'swn'",
        "from rules_ref import swn\nGAME = swn",
        "class Game: ...\nGAME = Game()",
        "TEMPLATE = '''\nfrom rules_ref import Game\nGAME = Game()\n'''",
        "INPUTS = ['cards.csv']",
        "HOUSE_RULES = {'shoes': 'off'}",
    ],
)
def test_a_script_that_no_page_uses_is_not_run(check, folder, script):
    folder.write("enemy.py", f"open('ran', 'w').close()\n{script}\n")
    example = python(">>> enemy = swn.Attacker(attack_bonus=6)")
    assert check(f":::{{example}} Ann\n{{n}}`6 <enemy.attack_bonus>`\n\n{example}:::\n") == []
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "text",
    [
        "\ufefffrom rules_ref import Game\r\nGAME: Game = Game()",
        "import os, rules_ref as r\nGAME = r.Game()",
        "from rules_ref import Game\nGAME = Game(name=",
    ],
)
def test_a_game_is_found_however_it_is_saved(folder, text):
    assert declares_a_game(folder.write("game.py", text))


def test_a_file_is_found_by_any_target_that_can_be_read(check, folder):
    folder.write("tolls.py", "AT = {'the ford': 5}\n")
    assert check("{n}`5 <tolls.AT[“the ford”]>`") == []
    assert check(python(">>> tolls = tolls.AT", ">>> len(tolls)", "1")) == []


def test_two_books_each_keep_their_own_modules(folder):
    for name, toll in ("a", 1), ("b", 2):
        game = "import rules, rules_ref\nGAME = rules_ref.Game(name='g', title='G', rules=rules)"
        folder.write(f"{name}/game.py", game)
        folder.write(f"{name}/rules.py", f"TOLL = {toll}\n")
        page = python(">>> import rules", ">>> rules is g, rules.TOLL", f"(True, {toll})")
        folder.write(f"{name}/index.md", f"# A\n\n{page}")
    assert folder.run("check", "a", "b").returncode == 0


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ('HOUSE_RULES = {"swn.TO_HIT": 2}', "another file changes swn.TO_HIT too; keep one change"),
        ("from rules_ref import swn\nHOUSE_RULES = [1]", 'write HOUSE_RULES = {"GAME.NAME": new'),
        ("from rules_ref import Game\nGAME = Game(name='a', title='A')", "this book has its own"),
    ],
)
def test_house_rules_that_cannot_all_hold_are_refused(check, folder, other, message):
    folder.write("house.py", 'HOUSE_RULES = {"swn.TO_HIT": 1}')
    folder.write("other.py", other)
    assert message in check(python(">>> 1", "1"))[0]
