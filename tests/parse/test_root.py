"""Whichever part of a book is asked for, the same book is read."""

from pathlib import Path

import pytest

from rules_ref.engine.parse.book import read_book

MARKED = "---\nchecks: marked\n---\n"
GAME = "from rules_ref import Game\n\nGAME = Game(name='moth', title='Moth')\n"


def names(pages):
    return sorted(page.path.name for page in pages)


@pytest.mark.parametrize("publish", [False, True])
@pytest.mark.parametrize("part", ["book/a", "book/a/b", "book/a/b/c"])
def test_a_part_has_the_level_that_the_top_sets(folder, part, publish):
    folder.write("book/index.md", MARKED)
    folder.write("book/other.md", "")
    folder.write("book/a/b/c/index.md", "")
    book = read_book(Path(part), publish=publish)
    assert (book.root, len(book.all_pages)) == (folder.path / "book", 3)
    assert [page.level for page in book.pages] == ["marked"]
    assert book.site_root == folder.path / (part if publish else "book")


def test_a_game_beside_a_readme_is_the_top(folder):
    for name in ("README.md", "a/b/page.md"):
        folder.write(f"book/{name}", "")
    folder.write("book/moth.py", GAME)
    assert list(read_book(Path("book/a/b/page.md")).games) == ["moth"]


@pytest.mark.parametrize("inner", ["notes/book/.git/HEAD", "notes/.old/book/x", "notes/a/book/x"])
def test_an_unrelated_index_higher_up_takes_in_nothing(folder, inner):
    top = inner.partition("book")[0] + "book"
    for name in ("notes/index.md", inner, f"{top}/index.md"):
        folder.write(name, "")
    assert read_book(Path(top)).root == folder.path / top


def test_only_the_page_that_was_named_is_asked_for(folder):
    folder.write("a.md", "```{include} part.md\n```\n")
    for name in ("b.md", "part.md", "stray.rst"):
        folder.write(name, "")
    for name in ("a.md", "part.md"):
        book = read_book(Path(name))
        assert (names(book.pages), names(book.all_pages)) == (["a.md"], ["a.md", "b.md"])
        assert book.findings == []
        assert book.asks_about(folder.path / "part.md")
        assert not book.asks_about(folder.path / "b.md")
