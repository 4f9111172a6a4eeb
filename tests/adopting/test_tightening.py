"""A book that marks one number, and then tightens page by page."""

import pytest
from bs4 import BeautifulSoup

from rules_ref.engine.sphinxext.contents import LONGEST_SIDEBAR

CLAIM = "Carry {n}`3 <house.LIMIT>` things.\n"
STRICT = "---\nchecks: numbers\n---\n"


@pytest.fixture
def book(folder):
    folder.write("book/house.py", "LIMIT = 3\n")
    return folder


def test_the_summary_speaks_of_one_page_in_the_singular(folder):
    folder.write("book/index.md", "Sleep 8 hours.")
    assert "on 1 page that opts out." in folder.run("check", "book", "--checks", "marked").stdout


def test_a_tightened_page_keeps_its_ways_and_the_summary_names_the_rest(book):
    book.write("book/README.md", f"<table><tr><td>{CLAIM}</td></tr></table>\n\n7 more")
    book.write("book/rules/gear 2.markdown", f"{STRICT}### Packs\n\n[[Bats]] {CLAIM}")
    book.write("book/rules/rest.md", "Sleep 8 hours.")
    book.write("book/beasts/bats.md", "2 wings")
    book.write("book/beasts/rats.md", "4 legs")
    done = book.run("build", "book", "--out", "site", "--checks", "marked")
    assert done.stdout.splitlines()[3:6] == [
        "Held: every number on 1 of 5 pages, the wording on 0, and nothing at all on 3.",
        "Held only where marked: book/README.md, all 2 pages in book/beasts/, book/rules/rest.md.",
        "No findings.",
    ]
    assert 'href="../beasts/bats.html"' in book.read("site/rules/gear 2.html").split("<article")[1]
    assert "claim-n" in book.read("site/index.html").split("<td>")[1].split("</td>")[0]

    book.change("book/rules/gear 2.markdown", "[[Bats]]", "See\n[[Cats]]")
    book.change("book/README.md", "`3", "`4")
    done = book.run("check", "book", "--checks", "marked")
    wrong, lost = done.stdout.splitlines()[:2]
    assert wrong.startswith("book/README.md:1: ")
    assert lost == "book/rules/gear 2.markdown:7: nothing is at Cats; mend or remove it"
    assert done.returncode == 1


def test_right_pages_pass_at_the_default_level_in_check_and_build_alike(book):
    page = "---\ntitle: Gear\n---\n\n[Below](index.md#small-print)\n\n## A\n\n### B\n\n"
    fences = "```statblock\nMoth\n```\n\n```json\n{broken\n```\n\n"
    book.write("book/index.md", f"{page}#### Small print\n\n{fences}{CLAIM}\n---\n")
    assert book.run("check", "book").returncode == 0
    assert book.run("build", "book", "--out", "site").returncode == 0
    assert "<h1>Gear<" in book.read("site/index.html")


def test_a_title_in_front_matter_is_read_like_a_heading(check):
    [finding] = check("## A", head="---\nlayout: page\ntitle: Carry 4 things\n---\n")
    assert finding.startswith("page.md:3: nothing checks the number 4")


@pytest.mark.parametrize(
    "text",
    [
        "a | b\n-|-\n" + "[x](y) | *z*\n" * 5000,
        "```\n" + "[{\n" * 30_000 + "```",
        "![](data:image/png;base64," + "A" * 2_100_000 + ")",
    ],
    ids=["table", "code", "picture"],
)
@pytest.mark.slow
def test_long_text_that_is_quick_to_read_needs_no_blank_line(check, text):
    assert check(text, head="---\nchecks: marked\n---\n") == []


def test_a_book_in_one_file_is_the_front_page_and_its_chapters_are_the_menu(folder):
    folder.write("book/moth-and-candle.md", "# Dice\n\n## Ties\n\n# Fights\n")
    assert folder.run("build", "book", "--out", "site", "--checks", "marked").returncode == 0
    page = BeautifulSoup(folder.read("site/index.html"), "html.parser")
    assert page.h1.text == "Moth and candle#"
    assert [link["href"] for link in page.select(".sidebar-tree a")] == ["#dice", "#fights"]


def test_a_long_menu_opens_only_the_part_that_is_being_read(folder):
    for number in range(LONGEST_SIDEBAR):
        folder.write(f"book/spells/{number}.md", "")
    folder.write("book/gear/rope.md", "")
    assert folder.run("build", "book", "--out", "site", "--checks", "marked").returncode == 0
    page = BeautifulSoup(folder.read("site/gear/rope.html"), "html.parser")
    assert [link.text for link in page.select(".sidebar-tree a")] == ["Gear", "Rope", "Spells"]
    spells = BeautifulSoup(folder.read("site/spells/index.html"), "html.parser")
    listed = [link.text for link in spells.select(".pages-below a")]
    assert listed == [str(number) for number in range(LONGEST_SIDEBAR)]
