"""A claim is read with what stands beside it, and in the edition where it stands."""

import pytest

pytestmark = pytest.mark.usefixtures("duel")

PYTHON = """
```python
>>> from fractions import Fraction
>>> ann, bob = duel.Fighter(might=3, blade=1), duel.Fighter(might=1, mail=2)
>>> cut = duel.Bout(striker=ann, foe=bob)
>>> roll, guess = 2, Fraction(15, 16)
>>> verdict = cut.roll.of(roll)
>>> hers = duel.strike(might=3, blade=1)
```
"""


def example(words):
    return f":::::{{example}} Ann\n{words}\n{PYTHON}:::::\n"


@pytest.mark.parametrize(
    "words",
    [
        "Ann has «mail's rank|Might» {n}`3 <ann.might>`.",
        "Her «Guard|Strike» against Bob is now only **{n}`4 <cut.attack>`**.",
        "That is a «Guard|Strike» of {n}`4 <hers>`.",
        "«Bob|Ann» has Might {n}`3 <ann.might>`.",
        "«Ann|Bob»'s Guard is {n}`2 <cut.guard>`.",
        "The «striker|foe»'s Guard is {n}`2 <cut.guard>`.",
        "«Bob|Ann» {n}`hits <cut.roll.of(8)>`, and «Ann|Bob» is {n}`hit <cut.roll.of(8)>`.",
        "«Bob|Ann» needs {n}`3 <cut.roll.needs>`.",
        "Ann needs «less than|at least» {n}`3 <cut.roll.needs>`.",
        "Ann needs «more than |»{n}`3 <cut.roll.needs>` or «less|better».",
        "Bob's Guard is «not |»{n}`2 <cut.guard>`.",
        "«Bob|Ann» rolls {n}`2 <roll>` and {n}`misses <cut.roll.of(roll)>`.",
        "She «misses|hits» {n}`15/16 <cut.roll.chance>` of the time.",
        "She reaches {n}`6 <REACH>` «yards|meters».",
        "She «never|always» {n}`hits <cut.roll.of(8)>`.",
        "She «does|doesn't» {n}`hit <cut.roll.of(2)>`.",
        "She {n}`«is in reach|hits» <lands(die=8, strike=4, guard=0)>`.",
        "She rolled a {n}`2 <roll>` and {n}`«hits <cut.roll.of(8)>|misses <cut.roll.of(2)>»`.",
        "Her chance is {n}`15/16 <«guess|cut.roll.chance»>`.",
        "Ann has Might {n}`«1|3»`, and Bob has Might {n}`«3|1»`. His Guard is {n}`«4|2»`.",
        "Add {formula}`«the foe's|your» Might + blade <strike>`.",
        "Your «Guard|Strike» is {formula}`Might + blade <strike>`.",
        "You «miss|hit» when {formula}`2d4 + Strike reaches 5 + Guard <lands>`.",
        "It is {n}`4 <hers>`; in the steel edition it is {n}`«4|5» <hers>`« as well.|.»",
    ],
)
def test_the_words_beside_a_claim_are_held(twins, words):
    twins(example(words))


@pytest.mark.parametrize(
    "words",
    [
        "Her share of that Strike is {n}`3 <ann.might>`.",
        "Bob's Strike, were he to try, is beside the point: {n}`1 <bob.might>`.",
        "The chance against his Guard is {n}`15/16 <cut.roll.chance>`.",
        "Ann cuts at Bob with Strike {n}`4 <cut.attack>`.",
        "Ann, who hates Bob, has Might {n}`3 <ann.might>`.",
        "Ann has a Guard of {n}`2 <cut.guard>` to beat.",
        "Ann's blade plus her Might is {n}`4 <cut.attack>`.",
        "Ann's Strike and Might are {n}`4 <cut.attack>` and {n}`3 <ann.might>`.",
        "Ann rolls {n}`2 <roll>`, rerolls, and {n}`hits <cut.roll.of(8)>`.",
        "When you riposte, your Guard is {formula}`Might + blade <strike>`.",
        "Roll {flavor}`1d6` for the weather. {n}`4 <hers>`",
        "Her cut at Bob {n}`hits <cut.roll.of(8)>`.",
        "She rolls {n}`2 <roll>`, but more would have {n}`hit <cut.roll.of(8)>`.",
        "She needs {n}`3 <cut.roll.needs>`, not {n}`2 <roll>`.",
        "Anything less than {n}`3 <cut.roll.needs>` is no good.",
        "She needs no more than {n}`3 <cut.roll.needs>`.",
        "Her Strike is not {n}`1 <cut.but(striker=bob).attack>`.",
        "Bob's Strike is not {n}`4 <cut.attack>`.",
        "Her Strike is not {n}`4 <cut.attack>` for nothing.",
        "Each d4 is green, and a d4 falls off the table. {n}`4 <hers>`",
    ],
)  # fmt: skip
def test_a_right_sentence_is_not_second_guessed(check, words):
    assert check(example(words)) == []


@pytest.mark.parametrize(
    "words",
    [
        "::::{tab-set}\n:::{tab-item} Brittle\n:sync: glass\n{n}`«4|6» <cut.attack>`, "
        "{n}`«4|6» <hers>`, {n}`«4|6» <strike(might=3, blade=1)>`\n:::\n::::",
        "::::{tab-set}\n:::{tab-item} Steel rules\n"
        "{says}`With a blade, your Strike is Might + blade«| + 1»`\n:::\n::::",
        "| Of | Iron | Steel |\n|-|-|-|\n| Ann | {n}`4 <hers>` | {n}`«4|5» <hers>` |",
        "| Rules | Ann |\n|-|-|\n| Glass edition | {n}`«4|6» <hers>` |",
        ":::{list-table}\n* - Of\n  - Steel edition\n* - Ann\n  - {n}`«4|5» <hers>`\n:::",
        "{says}`The editions «agree|differ» <hers>`.",
    ],
)
def test_an_edition_binds_all_that_stands_in_it(twins, words):
    twins(example(words))


def test_one_roll_may_be_said_to_need_more_than_another(check):
    other = "```python\n>>> back = duel.Bout(striker=bob, foe=ann.but(mail=2))\n```\n"
    words = "In return he needs more than {n}`3 <cut.roll.needs>`."
    assert check(example(words).removesuffix(":::::\n") + other + ":::::\n") == []
