"""Exact statements, on the toy game in tests/toys/duel.py. There a natural 2 always misses."""

import re

import pytest

from rules_ref.engine.parse import limits

pytestmark = pytest.mark.usefixtures("duel")

PARRY = """{says}`A parry applies when «any|all» of these are true`:

- {says}`You «lack|have» a buckler`.
- {says}`«The striker is|You are» «asleep|awake»`.
- {says}`The kind is «|not» a hex`.
"""
RIGHT = re.sub(r"«[^|]*\|([^»]*)»", r"\1", PARRY)
OTHER_WAYS = ". Reword it, aim it at a property in its rule, or leave it as plain prose for review"

TRUE_AND_FALSE = [
    "In the «steel|iron» edition, your «Guard|Strike» is Might «−|+» blade's rank <strike>",
    "«With a|With no» blade, «the foe's|the striker's» Strike is **Might**",
    "Your reach is «7|6» «ft|m»",
    "You «miss|hit» «unless|when» 2d4 + Strike «exceeds|equals or exceeds» 5 + Guard <lands>",
    "You hit when 2d4 + Strike «beat|match or beat» 5 + Guard« | <lands>»",
    "You hit if 2d4 + Strike is at least 5 + Guard; otherwise you «hit|miss» <lands>",
    "The «striker|foe» is hit only when 2d4 + Strike reaches «6|5» + Guard",
    "You hit when 2d4 + your Strike reaches 5 + «your|the foe's» Guard <lands>",
    "You hit when 2d4 + your Strike reaches 5 + «their|the enemy's» Guard <lands>",
    "The «foe|striker» rolls 2d4 and adds the striker's Strike <roll>",
    "«The foe rolls|You roll» 2d4 and add your Strike",
    "You hit when 2d4 + «the enemy's|your» Strike reaches 5 + the enemy's Guard <lands>",
    "A higher Guard is worse for «the enemy|the striker» <lands>",
    "The foe is out of reach beyond «7|6» m",
    "The foe is in reach on «5|6» m or «more|less»",
    "A natural «3|2» «never|always» misses",
    "A natural «2|3» can hit",
    "A natural 2 always «succeeds|fails»« for the foe|»",
    "You always miss «under|on» a natural 2",
    "A parry can apply only «against a hex|against a cut»",
    "A parry can apply «unless|only while» you are awake",
    "You hit when 2d4 + Strike beats Guard by «4|5» or more <lands>",
    "Your Strike is Might, except «in the glass edition|with a blade» <strike>",
    "«Only a|A» hex ignores parries",
    "A parry is «only |»ignored against a hex",
    "A «parry|hex» ignores «a hex|parries»",
    "A natural «2|3» does not always miss <roll>",
    "If you roll a natural 2, you «hit|miss»",
    "A «cut|hex» «never ignores|ignores» parries",
    "The «higher|lower» the foe's Guard, the worse <lands>",
    "Use the «lowest|highest» guards <guard>",
    "Against a «cut|hex», a parry «applies|does not apply»",
    "«With|Against» a hex, a parry never applies",
    "A parry doesn’t apply while you are «awake|asleep»",
    "A parry applies when you have a buckler, you are awake, «or|and» it is a cut",
    "A «lower|higher» Strike is better <lands>",
    "A higher Guard is «better|worse» for the striker <lands>",
    "If you are awake, the «lowest|highest» of mail and buckler counts against a cut <guard>",
    "Only the «lowest|highest» guards count <guard>",
    "Guards «|never» stack <guard>",
    "Only the «natural|gap» matters <in_reach>",
    "Roll 2d4 and «subtract|add» your Strike <roll>",
    "The editions «differ|agree» «with|without» a blade <strike>",
    "The editions «agree|differ» <strike>",
    "Your Strike is the sum of Might and «mail|the blade's rank» in the iron edition <strike>",
    "With no blade, your Strike is Might «increased by 1|reduced by 0» <strike>",
    "A «low|high» Strike is «bad|good» <lands>",
    "A natural «3|2» automatically misses <roll>",
    "With neither «a blade|a buckler» nor mail, a parry does not apply",
    "A parry never applies «against|with» no buckler",
]


