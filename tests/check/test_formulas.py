from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_ref.engine.check.formulas.judging import judge_formula as judge_claim
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.parse.findings import Place, Problem
from rules_ref.engine.parse.model import Claim

HOUSE = """
from rules_ref import Input
INPUTS = [Input("grit", range(13), typical=3)]
INPUTS += [Input("wide", range(2000)), Input("tall", range(2000))]
def brave(*, grit): return max(grit + 1, 4)
def odd(*, grit): return 0 if grit == 12 else grit
def halved(*, grit, extra=0): return (grit + 1) // 2 + extra
def haul(*, grit): return grit * 1.5
def tenth(*, grit): return grit * 0.1
def even(*, grit): return grit // 2 * 2
def enough(*, grit): return grit >= 5
def share(*, grit): return 6 / (grit or 1)
def never(*, grit): return None
def huge(*, wide, tall): return 0
def unranged(*, luck): return luck
"""


@pytest.fixture(autouse=True)
def house(folder):
    folder.write("house.py", HOUSE)


@pytest.mark.parametrize(
    "claim",
    [
        "the greater of grit + 1 and 4 <house.brave>",
        "half your grit, rounded up <house.halved>",
        "2 + half grit rounded up <house.halved(extra=2)>",
        "twice grit − 1 × (grit) reaches five <house.enough>",
        "9\u00a0– the armor’s AC <swn.armor_bonus>",
        "Defense Value = 18 − Armor Class",
        "grit + 1 or 4, whichever is higher <house.brave>",
        "grit + 1, divided by 2, rounded down <house.halved>",
        "grit + 1, but never fewer than four <house.brave>",
        "1.5 × grit <house.haul>",
        "grit beats 2 by 3 or more <house.enough>",
        "grit beats 1 by at least 4 <house.enough>",
        "d20 + total bonus reaches 20 <swn.hits>",
        "10% × grit <house.tenth>",
        "half your grit, rounded down, then doubled <house.even>",
        "grit ÷ 2 (rounded down) × 2 <house.even>",
        "the sum of the target's Willpower and Power <zerospace.dissonance_dv>",
        "Brawn + 1 or the weapon's rating, whichever is higher <close_av(edition='rating')>",
        "Agility + the rank of your weapon <attack_value(kind='ranged')>",
        "d20 + attack bonus + AC + attribute modifier + Combat skill is at least 20"
        " <swn.hits(die=3)>",
    ],
)
def test_right_formulas_pass(check, claim):
    assert check(f"{{formula}}`{claim}`") == []


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (
            "Defense Value = Armor Class",
            "with armor's AC 4 and Dexterity modifier 1, the text gives 3 and the rules give 15",
        ),
        ("grit <house.odd>", "with grit 12, the text gives 12 and the rules give 0"),
        ("grit beats 5 <house.enough>", "with grit 5, the text gives no and the rules give yes"),
        ("gritt <house.brave>", "cannot read 'gritt': it is neither arithmetic nor a word of the"),
        ("grit + <house.brave>", "cannot read '+': more must come after it"),
        ("the greater of 4 and grit, plus 1 <house.brave>", "cannot read 'plus': it has no"),
        ("grit beats 2 by 2 or more <house.enough>", "with grit 4, the text gives yes and the"),
        ("6 ÷ grit <house.share>", "cannot read this formula: it divides by zero somewhere"),
        ("the attack <zerospace.defends_with>", "cannot read 'attack': it is not a number"),
        ("grit <house.never>", "within the inputs' ranges, no case has a never and these terms"),
        ("1 + 1 = 2", "cannot read this formula: nothing says what it is about"),
        ("Agility <zerospace.close_av>", "Agility has no part in close_av, which takes Brawn,"),
        ("the target's Brawn <close_av(weapon=0)>", "the target's Brawn has no part in close_av"),
        ("2 m × grit <house.odd>", "nothing here is measured in m"),
        ("half " * 6 + "the greater of 1 and 2" + ", min 1, rounded up" * 9 + " <house.odd>", ""),
        ("9 <swn.NO_ARMOR>", "a formula's target is a rule, such as <the_rule>; for a value"),
        ("1 <house.halved(exta=1)>", "halved has no argument exta; did you mean extra?"),
        ("0 <house.huge>", "this has over 1,000,000 cases"),
        ("0 <house.unranged>", "no range is known for luck; add Input('luck', range(…)) to"),
        ("(" * 200 + "1" + ")" * 200 + " <house.odd>", "cannot read this formula: it is over"),
    ],
)
def test_wrong_formulas_say_why(check, claim, message):
    (finding,) = check(f"{{formula}}`{claim}`")
    assert finding.startswith(f"page.md:3: {message}")


