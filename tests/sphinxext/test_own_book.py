"""The site of a small book with a game of its own."""

import pytest
from bs4 import BeautifulSoup

from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.sphinxext import accents

FILES = {
    "moth.py": """\
from rules_ref.model.games import Game

GAME = Game(name="moth", title="Moth & Flame", accent="#ffd400")
""",
    "index.md": """\
# Moth <b & "Flame"

Wings against the lamp, and "who" <burns.

```{toctree}
flight
notes
search
genindex
designers/index
```
""",
    "flight.md": """\
# Flight

::::{rule} Circling
:id: moth-circling
You keep your lift (or your drag).

:::{ruling} A new title
:id: ruling-an-old-title
As [below](#landing), in [the notes](notes.md), and by custom.[^custom]
:::
::::

:::{example} A turn
```python
>>> True
True
```
:::

## Landing

## Ruling: ties

## Example: a turn

## Note {flavor}`0`

:::{ruling} Ties
Throw again.
:::

:::{ruling} Under no rule
See [that ruling](#ruling-an-old-title).
:::

[^custom]: Ours.
""",
    "notes.md": """\
---
description: Words, and rulings.
aliases: errata
---

# Notes

:::{terms} moth
[lift](#moth-circling) (L)
: What keeps you <up.

[drag](flight.md#landing)
: What slows you.
:::

```{rulings}
```
""",
    "designers/index.md": """\
# Manual

`````{demo}
:::{ruling} Made up
Not ours.
:::

:::{terms} moth
lift
: Not ours.
:::
`````

:::{ruling} Made up in the manual
Not on their pages.
:::

:::{terms} moth
lift
: Not on their pages.
:::
""",
    "search.md": "# Searching a room\n\nLook under the lamp.\n",
    "genindex.md": "# Our own index\n\nKept by hand.\n",
}


@pytest.fixture(scope="module")
def built(folder_at, tmp_path_factory):
    place = tmp_path_factory.mktemp("moth")
    for name, text in FILES.items():
        folder_at(place).write(f"book/{name}", text)
    done = folder_at(place).run("build", "book", "--out", "site")
    assert done.returncode == 0, done.stdout + done.stderr
    return place / "site"


def read(built, name):
    return BeautifulSoup((built / f"{name}.html").read_text(encoding="utf-8"), "html.parser")


def addresses(part, selector="a"):
    return [link["href"] for link in part.select(selector)]


def test_it_has_no_trace_of_the_bundled_games_and_no_stamp(built):
    traces = ["Unofficial", "House rule", "Combat Handbook"]
    for game in BUNDLED.games.values():
        traces += [game.name, game.title, game.accent]
    for file in built.rglob("*.*"):
        text = file.read_text(encoding="utf-8", errors="replace")
        if file.suffix != ".png":
            assert [trace for trace in traces if trace in text] == [], file.name


def test_its_own_search_and_index_pages_are_published(built):
    assert "Look under the lamp." in read(built, "search").get_text()
    assert "Kept by hand." in read(built, "genindex").get_text()
    front = read(built, "index")
    assert addresses(front, ".header-search") == ["search-book.html"]
    assert front.select_one("form[role=search]")["action"] == "search-book.html"
    assert read(built, "search-book").select("[data-rr=query]")
    contents = [link.get_text() for link in front.select(".toctree-l1 > a")]
    assert {"Searching a room", "Our own index"} <= set(contents)


def test_search_finds_a_page_by_its_aliases(built):
    assert '"aliases":"errata"' in (built / "_static/search-index.js").read_text(encoding="utf-8")


def test_a_term_keeps_its_anchor_and_its_note_links_to_its_rule(built):
    assert addresses(read(built, "notes"), "#term-moth-lift a") == ["flight.html#moth-circling"]
    lift, drag = read(built, "flight").select(".note-popover")
    assert lift.get_text() == "lift (L): What keeps you <up. Read the rule"
    assert addresses(lift) == ["#moth-circling"]
    assert addresses(drag) == ["#landing"]


def test_no_id_of_ours_takes_an_authors(built):
    page = read(built, "flight")
    ids = [each["id"] for each in page.select("[id]")]
    assert len(ids) == len(set(ids))
    for anchor in ("ruling-ties", "example-a-turn", "note-0"):
        assert page.find(id=anchor).name == "section"
    (link,) = addresses(read(built, "notes").select(".ruling")[1])
    assert "Throw again." in page.find(id=link.partition("#")[2]).get_text()


def test_a_demonstration_gives_the_game_no_ruling_term_or_search_hit(built):
    for name in ("notes.html", "flight.html", "_static/search-manual.js"):
        assert "Not ours" not in (built / name).read_text(encoding="utf-8")


def test_the_manual_puts_no_ruling_or_term_on_a_players_page(built):
    for name in ("notes.html", "flight.html"):
        assert "Not on their pages" not in (built / name).read_text(encoding="utf-8")


def test_a_retitled_ruling_keeps_its_anchor(built):
    assert "A new title" in read(built, "flight").select_one("#ruling-an-old-title").get_text()


def test_a_gathered_ruling_has_its_game_its_rule_and_its_links(built):
    in_rule, _, alone = read(built, "notes").select(".ruling")
    assert in_rule.select_one(".ruling-rule").get_text() == "Moth & Flame: Circling"
    assert addresses(in_rule) == [
        "flight.html#moth-circling", "flight.html#landing", "#", "flight.html#custom",
    ]  # fmt: skip
    assert alone.select_one(".ruling-rule").get_text() == "Moth & Flame: Flight"
    assert addresses(alone) == [
        "flight.html#ruling-under-no-rule", "flight.html#ruling-an-old-title",
    ]  # fmt: skip


def test_a_page_is_described_by_its_first_words_or_its_front_matter(built):
    def description(name):
        return read(built, name).select_one("meta[name=description]")["content"]

    assert description("index") == "Wings against the lamp, and “who” <burns."
    assert description("notes") == "Words, and rulings."


@pytest.mark.parametrize("accent", ["#000000", "#ffffff", "#ffd400", "#0000ff", "#808080"])
def test_any_accent_has_a_shade_for_each_paper(accent):
    for paper, least in [(accents.LIGHT_PAPER, 4.5), (accents.DARK_PAPER, 7)]:
        assert accents.contrast(accents.readable(accent, paper, least), paper) >= least


def test_contrast_is_wcags():
    assert accents.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert accents.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
