"""The command line of the first release: options, JSON keys and exit statuses."""

import json
import re

import pytest

from rules_ref.engine.cli.main import main

SWN = (
    "swn --armor-class 4 --dexterity-modifier 1 --attack-bonus 1 --combat-skill 2"
    " --attribute-modifier 1 --matched-odds --roll 10"
)
ZEROSPACE = (
    "--brawn 2 --agility 2 --willpower 2 --power 1 --bonuses 1 --penalties 1 --target-brawn 1"
    " --target-agility 1 --target-willpower 1 --target-power 1 --target-bonuses 1"
    " --target-penalties 1 --weapon 2 --armor 1 --shield 1 --ward 1 --distance 1 --not-alert"
    " --area --roll 7"
)


def answer(capsys, command):
    assert main([*command.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_swn_keeps_its_options_and_keys(capsys):
    data = answer(capsys, SWN)
    assert type(data["attack_value"]) is type(data["defense_value"]) is int
    assert type(data["success"]) is bool
    for roll in (data["combat_roll"], data["defense_check"]):
        assert type(roll["needs"]) is int
        assert re.fullmatch(r"\d+/\d+", roll["chance"])
    hopeless = answer(capsys, "swn --attack-bonus -5 --armor-class 0")["combat_roll"]
    assert (hopeless["needs"], hopeless["chance"], hopeless["reason"]) == (None, "0", "too hard")


@pytest.mark.parametrize("edition", ["rank", "rating"])
@pytest.mark.parametrize("attack", ["close", "ranged", "blast", "dissonance"])
def test_zerospace_keeps_its_options_and_keys(capsys, attack, edition):
    data = answer(capsys, f"zerospace {attack} --edition {edition} {ZEROSPACE}")
    for key in ("attack_value", "defense_value", "added", "target_number", "needs"):
        assert type(data[key]) is int
    assert type(data["chance"]) is type(data["defense"]) is str
    assert type(data["success"]) is bool
    assert "--ward" in data["no_difference"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("close --target-brawn 40", "too hard"),
        ("dissonance --harmony", "unaffected"),
        ("blast --distance 1000", "out of range"),
    ],
)
def test_zerospace_keeps_its_reasons(capsys, command, reason):
    data = answer(capsys, f"zerospace {command}")
    assert (data["needs"], data["chance"], data["reason"]) == (None, "0", reason)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("check", "PATH"),
        ("update", "PATH --diff"),
        ("build", "PATH --out --pdf"),
        ("impact", "REF"),
    ],
)
def test_the_other_commands_keep_their_options(capsys, command, words):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(re.findall(r"[-\w]+", capsys.readouterr().out)) >= set(words.split())


def test_the_version_is_told(folder):
    assert re.fullmatch(r"rules-ref \d\S+\n", folder.run("--version").stdout)


def test_bad_input_exits_with_two(folder):
    assert folder.run("check", "nowhere").returncode == 2
    assert folder.run("swn", "--roll", "0").returncode == 2