def test_an_erratum_must_be_understood_and_wrong(check):
    assert check("{wrong}`grit <house.odd>` and {wrong}`5 <house.brave(grit=0)>`") == []
    assert check("{wrong}`4 <house.brave(grit=0)>`") == [
        "page.md:3: 4 is marked as wrong, but the rules agree with it"
    ]
    assert "did you mean grit" in check("{wrong}`gritt <house.odd>`")[0]


def test_a_formula_is_held_to_the_edition_of_its_tab(check, folder):
    folder.write("editions.py", "def av(*, edition='rank'): return 1 if edition == 'rank' else 2")
    tab = ":::{tab-item} Rating edition\n:sync: rating\n{formula}`2 <editions.av>`\n:::"
    assert check(tab) == []
    assert check(tab.replace("`2", "`1")) == [
        "page.md:5: in the plainest case, the text gives 1 and the rules give 2."
        " It was read as: av = 1"
    ]
    assert check(tab.replace("av>", "av(edition='rank')>").replace(": rating", ": rank")) == [
        "page.md:4: in this tab, write `:sync: rating`",
        "page.md:5: this stands in the rating edition's tab; remove the other edition",
    ]


def joined(inner):
    shapes = [
        ("({} + {})", lambda a, b: a + b),
        ("({} − {})", lambda a, b: a - b),
        ("({} × {})", lambda a, b: a * b),
        ("(the greater of {} and {})", max),
        ("(the lesser of {} and {})", min),
    ]
    return st.builds(
        lambda shape, a, b: (shape[0].format(a[0], b[0]), shape[1](a[1], b[1])),
        st.sampled_from(shapes),
        inner,
        inner,
    )


def judge_formula(text, value):
    claim = Claim(Place(Path("page.md"), 1), "formula", text, "rule")
    judge_claim(claim, Scope(None, {}, {}, {"rule": lambda: value}))


@settings(max_examples=30)
@given(st.recursive(st.integers(0, 99).map(lambda n: (str(n), n)), joined, max_leaves=8))
def test_a_formula_means_what_it_says(case):
    text, value = case
    judge_formula(text, value)
    with pytest.raises(Disagreement):
        judge_formula(text, value + 1)


PIECES = "+ − ÷ ( ) , = and half twice minimum reaches of 0 007 ² grit __import__ ' rounded down"


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3)))
def test_any_words_get_a_verdict_and_never_a_crash(words):
    with pytest.raises(Problem):
        judge_formula(" ".join(words), "no number")


@pytest.mark.parametrize(
    "words",
    [
        "{formula}`«Might|reach» − gap <room>`",
        "{formula}`«1|2» × Might <doubled>`",
        "{formula}`2d4 + Strike − «4|5» − Guard <margin>`",
        "{formula}`Might + «1|0» <swing>`",
    ],
)
def test_a_formula_may_be_about_any_result_of_the_scene(twins, duel, folder, words):
    members = """
    @property
    def room(self):
        return REACH - self.gap

    def margin(self, die):
        return die + self.attack - 5 - self.guard if self.roll.of(die).hit else None

    def swing(self, bonus=0):
        return self.striker.might + bonus

    @property
    def roll(self):"""
    folder.change("duel.py", "\n    @property\n    def roll(self):", members)
    doubled = 'results=[Result("doubled", read=lambda bout: 2 * bout.striker.might),'
    folder.change("duel.py", "results=[", doubled)
    twins(words)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("mail <guard(kynd='hex')>", "the scene has no input kynd; did you mean kind?"),
        ("mail <luck>", "no function, and no result of the scene, is named luck"),
    ],
)
def test_a_target_in_the_scene_that_is_not_there_is_named(check, duel, folder, claim, message):
    folder.change("duel.py", "results=[", 'results=[Result("luck"),')
    assert check(f"{{formula}}`{claim}`") == [f"page.md:3: {message}"]


def test_words_that_can_be_taken_in_two_ways_must_be_true_in_each(check, folder):
    folder.write("house.py", f"{HOUSE}def more(*, grit): return grit + 2")
    assert check("{formula}`(grit for each 1) + 2 <house.more>`") == []
    (finding,) = check("{formula}`grit for each 1 + 2 <house.more>`")
    assert "it may mean more = " in finding and finding.endswith("; add brackets")
    (finding,) = check("{formula}`" + "grit for each 1 + " * 9 + "2 <house.more>`")
    assert finding.endswith("it can be taken in too many ways; add brackets")
