import pytest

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
    assert pages.run(*command, "pages").returncode == 1
    assert pages.run(*command, "pages", "--checks", "marked").returncode == 0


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
    first, summary, *_, last = folder.run("check").stdout.splitlines()
    assert (first, last) == ("Using ./handbook", "No findings.")
    assert summary.startswith("Checked 1 page")


def test_a_bare_check_takes_the_pages_in_this_folder(folder):
    folder.write("house.py", "TOLL = 5\n")
    folder.write("rules/tolls.md", "# Tolls\n\n{n}`6 <house.TOLL>`\n")
    assert "name the book's folder, such as rules" in folder.run("check").stderr
    folder.write("README.md", "# Ours\n")
    assert "rules/tolls.md:3: the text says 6" in folder.run("check").stdout


def test_a_part_is_built_at_the_level_that_its_book_sets(folder):
    folder.write("book/index.md", "---\nchecks: marked\n---\n# Ours\n")
    folder.write("book/part/a.md", f"{PAGE}\nAll 77 of them.\n")
    assert folder.run("build", "book/part", "--out", "site").returncode == 0


@pytest.mark.parametrize("command", [[], ["check"], ["build"]])
def test_the_help_says_that_a_books_python_is_run(folder, command):
    assert "runs its Python" in folder.run(*command, "--help").stdout
