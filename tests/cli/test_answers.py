import json
import re

import pytest

from rules_ref import swn, zerospace
from rules_ref.engine.cli.main import main


@pytest.fixture
def ask(capsys):
    def answer(words):
        assert main([*words.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return answer


def test_swn_answers_as_its_rules_do(ask):
    enemy = swn.Attacker(attack_bonus=1, combat_skill=2, attribute_modifier=1)
    you = swn.Defender(armor_ac=4, dexterity_modifier=1)
    attack = swn.Attack(attacker=enemy, defender=you)
    combat, check = attack.combat_roll, attack.defense_check
    warrior = "--attack-bonus 1 --combat-skill 2 --attribute-modifier 1"
    assert ask(f"swn {warrior} --armor-class 4 --dexterity-modifier +1 --roll 7") == {
        "attack_value": enemy.attack_value,
        "defense_value": you.defense_value,
        "combat_roll": {"needs": combat.needs, "chance": str(combat.chance)},
        "defense_check": {"needs": check.needs, "chance": str(check.chance)},
        "success": check.of(7).success,
    }


def test_matched_odds_have_their_own_base(ask):
    assert ask("swn --matched-odds")["attack_value"] == swn.MATCHED_BASE_ATTACK


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("close --target-brawn 30", "too hard"),
        ("dissonance --willpower 30 --harmony", "unaffected"),
        (f"blast --power 30 --distance {zerospace.BLAST_RANGE + 1}", "out of range"),
    ],
)
def test_an_impossible_attack_says_why(ask, words, reason):
    answer = ask(f"zerospace {words} --roll 12")
    assert (answer["needs"], answer["chance"], answer["reason"], answer["success"]) == (
        None,
        "0",
        reason,
        False,
    )


def test_a_certain_attack_needs_the_lowest_total(ask):
    answer = ask("zerospace close --brawn 30")
    assert (answer["needs"], answer["chance"], "reason" in answer) == (2, "1", False)


def test_values_come_before_bonuses_and_penalties(ask):
    answer = ask("zerospace close --brawn 4 --bonuses 2 --target-brawn 5 --target-penalties 1")
    assert (answer["attack_value"], answer["defense_value"]) == (4, 5)
    assert answer["added"] == 4 + zerospace.BONUS
    assert answer["target_number"] == zerospace.BASE_TARGET + 5 + zerospace.PENALTY


@pytest.mark.parametrize(
    ("words", "defense", "idle"),
    [
        ("ranged --armor 1 --ward 5", "Ward", ["--armor"]),
        ("ranged --armor 1 --ward 5 --not-alert", "armor", ["--ward", "--not-alert"]),
        (
            "ranged --shield 1 --ward 5 --area --brawn 2",
            "energy shield",
            ["--brawn", "--ward", "--area"],
        ),
        ("ranged --armor 2 --shield 2 --edition rating", "armor", ["--armor"]),
    ],
)
def test_the_answer_says_what_made_no_difference(ask, words, defense, idle):
    answer = ask(f"zerospace {words}")
    assert (answer["defense"], answer["no_difference"]) == (defense, idle)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (
            "zerospace close --target-brawn -1",
            "target brawn is -1, but must be a whole number, 0 or more",
        ),
        (
            "zerospace close --roll 13",
            "the 2d6 roll is 13, but must be a whole number from 2 to 12",
        ),
        ("swn --roll 21", "the 1d20 roll is 21, but must be a whole number from 1 to 20"),
        ("swn --attack-bonus 1.5", "argument --attack-bonus: '1.5' is not a whole number"),
    ],
)
def test_bad_input_exits_2(folder, words, message):
    done = folder.run(*words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith(f"{message}\n")


def test_a_hit_has_a_margin_and_borrowed_damage_prices_it(ask):
    answer = ask("zerospace close --brawn 9 --running --roll 9 --borrowed-damage")
    assert answer["target_number"] == zerospace.BASE_TARGET + zerospace.BONUS
    assert answer["margin"] == 18 - answer["target_number"]
    assert answer["endurance_lost"] == zerospace.endurance_lost(margin=answer["margin"])
    assert "endurance_lost" not in ask("zerospace close --brawn 9 --roll 9")


def test_a_game_is_imported_without_the_tooling_or_its_own_calculator(folder):
    code = "import sys, rules_ref.swn; print(*sys.modules)"
    loaded = [name for name in folder.python("-c", code).stdout.split() if "rules_ref." in name]
    assert "rules_ref.swn.rolls" in loaded
    assert not [name for name in loaded if re.search("calculator|figures|command|zerospace", name)]


def test_a_mistyped_command_runs_no_game(folder):
    folder.write("trap.py", "raise SystemExit(9)\nGAME = Game(name='trap')\n")
    done = folder.run("rebuild")
    assert (done.returncode, "invalid choice: 'rebuild'" in done.stderr) == (2, True)