@pytest.mark.parametrize("statement", TRUE_AND_FALSE)
def test_a_statement_is_true_and_each_changed_word_is_a_finding(twins, statement):
    twins(f"{{says}}`{statement}`.")


@pytest.mark.parametrize(
    "statement",
    [
        "Neither «armor|a parry» nor «armor|a dodge» applies against a «cut|hex»",
        "Against a hex, neither a parry nor a dodge «is ignored|applies»",
        "«Armor, a parry|A parry» and a dodge do not apply against a hex",
        "A hex ignores «armor|parries» and «armor|dodges»",
    ],
)
def test_each_of_several_subjects_is_judged(twins, folder, statement):
    more = "dodge = parry\n    armor = Cover(1, True)\n\n    @property\n    def guards"
    folder.change("duel.py", "@property\n    def guards", more)
    declared = [f'Result("{name}", is_number=False), ' for name in ("dodge", "armor")]
    folder.change("duel.py", "results=[", "results=[" + "".join(declared))
    twins(f"{{says}}`{statement}`.")


def test_a_side_may_have_a_name_that_would_otherwise_mean_anyone(twins, folder):
    folder.change("duel.py", '"striker": ("striker",)', '"striker": ("striker", "character")')
    twins("{says}`The «character|foe» is hit only when 2d4 + Strike reaches 5 + Guard`.")


def test_what_both_sides_can_have_is_not_taken_for_the_other_sides(twins, folder):
    own = 'Input("rested", (False, True), owner="striker", attribute="awake"), Input("awake"'
    folder.change("duel.py", 'Input("awake"', own)
    twins("{says}`A parry never applies «against a striker with no|with no» buckler`.")
    twins("{says}`A parry never applies while «the striker is|the foe is» asleep`.")


def test_what_something_adds_is_the_difference_that_it_makes(twins, folder):
    wits = "def wits(*, might, awake):\n    return might + 2 * awake\n\n\ndef lands("
    folder.change("duel.py", "def lands(", wits)
    twins("{says}`Awake adds «0|2» to your wits`.")


def test_a_declared_verb_may_be_plural(twins, folder):
    folder.change("duel.py", '("Guard",), owner="foe"', '("Guard",), owner="foe", verbs=["wards"]')
    folder.change("duel.py", 'yes=("is hit",)', 'yes=("lies down",)')
    twins("{says}`If you have no buckler, you ward «0|the mail's rank»`.")
    twins("{says}`Against a natural 2, you «can|never» lie down`.")


def test_a_declared_die_may_still_be_natural(twins, folder):
    folder.change("duel.py", 'Input("kind"', 'Input("die", range(2, 9)), Input("kind"')
    twins("{says}`A natural «3|2» always misses`.")


def test_an_outcome_that_says_when_is_false_and_not_unread(check):
    (finding,) = check("{says}`If you are awake, a parry applies`.")
    assert "cannot read" not in finding


def test_a_list_of_conditions_fails_at_the_one_that_is_wrong(twins):
    twins(PARRY)


def test_a_condition_that_is_left_out_gets_a_counterexample_in_the_books_words(check):
    assert check(RIGHT.replace("- {says}`You are awake`.\n", "")) == [
        "page.md:3: with buckler 1 and asleep, the text says that it applies; the rules say that it"
        " does not. It was read as: parry applies when buckler and not (hex), and at no other time"
    ]


@pytest.mark.parametrize(
    "condition", ["self.foe.buckler > 0", "self.foe.awake", 'self.kind != "hex"']
)
def test_a_condition_dropped_from_the_code_fails_its_line(check, folder, condition):
    folder.change("duel.py", condition, "True")
    (finding,) = check(RIGHT)
    assert finding.startswith(("page.md:5", "page.md:6", "page.md:7"))


def test_an_unmarked_condition_in_the_list_is_a_finding(check):
    assert check(RIGHT + "- It is Tuesday.\n") == [
        "page.md:8: each condition in this list is one {says}`…`; mark or split it"
    ]


