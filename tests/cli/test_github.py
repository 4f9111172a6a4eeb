import re

import pytest

from rules_ref.engine.check import github
from rules_ref.engine.parse.findings import Finding, Place

ON_GITHUB = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": "summary.txt"}
COMMANDS = r"one\n::error::a\r  ::warning::b ##[error]c"


def commands_in(done):
    """What the runner would obey, other than the annotations of findings."""
    lines = (done.stdout + done.stderr).splitlines()
    others = [line for line in lines if not line.startswith("::error file=")]
    return [line for line in others if re.search(r"^\s*::|##\[", line)]


@pytest.mark.slow
def test_a_finding_is_an_annotation_and_the_summary_lists_them_all(folder):
    folder.write("page.md", "# A\n" + "\n5%\n" * 12)
    lines = folder.run("check", "page.md", **ON_GITHUB).stdout.splitlines()
    assert lines[1].startswith("::error file=page.md,line=3::nothing checks the number 5%25;")
    assert (
        len(re.findall(r"^page.md:\d+: .*&lt;target&gt;", folder.read("summary.txt"), re.M)) == 12
    )


@pytest.mark.slow
def test_an_authors_text_is_never_a_command(folder):
    folder.write("house.py", "LUCK = 2\n")
    folder.write(
        "page.md",
        "# A\n\n:::{example} Ann\n{n}`1 <house.LUCK>` ##[error]d\n:::\n\n"
        f"```python\n>>> raise ValueError('{COMMANDS}')\n```\n",
    )
    for arguments in (
        ["check", "page.md"],
        ["update", "page.md", "--diff"],
        ["check", "##[error]"],
    ):
        done = folder.run(*arguments, **ON_GITHUB)
        assert "[error]" in done.stdout + done.stderr
        assert commands_in(done) == []


def test_a_summary_stays_within_what_github_shows(folder, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.txt")
    github.add_to_summary([Finding(Place(folder.path / "a.md", 1), "x" * 400_000)] * 5)
    assert len(folder.read("summary.txt")) < 2**20
    assert folder.read("summary.txt").endswith("The other 3 are in the log.\n</pre>\n")
