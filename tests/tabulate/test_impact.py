"""`impact` drafts the errata, from any revision that git has."""

import shutil

import pytest

from rules_ref.engine.check.review.rules import rules_of
from rules_ref.engine.locations import HOME
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.process import Child
from rules_ref.engine.tabulate.impact import Comparison
from rules_ref.engine.tabulate.survey import survey

RULES = """\
# The tilt

:::{rule} Keeping your seat
:id: joust-tilt

Sit tight. Your seat starts at {n}`7 <SEAT>`.
:::

:::{rule} Colours
Wear your colours.
:::

:::{rule} Favours
Ask for a favour.
:::

:::{example} The first pass
They meet.

```python
>>> first = joust.Tilt(rider=joust.Knight(), foe=joust.Knight())
```
:::
"""
CARD = "# Card\n\n:::{div} quick-card\nSeat: {n}`7 <SEAT>`.\n:::\n"


@pytest.fixture
def compare(folder):
    """A toy game beside itself with some changes."""

    def comparison(name, *changes):
        for version in ("old", "new"):
            folder.write(f"{version}/{name}.py", (HOME / f"tests/toys/{name}.py").read_bytes())
            folder.write(f"{version}/index.md", "# Toy\n")
        for old, new in changes:
            folder.change(f"new/{name}.py", old, new)
        rules = [rules_of(read_book(folder.path / version)) for version in ("old", "new")]
        return Comparison(*(Child(survey, each).result[name] for each in rules), None)

    return comparison


@pytest.fixture
def repository(toy_book):
    folder = toy_book("joust")
    folder.write("book/tilt.md", RULES)
    folder.write("book/card.md", CARD)
    folder.write("book/other-card.md", "# Other\n\n:::{div} quick-card\nRide.\n:::\n")
    folder.commit_as_new_repository()
    return folder


def test_a_refactoring_or_a_new_message_is_no_change(compare):
    assert not compare(
        "joust",
        ("die + force >= seat", "not seat - force > die"),
        ('[Stage("force", "Force", rule="joust-tilt")]', "[]"),
        ('"Unseated"', '"Down"'),
        ('"seat": SEAT', '"saddle": SEAT'),
    ).has_moved


def test_a_new_input_is_listed_and_moves_nothing(compare):
    comparison = compare(
        "joust",
        ("    on_foot: bool = False\n", "    on_foot: bool = False\n    mud: int = 0\n"),
        ('"seat": SEAT', '"mud": self.mud, "seat": SEAT'),
        ("inputs=[", 'inputs=[Input("mud", range(3)),'),
    )
    assert comparison.added() == ["mud"] and not comparison.has_moved


@pytest.mark.slow
def test_any_dice_have_their_odds_and_their_names(compare):
    said = compare("raid", ("d20.highest(2)", "d20.lowest(2)")).example("raid:roll")
    assert "needed 2 (99.8%) on 2d20 and keep the higher, and now needs 2 (90.3%)" in said


@pytest.mark.slow
def test_the_draft_has_the_rules_the_examples_and_the_cards(repository):
    repository.change("book/joust.py", "SEAT = 7", "SEAT = 6")
    repository.run("update", "book")
    repository.change("book/tilt.md", "Wear your", "Put on your")
    repository.change("book/tilt.md", "Favours\nAsk for a favour.", "Mud\nIt slows <b>all</b>.")
    before = repository.git("status", "--porcelain", "--ignored")
    draft, _, folded = repository.run("impact", "HEAD", "book").stdout.partition("<details>")
    assert draft.split("\n\n")[2:-1] == [
        "### Rules",
        "- Changed: **[Keeping your seat](tilt.html#joust-tilt)**\n"
        "  - Was: Your seat starts at 7.\n"
        "  - Now: Your seat starts at 6.\n"
        "- New: **[Mud](tilt.html#tilt-mud)**\n"
        "  - Now: It slows \\<b>all\\</b>.\n"
        "- Gone: **Favours**\n"
        "  - Was: Ask for a favour.",
        "### At the table",
        "- [The first pass](tilt.html#example-the-first-pass), the rider against the foe (first):"
        " the roll needed 7 (68.8%), and now needs 6 (84.4%).",
        "### Cards to print again",
        "- [Card](card.html)",
    ]
    assert "Now: Put on your colours." in folded and "- seat: 4 of 4 cases;" in folded
    assert repository.git("status", "--porcelain", "--ignored") == before
    repository.change("book/joust.py", "SEAT = 6", "SEAT = seven")
    done = repository.run("impact", "HEAD", "book")
    assert done.returncode == 2
    assert "the working tree do not run" in done.stderr and "seven" in done.stderr


