"""`update` on the statements and scopes that earlier releases had, in tests/toys/duel.py."""

# ruff: noqa: E501 (A table reads best on one line.)

import pytest

pytestmark = [pytest.mark.usefixtures("duel"), pytest.mark.slow]

EXAMPLE = ":::{example} %s\nIt is {n}`6 <duel.REACH>`.\n:::\n"


def rule(title, *lines):
    return "\n".join([f"::::{{rule}} {title}", *lines, "::::", "", EXAMPLE % title, ""])


def updated(folder, body, head="# Case\n\n"):
    folder.write("index.md", head + body)
    assert "is no longer read; run `rules-ref update`" in folder.run("check", ".").stdout
    done = folder.run("update", ".")
    folder.run("review", ".", "--accept")
    return done, folder.read("index.md")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A natural 2 **always** misses on 2d4 <roll>", "A natural {flavor}`2` **always** misses on 2d4"),
        ("Your Guard is 2 * mail", r"Your Guard is {flavor}`2` \* mail"),
        ("Your Strike is **Might + blade**", "Your Strike is {formula}`Might + blade`"),
        ("Against a hex, your Guard is mail", "Against a hex, your Guard is {formula}`mail <guard(kind='hex')>`"),
    ],
)  # fmt: skip
def test_a_statement_keeps_its_words_and_any_arithmetic_that_holds(folder, old, new):
    done, page = updated(folder, f"{{says}}`{old}`.\n\n{EXAMPLE % 'A'}")
    assert page.startswith(f"---\nchecks: wording\n---\n\n# Case\n\n{new}.\n")
    assert "No longer proved" in done.stdout and "index.md:3: " in done.stdout
    assert done.returncode == folder.run("check", ".").returncode == 0


@pytest.mark.parametrize("head", ["checks: numbers\n", "checks: wording\n", "game: duel\n"])
def test_front_matter_and_line_ends_are_kept(folder, head):
    text = f"---\n{head}---\n# Case\n\n" + rule("Hex", ":when: gap 3", "{says}`You hit`.")
    _, page = updated(folder, text.replace("\n", "\r\n"), head="\ufeff")
    assert page.startswith("\ufeff---") and page.count("checks: ") == page.count("checks: w") == 1
    assert "Hex\r\nWhen: gap {flavor}`3`.\r\n\r\nYou hit.\r\n" in page
    assert page.count("\n") == page.count("\r\n")
    assert folder.run("check", ".").returncode == 0


@pytest.mark.parametrize(
    ("scope", "old", "new", "status"),
    [
        ("a hex", "mail", "{formula}`mail <guard(kind='hex')>`", 0),
        ("a hex", "mail + 1", "{formula}`mail + 1 <guard(kind='hex')>`", 1),
        ("buckler 0", "mail", "**mail**", 0),
        ("a hex", "mail <strike>", "{formula}`mail <strike>`", 1),
    ],
)
def test_a_formula_that_leaned_on_a_scope_gets_a_target_or_is_prose(
    folder, scope, old, new, status
):
    done, page = updated(
        folder, rule("Hex", f":when: {scope}", "", f"Your Guard is {{formula}}`{old}`.")
    )
    assert f"Your Guard is {new}." in page
    assert done.returncode == folder.run("check", ".").returncode == status


def test_a_formula_that_leaned_on_an_exception_is_prose_there_and_on_a_card(folder):
    guard = "Your Guard is {formula}`mail`."
    parry = rule("Parry", ":overrides: mail", "", "{says}`A parry applies`.")
    done, page = updated(folder, rule("Mail", ":id: mail", "", guard) + parry + guard)
    assert page.count("Your Guard is **mail**.") == 2
    assert done.returncode == 0


def test_every_property_is_kept_and_only_one_that_leaned_stops_being_run(folder):
    python = [
        "```python",
        "def mail(bout): return bout.foe.mail",
        "def leans(bout): assert bout.guard == mail(bout)",
        "def stands(bout): assert bout.guard >= mail(bout)",
        "```",
    ]
    words = "{says}`Mail alone <leans>`, {says}`or more <stands>`."
    done, page = updated(folder, rule("Hex", ":when: a hex", "", words, *python))
    assert "def _leans(bout): assert bout.guard == _mail(bout)\ndef stands(" in page
    assert "the property leans, now _leans" in done.stdout
    assert "1 property," in folder.run("check", ".").stdout
    done, _ = updated(folder, rule("Hex", words, *python))
    assert done.returncode == 1 and "`assert bout.guard == _mail(bout)` fails" in done.stdout


def test_a_helper_that_is_a_lambda_is_renamed_too(folder):
    python = "mail = lambda it: it.foe.mail\ndef stands(bout): assert bout.guard >= mail(bout)"
    done, page = updated(folder, rule("Hex", "{says}`More <stands>`.", "```python", python, "```"))
    assert python.replace("mail = ", "_mail = ").replace("mail(", "_mail(") in page
    assert done.returncode == 0


def test_a_page_that_was_only_marked_still_passes(folder):
    words = "In 1999 we had 3 editions, and rolled d20. {says}`A natural 2 misses`.\n"
    _, page = updated(folder, words + "\n" + EXAMPLE % "A", "---\nchecks: marked\n---\n# A\n\n")
    assert "checks: wording" in page
    assert folder.run("check", ".").returncode == 0


def test_arithmetic_in_a_house_files_words_is_kept(folder):
    folder.write("duel.py", "")
    declared = "from rules_ref import Input\nINPUTS = [Input('grit', range(9))]\n"
    folder.write("house.py", declared + "def healing(*, grit): return grit // 3")
    done, page = updated(folder, "{says}`Your healing is grit ÷ 3, rounded down`.\n")
    assert (done.returncode, "is {formula}`grit ÷ 3, rounded down`." in page) == (0, True)


def test_a_book_of_nothing_but_statements_is_held_by_review(folder):
    done, _ = updated(folder, "{says}`A hex never misses`.\n")
    assert done.returncode == folder.run("check", ".").returncode == 0
