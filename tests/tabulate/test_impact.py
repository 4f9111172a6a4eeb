import subprocess

import pytest

from rules_ref.engine.locations import HOME

RELEASE = "073e4c2"


@pytest.fixture
def repository(toy_book):
    folder = toy_book("joust")
    folder.commit_as_new_repository()
    return folder


def test_a_refactoring_is_no_change(repository):
    repository.change("book/joust.py", "die + force >= seat", "not seat - force > die")
    repository.change("book/joust.py", '[Stage("force", "Force", rule="joust-tilt")]', "[]")
    assert repository.run("impact", "HEAD").stdout.endswith("### Joust\n\nNo change.\n")


def test_a_changed_rule_shows_what_moved_and_leaves_the_tree_alone(repository):
    repository.change("book/joust.py", "SEAT = 7", "SEAT = 6")
    repository.change("book/joust.py", '"arm", range(4)', '"arm", range(5)')
    before = repository.git("status", "--porcelain", "--ignored")
    done = repository.run("impact", "HEAD", "book")
    assert done.returncode == 0
    assert "- Added for `arm`: 4." in done.stdout
    assert " | +1.6 points to +18.8 points |" in done.stdout
    swing = "| **Foe:** Shield = 1 | Roll 8 or better (50%) | Roll 7 or better (68.8%) |"
    assert swing in done.stdout
    assert repository.git("status", "--porcelain", "--ignored") == before


def test_rules_that_do_not_run_are_a_clear_error(repository):
    repository.change("book/joust.py", "SEAT = 7", "SEAT = seven")
    done = repository.run("impact", "HEAD")
    assert done.returncode == 2
    assert "the working tree do not run (NameError: name 'seven' is not defined)" in done.stderr


def test_the_first_release_can_still_be_compared_with(checkout):
    find = ["git", "rev-parse", "--verify", "--quiet", f"{RELEASE}^{{commit}}"]
    release = subprocess.run(find, cwd=HOME, capture_output=True, text=True).stdout.strip()
    if not release:
        pytest.skip("this copy has no history back to the first release")
    checkout.git("init", "-q")
    checkout.git("fetch", "-q", "--depth=1", HOME.as_uri(), release)
    checkout.change("rules_ref/swn/values.py", "score >= 4:", "score >= 6:")
    checkout.change("rules_ref/zerospace/values.py", "GEAR_BONUS = ", "GEAR_BONUS = 1 + ")
    report = checkout.run("impact", RELEASE).stdout
    for row in ("| Attribute modifier | 2 of 16 | -1 |", "| AV | ", "| Armor | ", "swings found"):
        assert row in report
    assert "The defense that counts" not in report


def test_a_bad_revision_is_a_clear_error(repository):
    done = repository.run("impact", "nope")
    assert (done.returncode, done.stderr) == (
        2,
        "rules-ref: git knows no revision 'nope'; name a commit, a branch or a tag\n",
    )


def test_no_repository_is_a_clear_error(folder):
    done = folder.run("impact", "HEAD", GIT_CEILING_DIRECTORIES=str(folder.path.parent))
    assert done.returncode == 2
    assert done.stderr.startswith("rules-ref: this is not a git repository")
