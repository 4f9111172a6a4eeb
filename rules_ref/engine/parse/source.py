"""A file's text, kept exactly as saved so that `update` can change one number and no more."""

import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

from rules_ref.engine.parse import limits
from rules_ref.engine.parse.findings import Edit, Finding, Place, edited
from rules_ref.engine.parse.foreign.comments import find_comments, is_unclosed
from rules_ref.engine.parse.front_matter import listed, read_front_matter
from rules_ref.engine.parse.markup import CLAIM_ROLES
from rules_ref.engine.parse.scanning import find_outside_code, with_newlines
from rules_ref.engine.parse.typography import with_plain_markers

ROLE = re.compile(r"\{(?P<name>[\w:+-]+)\}(?P<ticks>`+)(?P<content>.+?)(?P=ticks)", re.DOTALL)
#: A role may wrap, and a quote or a table has marks that the parser has removed.
_MARKS = re.compile(r"[\s>\\]")
_MARK = re.compile(r"[][{}<>*_`~!&\\:\n]")


class UnreadableFile(Exception):
    """A page that neither the checker nor Sphinx should go on reading."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.finding = Finding(place, message)


def read(path: Path) -> str:
    """A user's text file, with its own line ends and without a byte order mark."""
    top = Place(path, 1)
    try:
        if not path.is_file():
            raise UnreadableFile(
                top, "this is not a file that can be read; mend or remove the link"
            )
        if path.stat().st_size > limits.PAGE_BYTES:
            size = f"{limits.PAGE_BYTES // 10**6} MB"
            raise UnreadableFile(top, f"the page is over the limit of {size}; split it")
        text = path.read_bytes().decode("utf-8-sig", errors="surrogateescape")
    except OSError as error:
        raise UnreadableFile(top, f"cannot read the file: {error.strerror}") from error
    odd = re.search(r"[\0\udc80-\udcff]", text)
    if odd:
        line = top.down(text.count("\n", 0, odd.start()))
        raise UnreadableFile(line, "this file is not UTF-8 text; save it with the encoding UTF-8")
    return text


def read_or_empty(path: Path) -> str:
    """For a file that need not exist, or whose faults are reported elsewhere."""
    with suppress(UnreadableFile):
        return read(path)
    return ""


def _is_slow_to_parse(paragraph: str) -> bool:
    """The parser may look at all the rest of a paragraph from each mark in it."""
    if len(paragraph) <= limits.BLOCK_CHARACTERS:
        return False
    return len(paragraph) * len(_MARK.findall(paragraph)) > limits.BLOCK_CHARACTERS**2


def _slow_paragraph_in(markdown: str) -> int | None:
    """Its line. A long table, list or block of code is read in pieces, and is not slow."""
    if not any(map(_is_slow_to_parse, re.split(r"\n[ \t]*\n", markdown))):
        return None
    blocks_only = MarkdownIt().enable("table").disable("inline")
    for token in blocks_only.parse(markdown):
        if token.type == "inline" and token.map and _is_slow_to_parse(token.content):
            return token.map[0] + 1
    return None


def _nulls(text: str) -> str:
    return re.sub(r"[^\r\n]", "\0", text)


class Source:
    """Finds again, in the saved text, what the Markdown parser reports by line."""

    def __init__(self, path: Path, text: str, *, lenient: bool = False) -> None:
        self.path = path
        self.text = text
        self.lenient = lenient
        self.front_matter = read_front_matter(text)
        self.starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
        self._cursor = 0
        self._found_roles: set[int] = set()

    @cached_property
    def _body_start(self) -> int:
        is_prose = self.lenient and self.front_matter.may_be_prose
        return 0 if is_prose else len(self.front_matter.text)

    @cached_property
    def _comments(self) -> list[re.Match[str]]:
        body = " " * self._body_start + with_newlines(self.text[self._body_start :])
        return list(find_comments(body, lenient=self.lenient))

    @cached_property
    def _masked(self) -> str:
        """The text with a null, which no page has, for each character of a comment."""
        masks = [
            Edit(*each.span(), _nulls(self.text[slice(*each.span())])) for each in self._comments
        ]
        return edited(self.text, masks)

    @cached_property
    def markdown(self) -> str:
        """What is parsed: the same lines, less the front matter and the comments."""
        text = _nulls(self._masked[: self._body_start]) + self._masked[self._body_start :]
        text = re.sub(r"(?<=\S) +\0+(?!\S)|\0+", "", re.sub(r"\r\n?", "\n", text))
        line = _slow_paragraph_in(text)
        if line:
            size = f"{limits.BLOCK_CHARACTERS:,} characters"
            raise UnreadableFile(
                Place(self.path, line), f"over {size} with no blank line; split it"
            )
        return with_plain_markers(text)

    @property
    def title(self) -> tuple[str, int]:
        """The title in the front matter, and its line, counted from 0."""
        words = " ".join(listed(self.front_matter.settings.get("title"))).split()
        return " ".join(words), self.front_matter.text.partition("\ntitle:")[0].count("\n") + 1

    def unclosed_comments(self) -> list[Place]:
        return [self.place_of(each.start()) for each in self._comments if is_unclosed(each)]

    def unread_claims(self) -> Iterator[Place]:
        """Where claim markup stands outside code, and `find_role` has not found it."""
        claim = rf"(?P<claim>\{{(?:{'|'.join(CLAIM_ROLES)})\}}(?P<quote>`+)[^`]+(?P=quote))"
        pattern = claim if self.lenient else rf"{claim}|^[ \t>]*%.*"  # MyST's comments.
        for found in find_outside_code(pattern, with_newlines(self._masked)):
            if found["claim"] and found.start() not in self._found_roles:
                yield self.place_of(found.start())

    def place_of(self, offset: int) -> Place:
        return Place(self.path, bisect(self.starts, offset))

    def start_of(self, line: int) -> int:
        return self.starts[line - 1] if line <= len(self.starts) else len(self.text)

    def line(self, line: int) -> str:
        return self._masked[self.start_of(line) : self.start_of(line + 1)].rstrip("\r\n")

    def find(self, text: str, line: int) -> int | None:
        """Where it next starts, on a line. Asked in reading order, it finds each thing once."""
        first = max(self._cursor, self.start_of(line))
        start = self._masked.find(text, first, self.start_of(line + 1))
        if start < 0:
            return None
        self._cursor = start + len(text)
        return start

    def find_role(self, name: str, content: str, line: int) -> re.Match[str] | None:
        """The next such role, at or after a line."""
        match = ROLE.search(self._masked, max(self._cursor, self.start_of(line)))
        while match:
            if match["name"] == name and _MARKS.sub("", match["content"]) == _MARKS.sub(
                "", content
            ):
                self._cursor = match.end()
                self._found_roles.add(match.start())
                return match
            match = ROLE.search(self._masked, match.start() + 1)
        return None
