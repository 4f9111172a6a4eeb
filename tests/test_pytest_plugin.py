"""A book under Sybil and pytest."""

import re
import sqlite3

import pytest
from sybil import Sybil
from sybil.example import SybilFailure
from sybil.parsers.myst import SkipParser
from sybil.parsers.rest import DocTestParser

from rules_ref import swn, testing
from rules_ref.engine.check.parsers import PAGE_PARSERS
from rules_ref.engine.locations import HANDBOOK
from rules_ref.testing import PARSERS, BookSybil

PYTEST = "-m", "pytest", "-p", "rules_ref.pytest_plugin"
BLOCK = "```python\n>>> 1\n1\n\n```\n"
EXAMPLE = f":::{{example}} Ann\n{{n}}`6 <house.TOLL>`\n\n{BLOCK}:::\n"


def failures(sybil, page, **names):
    """What Sybil says of a page, as pytest would show it."""
    document = sybil.parse(page)
    document.namespace.update(names)
    said = []
    for example in document.examples():
        try:
            example.evaluate()
        except SybilFailure as failure:
            said += failure.result.splitlines()
    return said


def test_each_test_has_the_line_that_it_starts_at(folder):
    text = f"# A\n\n{{n}}`9 <swn.NO_ARMOR>`\n\nProse.\n\n{EXAMPLE}\n```python\n>>> 2\n2\n```\n"
    page = folder.write("pages/index.md", text)
    examples = BookSybil(page.parent).parse(page).examples()
    assert {each.parsed.name: each.line for each in examples} == {
        "site": 1,
        "markup": 1,
        "page-claims": 3,
        "example-ann": 7,
        "page-code": 18,
    }


@pytest.mark.parametrize(
    "fault",
    ["```{odds} nope\n```", "[Lost](nowhere.md)", "```{odds} ford-odds\n```", "{n}`77 <ford.WET>`"],
)
def test_every_way_in_gives_a_page_the_same_verdict(toy_book, fault):
    folder = toy_book("ford")
    folder.write("book/index.md", f"# A\n\n{BLOCK}")
    folder.write("book/ford.py", folder.read("book/ford.py") + "\nGAME.figures['odds'] = list\n")
    wrong = folder.write("book/sub/wrong.md", f"# B\n\n{fault}\n")
    right = folder.write("book/sub/right.md", f"# C\n\n[B](wrong.md)\n\n{BLOCK}")
    for sybil in BookSybil(folder.path / "book"), Sybil(PARSERS):
        assert failures(sybil, right) == []
        (finding,) = failures(sybil, wrong)
        assert finding.startswith("book/sub/wrong.md:3: ")
    for arguments in ["check", wrong], ["check", "book"], ["build", "book/sub", "--out", "site"]:
        assert finding in folder.run(*arguments).stdout.splitlines()
    assert folder.run("check", right).returncode == 0


@pytest.mark.parametrize("ours_first", [True, False])
@pytest.mark.parametrize("skip", ["% skip: next", "<!-- skip: start -->"])
def test_stock_parsers_stand_beside_ours_and_skip_none_of_ours(folder, ours_first, skip):
    folder.write("pages/house.py", "TOLL = 5\n")
    page = folder.write("pages/index.md", f"{skip}\n\n# A\n\n{EXAMPLE}")
    stock = [DocTestParser(), SkipParser()]
    sybil = Sybil([*PARSERS, *stock] if ours_first else [*stock, *PARSERS])
    assert "pages/index.md:6: the text says 6, but house.TOLL is 5" in failures(sybil, page)


def test_a_setup_may_provide_what_cannot_be_pickled(folder, monkeypatch):
    monkeypatch.setenv("RULES_REF_START_METHOD", "spawn")
    claim = "{n}`6 <tolls.execute('select 5').fetchone()[0]>`"
    page = folder.write("pages/index.md", f"# A\n\n{claim}\n")
    (finding,) = failures(Sybil([testing.parse_claims]), page, tolls=sqlite3.connect(":memory:"))
    assert re.fullmatch("pages/index.md:3: the text says 6, but .* is 5", finding)


def test_a_book_with_nothing_in_it_fails(folder):
    page = folder.write("pages/index.md", "# Empty\n")
    assert "nothing was checked" in failures(BookSybil(page.parent), page)[0]


