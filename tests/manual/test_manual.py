"""The manual and the README, followed as written."""

import doctest
import re
import shlex

import pytest

from rules_ref.engine import process
from rules_ref.engine.locations import HANDBOOK, HOME
from rules_ref.engine.parse import limits

BLOCK = re.compile(
    r"^(`{3,})(?:\{code-block\} )?(\w+)\n(?::caption: (\S+)\n\n)?(.*?)^\1$", re.M | re.S
)
PAGES = [HOME / "README.md", *sorted((HANDBOOK / "designers").glob("*.md"))]


def text_of(name):
    return next(page for page in PAGES if page.name == name).read_text(encoding="utf-8")


def apply_diff(folder, name, diff):
    old, new = (
        "\n".join(line[1:] for line in diff.splitlines() if not line.startswith(other))
        for other in "+-"
    )
    if new not in folder.read(name):  # A designer may have followed the manual already.
        folder.change(name, old, new)


def follow(folder, text):
    """Write each file, make each change and run each command. Gives how many commands ran."""
    ran = 0
    for _, language, name, body in BLOCK.findall(text):
        if name and language == "diff":
            apply_diff(folder, name, body)
        elif name:
            folder.write(name, body)
        elif language == "console":
            for command, expected in re.findall(r"^\$ rules-ref (.*)\n((?:[^$].*\n)*)", body, re.M):
                printed = folder.run(*shlex.split(command)).stdout
                assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
                    printed
                )
                ran += 1
    return ran


@pytest.mark.parametrize(
    "name", [p.name for p in PAGES if "```console" in text_of(p.name) and p.name != "adding.md"]
)
def test_each_command_prints_what_is_shown(folder, name):
    assert follow(folder, text_of(name)) == text_of(name).count("\n$ ")


def test_a_new_power_goes_from_function_to_page_to_calculator(checkout):
    # That section leaves its rule for the reader to state, so the book would not build.
    (new_input,) = re.findall(r"(?s)\n## A new input\n.*?(?=\n## )", text_of("adding.md"))
    text = text_of("adding.md").replace(new_input, "")
    assert follow(checkout, text) == text.count("\n$ ")
    checkout.run("review", "--accept")
    done = checkout.run("build", "--out", "site")
    assert done.returncode == 0, done.stdout
    calculator = checkout.read("site/zerospace/calculator.html")
    assert 'value="lash"' in calculator
    assert '"name":"cover"' in calculator
    assert "2 cover" in checkout.run("zerospace", "ranged", "--cover").stdout
    assert "attack=lash" in checkout.read("site/zerospace/lash.html")
    assert "AV 7 (" in checkout.run("zerospace", "lash", "--agility", "4", "--power", "3").stdout
    follow(checkout, new_input)
    assert " bonus)" in checkout.run("zerospace", "close", "--prone").stdout


def test_each_wrong_number_that_is_shown_gets_the_finding_that_is_shown(check):
    finding = r"^handbook/\S+:\d+: (the text says (\d+), but (\w+)\.attack_value is .*)"
    shown = re.findall(finding, text_of("README.md") + text_of("index.md"), re.M)
    assert shown
    for message, number, name in shown:
        python = f"```python\n>>> {name} = swn.Attacker(attack_bonus=6)\n```"
        claim = f"{{n}}`{number} <{name}.attack_value>`"
        assert check(f":::{{example}} A\n{claim}\n\n{python}\n:::\n") == [f"page.md:4: {message}"]


def test_every_make_target_that_is_named_exists():
    named = {
        target
        for page in PAGES
        for target in re.findall(r"(?:`|^)make ([a-z-]+)", text_of(page.name), re.M)
    }
    assert set() < named <= set(re.findall(r"^([a-z-]+):", (HOME / "Makefile").read_text(), re.M))


def test_the_stated_limits_are_the_real_ones():
    for stated in (
        f"{limits.PAGE_BYTES // 10**6} MB of UTF-8, and {limits.INCLUDES} includes",
        f"{limits.NESTING} blocks, or {limits.MARKDOWN_NESTING // 2 - 1} lists",
        f"{limits.BLOCK_CHARACTERS:,} characters",
        f"{limits.CLAIM_CHARACTERS} characters",
        f"| {process.TIME_LIMIT} seconds",
        f"{limits.CASES:,} cases",
    ):
        assert stated in text_of("commands.md")


def test_the_conftest_puts_a_folder_of_pages_under_pytest(folder):
    follow(folder, text_of("commands.md").partition("## Under pytest")[2].partition("\n## ")[0])
    folder.write("pages/index.md", "# A\n\n:::{example} Ann\n```python\n>>> 1\n2\n```\n:::\n")
    printed = folder.python("-m", "pytest").stdout
    assert "FAILED pages/index.md::example-ann" in printed
    assert " 1 failed, 2 passed" in printed
