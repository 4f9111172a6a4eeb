import pytest

from rules_ref.engine.cli.main import main

PAGE = "# Ours\n\n```python\n>>> 1\n1\n```\n"


@pytest.fixture
def pages(folder):
    folder.write("pages/index.md", PAGE)
    return folder


def build(folder):
    return folder.run("build", "pages", "--out", "site")


@pytest.mark.parametrize(
    "fault", ["77", "[gone](gone.md)", "{ref}`gone`", "{nosuch}`role`", "```{odds} nope\n```"]
)
def test_a_failed_check_or_any_warning_builds_nothing(pages, fault):
    pages.write("pages/index.md", f"{PAGE}\n{fault}\n")
    done = build(pages)
    assert done.returncode == 1
    assert done.stdout.startswith("pages/index.md:8: ")
    assert not (pages.path / "site").exists()


@pytest.mark.parametrize("directive", ["calculator", "terms", "rulings"])
def test_a_directive_refuses_an_unknown_game(pages, directive):
    pages.write("pages/index.md", f"{PAGE}\n```{{{directive}}} chess\n```\n")
    assert build(pages).stdout.startswith("pages/index.md:8: the game must be swn or zerospace\n")


def test_the_other_games_odds_are_refused(pages):
    pages.write("pages/swn/a.md", "# A\n\n```{odds} zerospace-grid\n```\n")
    assert "pages/swn/a.md:3: zerospace-grid is another game's table" in build(pages).stdout


@pytest.mark.parametrize("command", [["check"], ["update"], ["build", "--out", "site"]])
def test_checks_sets_the_level_of_pages_that_do_not_say(pages, command):
    pages.write("pages/index.md", f"{PAGE}\nAll 77 of them.\n")
    assert main([*command, "pages"]) == 1
    assert main([*command, "pages", "--checks", "marked"]) == 0


def test_a_folder_that_build_did_not_make_is_refused(pages):
    pages.write("site/index.html", "mine")
    done = build(pages)
    assert (done.returncode, pages.read("site/index.html")) == (2, "mine")
    assert done.stderr == (
        "rules-ref: site exists, and rules-ref did not make it;"
        " name a new or empty folder with --out\n"
    )


def test_a_rebuild_replaces_its_own_files_and_keeps_others(pages):
    old = pages.write("pages/sub/old.md", "# Old\n")
    assert build(pages).returncode == 0
    assert "sub/old.html" in pages.read("site/index.html")
    assert pages.read("site/.nojekyll") == ""
    pages.write("site/CNAME", "mine")
    old.unlink()
    assert build(pages).returncode == 0
    assert not (pages.path / "site/sub").exists()
    assert pages.read("site/CNAME") == "mine"

    pages.write("site/notes.html", "mine")
    pages.write("pages/notes.md", "# Notes\n")
    assert (build(pages).returncode, pages.read("site/notes.html")) == (2, "mine")


def test_pages_with_no_index_get_a_front_page_and_their_text_stays_text(folder):
    title = r"\<img src=x> & \</script>"
    folder.write("pages/my [own] page.md", PAGE.replace("Ours", title))
    assert build(folder).returncode == 0
    front = folder.read("site/index.html")
    assert "my%20%5Bown%5D%20page.html" in front
    assert "&lt;img src=x&gt;" in front
    assert "<img src=x" not in front + folder.read("site/my [own] page.html")


def test_check_says_which_handbook_and_what_it_checked(folder):
    folder.write("handbook/index.md", PAGE + "\nAt {flavor}`level 3`.\n")
    assert folder.run("check").stdout == (
        "Using ./handbook\n"
        "Checked 1 page, 0 rules, 0 examples, 1 Python block, 0 claims, 0 formulas,"
        " 0 statements, 0 tables, 0 dice names.\n"
        "Not checked: 1 flavor number, and unmarked numbers on 0 pages that opt out.\n"
        "No findings.\n"
    )