def test_a_finding_on_no_page_fails_one_page(folder):
    pages = [folder.write(f"pages/{name}.md", f"# A\n\n{BLOCK}") for name in "ab"]
    folder.write("pages/stray.rst", "Lost")
    sybil = BookSybil(folder.path / "pages")
    assert [len(failures(sybil, page)) for page in pages] == [1, 0]


def test_rules_that_do_not_load_fail_even_a_page_with_no_claim(folder):
    folder.write("pages/game.py", "from rules_ref import Game\nGAME = Game(name=nope)\n")
    page = folder.write("pages/index.md", "# Prose\n")
    assert failures(BookSybil(page.parent), page) == ["pages/game.py:2: nothing here is named nope"]


def test_check_runs_the_parsers_that_are_exported(check, monkeypatch):
    page = "```python\n>>> 1\n2\n```"
    assert check(page) == ["page.md:5: the example shows 2, but 1 gives 1"]
    others = [each for each in PAGE_PARSERS if each is not testing.parse_python]
    monkeypatch.setattr("rules_ref.engine.check.report.PAGE_PARSERS", others)
    assert check(page) == []


@pytest.mark.slow
def test_each_example_at_any_depth_is_a_test_whose_name_can_be_given_back(folder):
    folder.write("handbook/house.py", "TOLL = 5\n")
    folder.write("handbook/index.md", "# A\n\n:::{example} Bridge\n{n}`5 <house.TOLL>`\n:::\n")
    folder.write("handbook/a/b/c.md", f"# C\n\n{EXAMPLE}")
    (printed,) = re.findall(r"^FAILED (\S+)", folder.python(*PYTEST).stdout, re.M)
    assert printed == "handbook/a/b/c.md::example-ann"
    assert " 1 failed in" in folder.python(*PYTEST, printed).stdout


@pytest.mark.slow
def test_a_page_is_tested_in_a_folder_that_pytest_does_not_walk(folder):
    conftest = "from rules_ref.testing import BookSybil\n"
    folder.write("conftest.py", f"{conftest}pytest_collect_file = BookSybil('pages').pytest()\n")
    folder.write("pages/house.py", "TOLL = 5\n")
    folder.write("pages/index.md", "# A\n")
    for name in ("build", "dist", "venv"):
        folder.write(f"pages/{name}/delver.md", f"# Delver\n\n{EXAMPLE}")

    def failed(*arguments):
        printed = folder.python("-m", "pytest", *arguments).stdout
        return re.findall(r"^FAILED pages/(\w+)/delver.md::example-ann", printed, re.M)

    assert failed() == ["build", "dist", "venv"]
    assert failed("pages", "--ignore=pages/dist", "-k", "not venv") == ["build"]
    assert failed("pages/index.md", "pages/dist") == ["dist"]


CONFTEST = """
import math
from sybil import Sybil
from sybil.parsers.rest import DocTestParser
from rules_ref.testing import PARSERS

pytest_collect_file = Sybil(
    [DocTestParser(), *PARSERS], patterns=["*.md"], setup=lambda names: names.update(house=math)
).pytest()
"""


@pytest.mark.slow
def test_a_sybil_of_your_own_needs_no_hash_seed(folder):
    folder.write("conftest.py", CONFTEST)
    folder.write("pages/index.md", "# A\n\n" + EXAMPLE.replace("TOLL", "isqrt(25)"))
    printed = folder.python("-m", "pytest", PYTHONHASHSEED="random").stdout
    assert "pages/index.md:4: the text says 6, but house.isqrt(25) is 5" in printed
    assert " 1 failed, 3 passed" in printed


def test_a_handbook_is_held_to_its_own_checkouts_rules(checkout):
    checkout.change("rules_ref/swn/values.py", "NO_ARMOR = ", "NO_ARMOR = -1 + ")
    page = "# A\n\n{n}`77 <swn.NO_ARMOR>`\n"
    checkout.write("handbook/part/index.md", page)
    (checkout.path / "site").mkdir()
    elsewhere = {"PYTHONPATH": str(HANDBOOK.parent), "PYTHONSAFEPATH": "1"}
    done = checkout.run("build", "--out", "site", "handbook/part", **elsewhere)
    assert f"but swn.NO_ARMOR is {swn.NO_ARMOR - 1}" in done.stdout
