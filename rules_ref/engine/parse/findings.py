"""A finding: something wrong, at a line."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

#: The kinds of finding that something treats apart: markup that `update` migrates, words that say
#: nothing of what the rules give since they cannot be read, and a passage that waits for review.
WITHDRAWN, UNREADABLE, WAITING = "withdrawn", "unreadable", "waiting"


def shown(path: Path) -> str:
    """A path as the user would type it."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


@dataclass(frozen=True, order=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{shown(self.path)}:{self.line}"

    def down(self, lines: int) -> "Place":
        return Place(self.path, self.line + lines)


@dataclass(frozen=True, order=True)
class Edit:
    """New text for a stretch of a file, counted in characters."""

    start: int
    end: int
    text: str

    def shifted(self, by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.text)


@dataclass(frozen=True, order=True)
class Finding:
    place: Place
    message: str
    #: What `update` may write to mend it. Empty if it needs a person.
    edits: tuple[Edit, ...] = ()
    #: The text at fault, as the reader sees it, for the preview to outline.
    words: str = ""
    kind: str = ""

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Problem(Exception):
    """What is wrong with the thing in hand. Whoever knows its place makes the finding."""

    kind = ""

    def __init__(
        self, message: str, edits: Iterable[Edit] = (), place: Place | None = None
    ) -> None:
        super().__init__(message)
        self.edits = tuple(edits)
        #: Where it is, if that is known better here.
        self.place = place


class Unreadable(Problem):
    """Words that have no one exact meaning. They may well be true."""

    kind = UNREADABLE

    def __init__(self, words: str, why: str) -> None:
        super().__init__(f"cannot read {repr(words) if words else 'this formula'}: {why}")


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A suggestion to end a message with, or nothing."""
    spellings = {each.casefold(): each for each in known if not each.startswith("_")}
    matches = get_close_matches(word.casefold(), spellings, n=1, cutoff=likeness)
    return f"; did you mean {spellings[matches[0]]}?" if matches else ""


def edited(text: str, edits: Iterable[Edit]) -> str:
    for edit in sorted(set(edits), reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text
