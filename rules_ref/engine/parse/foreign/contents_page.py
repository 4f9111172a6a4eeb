"""The pages in which GitBook, mdBook, Docsify and GitHub's wikis list a book's contents."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.source import Source

_ENTRY = re.compile(
    r"(?P<indent>\s*)(?:[-*+|]|\d+[.)]|#+)?[\s*_-]*(?:\[\[(?P<wiki>[^]|#]+)"
    r"|\[(?P<link>.*?)\]\(<?(?P<address>(?:[^()>]|\([^()]*\))*?)>?(?: ['\"].*)?\)"
    r"|(?P<words>.*))"
)


class ContentsEntry(NamedTuple):
    """A line of a contents page. It may lack words, an address or both."""

    place: Place
    #: Its indent. A heading, or a line across the page, stands above any.
    depth: int
    words: str
    address: str


def lists_the_contents(page: Page) -> bool:
    is_named_so = page.path.stem.casefold() in ("summary", "_sidebar")
    return is_named_so and page.readable and any(entry.address for entry in entries_in(page))


def is_no_chapter(page: Page) -> bool:
    """A `summary.md` may well be a chapter that sums up the rules."""
    return page.path.stem not in ("summary", "Summary") and not page.asserts


def entries_in(page: Page) -> Iterator[ContentsEntry]:
    """One for each line that is not blank, but for the page's title."""
    text = Source(page.path, page.saved[page.path], lenient=page.lenient).markdown
    text = re.sub(r"<!--.*?-->", lambda found: "\n" * found[0].count("\n"), text, flags=re.DOTALL)
    for number, line in enumerate(re.sub(r"\A(\s*)# [^[\n]*", r"\1", text).split("\n"), 1):
        entry = _ENTRY.match(line)
        if entry and line.strip():
            address = entry["wiki"] or entry["address"] or ""
            words = (entry["link"] or entry["words"] or "").strip("*_ ")
            is_a_heading = (
                not entry["link"] and not address and not re.match(r"\s*([-*+]|\d+.) ", line)
            )
            depth = -1 if is_a_heading else len(entry["indent"].expandtabs(4))
            yield ContentsEntry(Place(page.path, number), depth, words, address)
