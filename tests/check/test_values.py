from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_ref import Dice, Game, Outcome, Sum, Verdict
from rules_ref.engine.check import values
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.parse.findings import Problem, edited

DEFENSE = Sum({"base": 9, "Dexterity": 1, "armor": 5, "luck": 0})
CLUMSY = Sum({"base": 9, "Dexterity": -1})
TOUGH = Sum({"Vigor": 10, "Will": 3})
DEFENDED = Verdict(success=True, hit=False, why="Defended", rule="")
OUTCOMES = [Outcome("hit", ("hits", "is hit"), ("misses",)), Outcome("defended", ("defends",))]
OUTCOMES += [Outcome("applies", ("applies",)), Outcome("affected", (), ("is unaffected",))]
WORDS = Vocabulary([], [Game(name="toy", title="Toy", outcomes=OUTCOMES)])
ODD_TEXT = st.text("0123456789+-−–=/%.×x) \u00a0²٣ſabehinorstDé'(", max_size=25)


def judge(text, target, value):
    return values.judge(text, target, value, "", WORDS)


def updated(text, value):
    with pytest.raises(Disagreement) as wrong:
        judge(text, "x", value)
    return edited(text, wrong.value.edits) if wrong.value.edits else None


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("+9", 9, -9),
        *((f"{dash}3", -3, 3) for dash in "-−–—‑"),
        ("75%", Fraction(3, 4), Fraction(4, 5)),
        ("75\u00a0%", Fraction(3, 4), 75),
        ("41.7%", Fraction(5, 12), Fraction(416, 1000)),
        ("13%", Fraction(1, 8), Fraction(124, 1000)),
        ("5 percentage points", Fraction(1, 20), 5),
        ("5/12", Fraction(15, 36), Fraction(417, 1000)),
        ("1 in 12", Fraction(3, 36), Fraction(1, 6)),
        ("1,500", 1500, 1),
        ("Three", 3, 4),
        ("twenty-one", 21, 20),
        ("2", 2, Fraction(21, 10)),
        ("8", 8, None),
        ("hits", True, False),
        ("does not apply", False, True),
        ("doesn’t apply", False, True),
        ("unaffected", False, True),
        ("eighth", 8, 6),
        ("Twenty-first", 21, 20),
        ("8th", 8, 9),
        ("once", 1, 2),
        ("twice", 2, 1),
        ("four times", 4, 1),
        ("half", Fraction(1, 2), 2),
        ("a dozen", 12, 1),
        ("one in four", Fraction(1, 4), 4),
        ("five percent", Fraction(1, 20), 5),
        ("0.1", 0.1, 0.2),
        ("1/10", 0.1, 0.1000001),
        ("3/10", 0.1 + 0.2, 0.31),
        ("1/3", 1 / 3, 0.333),
        ("110", 1.1 * 100, 110.001),
        ("1.2", 1.15 - 1e-15, 1.149),
        ("1.5", Decimal("1.50"), Decimal("1.6")),
        ("41,7\u202f%", Fraction(5, 12), Fraction(416, 1000)),
        ("0,125", Fraction(1, 8), 125),
        *((f"1{space}500", 1500, 1.5) for space in " \u00a0\u2009\u202f"),
        ("1 500,5", 1500.5, 1500),
        ("16+", 16, 17),
        ("1d4 + 1", "1d4+1", "1d4-1"),
        ("d6", Dice(1, 6), Dice(2, 6)),
        ("d8", "1d8", "a knife"),
        ("hits", [DEFENDED.but(hit=True), DEFENDED], [DEFENDED]),
        ("applies", DEFENDED.but(outcome="applies"), DEFENDED.but(outcome="partial")),
        ("2 × 5 Vigor + 3 Will = 13", TOUGH, Sum({"Vigor": 3, "Will": 10})),
        ("3 + 5 Vigor x 2", TOUGH, Sum({"Vigor": 5, "Will": 3})),
        ("2 * (4 + 1) Vigor + 3", TOUGH, Sum({"Vigor": 9, "Will": 4})),
        ("(5 + 5) + 3 = 13", TOUGH, Sum({"Vigor": 8, "Will": 5})),
        ("9 + (1 + 5)", DEFENSE, Sum({"base": 9, "Dexterity": 2, "armor": 4})),
        ("9 − (1 Dexterity)", CLUMSY, Sum({"base": 9, "Dexterity": 1})),
        ("2 × (5 Vigor + 3 Will)", Sum({"Vigor": 10, "Will": 6}), TOUGH),
        ("8 + (10 Vigor + 3 Will)", Sum({"base": 8, "DV": TOUGH}), Sum({"base": 8, "DV": 13})),
        ("Agility", "agility", "Brawn"),
        ("9 + 1 Dexterity + 5 armor", DEFENSE, Sum({"base": 9, "Dexterity": 2, "armor": 4})),
        ("5 + 9 + 1 = 15", DEFENSE, Sum({"base": 10, "armor": 5})),
        ("+15 = 9 + 1 + 5 + 0 luck", DEFENSE, Sum({**DEFENSE.terms, "luck": 1})),
        ("9 − 1 Dexterity", CLUMSY, Sum({"base": 9, "armor": -1})),
    ],
)
def test_a_statement_fits_one_value_and_not_another(text, right, wrong):
    judge(text, "x", right)
    with pytest.raises(Disagreement):
        judge(text, "x", wrong)


