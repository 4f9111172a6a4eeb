"""Properties and exceptions, on the toy game in tests/toys/duel.py."""

# ruff: noqa: E501 (A table reads best on one line.)

import pytest

from rules_ref.engine import process

pytestmark = pytest.mark.usefixtures("duel")

STAGES = "calculator=Calculator(stages=[Stage('attack', 'Strike'), Stage('guard', 'Guard')]),"


def rule(python, title="Wits", *options):
    """Its Python starts at line 9, if it has no options."""
    lines = [f"::::{{rule}} {title}", f":id: {title.lower()}", *options, "", "Any words at all."]
    example = f":::{{example}} {title} at work\nIt is {{n}}`6 <duel.REACH>`.\n:::"
    return "\n".join([*lines, "", "```python", python, "```", "::::", "", example, "", ""])


def wits(*lines, takes="bout"):
    return rule("\n    ".join([f"def wits({takes}):", *lines]))


@pytest.fixture
def staged(folder, duel):
    folder.change("duel.py", "import Checked,", "import Calculator, Stage, Checked,")
    folder.change("duel.py", "    scene=Bout,", f"    scene=Bout,\n    {STAGES}")


@pytest.mark.parametrize(
    "page",
    [
        wits("assert bout.guard >= bout.foe.mail"),
        wits("assert strike(might=might, blade=0) == might", takes="might"),
        wits("assert bout.attack >= might", takes="bout, might"),
        wits("assert bout.guard >= (bout.foe.mail or 0) and (bout.gap or 1) > 0"),
        wits("if bout.attack == bout.guard == 0 and bout.roll.chance == 5 / 8:", "    assert bout.roll.chance / 3 == 5 / 24"),
        wits("assert bout.guard * 0.1 in (0, 0.1, 0.2) and bout.guard / 10 == bout.guard * 0.1"),
        wits("if lands is not None:", "    assert bout.guards or []"),
        wits("harm = DICE if bout.guard else 0", "assert (harm == 0) == (bout.guard == 0)"),
        wits("assert (bout.guard + 1) * 0.1 * 3 != 0.3 and 0.0 <= bout.roll.chance <= 15 / 16"),
        wits("assert not bout.guard or [str(each) for each in bout.guards]"),
        wits("if bout.foe:", "    assert bout.guard >= 0"),
        wits("assert bout.roll.of(2) != None and bout.roll.of(2) == bout.roll.of(2)"),
        rule("_low = lambda it: it.foe.mail\ndef a(bout):\n    assert bout.guard >= _low(bout)"),
        wits("if die == 2:", "    assert not bout.roll.of(die).hit", takes="bout, die"),
        wits("assert bout == Bout(**{e: getattr(bout, e) for e in Bout.__match_args__ or KEYS})")
        .replace("def wits", "KEYS = 'striker foe kind gap edition'.split()\ndef wits")
        .replace("    assert", "    if bout.gap == bout.attack == 0:\n        assert"),
        rule("def _far(it):\n    return it.gap > REACH\ndef a(bout):\n    assert _far(bout) != bout.in_reach"),
    ],
)  # fmt: skip
def test_a_true_property_passes(check, page):
    assert check(page) == []


