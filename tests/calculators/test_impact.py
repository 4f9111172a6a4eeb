import pytest

from rules_ref import swn, zerospace


@pytest.fixture
def repository(checkout):
    checkout.git("init", "-q")
    checkout.git("add", ".")
    checkout.git("commit", "-qm", "Start")
    return checkout


def test_a_refactoring_is_no_change(repository):
    repository.change("rules_ref/swn/values.py", "NO_ARMOR - armor_ac", "-(armor_ac - NO_ARMOR)")
    assert repository.run("impact", "HEAD").stdout.count("\nNo change.\n") == 2


def test_a_changed_rule_shows_what_moved_and_leaves_the_tree_alone(repository):
    base, jack = zerospace.BASE_TARGET, swn.ARMOR["leather jack"]
    repository.change("rules_ref/zerospace/rolls.py", f"TARGET = {base}", f"TARGET = {base - 1}")
    repository.change("rules_ref/swn/values.py", f'jack": {jack}', f'jack": {jack - 2}')
    before = repository.git("status", "--porcelain", "--ignored")
    done = repository.run("impact", "HEAD")
    assert done.returncode == 0
    assert "| Armor's own AC | 1 of " in done.stdout
    assert "**Defender (you):** Armor = leather jack" in done.stdout
    assert "| +2.8 points to +16.7 points |" in done.stdout
    assert "| Roll 8 or better (41.7%) | Roll 7 or better (58.3%) |" in done.stdout
    assert repository.git("status", "--porcelain", "--ignored") == before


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
