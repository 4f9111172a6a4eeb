import re
import shutil

from rules_ref.locations import HANDBOOK

PAGE = "handbook/swn/defense-check.md"


def test_every_example_at_every_depth_is_one_test(checkout):
    checkout.write("handbook/a/b/c.md", "# C\n\n:::{example} Deep\n```python\n>>> 1\n1\n```\n:::\n")
    pages = [page.read_text(encoding="utf-8") for page in HANDBOOK.rglob("*.md")]
    pages = [re.sub(r"(?s)````\{code-block\} markdown.*?````", "", page) for page in pages]
    written = sum(len(re.findall(r"^:+\{example\}", page, re.MULTILINE)) for page in pages)
    listed = checkout.python("-m", "pytest", "--collect-only", "-q", "handbook").stdout
    assert listed.count("::example-") == written + 1 > 20


def test_one_example_runs_alone_and_fails_as_check_does(checkout):
    alone = checkout.python("-m", "pytest", "-k", "magovore", "handbook")
    assert " 1 passed" in alone.stdout
    checkout.change(PAGE, "25 <magovore.attack_value>", "26 <magovore.attack_value>")
    checkout.change("handbook/glossary.md", "# Glossary", "# Glossary of 77 [words](nowhere.md)")
    checkout.change("handbook/rulings.md", "# Rulings", "# Rulings\n\n[Lost](nowhere.md)")
    by_pytest = checkout.python("-m", "pytest", "handbook")
    by_check = checkout.run("check")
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