def test_a_failure_gives_the_rule_the_assert_and_the_plainest_case(check):
    assert check(wits("assert bout.guard >= 0", "assert bout.attack < 5")) == [
        "page.md:11: in the rule 'Wits', with Might 1, blade's rank 2 and the glass edition,"
        " `assert bout.attack < 5` fails: it compares 5 with 5"
    ]
    (finding,) = check(wits("assert bout.roll.of(die).hit or die < 4", takes="bout, die"))
    assert "with a throw of 4, " in finding
    (finding,) = check(wits("assert bout.in_reach == (bout.gap < REACH)"))
    assert finding.endswith("it compares yes with no")


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (wits("if bout.kind == 'Hex':", "    assert bout.guard"), "no case comes to `assert"),
        (wits("assert bout.guard >= 0", "if bout.gap > 9: assert 0"), "no case comes to `assert 0"),
        (wits("bout.guard"), "never comes to an `assert`"),
        (wits("yield", "assert bout.guard < 0"), "what a property returns"),
        (wits("assert bout.guard >= 0", "return False"), "what a property returns"),
        (wits("bout.guard", "assert True"), "can never fail"),
        (wits("assert (bout.guard < 0, 'oops')"), "can never fail"),
        (wits("assert bout.foe.mail >= 0"), "wits asks the rules nothing"),
        (wits("assert bout.roll.of(2)"), "any Verdict is true; test `.success`"),
        (wits("assert bout.roll.of(2) and bout.guard >= 0"), "any Verdict is true"),
        (wits("assert all(bout.roll.of(e) for e in (2, 3))"), "any Verdict is true"),
        (wits("if bout.roll.of(2):", "    assert bout.guard >= 0"), "any Verdict is true"),
        (wits("assert bool(bout.roll.of(2))"), "any Verdict is true"),
        (
            wits("assert bout.roll.of(bout.gap).hit in (0, 1)"),
            "the rules refuse it: the 2d4 roll is 0",
        ),
        (wits("assert bout.kind == 'cut' or 'hex' and bout.guard >= 0"), "takes `'hex'` as true"),
        (wits("assert bout.guard == 1 or 2"), "Python always takes `2` as true; compare it"),
        (wits("if bout.gap == 1 or 2:", "    assert bout.guard >= 0"), "always takes `2` as true"),
        (wits("assert [bout.roll.of(e).hit for e in (2, 3)]"), "any list with something in it"),
        (
            wits("odds = bout.roll.chance", "assert odds is not odds"),
            "`assert odds is not odds` fails",
        ),
        (
            wits("assert bout.guard >= 0", "bout.guard == 9"),
            "put `assert` before `bout.guard == 9`",
        ),
        (wits("assert bout.roll.dice != '2d4'"), "a Dice never equals '2d4'; compare its `str(…)`"),
        (wits("if bout.roll.of(2) != False:", "    assert bout.guard >= 0"), "never equals False"),
        (wits("assert bout.parry"), "any Cover is true"),
        (wits("assert bout.roll.of(2) != False"), "a Verdict never equals False; compare `.succ"),
        (wits("assert not 'miss' == bout.roll.of(2)"), "never equals 'miss'; compare `.outcome`"),
        (wits("assert bout.roll != 7"), "a Roll never equals 7; compare one of its parts"),
        (rule("weak = lambda bout: bout.guard < 0"), "write weak with `def` and `assert`"),
        (wits("assert bout.roll.total"), "total is a function, and is not called"),
        (wits("assert bout.roll.total != 0"), "total is a function, and is not called"),
        (wits("try: assert bout.guard < 0", "except BaseException: pass"), "< 0` fails"),
        (rule("def a(bout): assert not bout.guard\ndef a(bout): assert bout.roll.needs"), "hides"),
        (rule("if True:\n    def a(bout): assert bout.guard < 0"), "stands at the top level"),
        (rule("def a(bout:\n    pass"), "this is not valid Python"),
        (
            wits("assert REACH", takes="luck"),
            "cannot take luck; name `bout` for the scene, `die` for a throw, or",
        ),
        (wits("assert 1 / bout.guard"), "ZeroDivisionError: division by zero (in the plainest"),
        (wits("assert bout.guard >= bout.striker.mail"), "striker.mail, which has no range"),
    ],
)
def test_a_property_cannot_pass_by_accident(check, page, message):
    assert any(message in finding for finding in check(page))


@pytest.mark.usefixtures("staged")
@pytest.mark.parametrize(
    ("line", "case"),
    [
        ("assert bout.attack.terms['blade'] < 4", "with blade's rank 2 and the glass edition,"),
        ("assert bout.attack - bout.striker.might < 4", "with blade's rank 2 and the glass"),
        ("assert bout.but(kind='hex').guard == bout.guard", "with buckler 1,"),
        ("assert bout.but(gap=0).attack != 7", "with Might 3, blade's rank 2 and the glass"),
    ],
)
def test_stages_hide_no_case(check, line, case):
    (finding,) = check(wits(line))
    assert case in finding


