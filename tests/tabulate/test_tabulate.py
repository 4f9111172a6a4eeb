"""The toy games' tables against their real classes, and what a designer is told when one fails."""

from dataclasses import dataclass, replace
from itertools import product

import pytest

from rules_ref import Cell, Figure, Input, RulesError, Sum, zerospace
from rules_ref.engine import process
from rules_ref.engine.check.computed import well_made
from rules_ref.engine.loader import BUNDLED, game_in
from rules_ref.engine.parse import limits
from rules_ref.engine.tabulate.fields import scene_from
from rules_ref.engine.tabulate.form import form_for
from rules_ref.engine.tabulate.tabulate import Branching, Tabulation
from rules_ref.engine.tabulate.throws import ANSWER, Verdicts
from rules_ref.model.chances import headline

CONFTEST = """\
from pathlib import Path
from rules_ref.testing import BookSybil
pytest_collect_file = BookSybil(Path(__file__).parent / "book").pytest()
"""


def look_up(tabulation, path, values):
    """A stage's entry, as the page's script finds it. A value that is not given is the default."""
    nodes = list(tabulation.tables[path].nodes)
    defaults = {field.path: field.default for field in tabulation.fields}
    node = nodes[-1]
    while isinstance(node, Branching):
        if node.ask in defaults:
            branch = tabulation.domains[node.ask].index((defaults | values)[node.ask])
        else:
            branch = look_up(tabulation, node.ask, values).result
        node = nodes[node.branches[branch]]
    return node


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("ford", "", ""),
        ("heist", "", ""),
        ("joust", "", ""),
        # What a sum is made of counts, and not only its total.
        (
            "joust",
            "die + force >= seat",
            "die + force >= seat or force.terms.get('lance') == die - 2",
        ),
        # No knight on foot has so much force, so a table must not divide by 0 for one.
        (
            "joust",
            "seat = self.seat\n",
            "seat = self.seat + 1 // (force < 4 or not self.on_foot)\n",
        ),
        ("joust", "seat = self.seat\n", "seat = self.seat + (self.foe == Knight(shield=2))\n"),
    ],
)
def test_the_tables_give_every_real_scene_its_own_odds(toy_book, name, old, new):
    folder = toy_book(name)
    if old:
        folder.change(f"book/{name}.py", old, new)
    game = game_in(folder.path / f"book/{name}.py")
    tabulation = Tabulation(game)
    paths = [field.path for field in tabulation.fields]
    for values in product(*(field.values for field in tabulation.fields)):
        given = dict(zip(paths, values, strict=True))
        roll = scene_from(game.scene, given).roll
        entry = look_up(tabulation, ANSWER, given)
        assert list(tabulation.tables[ANSWER].keys)[entry.result] == Verdicts.of(roll), given
        assert (entry.line.value, entry.line.against) == (headline(roll), roll.against)


@dataclass(frozen=True, kw_only=True)
class CoveredAttack(zerospace.Attack):
    cover: bool = False

    @property
    def defense_value(self):
        counts = self.kind == "ranged" and self.cover
        return Sum({**self.defense.value.terms, "cover": 2 if counts else 0})


def test_a_new_term_in_the_rules_is_in_the_working_with_one_input():
    usual = BUNDLED.load()["zerospace"]
    few = [
        replace(each, offered=range(5)) if len(each.offered) > 5 else each for each in usual.inputs
    ]
    game = replace(usual, scene=CoveredAttack, inputs=[*few, Input("cover", (False, True))])
    tabulation = Tabulation(game)
    shot = {"kind": "ranged", "target.agility": 4, "target.armor": 2, "cover": True}
    rows = [look_up(tabulation, path, shot).line[:2] for path in ("armor", "defense_value")]
    assert rows == [("6", "= 4 Agility + 2 armor"), ("8", "= 4 Agility + 2 armor + 2 cover")]
    assert look_up(tabulation, ANSWER, shot).line.against == zerospace.BASE_TARGET + 8


def test_what_the_scene_refuses_has_no_odds_and_says_why(toy_book):
    folder = toy_book("ford")
    refusal = """def __post_init__(self):
        if self.wet and self.skill < 2:
            raise ValueError("too deep")

    @property"""
    folder.change("book/ford.py", "@property", refusal)
    tabulation = Tabulation(game_in(folder.path / "book/ford.py"))
    assert look_up(tabulation, ANSWER, {"wet": True, "skill": 1}).line.detail == "too deep"
    assert look_up(tabulation, ANSWER, {"wet": True, "skill": 3}).line.value == "Roll 1"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('Input("on_foot", (False, True)', 'Input("on_foot", (False, True), link="arm"', "link="),
        ('Input("arm", range(4)', 'Input("arm", range(4), default=9', "default of arm"),
        ('Stage("force"', 'Stage("on_foot"', "on_foot is already an input"),
        ("Calculator(", 'Calculator(roll="throw", ', "Tilt has no throw"),
        ("Calculator(", 'Calculator(roll="force", ', "a property that gives a Roll"),
        ('"Force", ', '"Force", say=lambda tilt, force: "strong", ', "make it give a Line"),
        ("Calculator(", 'Calculator(compare="pass", ', "no input is named pass"),
        ("Calculator(", 'Calculator(sentence="{horse} rears", ', "name a side or a Stage"),
        ("scene=Tilt", "scene=None", "joust has no scene"),
        ('"Force", ', '"Force", key=bool, ', "but the calculator would show"),
        ('"seat": SEAT', '"seat": __import__("random").randrange(9)', "give two answers"),
    ],
)
def test_a_wrong_declaration_says_how_to_mend_it(toy_book, old, new, message):
    folder = toy_book("joust")
    folder.change("book/joust.py", old, new)
    with pytest.raises(RulesError, match=message):
        form_for(game_in(folder.path / "book/joust.py"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("range(14)), ", "[[1], [2]]), ", "skill has the value [1], which can change; make it a"),
        ("@dataclass(frozen=True)", "", "the scene Crossing is no dataclass; put @dataclass"),
    ],
)
def test_ordinary_python_that_cannot_be_tabulated_is_one_finding(toy_book, old, new, message):
    folder = toy_book("ford")
    folder.change("book/ford.py", old, new)
    folder.write("book/index.md", "# Ford\n\n```{calculator} ford\n```\n\n{n}`2 <ford.WET>`\n")
    said = folder.run("check", "book").stdout
    assert message in said
    assert "1 finding." in said


