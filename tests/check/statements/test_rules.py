"""Properties, scopes and exceptions, on the toy game in tests/toys/duel.py."""

import pytest

pytestmark = pytest.mark.usefixtures("duel")

HITS = "{says}`You hit when 2d4 + Strike reaches 5 + Guard`."
FUMBLE = "{says}`A natural 2 always misses`."


def rule(title, body, *options, python=""):
    lines = [f"::::{{rule}} {title}", f":id: {title.lower()}", *options, "", body]
    lines += ["", "```python", python, "```"] if python else []
    example = f":::{{example}} {title} at work\nIt is {{n}}`6 <duel.REACH>`.\n:::"
    return "\n".join([*lines, "::::", "", example, "", ""])


def held(python, words="Any words at all, even 3 of them", *options):
    return rule("Wits", f"{{says}}`{words} <wits>`.", *options, python=python)


def test_any_words_are_held_by_a_property_of_the_scene_or_of_inputs(check):
    assert check(held("def wits(bout):\n    assert bout.guard >= bout.foe.mail")) == []
    assert check(held("def wits(might):\n    assert strike(might=might, blade=0) == might")) == []
    python = "def wits(bout, die):\n    if die == 2:\n        assert not bout.roll.of(die).hit"
    assert check(held(python)) == []


def test_a_property_that_fails_gives_the_smallest_case_at_the_sentences_line(check):
    assert check(held("def wits(bout):\n    assert bout.attack < 5")) == [
        "page.md:6: with Might 1, blade's rank 2 and glass edition, `bout.attack < 5` is false:"
        " it compares 5 with 5. It was read as: the property wits."
        " If another rule says so, give that `:overrides: wits`"
    ]


@pytest.mark.parametrize(
    ("python", "message"),
    [
        ("def wits(bout):\n    if bout.guard < 0:\n        assert bout.guard", "never comes to an"),
        ("def wits(bout):\n    bout.guard\n    assert True", "can never fail"),
        ("def wits(bout):\n    assert (bout.guard < 0, 'oops')", "can never fail"),
        ("def wits(bout):\n    assert bout.foe.mail >= 0", "wits asks the rules nothing"),
        ("def wits(luck):\n    assert REACH", "wits takes luck; name `bout` for the scene, or one"),
        ("def wits(bout):\n    assert 1 / bout.guard", "ZeroDivisionError"),
    ],
)
def test_a_property_that_could_prove_nothing_is_a_finding(check, python, message):
    (finding,) = check(held(python))
    assert finding.startswith("page.md:6: ")
    assert message in finding


def test_a_property_that_no_sentence_is_aimed_at_is_a_finding(check):
    (finding,) = check(rule("Wits", FUMBLE, python="def wits(bout):\n    assert bout.guard > 9"))
    assert finding == "page.md:9: no sentence is aimed at this; write {says}`words <wits>`"


def test_a_scope_narrows_statements_formulas_and_properties(check):
    python = "def wits(bout):\n    assert bout.guard == bout.foe.mail"
    body = "{says}`A parry does not apply`. Your Guard is {formula}`mail`. {says}`Yes <wits>`."
    assert check(rule("Hex", body, ":when: a hex", python=python)) == []
    assert len(check(rule("Hex", body, ":when: a cut", python=python))) == 3


@pytest.mark.parametrize(
    ("scope", "message"), [("a curse", "cannot read 'curse'"), ("gap 11", "no case is as this")]
)
def test_a_scope_must_be_read_and_have_a_case(check, scope, message):
    (finding,) = check(rule("Hex", "It is rude.", f":when: {scope}"))
    assert finding.startswith("page.md:5: ")
    assert message in finding


def test_a_special_case_that_no_rule_states_disproves_the_general_rule(check):
    (finding,) = check(rule("Hitting", HITS) + rule("Fumbles", FUMBLE))
    assert finding.startswith("page.md:6: with ")
    assert finding.endswith("If another rule says so, give that `:overrides: hitting`")


def test_a_rule_repeated_in_other_words_is_told_the_words_that_are_excused(check):
    rules = rule("Hitting", HITS) + rule("Fumbles", FUMBLE, ":overrides: hitting")
    (finding,) = check(rules + HITS.replace("reaches", "is at least"))
    assert finding.endswith("own words; did you mean You hit when 2d4 + Strike reaches 5 + Guard?")