def test_what_only_a_calculator_takes_is_tried_or_said_to_be_sampled(check, folder):
    folder.change("duel.py", '("Might",),', '("Might",), offered=range(40),')
    (finding,) = check(wits("assert bout.striker.blade or bout.attack != 39"))
    assert "with Might 39," in finding
    folder.change("duel.py", "offered=range(40)", "offered=range(40_000)")
    folder.write("page.md", "# A\n\n" + wits("assert bout.attack >= 0"))
    assert "For 1 of the formulas and properties" in folder.run("check", ".").stdout
    folder.write("page.md", "# A\n\n" + wits("assert bout.attack < 30_000"))
    assert "with Might 29999 and blade's rank 1," in folder.run("check", ".").stdout


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("max(self.guards) + __import__('random').randrange(9)", "the rules give two answers"),
        ("max(self.guards) - __import__('random').randrange(9)", "the rules give two answers"),
        ("max(self.guards) + (type(self) is Bout)", "so this cannot be proved"),
        ("max(self.guards) - (type(self) is not Bout)", "so this cannot be proved"),
    ],
)
def test_rules_that_a_search_cannot_follow_are_never_green(check, folder, rules, message):
    folder.change("duel.py", "max(self.guards)", rules)
    (finding,) = check(wits("assert bout.guard >= 0"))
    assert message in finding


def test_a_scene_that_its_own_constructor_refuses_is_no_case(check, folder):
    refusal = "    def __post_init__(self):\n        assert self.kind != 'hex' or self.gap\n"
    folder.change(
        "duel.py", "    @property\n    def attack", f"{refusal}\n    @property\n    def attack"
    )
    assert (
        check(wits("assert bout.in_reach or bout.gap", "assert bout.gap or bout.kind == 'cut'"))
        == []
    )
    assert (
        "with kind hex and gap 1 m,"
        in check(wits("assert bout.in_reach and bout.kind == 'cut' or bout.gap > 1"))[0]
    )


@pytest.mark.usefixtures("staged")
def test_a_stage_may_give_a_roll(check, folder):
    folder.change(
        "duel.py", "Stage('guard', 'Guard')", "Stage('guard', 'Guard'), Stage('roll', '')"
    )
    assert check(wits("assert not bout.roll.of(2).hit")) == []
    assert "with buckler 1," in check(wits("assert bout.roll.of(5).hit"))[0]


@pytest.mark.usefixtures("staged")
def test_an_error_in_a_stage_is_found_with_its_case(check, folder):
    folder.change("duel.py", "max(self.guards)", "max(self.guards) // (2 - self.foe.mail)")
    (finding,) = check(wits("assert bout.guard >= 0"))
    assert "ZeroDivisionError" in finding and "with mail's rank 2" in finding


def test_too_many_cases_are_refused_long_before_the_time_limit(check, folder, monkeypatch):
    monkeypatch.setattr(process, "TIME_LIMIT", 5)
    for name in ("might", "blade"):
        folder.write(
            "duel.py", folder.read("duel.py").replace(f'"{name}", range(', f'"{name}", range(900')
        )
    (finding,) = check(wits("assert bout.attack >= 0"))
    assert "this has over 1,000,000 cases, from edition, striker.blade, striker.might" in finding


@pytest.mark.slow
def test_a_slow_property_is_named(check, monkeypatch):
    monkeypatch.setattr(process, "TIME_LIMIT", 0.3)
    (finding,) = check(wits("while bout.guard >= 0: pass", "assert 0"))
    assert finding.startswith("page.md:9: ") and "wits" in finding


def test_the_summary_counts_only_what_passed(folder):
    python = "def a(bout): assert bout.guard >= 0\ndef b(bout): assert bout.guard"
    folder.write("index.md", f"# A\n\n{rule(python)}{{formula}}`no such <strike>`")
    assert "Passed: 1 claim, 0 formulas, 1 property," in folder.run("check", ".").stdout


@pytest.mark.parametrize("name", ["hurting", "wits"])
def test_an_exception_names_another_rule(check, name):
    (finding,) = check(rule("", "Wits", f":overrides: {name}"))
    assert finding.startswith(f"page.md:5: no other rule has `:id: {name}`")


def test_the_site_lists_exceptions_and_folds_the_python(folder):
    python = "def fumbles(bout):\n    assert not bout.roll.of(2).hit"
    folder.write("index.md", "# Duel\n\n" + wits("assert bout.guard >= 0"))
    folder.write("luck.md", "# Luck\n\n" + rule(python, "Luck", ":overrides: wits"))
    assert folder.run("build", ".", "--out", "site").returncode == 0
    listed = folder.read("site/index.html").partition("Exceptions: ")[2].partition("</p>")[0]
    assert 'href="luck.html#luck"' in listed
    shown, _, folded = folder.read("site/luck.html").partition("<details")
    assert "assert" in folded
    assert "assert" not in shown
