"""Statements about games of other shapes, in the words that their books use."""

import pytest

from rules_ref import Result, RulesError
from rules_ref.engine.locations import HOME
from rules_ref.engine.parse import limits

WORDS = """
from dataclasses import replace
from rules_ref import Outcome, Result
GAME = replace(GAME, results=RESULTS, outcomes=OUTCOMES)
"""


def add_words(folder, game, results="[]", outcomes="[]"):
    words = WORDS.replace("RESULTS", results).replace("OUTCOMES", outcomes)
    folder.write(f"{game}.py", (HOME / f"tests/toys/{game}.py").read_text("utf-8") + words)


@pytest.mark.parametrize(
    "statement",
    [
        "You succeed if you roll your limit or «more|less»",
        "You succeed if you roll «under|equal to or under» your limit on 1d12",
        "You fail when you roll «at least|over» your limit",
        "You succeed when you roll your limit or under on 1d12",
        "With skill 6 and no wet, you fail on «6|7»–12",
        "With skill 6 and no wet, a roll of «7|6» or less always succeeds",
        "Wet «raises|lowers» your limit by «1|2»",
        "Wet subtracts «0|2» from your limit",
    ],
)
def test_rolling_under(twins, folder, statement):
    add_words(folder, "ford", '[Result("limit", read=lambda crossing: crossing.roll.against)]')
    twins(f"{{says}}`{statement}`.")


@pytest.mark.parametrize(
    "statement",
    [
        "On a «5–8|5–7», you get a partial",
        "You get clean away on «7|8»+",
        "If you get a partial, you «never|always» succeed",
    ],
)
def test_three_outcomes(twins, folder, statement):
    outcomes = (
        '[Outcome("partial", yes=("gets a partial", "is a partial")),'
        ' Outcome("full", yes=("gets clean away",))]'
    )
    add_words(folder, "heist", outcomes=outcomes)
    folder.change("heist.py", "Dice(self.thief.tools, 4)", "Dice(2, 4)")
    folder.change("heist.py", 'title="Heist",', 'title="Heist", dice=Dice(2, 4),')
    twins(f"{{says}}`{statement}`.")


def test_what_you_roll_is_not_guessed_at_when_something_is_added(check, duel):
    (finding,) = check("{says}`A roll of 2 never hits <roll>`.")
    assert "something is added to this roll, so say 'a natural …' or 'your total is …'" in finding


def test_a_given_property_stands_in_for_all_that_goes_into_it(check, folder, monkeypatch):
    statement = "{says}`You succeed when your total is 5 or more <roll>`."
    add_words(folder, "heist")
    folder.change("heist.py", "Dice(self.thief.tools, 4)", "Dice(2, 4)")
    folder.change("heist.py", 'title="Heist",', 'title="Heist", dice=Dice(2, 4),')
    folder.change("heist.py", "range(3))", "range(30))")
    monkeypatch.setattr(limits, "SCENE_CASES", 400)
    assert "help alone has 30 values" in check(statement)[0]
    given = 'Result("roll", is_number=False, given=[Input("edge", range(-1, 33))])'
    folder.change("heist.py", "results=[]", f"results=[{given}]")
    done = folder.run("check", ".")
    assert done.returncode == 0, done.stdout


def test_a_given_name_with_no_range_says_how_to_write_it():
    with pytest.raises(RulesError, match=r"roll is given \('limit',\); list an Input for each"):
        Result("roll", given=("limit",))