@pytest.mark.slow
def test_no_attribute_link_or_new_name_hides_a_change(repository):
    repository.write(".gitattributes", "* export-ignore\n")
    (repository.path / "book/joust.py").rename("kept.py")
    (repository.path / "book/joust.py").symlink_to(repository.path / "kept.py")
    repository.commit_as_new_repository()
    shutil.move("book", "lists")
    repository.change("kept.py", "SEAT = 7", "SEAT = 6")
    assert "it was 7, and is now 6." in repository.run("impact", "HEAD", "lists").stdout


def test_a_shallow_clone_is_named_as_the_cause(repository):
    repository.git("commit", "-qm", "Again", "--allow-empty")
    repository.git("clone", "-q", "--depth=1", repository.path.as_uri(), "shallow")
    assert "shallow clone" in repository.run("impact", "HEAD~", "shallow/book").stderr


@pytest.mark.slow
def test_house_rules_are_compared_as_they_change_the_game(folder):
    folder.write("index.md", "---\ngame: swn\n---\n\n# Ours\n")
    folder.commit_as_new_repository()
    folder.write("house.py", 'HOUSE_RULES = {"swn.TO_HIT": 1}\n')
    assert "- combat roll: " in folder.run("impact", "HEAD").stdout


def test_a_checkout_is_tabulated_by_the_code_of_its_day(checkout):
    checkout.commit_as_new_repository()
    checkout.change("rules_ref/zerospace/values.py", "GEAR_BONUS = ", "GEAR_BONUS = 1 + ")
    report = checkout.run("impact", "HEAD").stdout
    for row in ("Number\n\nNo change.", "rating edition): ", "- armor: "):
        assert row in report


def test_a_bad_revision_is_a_clear_error(repository):
    done = repository.run("impact", "nope", "book")
    assert (done.returncode, done.stderr) == (
        2,
        "rules-ref: git knows no revision 'nope'; name a commit, a branch or a tag\n",
    )


def test_no_repository_is_a_clear_error(folder, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(folder.path.parent))
    done = folder.run("impact", "HEAD", ".")
    assert done.returncode == 2
    assert done.stderr.startswith("rules-ref: this is not a git repository")


@pytest.mark.slow
def test_the_folder_that_python_starts_in_lends_no_file_to_another_revision(folder):
    folder.run("init", ".")
    folder.commit_as_new_repository()
    assert folder.python("-m", "rules_ref", "impact", "HEAD").stdout.endswith("No change.\n")


def test_a_roll_whose_numbers_move_and_whose_odds_do_not_says_so(compare):
    said = compare("joust", ("against=seat", "against=seat + 1")).example("joust:roll")
    assert said.endswith("it had (against 7), and now has (against 8)")


def test_a_result_that_is_gone_is_named(compare):
    gone = compare("duel", ("def in_reach", "def _in_reach"), ("<= REACH", "< REACH"))
    assert gone.lost == ["there is no in reach"]


@pytest.mark.slow
def test_a_new_title_a_new_book_and_old_rules_that_do_not_run(repository):
    repository.change("book/joust.py", "SEAT = 7", "SEAT = 6")
    repository.change("book/tilt.md", "`7 <SEAT>", "`6 <SEAT>")
    repository.change("book/tilt.md", "Keeping your seat", "Staying on")
    assert (
        "  - It was called Keeping your seat.\n" in repository.run("impact", "HEAD", "book").stdout
    )
    repository.write("new/ford.py", (HOME / "tests/toys/ford.py").read_bytes())
    repository.write("new/water.md", "# Water\n")
    assert repository.run("impact", "HEAD", "new").stdout.endswith("It is all new.\n")
    repository.change("book/joust.py", "SEAT = 6", "SEAT = six")
    repository.git("commit", "-qam", "Break")
    repository.change("book/joust.py", "SEAT = six", "SEAT = 6")
    assert "the rules of HEAD do not run" in repository.run("impact", "HEAD", "book").stderr