def test_an_enum_gives_an_input_its_values(toy_book):
    folder = toy_book("ford")
    folder.change(
        "book/ford.py", "WET = 2", "import enum\nWET = 2\nSky = enum.Enum('Sky', 'DRY RAIN')"
    )
    folder.change("book/ford.py", "wet: bool = False", "wet: Sky = Sky.DRY")
    folder.change("book/ford.py", "if self.wet", "if self.wet is Sky.RAIN")
    folder.change("book/ford.py", "(False, True)", "Sky")
    assert folder.run("check", "book").returncode == 0
    assert "Roll 4 or less" in folder.run("ford", "--wet", "RAIN").stdout


@pytest.mark.parametrize(
    "rows", [None, [], [("1", ["50%"])], [("1", [])], [("1", [Cell("half", "50%")])]]
)
def test_a_figure_that_could_not_be_drawn_is_refused(rows):
    with pytest.raises(RulesError, match=r"Figure|Cell"):
        well_made(None if rows is None else Figure("A", ["a", "b"], rows))


def test_a_stage_that_multiplies_the_cases_by_reading_terms_is_named(toy_book, monkeypatch):
    folder = toy_book("joust")
    folder.change("book/joust.py", "bonus=force,", "bonus=Sum(force.terms),")
    monkeypatch.setattr(limits, "TABLE_CASES", 60)
    with pytest.raises(RulesError, match="'The roll' reads the terms of an earlier stage"):
        Tabulation(game_in(folder.path / "book/joust.py"))


def test_too_large_a_table_asks_for_a_stage(toy_book, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CASES", 10)
    with pytest.raises(RulesError, match=r"has over 10 cases, from .*rider\.arm.* a Stage"):
        Tabulation(game_in(toy_book("joust").path / "book/joust.py"))


@pytest.mark.slow
def test_check_build_and_pytest_give_one_verdict(toy_book):
    folder = toy_book("joust")
    folder.change("book/joust.py", "self.foe.shield}", "self.foe.arm}")
    folder.change("book/joust.py", "    tilts = ", "    1 / 0\n    tilts = ")
    folder.write("conftest.py", CONFTEST)
    line = folder.read("book/joust.py").splitlines().index("    1 / 0") + 1
    missing = "index.md:3: cannot make this from the rules: the rules read foe.arm, which the"
    failing = "index.md:6: cannot make this from the rules: this raises ZeroDivisionError"
    for done in (
        folder.run("check", "book"),
        folder.run("build", "book", "--out", "site"),
        folder.python("-m", "pytest", "-p", "no:cacheprovider"),
    ):
        assert done.returncode == 1
        assert missing in done.stdout
        assert failing in done.stdout
        assert f"joust.py:{line})" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "values"),
    [
        ("self.foe.shield}", "self.foe.arm}", "range(…)"),
        ('Input("on_foot", (False, True)),', "", "(False, True)"),
    ],
)
def test_following_the_advice_for_a_missing_field_mends_it(toy_book, old, new, values):
    folder = toy_book("joust")
    folder.change("book/joust.py", old, new)
    with pytest.raises(RulesError) as refusal:
        Tabulation(game_in(folder.path / "book/joust.py"))
    advice = str(refusal.value).partition("; add ")[2].partition(" to the game")[0]
    assert values in advice
    folder.change("book/joust.py", "inputs=[", f"inputs=[{advice.replace('…', '4')},")
    assert folder.run("check", "book").returncode == 0


@pytest.fixture
def looping(toy_book, monkeypatch):
    """The rule never ends at one skill, which no example tries."""
    folder = toy_book("ford")
    loop = "while self.skill == 11: pass\n        limit = "
    folder.change("book/ford.py", "limit = ", loop)
    monkeypatch.setattr(process, "TIME_LIMIT", 2)
    hurry = "from rules_ref.engine import process\nprocess.TIME_LIMIT = 2\nWET = 2"
    folder.change("book/ford.py", "WET = 2", hurry)
    return folder


def assert_loop_found(folder, findings):
    line = folder.read("book/ford.py").partition("while ")[0].count("\n") + 1
    said = "cannot make this from the rules: this was still running after 2 seconds"
    calculator, figure = (each for each in findings if said in each)
    assert "index.md:3: " in calculator
    assert f"ford.py:{line}, at skill 11)" in calculator
    assert "index.md:6: " in figure


@pytest.mark.slow
def test_an_endless_rule_is_a_finding_in_a_build(looping):
    assert_loop_found(looping, looping.run("build", "book", "--out", "site").stdout.splitlines())


def test_an_endless_rule_is_a_finding_in_the_preview(looping, serving):
    server = serving("book")
    assert_loop_found(looping, server.findings())
    assert "Toy" in server.get("index.html")
