import pytest

from rules_ref.engine import loader
from rules_ref.engine.locations import HOME
from rules_ref.engine.process import Child
from rules_ref.engine.tabulate.impact import Comparison, Revision
from rules_ref.engine.tabulate.results import tables_of


def tabulated(file):
    (each,) = tables_of(loader.game_files_in([file]), [file.stem], [])
    return Revision(each.tables, {name: list(values) for name, values in each.values.items()})


@pytest.fixture
def report(folder):
    """What `impact` says of some changes to a toy game."""

    def compare(name, *changes):
        for version in ("old", "new"):
            folder.write(f"{version}/{name}.py", (HOME / f"tests/toys/{name}.py").read_bytes())
        for old, new in changes:
            folder.change(f"new/{name}.py", old, new)
        files = [folder.path / version / f"{name}.py" for version in ("old", "new")]
        return "\n".join(Comparison(*(Child(tabulated, file).result for file in files)).report())

    return compare


@pytest.fixture
def repository(toy_book):
    folder = toy_book("joust")
    folder.commit_as_new_repository()
    return folder


def test_a_refactoring_or_a_new_message_is_no_change(report):
    assert not report(
        "joust",
        ("die + force >= seat", "not seat - force > die"),
        ('[Stage("force", "Force", rule="joust-tilt")]', "[]"),
        ('"Unseated"', '"Down"'),
        ('"seat": SEAT', '"saddle": SEAT'),
    )


def test_a_changed_rule_shows_what_moved(report):
    said = report("joust", ("SEAT = 7", "SEAT = 6"), ('"arm", range(4)', '"arm", range(5)'))
    assert "- Added for `rider.arm`: 4." in said
    assert "| `joust:seat` | 4 of 4 | -1 |" in said
    assert " | +1.6 points to +18.8 points |" in said
    assert "| needs 8 or better (50%) | needs 7 or better (68.8%) |" in said


def test_a_new_input_shows_how_far_it_swings_the_odds(report):
    said = report(
        "joust",
        ("    on_foot: bool = False\n", "    on_foot: bool = False\n    mud: int = 0\n"),
        ('"seat": SEAT', '"mud": self.mud, "seat": SEAT'),
        ("inputs=[", 'inputs=[Input("mud", range(3)),'),
    )
    assert "- Added: `mud`, which moves the odds by -37.5 points to -1.6 points." in said


def test_an_outcome_can_move_while_success_does_not(report):
    said = report("heist", ("5, 8", "5, 7"))
    assert "| `heist:roll` | " in said and "The largest swings found" in said


@pytest.mark.slow
def test_it_compares_with_a_commit_and_leaves_the_tree_alone(repository):
    repository.change("book/joust.py", "SEAT = 7", "SEAT = 6")
    before = repository.git("status", "--porcelain", "--ignored")
    done = repository.run("impact", "HEAD", "book")
    assert done.returncode == 0
    assert "### joust\n\n| Result |" in done.stdout
    assert repository.git("status", "--porcelain", "--ignored") == before
    repository.change("book/joust.py", "SEAT = 6", "SEAT = seven")
    done = repository.run("impact", "HEAD", "book")
    assert done.returncode == 2
    assert "the working tree do not run" in done.stderr and "'seven' is not defined" in done.stderr


@pytest.mark.slow
def test_house_rules_are_compared_as_they_change_the_game(folder):
    folder.write("index.md", "---\ngame: swn\n---\n\n# Ours\n")
    folder.commit_as_new_repository()
    folder.write("house.py", 'HOUSE_RULES = {"swn.TO_HIT": 1}\n')
    assert "| `swn:combat_roll` | " in folder.run("impact", "HEAD").stdout


def test_a_checkout_is_tabulated_by_the_code_of_its_day(checkout):
    checkout.commit_as_new_repository()
    checkout.change("rules_ref/zerospace/values.py", "GEAR_BONUS = ", "GEAR_BONUS = 1 + ")
    report = checkout.run("impact", "HEAD").stdout
    for row in ("### swn\n\nNo change.", "| `zerospace:armor` | ", "swings found"):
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
