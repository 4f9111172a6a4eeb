"""A book in the markup of the first release. Its numbers are its own, or follow from its inputs."""

import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

BOOK = Path(__file__).with_name("book")
#: What each page must show, as a selector and some of its text.
SHOWN = [
    ("index", "h1", "Our table"),
    ("zerospace/cover", "#house-cover", "Agility + twice cover"),
    ("zerospace/cover", "#house-cover", "House rule"),
    ("zerospace/cover", "#ruling-glass", "Glass is no cover."),
    ("zerospace/cover", "#example-dace-behind-a-crate", "5 Agility + 2 cover"),
    ("zerospace/cover", "#example-dace-behind-a-crate a[href*='calculator.html?']", "Try it"),
    ("zerospace/cover", "table", "sandbags"),
    ("zerospace/cover", "#zerospace-cover-leaning-out", "Leaning out"),
    ("zerospace/cover", "article", "This part is included."),
    ("zerospace/calculator", "form", "Agility"),
    ("zerospace/calculator", "table", "%"),
    ("swn/luck", "form", "Dexterity"),
    ("swn/luck", "#example-imara-is-lucky", "41.7%"),
    ("notes", "#term-zerospace-cover", "cover"),
    ("notes", "article", "Glass is no cover."),
    ("designers/markup", "article", "{n}`2 <house.PER_COVER>`"),
]


@pytest.fixture
def book(folder):
    shutil.copytree(BOOK, folder.path / "book")
    return folder


def test_it_builds_whole(book):
    done = book.run("build", "book", "--out", "site")
    assert done.returncode == 0, done.stdout + done.stderr
    for page, selector, words in SHOWN:
        soup = BeautifulSoup(book.read(f"site/{page}.html"), "html.parser")
        assert any(words in each.get_text() for each in soup.select(selector)), (page, selector)


def test_it_is_still_checked_and_updated(book):
    book.change("book/house.py", "PER_COVER = 2", "PER_COVER = 3")
    book.change("book/house.py", '"sandbags": 2', '"sandbags": 4')
    book.change("book/notes.md", "# Notes\n", "# Notes\n\nAll 77 of them.\n")
    done = book.run("check", "book")
    assert done.returncode == 1
    for place in ("notes.md:3", "cover.md:9", "cover.md:22", "cover.md:27", "cover.md:42"):
        assert f"{place}: " in done.stdout
    assert book.run("update", "book").returncode == 1
    assert "5 Agility + 3 cover = 8" in book.read("book/zerospace/cover.md")
    assert "| sandbags | 4 |" in book.read("book/zerospace/cover.md")
