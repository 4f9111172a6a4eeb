"""A file's text, kept exactly as saved so that `update` can change one number and no more."""

import codecs
import re
from bisect import bisect
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

from rules_ref.engine.parse import dialect, limits
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.typography import with_plain_markers

BOM = "\ufeff"
ROLE = re.compile(r"\{(?P<name>[\w:+-]+)\}(?P<ticks>`+)(?P<content>.+?)(?P=ticks)", re.DOTALL)
#: A role may wrap, and a quote or a table has marks that the parser has removed.
MARKS = re.compile(r"[\s>\\]")
MARK = re.compile(r"[][{}<>*_`~!&\\:\n]")


class Unreadable(Exception):
    """A page that neither the checker nor Sphinx should go on reading."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.finding = Finding(place, message)


def read(path: Path) -> str:
    top = Place(path, 1)
    try:
        if not path.is_file():
            raise Unreadable(top, "this is not a file that can be read; mend or remove the link")
        if path.stat().st_size > limits.PAGE_BYTES:
            size = f"{limits.PAGE_BYTES // 10**6} MB"
            raise Unreadable(top, f"the page is over the limit of {size}; split it")
        saved = path.read_bytes()
    except OSError as error:
        raise Unreadable(top, f"cannot read the file: {error.strerror}") from error
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in saved:
        raise Unreadable(top, "the file is saved as UTF-16, or is not text; save it as UTF-8")
    try:
        return saved.decode("utf-8")
    except UnicodeDecodeError as error:
        raise Unreadable(
            top.down(saved.count(b"\n", 0, error.start)),
            f"byte 0x{saved[error.start]:02X} is not UTF-8, so the file has another encoding,"
            " such as Windows-1252; save it as UTF-8",
        ) from error


def is_slow_to_parse(paragraph: str) -> bool:
    """The parser may look at all the rest of a paragraph from each mark in it."""
    if len(paragraph) <= limits.BLOCK_CHARACTERS:
        return False
    return len(paragraph) * len(MARK.findall(paragraph)) > limits.BLOCK_CHARACTERS**2


def slow_paragraph_in(markdown: str) -> int | None:
    """Its line. A long table, list or block of code is read in pieces, and is not slow."""
    if not any(map(is_slow_to_parse, re.split(r"\n[ \t]*\n", markdown))):
        return None
    blocks_only = MarkdownIt().enable("table").disable("inline")
    for token in blocks_only.parse(markdown):
        if token.type == "inline" and token.map and is_slow_to_parse(token.content):
            return token.map[0] + 1
    return None


class Source:
    """Finds again, in the saved text, what the Markdown parser reports by line."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text
        self.starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
        self.cursor = 0

    @cached_property
    def markdown(self) -> str:
        text = with_plain_markers(re.sub(r"\r\n?", "\n", self.text.removeprefix(BOM)))
        line = slow_paragraph_in(text)
        if line:
            size = f"{limits.BLOCK_CHARACTERS:,} characters"
            raise Unreadable(Place(self.path, line), f"over {size} with no blank line; split it")
        return text

    @cached_property
    def has_doctest(self) -> bool:
        return ">>>" in self.text and dialect.has_doctest(self.markdown)

    def place_of(self, offset: int) -> Place:
        return Place(self.path, bisect(self.starts, offset))

    def start_of(self, line: int) -> int:
        return self.starts[line - 1] if line <= len(self.starts) else len(self.text)

    def line(self, line: int) -> str:
        return self.text[self.start_of(line) : self.start_of(line + 1)].rstrip("\r\n")

    def find(self, text: str, line: int) -> int | None:
        """Where it next starts, on a line. Asked in reading order, it finds each thing once."""
        first = max(self.cursor, self.start_of(line))
        start = self.text.find(text, first, self.start_of(line + 1))
        if start < 0:
            return None
        self.cursor = start + len(text)
        return start

    def find_role(self, name: str, content: str, line: int) -> re.Match[str] | None:
        """The next such role, at or after a line."""
        match = ROLE.search(self.text, max(self.cursor, self.start_of(line)))
        while match:
            if match["name"] == name and MARKS.sub("", match["content"]) == MARKS.sub("", content):
                self.cursor = match.end()
                return match
            match = ROLE.search(self.text, match.start() + 1)
        return None
