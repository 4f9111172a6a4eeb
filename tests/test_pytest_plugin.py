import re
import shutil

from rules_ref import testing
from rules_ref.engine.check.parsers import PAGE_PARSERS
from rules_ref.engine.locations import HANDBOOK

PYTEST = "-m", "pytest", "-p", "rules_ref.pytest_plugin"


def test_every_example_at_every_depth_is_one_test(checkout):
    checkout.write("handbook/a/b/c.md", "# C\n\n:::{example} Deep\n```python\n>>> 1\n1\n```\n:::\n")
    pages = [page.read_text(encoding="utf-8") for page in HANDBOOK.rglob("*.md")]
    pages = [re.sub(r"(?s)````\{code-block\} markdown.*?````", "", page) for page in pages]
    written = sum(len(re.findall(r"^:+\{example\}", page, re.MULTILINE)) for page in pages)
    listed = checkout.python("-m", "pytest", "--collect-only", "-q", "handbook").stdout
    assert listed.count("::example-") == written + 1 > 20


def test_one_example_runs_alone_and_fails_as_check_does(folder):
    folder.write("handbook/house.py", "TOLL = 5\n")
    folder.write("handbook/index.md", "# A\n\n:::{example} Bridge\n{n}`5 <house.TOLL>`\n:::\n")
    folder.write("handbook/glossary.md", "# Glossary of 77 [words](nowhere.md)\n")
    folder.write("handbook/rulings.md", "# Rulings\n\n[Lost](nowhere.md)\n")
    assert " 1 passed" in folder.python(*PYTEST, "-k", "bridge").stdout
    folder.change("handbook/index.md", "`5 <", "`6 <")
    by_pytest = folder.python(*PYTEST)
    by_check = folder.run("check")
    findings = [
        set(re.findall(r"^handbook/\S+:\d+: .*", each.stdout, re.M))
        for each in (by_pytest, by_check)
    ]
    assert (by_pytest.returncode, by_check.returncode) == (1, 1)
    assert findings[0] == findings[1]
    assert len(findings[0]) == 3


def test_a_handbook_with_nothing_in_it_fails(checkout):
    shutil.rmtree(checkout.path / "handbook")
    checkout.write("handbook/index.md", "# Empty\n")
    done = checkout.python("-m", "pytest", "handbook")
    assert done.returncode == 1
    assert "nothing was checked" in done.stdout


def test_an_id_that_pytest_prints_can_be_given_back(folder):
    folder.write("handbook/index.md", "# A\n\n[Lost](nowhere.md)\n\n```python\n>>> 1\n1\n```\n")
    (printed,) = re.findall(r"^FAILED (\S+)", folder.python(*PYTEST).stdout, re.M)
    for name in (printed, "handbook::whole-book"):
        assert re.search(
            r"collected 1 item\n.* 1 failed", folder.python(*PYTEST, name).stdout, re.S
        )


def test_a_handbook_is_held_to_its_own_checkouts_rules(checkout):
    checkout.change("rules_ref/swn/values.py", "BASE_ATTACK = ", "BASE_ATTACK = 100 + ")
    elsewhere = {"PYTHONPATH": str(HANDBOOK.parent), "PYTHONSAFEPATH": "1"}
    done = checkout.run("check", "handbook/swn/odds.md", **elsewhere)
    assert "but BASE_ATTACK is 1" in done.stdout


CONFTEST = """
from sybil import Sybil
from sybil.parsers.rest import DocTestParser
from rules_ref.testing import PARSERS

pytest_collect_file = Sybil(
    [DocTestParser(), *PARSERS], patterns=["*.md"], setup=lambda names: names.update(toll=5)
).pytest()
"""


def test_the_parsers_work_in_a_stock_sybil_beside_its_own(folder):
    folder.write("conftest.py", CONFTEST)
    page = "# A\n\n:::{example} Ann\n{n}`6 <toll>`\n\n```python\n>>> 1\n1\n\n```\n:::\n"
    folder.write("pages/index.md", page)
    printed = folder.python("-m", "pytest").stdout
    assert "pages/index.md:4: the text says 6, but toll is 5" in printed
    assert " 1 failed, 3 passed" in printed


def test_check_runs_the_parsers_that_are_exported(check, monkeypatch):
    page = "```python\n>>> 1\n2\n```"
    assert check(page) == ["page.md:5: the example shows 2, but 1 gives 1"]
    others = [each for each in PAGE_PARSERS if each is not testing.parse_python]
    monkeypatch.setattr("rules_ref.engine.check.report.PAGE_PARSERS", others)
    assert check(page) == []
