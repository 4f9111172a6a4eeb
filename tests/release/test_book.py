"""Books as each release stored them. Nothing in their folders is edited to make a change pass."""

import re
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

#: What each page must show, as a selector and some of its text.
SHOWN = {
    "markup-1": [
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
    ],
    "markup-2": [
        ("index", "form", "Craft"),
        ("index", "table", "%"),
        ("index", "#term-ferry-swell", "swell"),
        ("index", "article", "Oars come with the boat."),
        ("crossing", "#crossing", "You succeed when 2d6 + way reaches the peril"),
        ("crossing", "#crossing", "The ferryman never speaks first."),
        ("crossing", "#way", "twice Craft"),
        ("crossing", "#way li", "You are laden"),
        ("crossing", "#example-tam-crosses", "58.3%"),
        ("crossing", "#example-tam-crosses a[href*='index.html?']", "Try it"),
        ("crossing", "table", "3+"),
    ],
    "markup-3": [
        ("dare", "#daring", "You succeed when 2d6 + edge reaches the danger."),
        ("dare", "#edge", "With a lamp, your edge is Nerve + 2."),
        ("dare", "#example-the-rotten-bridge a[href*='calculator.html?']", "Try it"),
        ("glossary", "article", "A higher depth is worse."),
        ("calculator", "form", "Nerve"),
    ],
}


def copy(name):
    shutil.copytree(Path(__file__).with_name(name), "book")


def upgrade(folder):
    """The changelog's steps."""
    folder.run("update", "book")
    folder.run("review", "book", "--accept")


@pytest.mark.parametrize(
    "name",
    [
        "markup-3",
        *(pytest.param(each, marks=pytest.mark.slow) for each in ("markup-2", "markup-1")),
    ],
)
def test_it_builds_whole(folder, name):
    copy(name)
    upgrade(folder)
    done = folder.run("build", "book", "--out", "site")
    assert done.returncode == 0, done.stdout + done.stderr
    for page, selector, words in SHOWN[name]:
        soup = BeautifulSoup(folder.read(f"site/{page}.html"), "html.parser")
        assert any(words in each.get_text() for each in soup.select(selector)), (page, selector)


@pytest.mark.slow
def test_the_first_markup_is_still_checked_and_updated(folder):
    copy("markup-1")
    folder.change("book/house.py", "PER_COVER = 2", "PER_COVER = 3")
    folder.change("book/house.py", '"sandbags": 2', '"sandbags": 4')
    folder.change("book/notes.md", "# Notes\n", "# Notes\n\nAll 77 of them.\n")
    done = folder.run("check", "book")
    assert done.returncode == 1
    for place in ("notes.md:3", "cover.md:9", "cover.md:22", "cover.md:27", "cover.md:42"):
        assert f"{place}: " in done.stdout
    assert folder.run("update", "book").returncode == 1
    assert "5 Agility + 3 cover = 8" in folder.read("book/zerospace/cover.md")
    assert "| sandbags | 4 |" in folder.read("book/zerospace/cover.md")


def test_the_second_markups_formulas_are_still_checked(folder):
    copy("markup-2")
    folder.change("book/rules.py", "2 * craft", "3 * craft")
    upgrade(folder)
    said = folder.run("check", "book").stdout
    lines = folder.read("book/crossing.md").splitlines()
    at_fault = " ".join(lines[int(line) - 1] for line in re.findall(r"crossing.md:(\d+): ", said))
    assert "twice Craft" in at_fault


def test_only_what_update_touches_loses_its_acceptance(folder):
    copy("markup-3")
    folder.run("update", "book")
    waiting = re.findall(
        r"waits for review: the [a-z ]+ '(.+?)'", folder.run("check", "book").stdout
    )
    assert waiting == ["Daring", "Close calls", "Your edge", "depth", "edge"]
    assert "5 findings." in folder.run("check", "book").stdout
