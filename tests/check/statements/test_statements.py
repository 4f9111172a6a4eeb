import re

import pytest

pytestmark = pytest.mark.usefixtures("duel")

PARRY = """{says}`A parry applies when «any|all» of these are true`:

- {says}`You «lack|have» a buckler`.
- {says}`«The striker is|You are» «asleep|awake»`.
- {says}`The kind is «|not» a hex`.
"""
RIGHT = re.sub(r"«[^|]*\|([^»]*)»", r"\1", PARRY)


@pytest.mark.parametrize(
    "statement",
    [
        "In the «steel|iron» edition, your «Guard|Strike» is Might «−|+» blade's rank <strike>",
        "«With a|With no» blade, «the foe's|the striker's» Strike is **Might**",
        "Your reach is «7|6» «ft|m»",
        "You «miss|hit» «unless|when» 2d4 + Strike «exceeds|equals or exceeds» 5 + Guard",
        "You hit when 2d4 + Strike «beat|match or beat» 5 + Guard",
        "You hit if 2d4 + Strike is at least 5 + Guard; otherwise you «hit|miss»",
        "The «striker|foe» is hit only when 2d4 + Strike reaches «6|5» + Guard <roll>",
        "You hit when 2d4 + your Strike reaches 5 + «your|the foe's» Guard",
        "The «foe|striker» rolls 2d4 and adds the striker's Strike <roll>",
        "«The enemy rolls|You roll» 2d4 and add your Strike <roll>",
        "You hit when 2d4 + «the enemy's|your» Strike reaches 5 + the enemy's Guard",
        "A higher Guard is worse for «the enemy|the striker» <lands>",
        "The foe is out of reach beyond «7|6» m",
        "The foe is in reach on «5|6» m or «more|less»",
        "A natural «3|2» «never|always» misses <roll>",
        "A natural «2|3» can hit <roll>",
        "A parry can apply only «against a hex|against a cut»",
        "A parry can apply «unless|only while» you are awake",
        "You hit when 2d4 + Strike beats Guard by «4|5» or more",
        "Your Strike is Might, except «in the glass edition|with a blade» <strike>",
        "«Only a|A» hex ignores parries",
        "A natural «2|3» does not always miss <roll>",
        "If you roll a natural 2, you «hit|miss», whatever the total <roll>",
        "A «cut|hex» «never ignores|ignores» parries",
        "The «higher|lower» the foe's Guard, the worse <lands>",
        "Use the «lowest|highest» guards <guard>",
        "Against a «cut|hex», a parry «applies|does not apply»",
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
        "A natural 2 is an automatic «success|failure» <roll>",
        "A natural «3|2» automatically misses <roll>",
        "A parry never applies against a hex or «a buckler|no buckler»",
        "Against a hex or «a buckler|no buckler», a parry is ignored",
        "A parry never applies against a hex, «a blade|asleep» or no buckler",
        "With «a buckler|no buckler», «awake|asleep», or a hex, a parry is ignored",
        "With neither «a blade|a buckler» nor mail, a parry does not apply",
    ],
)
def test_a_statement_is_true_and_each_changed_word_makes_it_false(twins, statement):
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


def test_a_comma_that_ends_a_setting_does_not_join_the_subject_to_it(check):
    (finding,) = check("{says}`Against a hex, mail or a buckler is ignored <parry>`")
    assert "cannot read the statement at 'or'" in finding


def test_a_side_may_have_a_name_that_would_otherwise_be_passed_over(twins, folder):
    folder.change("duel.py", '"striker": ("striker",)', '"striker": ("striker", "character")')
    twins("{says}`The «character|foe» is hit only when 2d4 + Strike reaches 5 + Guard <roll>`.")


def test_an_outcome_with_no_rule_of_its_own_is_the_scenes_roll(twins):
    twins("{says}`A natural 2 always «succeeds|fails»`.")


def test_what_something_adds_is_the_difference_that_it_makes(twins, folder):
    folder.change(
        "duel.py",
        "def lands(",
        "def wits(*, might, awake):\n    return might + 2 * awake\n\n\ndef lands(",
    )
    twins("{says}`Awake adds «0|2» to your wits`.")


def test_a_list_of_conditions_fails_at_the_one_that_is_wrong(twins):
    twins(PARRY)


def test_a_condition_that_is_left_out_gets_a_counterexample_in_the_books_words(check):
    assert check(RIGHT.replace("- {says}`You are awake`.\n", "")) == [
        "page.md:3: with buckler 1, asleep and cut, the text says that it applies;"
        " the rules say that it does not"
    ]


def test_a_counterexample_names_its_rule_if_the_text_could_mean_another(check, folder):
    dodges = "def dodges(*, die, guard):\n    return die + guard >= 7\n\n\n"
    folder.change("duel.py", "def lands", dodges + "def lands")
    folder.change("duel.py", 'also=("lands",)', 'also=("lands",), opposite=("dodges",)')
    words = "The foe is hit unless 2d4 + Guard reaches 7"
    (finding,) = check(f"{{says}}`{words}`.")
    assert finding.endswith("(judged as <lands>; if you mean <dodges>, end with that)")
    assert check(f"{{says}}`{words} <dodges>`.") == []
    (finding,) = check(f"{{says}}`{words} <lands>`.")
    assert "judged as" not in finding


@pytest.mark.parametrize(
    "condition", ["self.foe.buckler > 0", "self.foe.awake", 'self.kind != "hex"']
)
def test_a_condition_dropped_from_the_code_fails_its_line(folder, condition):
    folder.change("duel.py", condition, "True")
    folder.write("index.md", "# Case\n\n" + RIGHT)
    assert folder.run("check", ".").stdout.startswith(("index.md:5", "index.md:6", "index.md:7"))


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (
            "A higher Might is better <strike>",
            "nothing says whether more of strike is good or bad; aim at the rule that decides"
            " the roll, or say what the value comes to",
        ),
        (
            "Except with no blade, Strike is at least Might",
            "the text makes an exception, but the rules make none",
        ),
        ("Might is at least 0", "this speaks only of inputs, and so asks the rules nothing"),
        ("A natural 9 always hits", "what this supposes is never so, within the inputs' ranges"),
        ("With a hex and no blade, Strike is Might <strike>", "strike does not depend on kind"),
        ("Your Guard is Might <strike>", "the text calls this Guard, but strike is Strike"),
        ("Your Stryke is Might", "no quantity is called 'stryke'; did you mean Strike?"),
        ("It applies <lands>", "lands does not answer whether it applies; aim at what does"),
        (
            "A parry applies when all of these are true",
            "list the conditions right under this, each in a {says} of its own",
        ),
        ("A higher gap is better <roll>", "gap makes no difference to roll"),
    ],
)
def test_a_statement_that_would_prove_nothing_says_why(check, statement, message):
    assert check(f"{{says}}`{statement}`.") == [f"page.md:3: {message}"]


def test_an_unmarked_condition_in_the_list_is_a_finding(check):
    assert check(RIGHT + "- It is Tuesday.\n") == [
        "page.md:8: each condition in this list is one {says}`…`; mark or split it"
    ]


def test_every_throw_that_a_direction_tries_counts_toward_the_limit(check, limit_cases):
    statement = "{says}`A higher Might is better <roll>`."
    assert check(statement) == []
    limit_cases("duel", 2000)
    (finding,) = check(statement)
    assert "over the limit of 2,000 cases; say it of the one rule that decides it" in finding
    assert "might has 4 values to try, so give its Input" in finding
    assert check("{says}`A higher Strike is better <lands>`.") == []