def test_a_closing_when_that_is_true_one_way_is_not_called_false(check):
    (finding,) = check("{says}`You miss when you roll a natural 2`.")
    assert "cannot read" in finding
    assert "a closing condition is read both ways" in finding
    assert check("{says}`When you roll a natural 2, you miss`.") == []


def test_words_that_could_mean_two_rolls_are_judged_on_both(check, folder):
    second = (
        "@property\n    def riposte(self):\n        won = Verdict(success=True, why='')\n"
        "        return Roll(dice=DICE, judge=lambda die: won)\n\n    @property\n    def roll"
    )
    folder.change("duel.py", "@property\n    def roll", second)
    folder.change("duel.py", "results=[", 'results=[Result("riposte", is_number=False), ')
    (finding,) = check("{says}`A natural 2 always fails`.")
    assert "cannot read this: it may mean" in finding
    assert check("{says}`On a riposte, a natural 2 always succeeds`.") == []
    assert check("{says}`A natural 8 can succeed`.") == []


def test_a_scene_is_made_as_its_own_code_makes_it(twins, folder):
    tidy = (
        "    awake: bool = True\n\n    def __post_init__(self):\n"
        "        if self.mail > 1 and self.buckler:\n            raise ValueError('too heavy')\n"
        "        object.__setattr__(self, 'blade', min(self.blade, self.might))\n"
    )
    folder.change("duel.py", "    awake: bool = True\n", tidy)
    twins("{says}`With «Might 1|no Might», your Strike is at most Might`.")
    twins("{says}`With mail «1|2», a parry never applies`.")
    twins("{says}`In the iron edition, with a cut, your Strike is «|at most »Might + blade`.")


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("Your Stryke is Might", "'Stryke': neither the grammar nor the game has this word"),
        ("Your Strike is just Might", "'just': neither the grammar nor the game has this word"),
        ("A parry is Only ignored against a hex", "'Only': the grammar has no meaning for it here"),
        ("A higher Might is better <strike>", "'better': nothing says whether more of strike is"),
        ("A natural 2 misses and a tie hits", "'and': the grammar has no meaning for it here; if"),
        ("Might is at least 0", "this: it speaks only of inputs, and so asks the rules nothing"),
        ("A natural 9 always hits", "this: within the inputs' ranges, no case is as it supposes"),
        ("With a hex, Strike is Might <strike>", "'hex': it is no state that strike is given"),
        ("Your Guard is Might <strike>", "'Guard': it is no quantity that strike is given"),
        ("It applies <lands>", "'applies': lands does not answer that"),
        ("A parry applies when all of these are true", "'all of these are true': list the"),
        ("Your Strike is awake + 1", "'awake': it is not a number"),
        ("Your parry is 3", "'parry': it is not a number"),
        ("You can hit with Might", "'with': here it may mean 'using'"),
        ("With no blade or Might, Strike is 0", "'no': it may cover the whole list"),
        ("A parry applies against a cut", "this: it is so in some cases, but"),
        ("The foe's Strike is at least 0", "'Strike': the rules say that of the striker, and not"),
    ],
)
def test_what_cannot_be_read_quotes_the_word_and_gives_the_other_ways(check, statement, message):
    (finding,) = check(f"{{says}}`{statement}`.")
    assert finding.startswith(f"page.md:3: cannot read {message}")
    assert finding.endswith(OTHER_WAYS)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("Except with no blade, Strike is at least Might", "the text makes an exception, but the"),
        ("A higher gap is better <roll>", "gap makes no difference to roll"),
        ("A parry can apply against a hex", "the text says that this can be so, but by the rules"),
    ],
)
def test_a_false_statement_says_how_it_was_read(check, statement, message):
    (finding,) = check(f"{{says}}`{statement}`.")
    assert finding.startswith(f"page.md:3: {message}")
    assert ". It was read as: " in finding


def test_every_throw_that_a_direction_tries_counts_toward_the_limit(check, monkeypatch):
    statement = "{says}`A higher Might is better <roll>`."
    assert check(statement) == []
    monkeypatch.setattr(limits, "SCENE_CASES", 200)
    (finding,) = check(statement)
    assert "over the limit of 200 cases" in finding
    assert check("{says}`A higher Strike is better <lands>`.") == []