@pytest.mark.parametrize(
    "text",
    ["9 + 1 Dexterity + 4 armor = 15", "9 + 1 armor + 5 Dexterity", "9 + 6", "9 + 1 + 5 = 14"],
)
def test_a_sum_must_be_right_in_every_part(text):
    with pytest.raises(Disagreement) as wrong:
        judge(text, "pc.defense_value", DEFENSE)
    assert str(wrong.value) == (
        f"the text says {text}, but pc.defense_value is 15 (9 base + 1 Dexterity + 5 armor)"
    )


def test_a_roll_under_a_number_is_not_that_number_or_more():
    with pytest.raises(Disagreement, match=r"the text says 7\+, but x is 7 or less"):
        values.judge("7+", "x", 7, "needs_at_most", WORDS)


def test_a_verdict_is_asked_the_question_that_the_word_answers():
    for text in ("defends", "succeeds", "misses", "is not hit"):
        judge(text, "x", DEFENDED)
    with pytest.raises(Disagreement, match=r"^the text says hits, but x\.hit is False$"):
        judge("hits", "x", DEFENDED)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("9 + 1", None),
        ("1", True),
        ("yes", 1),
        ("applies", DEFENDED),
        ("3 m", 3),
        ("can hit", True),
        ("1/0", 1),
    ],
)
def test_one_kind_of_value_never_passes_for_another(text, value):
    with pytest.raises(Problem) as problem:
        judge(text, "x", value)
    assert not isinstance(problem.value, Disagreement)


@pytest.mark.parametrize(("text", "value"), [("1.500", 1.5), ("1.500", 1500), ("2.345", 2400)])
def test_a_point_that_may_mark_thousands_is_not_guessed_at(text, value):
    with pytest.raises(Problem, match="may be a decimal or thousands; write") as problem:
        judge(text, "x", value)
    assert not problem.value.edits
    judge("1.125", "x", Fraction(9, 8))


@pytest.mark.parametrize(
    ("text", "value", "new"),
    [
        ("+9", 10, "+10"),
        ("+9", -1, "−1"),
        ("–3", -4, "–4"),
        ("−1", 1, "+1"),
        ("41.7%", Fraction(7, 12), "58.3%"),
        ("15/36", Fraction(7, 12), "21/36"),
        ("5/12", Fraction(1, 2), "1/2"),
        ("1 in 12", Fraction(1, 6), "1 in 6"),
        ("1,500", 2500, "2,500"),
        ("1\u202f500", 12500, "12\u202f500"),
        ("41,7 %", Fraction(7, 12), "58,3 %"),
        ("0,125", Fraction(3, 2), None),
        ("0.125", Fraction(3, 2), None),
        ("Three", 4, "Four"),
        ("THREE", 4, "FOUR"),
        ("three", -1, None),
        ("hits", False, None),
        ("Eighth", 12, "Twelfth"),
        ("eighth", 100, None),
        *(("8th", int(new[:-2]), new) for new in ("1st", "2nd", "3rd", "11th", "22nd", "113th")),
        ("once", 2, "twice"),
        ("twice", 3, "three times"),
        ("thrice", 1, "once"),
        ("One in four", Fraction(2, 5), "Two in five"),
        ("16+", 9, "9+"),
        ("1d4 + 1", "2d6-3", "2d6 − 3"),
        ("d4", "2d4", "2d4"),
        ("1d4", "1d4+1", None),
        ("2 × 5 Vigor + 2 Will = 12", TOUGH, "2 × 5 Vigor + 3 Will = 13"),
        ("2 × 4 Vigor + 3 Will = 11", TOUGH, None),
        ("9 + 1 Dexterity + 4 armor = 14", DEFENSE, "9 + 1 Dexterity + 5 armor = 15"),
        ("8  +  1 + 5", DEFENSE, "9  +  1 + 5"),
        ("9 + 1 Dexterity", CLUMSY, "9 − 1 Dexterity"),
        ("9 + 1", DEFENSE, None),
    ],
)
def test_an_update_keeps_the_spelling_or_leaves_it_to_a_person(text, value, new):
    assert updated(text, value) == new


@given(
    st.sampled_from(["7", "+7", "−7", "7%", "7.25%", "7/9", "seven", "7th", "twice", "one in six"]),
    st.fractions(-30, 30, max_denominator=36),
)
def test_an_updated_number_is_right(text, value):
    try:
        judge(text, "x", value)
    except Disagreement as wrong:
        if wrong.edits:
            judge(edited(text, wrong.edits), "x", value)


@given(st.lists(st.tuples(st.integers(-20, 20), st.integers(-20, 20)), min_size=2, max_size=4))
def test_an_updated_sum_is_right(pairs):
    old, new = (dict(zip("abcd", side, strict=False)) for side in zip(*pairs, strict=True))
    text = (
        " ".join(f"{value:+d} {label}" for label, value in old.items()) + f" = {sum(old.values())}"
    )
    judge(text, "x", Sum(old))
    if old != new:
        judge(updated(text, Sum(new)), "x", Sum(new))


@given(ODD_TEXT | st.text(max_size=20), st.sampled_from([3, DEFENSE, True, None, float("nan")]))
def test_any_text_gets_a_verdict_and_never_a_crash(text, value):
    with suppress(Problem):
        assert judge(text, "x", value) is None
