"""The errata that rulebooks print, made one at a time in sentences about the two bundled games."""

from pathlib import Path

import pytest

from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.sweeps import judge_sweep
from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.model import Claim

NATURAL_ROLLS = """\
:::{rule} Defending
:id: defending
:when: a defense check

%s
:::

:::{example} Mailed
Her Defense Value is {n}`14 <defense_value(armor_ac=4, dexterity_modifier=0)>`.
:::

:::{rule} Naturals
:overrides: defending

{says}`A natural 20 always «fails|defends»`.
{says}`On a «combat roll|defense check», a natural 1 always fails`.
:::

:::{example} Unarmored
Her Defense Value is {n}`9 <defense_value(armor_ac=9, dexterity_modifier=0)>`.
:::"""
ZEROSPACE = [
    "{says}`Use the «lowest|highest» DV that applies <defense_value>`.",
    "{says}`Defenses «|do not »stack <defense_value>`.",
    "{says}`A character «without|with» Harmony is unaffected by Dissonance`.",
    "{says}`A Blast is out of range beyond «100|10» m`.",
    "{says}`A «ranged attack is out of range beyond 500|Blast is out of range beyond 10» m`.",
    "{says}`An object has no «armor|Power»`.",
    "{says}`In the «rating|rank» edition, with a Blast you never attack with Agility`.",
    "{says}`With no bonus and no penalty, running increases your DV by «3|0»`.",
    "{says}`Harmony adds «1|0» to your DV`.",
    "{says}`In close combat you attack with «Agility|Brawn»`.",
    "{says}`A «lower|higher» DV is safer <succeeds>`.",
    "{says}`A hit costs «the attacker |»1 Endurance level, plus 1 for each full 3 of margin"
    " <endurance_lost>`.",
    "Your «DV|AV» is {formula}`Willpower + Power <blast_av(edition='rank')>`.",
    "Your DV from Ward is {formula}`defense attribute + the"
    " «armor's rank <armor_dv|psi weapon's rank <ward_dv»(edition='rank')>`.",
    "::::{tab-set}\n:::{tab-item} Rank edition\n:sync: rank\n| Attack | AV |\n|---|---|\n"
    "| «Ranged|Close» | {formula}`Brawn + weapon rank` |\n:::\n::::",
    "{says}`A tie «fails|succeeds» <succeeds>`.",
    "{says}`You hit when 2d6 + your AV reaches 8 + «your |»DV <succeeds>`.",
    "{says}`In close combat, you «are |»hit when your total reaches the target number`.",
]
SWN = [
    "{says}`A «higher|lower» Armor Class is better <combat_roll>`.",
    "{says}`You hit on 20 or «less|more» <combat_roll>`.",
    NATURAL_ROLLS
    % "{says}`«The attacker rolls 1d20 and adds|You roll 1d20 and add» your Defense Value`.\n"
    "{says}`You roll 1d20 and «subtract|add» your Defense Value`.\n"
    "{says}`You defend when 1d20 + Defense Value reaches the Attack Value`.",
]
WARD = [
    "- {says}`You have the Ward advantage`.\n",
    "- {says}`You hold your psi weapon`.\n",
    "- {says}`You are alert`.\n",
    "- {says}`The attack is not an area attack`.\n",
    "- {says}`The attack is not Dissonance`.\n",
]


def head(game):
    return f"---\ngame: {game}\n---\n# Case\n\n"


@pytest.mark.parametrize(
    ("game", "page"), [("zerospace", page) for page in ZEROSPACE] + [("swn", page) for page in SWN]
)
def test_a_reversed_word_fails_at_its_line(twins, game, page):
    twins(page, head=head(game))


def test_a_sentence_that_needs_an_optional_rule_is_told_to_name_it(check):
    (finding,) = check("{says}`A hit costs 1 Endurance level`.", head=head("zerospace"))
    assert "borrowed_damage, so those keep their defaults" in finding


def gist_of(*texts):
    claim, *items = [Claim(Place(Path("page.md"), 1), "says", words, "") for words in texts]
    return judge_sweep(claim, Scope("zerospace", BUNDLED.load(), {}), items).gist


def test_review_is_told_the_order_of_listed_conditions():
    lead = "A target is unaffected when all of these are true"
    listed = ["The attack is Dissonance", "The target has Harmony"]
    assert gist_of(lead, *listed) != gist_of(lead, *reversed(listed))


@pytest.mark.parametrize(
    ("words", "alike", "other"),
    [
        ("In close combat a tie succeeds", "A tie hits in close combat", "A tie can hit"),
        (
            "A Blast's range is 1 for each full 1 of 10",
            "A Blast's range is 1 per full 1 of 10",
            "A Blast's range is 1 for each 1 of 10",
        ),
        ("A natural 2 can hit", "A natural 2 may succeed", "A natural 2 can miss"),
        ("A Blast's range is 10 m", "A Blast's range equals 10 m", "A Blast's range is under 11 m"),
        (
            "With Harmony you are unaffected by Dissonance",
            "With Harmony you are immune against Dissonance",
            "Without Harmony you are affected by Dissonance",
        ),
        (
            "Against a Blast, the target defends with Agility",
            "The target defends with Agility against a Blast",
            "Against a Blast, you defend with Agility",
        ),
        (
            "In close combat, the target defends with Brawn",
            "The target defends with Brawn in close combat",
            "Against close combat, the target defends with Brawn",
        ),
        (
            "If the attack is Dissonance, the target defends with Willpower",
            "When the attack is Dissonance, the target defends with Willpower",
            "If the target defends with Willpower, the attack is Dissonance",
        ),
        (
            "Ward never applies if you are not alert or the attack is Dissonance",
            "Ward never applies while you are not alert or the attack is Dissonance",
            "Ward never applies if you are not alert, or the attack is Dissonance",
        ),
    ],
)
def test_review_is_told_of_another_meaning_and_not_of_other_words(words, alike, other):
    assert gist_of(words) == gist_of(alike) != gist_of(other)


def test_ward_needs_all_of_its_conditions(twins):
    lead = "{says}`Ward applies when «any|all» of these are true`:\n\n"
    twins(lead + "".join(WARD), head=head("zerospace"))


@pytest.mark.parametrize("left_out", WARD)
def test_ward_needs_each_of_its_listed_conditions(check, left_out):
    listed = "".join(each for each in WARD if each != left_out)
    lead = "{says}`Ward applies when all of these are true`:\n\n"
    (finding,) = check(lead + listed, head=head("zerospace"))
    assert "the text says that it applies; the rules say that it does not" in finding
