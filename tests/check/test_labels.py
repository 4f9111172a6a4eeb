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
        "Her «Guard|Strike» is {n}`4 <hers>`.",
        "Her «Guard|Strike» is {n}`4 <cut.attack>`.",
        "Her Guard is {n}`«0|2» <cut.«gap|guard»>`.",
        "Her «Might|Strike» is {n}`4 <cut.attack>`.",
        "His Might is {n}`«2|1» <bob.«mail|might»>`.",
        "Bob «is not|is» {n}`hit <cut.roll.of(8)>`.",
        "Her «Guard|reach» is {n}`6 <REACH>`.",
        "She {n}`can hit <«cut.in_reach|cut.roll»>`, and {n}`can miss <cut.roll.can_«hit|miss»>`.",
        "She {n}`hits <«cut.roll.can_hit|cut.roll.of(8).success»>`.",
        "She {n}`«hits|yes» <cut.foe.awake>`.",
        "Ann rolls {n}`12 <cut.roll.total(8)>` and {n}`«misses|hits» <cut.roll.of(8)>`.",
        "She reaches {n}`6 <REACH>` «yards|meters».",
        "She «never|always» {n}`hits <cut.roll.of(8)>`.",
        "She «does|doesn't» {n}`hit <cut.roll.of(2)>`.",
        "She {n}`«is in reach|hits» <lands(die=8, strike=4, guard=0)>`.",
        "Her chance is {n}`15/16 <«guess|cut.roll.chance»>`.",
        "Ann has Might {n}`«1|3»`, and Bob has Might {n}`«3|1»`. His Guard is {n}`«4|2»`.",
        "Add {formula}`«the foe's|your» Might + blade <strike>`.",
        "Your «Guard|Strike» is {formula}`Might + blade <strike>`.",
    ],
)
def test_the_words_beside_a_claim_are_held(twins, words):
    twins(example(words))


@pytest.mark.parametrize(
    "words",
    [
        "The total of her blade and her Might is {n}`4 <cut.attack>`.",
        "At {n}`6 <REACH>` turns are taken.",
        "Her Guard is {n}`2 <cut.roll.needs - 1>`.",
        "Her share of that Strike is {n}`3 <ann.might>`.",
        "Bob's Strike, were he to try, is beside the point: {n}`1 <bob.might>`.",
        "The chance against his Guard is {n}`15/16 <cut.roll.chance>`.",
        "The roll needed to beat his Guard is {n}`3 <cut.roll.needs>`.",
        "She beats his Guard {n}`15/16 <cut.roll.chance>` of the time.",
        "Her Strike is {n}`4 <cut.roll.bonus>`, and her Might is {n}`3 <cut.roll.needs>`.",
        "With cover his Guard would be {n}`4 <cut.guard + 2>`.",
        "Thanks to mail his Guard is {n}`2`.",
        "She rolls {n}`12 <cut.roll.total(8)>` and {n}`hits <lands(die=8, strike=4, guard=2)>`.",
        "She rolls {n}`12 <cut.roll.total(8)>` and {n}`hits <cut.roll.of(8)>`.",
        "Ann has Might {n}`2 <ann.but(might=2).might + 0>`, or {n}`1 <ann.but(might=1).might>`.",
        "The buckler gives Strike {n}`4 <hers>`, and the blade {n}`4 <hers>`.",
        "With a buckler {formula}`Might + blade <strike>` is all that you have.",
        "Her Strike is {n}`2 <cut.guard>` more than his Guard.",
        "The gap between Strike and Might is {n}`2 <cut.guard>`.",
        "Her chance against that Guard: {n}`15/16 <cut.roll.chance>`.",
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
        "Her Strike is not {n}`1 <cut.but(striker=bob).attack>`.",
        "Bob's Strike is not {n}`4 <cut.attack>`.",
        "Her Strike is not {n}`4 <cut.attack>` for nothing.",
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
        "{formula}`Might + «1|2» <strike(blade=1)>`\n:::\n::::",
        "| Of | Iron | Steel |\n|-|-|-|\n| Ann | {n}`4 <hers>` | {n}`«4|5» <hers>` |",
        "| Rules | Ann |\n|-|-|\n| Glass edition | {n}`«4|6» <hers>` |",
        ":::{list-table}\n* - Of\n  - Steel edition\n* - Ann\n  - {n}`«4|5» <hers>`\n:::",
        "In the steel edition her usual Strike used to be {n}`«4|5» <hers>`, or {n}`4 <hers>` now.",
        "It is {n}`«4|6» <hers>` in the glass edition.",
    ],
)
def test_an_edition_binds_all_that_stands_in_it(twins, words):
    twins(example(words))


@pytest.mark.parametrize(
    ("python", "words"),
    [
        ("might = 1\nmight += 2\nhers = strike(might=might, blade=1)", "{n}`«4|5» <hers>`"),
        ("hers = duel.strike(might=3, blade=1)\nhers += 1", "{n}`«5|6» <hers>`"),
        ("a = [hers]\nfor b in [1]: a.append(strike(might=3, blade=b))", "{n}`«4|5» <a[1]>`"),
        ("def of(m):\n    return strike(might=m, blade=1)", "{n}`«4|5» <of(3)>`"),
        ("def of(m, edition): return duel.EDGES[edition]", "{n}`«0|1» <of(3, 'iron')>`"),
        ("assert hers == 4", "{n}`«5|6» <cut.attack + 1>`, {n}`«no|yes» <hers == 5>`"),
        ("old = cut.but(edition='glass')", "It used to be {n}`«6|5» <old.attack>`"),
        ("old = cut.but(edition='glass')", "The gap is {n}`«0|2» <old.attack - cut.attack>`"),
    ],
)  # fmt: skip
def test_an_example_is_run_again_in_a_tabs_edition(twins, python, words):
    tab = f"::::{{tab-set}}\n:::{{tab-item}} Steel rules\n{words}\n:::\n::::"
    python = f"```python\nstrike = duel.strike\n{python}\n```\n:::::\n"
    twins(example(tab).removesuffix(":::::\n") + python)


def test_a_label_is_held_to_the_attribute_of_that_name_beside_the_target(check, folder):
    folder.change("duel.py", "    awake: bool", "    height: int = 7\n    awake: bool")
    assert check(example("Her Might is {n}`7 <ann.height>`.")) == [
        "page.md:4: the text calls this Might, but ann.might is 3"
    ]


def test_a_number_with_no_target_and_no_label_claims_nothing(check):
    (finding,) = check(example("She has {n}`3` of them."))
    assert "this claims nothing; end it with a target" in finding


def test_a_name_may_be_set_from_itself(check):
    python = "```python\nmine = cut.attack\nmine = mine.real\n```\n:::::\n"
    assert check(example("Ann's Strike is {n}`4 <mine>`.").removesuffix(":::::\n") + python) == []
