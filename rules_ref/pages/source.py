"""A file's text, kept exactly as saved so that `update` can change one number and no more."""

import codecs
import re
from bisect import bisect
from functools import cached_property
from pathlib import Path

from rules_ref.pages import limits
from rules_ref.pages.findings import Finding, Place
from rules_ref.pages.typography import with_plain_markers

BOM = "\ufeff"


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
        line = 1
        for block in re.split(r"(?<=\n)[ \t]*\n", text):
            if len(block) > limits.BLOCK_CHARACTERS:
                size = f"{limits.BLOCK_CHARACTERS:,} characters"
                raise Unreadable(
                    Place(self.path, line), f"over {size} with no blank line; split it"
                )
            line += block.count("\n") + 1
        return text

    def place_of(self, offset: int) -> Place:
        return Place(self.path, bisect(self.starts, offset))

    def start_of(self, line: int) -> int:
        return self.starts[line - 1] if line <= len(self.starts) else len(self.text)

    def line(self, line: int) -> str:
        return self.text[self.start_of(line) : self.start_of(line + 1)].rstrip("\r\n")

    def find(self, pattern: str, line: int) -> re.Match[str] | None:
        """The next match at or after a line. Asked in reading order, it finds each thing once."""
        match = re.compile(pattern).search(self.text, max(self.cursor, self.start_of(line)))
        if match:
            self.cursor = match.end()
        return match
