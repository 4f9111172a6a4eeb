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


EXAMPLE = ":::{example} Ann\n{n}`9 <swn.NO_ARMOR>`\n:::\n"


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        ("---\ngame: chess\n---\n", "1: the game must be swn or zerospace, not 'chess'"),
        ("---\ngame: swn\ndescription: Roll 3d6\n---\n", "3: the text says 3d6, but Stars"),
        (f":::{{rule}} A\n:status: new\n:::\n{EXAMPLE}", "1: the status must be one of source,"),
        (f":::{{rule}} A\n:id: A b\n:::\n{EXAMPLE}", "an id is small letters, digits and hyphens"),
        (":::{ruling} A\n:id: A b\n:::\n", "an id is small letters, digits and hyphens"),
        (f"::::{{example}} Bo\n{EXAMPLE}::::\n", "2: an example cannot hold another"),
        (EXAMPLE * 2, "4: another example on this page has this title"),
        (":::{terms} swn\n()\n: Words.\n:::\n", "1: a term has no words"),
        (
            ":::{csv-table}\n:file: latin.csv\n:::\n",
            "latin.csv cannot be read (this file is",
        ),
    ],
)
def test_markup_that_cannot_be_shown_as_meant_is_a_finding(pages, text, finding):
    pages.write("pages/latin.csv", "mêlée".encode("cp1252"))
    pages.write("pages/a.md", text)
    done = pages.run("check", "pages")
    assert done.returncode == 1 and finding in done.stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("build pages/index.md --out site", "pages/index.md is a file; name the folder that holds"),
        ("build page --out site", "page: there is no such folder; did you mean pages?"),
        ("check pages/house.py", "pages/house.py: this is not a page; name a .md file or a folder"),
        ("mutants pages/part", "pages/part is a part of a book; name pages"),
    ],
)
def test_a_path_of_the_wrong_kind_is_bad_usage(pages, command, message):
    pages.write("pages/house.py", "")
    pages.write("pages/part/a.md", PAGE)
    done = pages.run(*command.split())
    assert done.returncode == 2 and done.stderr.startswith(f"rules-ref: {message}")


@pytest.mark.parametrize(
    ("declaration", "message"),
    [
        ("Game(name='Moth', title='M')", "a game's name is small letters, digits and underscores"),
        ("Game(name='m', title='M', accent='red')", "a game's accent is a colour such as"),
        ("Game(name='m', title='M', inputs=[Input('a', [1], owner='x')])", "add that to the sides"),
        ("Game.__name__", "GAME in moth.py is not a Game; write GAME = Game("),
        ("Game(name='other', title='M')", "declares a second game named other; rename it"),
    ],
)
def test_a_game_that_is_declared_wrongly_is_told_how(pages, declaration, message):
    imports = "from rules_ref import Game, Input\n"
    pages.write("pages/a.py", f"{imports}GAME = Game(name='other', title='Other')")
    pages.write("pages/moth.py", f"{imports}GAME = {declaration}")
    done = pages.run("check", "pages")
    assert done.returncode == 1 and message in done.stdout


def test_math_that_docutils_cannot_draw_is_shown_as_typed(pages):
    pages.write("pages/index.md", PAGE + "\n{math}`\\nosuch{x} <`\n")
    assert build(pages).returncode == 0
    assert "<code>\\nosuch{x} &lt;</code>" in pages.read("site/index.html")