@pytest.mark.parametrize(
    "exception",
    [
        rule("Fumbles", FUMBLE, ":overrides: hitting"),
        rule("Fumbles", "You drop your blade.", ":when: a natural 2", ":overrides: hitting"),
        held(
            "def wits(bout, die):\n    if die == 2:\n        assert not bout.roll.of(die).hit",
            "Snake eyes miss",
            ":overrides: hitting",
        ),
    ],
)
def test_an_exception_on_any_page_excuses_a_plain_statement_and_its_repeats(
    check, folder, exception
):
    folder.write("other.md", "# Other\n\n" + exception)
    assert check(rule("Hitting", HITS) + HITS.replace("2d4", "**2d4**")) == []
    assert folder.run("check", "other.md").returncode == 0


@pytest.mark.parametrize("target", ["", " <roll>"])
def test_a_rule_is_not_called_false_because_its_exception_cannot_be_read(check, target):
    body = f"{{says}}`A natural 2 just misses{target}`. {{says}}`A natural 3 can miss`."
    general, *_ = check(rule("Hitting", HITS) + rule("Fumbles", body, ":overrides: hitting"))
    assert general.endswith("cannot be judged until its exception 'Fumbles' can be read")


@pytest.mark.parametrize("body", [FUMBLE, "{says}`A natural 2 misses <roll>`.", "You may fumble."])
def test_a_rule_is_not_called_false_because_its_exceptions_scope_cannot_be_read(check, body):
    fumbles = rule("Fumbles", body, ":overrides: hitting", ":when: the dice just wobble")
    general, *_ = check(rule("Hitting", HITS) + fumbles)
    assert general.endswith("cannot be judged until its exception 'Fumbles' can be read")


def test_an_exception_excuses_only_its_own_cases(check, folder):
    folder.change("duel.py", "die != 2 and", "die != 2 and self.gap != 9 and")
    (finding,) = check(rule("Hitting", HITS) + rule("Fumbles", FUMBLE, ":overrides: hitting"))
    assert "gap 9 m" in finding


@pytest.mark.parametrize(
    "absolute",
    [
        "You always hit when 2d4 + Strike reaches 5 + Guard",
        "You never miss when 2d4 + Strike reaches 5 + Guard",
        "You miss only when 2d4 + Strike is less than 5 + Guard",
    ],
)
def test_always_never_and_only_are_not_excused(check, absolute):
    general = rule("Hitting", f"{HITS}\n{{says}}`{absolute}`.")
    (finding,) = check(general + rule("Fumbles", FUMBLE, ":overrides: hitting"))
    assert finding.startswith("page.md:7: with ")


def test_other_words_outside_the_rule_are_not_excused(check):
    page = rule("Hitting", HITS) + rule("Fumbles", FUMBLE, ":overrides: hitting")
    assert len(check(page + HITS.replace("You hit", "You succeed"))) == 1


def test_a_general_rule_may_restate_its_exception(check):
    general = rule("Hitting", f"{HITS} {{says}}`A natural 2 does not hit`.")
    assert check(general + rule("Fumbles", FUMBLE, ":overrides: hitting")) == []


@pytest.mark.parametrize(
    ("options", "body", "message"),
    [
        (":overrides: hitting", "{says}`A natural 8 can hit`.", "this exception changes nothing"),
        (":overrides: hitting", "{says}`Your reach is 6 m`.", "the exceptions to this leave it no"),
        (":overrides: hurting", FUMBLE, "no other rule has `:id: hurting`"),
        (":overrides: fumbles", FUMBLE, "no other rule has `:id: fumbles`"),
    ],
)
def test_an_exception_must_change_something_and_leave_something(check, options, body, message):
    findings = check(rule("Hitting", HITS) + rule("Fumbles", body, options))
    assert any(message in finding for finding in findings)


def test_the_site_shows_scope_and_exceptions_and_folds_the_python(folder):
    python = "def wits(bout, die):\n    assert not bout.roll.of(die).hit"
    exception = held(python, "Snake eyes miss", ":when: a natural 2", ":overrides: hitting")
    folder.write("index.md", "# Duel\n\n" + rule("Hitting", HITS))
    folder.write("luck.md", "# Luck\n\n" + exception)
    assert folder.run("build", ".", "--out", "site").returncode == 0
    listed = folder.read("site/index.html").partition("Exceptions: ")[2].partition("</p>")[0]
    assert 'href="luck.html#wits"' in listed
    shown, _, folded = folder.read("site/luck.html").partition("<details")
    assert "When: a natural 2" in shown
    assert "assert" in folded
    assert "assert" not in shown
