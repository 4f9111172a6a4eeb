"""The passages of a page: the pieces that a reviewer accepts one at a time.

Each rule, ruling, example and glossary entry is one. So is all else under a heading or a rubric.
"""

import hashlib
import posixpath
import re
import textwrap
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it.token import Token

from rules_ref.engine.parse import numerals, source
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.dialect import parser
from rules_ref.engine.parse.directives import included_file
from rules_ref.engine.parse.fences import parse_options
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.markup import CODE_DIRECTIVES, MANUAL, PYTHON, has_prompt, split_claim
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.privacy import why_private
from rules_ref.engine.parse.typography import slug, without_roles

RULE, RULING, EXAMPLE, ENTRY, SECTION = "rule", "ruling", "example", "glossary entry", "section"

#: How each kind of piece looks to a reader. A change here or in `_UNSEEN` wakes stored passages.
_SEEN = {
    "text": "{0}", "role": "{0}", "wrong": "~~{0}~~", "softbreak": " ", "hardbreak": "\n",
    "top": "{0}\n{1}", "heading_open": "\n", "paragraph_open": "\n", "directive": "\n",
    "dt_open": "\n", "dd_open": "\n", "list_item_open": "\n{0}\0", "hr": "\n---",
    "tr_open": "\n", "th_open": " | ", "td_open": " | ", "tr_close": " |",
    "em_open": "*", "em_close": "*", "strong_open": "**", "strong_close": "**",
    "s_open": "~~", "s_close": "~~", "image": "(picture: {0})", "code": "\n{0}", "html": "\n{0}",
    "footnote_ref": "[{0}]", "footnote_reference_open": "\n[{0}]\0",
    "tab": "{0}:\n", "colon": ":", "caption": "\n{0}", "entry": "\n{0}",
}  # fmt: skip
#: What else gives the words their meaning.
_UNSEEN = {
    "role": "{1} <{2}>", "wrong": "{1} <{2}>", "link_close": "link {0}", "entry": "link {2}",
    "directive": "{0} {1}", "option": ":{0}: {1}", "python": "{0}", "file": "file {0}",
    "under": "under {0}", "myst_target": "anchor {0}", "admonition_open": "box",
}  # fmt: skip
_NESTING = ("list_item", "blockquote", "admonition", "dd")
_FILES = ("image", "figure", "literalinclude")
_UNTITLED = (*_FILES, *CODE_DIRECTIVES, "div", "facts", "odds", "calculator", "terms")
_DEFINITION = re.compile(r"""^\[[^]^\n]+\]: *\S+(?: +["'(].*)?\s*$""", re.MULTILINE)
_NUMBER = re.compile(rf"(?i)[-+−]?\d[\d.,/]*|\b(?:{'|'.join(reversed(numerals.WORDS))})\b")


class Piece(NamedTuple):
    """A Markdown token's type or a kind of our own, with its texts."""

    kind: str
    texts: tuple[str, ...]
    depth: int
    is_seen: bool


@dataclass(eq=False)
class Passage:
    """A rule, a ruling, an example, a glossary entry or a section."""

    kind: str
    title: str
    place: Place
    page: Page
    game: str | None
    #: Its page and its id or title, with no spaces. No other passage of the book has it.
    name: str
    anchor: str
    #: The rule that it is, stands in or follows.
    rule: "Passage | None"
    pieces: list[Piece] = field(default_factory=list)
    #: False while it has only headings, and what the rules generate.
    has_prose: bool = False
    #: The anchors that it links to.
    links: set[str] = field(default_factory=set)
    lines: set[Place] = field(default_factory=set)

    def __str__(self) -> str:
        return f"the {self.kind} '{self.title}'"

    @cached_property
    def text(self) -> str:
        """All that a reader sees, with a line for each paragraph, item and row."""
        return self.written()

    @cached_property
    def unseen(self) -> str:
        """Its Python, targets, links, options and files, a line each."""
        pieces = [each for each in self.pieces if each.kind in _UNSEEN]
        lines = [_UNSEEN[each.kind].format(*each.texts).rstrip() for each in pieces]
        return "\n".join([f"of {self.game or 'no one game'}", *lines])

    def texts_of(self, kind: str) -> list[tuple[str, ...]]:
        return [each.texts for each in self.pieces if each.kind == kind]

    def written(self, *, with_numbers: bool = True) -> str:
        """Without the proved numbers, it is the same before and after `update`."""
        text = ""
        for kind, texts, depth, is_seen in self.pieces:
            seen = _SEEN.get(kind, "").format(*texts) if is_seen else ""
            if kind == "role" and texts[1] == "n" and not with_numbers:
                seen = _NUMBER.sub("#", seen)
            text += seen.replace("\n", "\n" + "\t" * depth)
        text = re.sub(r"\0\s*", " ", unicodedata.normalize("NFC", text))  # After an item's mark.
        lines = [line for line in text.split("\n") if line.strip()]
        indented = ["  " * line.count("\t") + " ".join(line.split()) for line in lines]
        return textwrap.dedent("\n".join(indented))


@lru_cache(maxsize=4096)  # The preview reads every page's passages after each save.
def _tokens(text: str, *, inline: bool = False) -> list[Token]:
    return parser().parseInline(text) if inline else parser().parse(text)


def content_of(file: Path) -> str:
    """A fingerprint of any file, whatever line ends git has given it."""
    if not file.is_file():
        return "missing"
    content = file.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return hashlib.sha256(content.rstrip(b"\n")).hexdigest()[:8]


class _Reader:
    """A walk through one page, which adds each token to the passage in hand."""

    def __init__(self, page: Page, book: Book) -> None:
        self.page, self.book = page, book
        self.address = page.path.relative_to(book.root).as_posix()
        self.passages: list[Passage] = []
        #: Lines such as `[name]: address`, which serve links anywhere on the page.
        self.definitions = "\n".join(_DEFINITION.findall("\n".join(page.saved.values())))
        self.game = page.game
        self.rule: Passage | None = None
        #: The titles of the tabs that are open, and the last number of each open list.
        self.tabs: list[str] = []
        self.counts: list[int] = []
        self.depth, self.is_seen = 0, True
        title, description = (str(page.settings.get(each, "")) for each in ("title", "description"))
        self.start(SECTION, title, Place(page.path, 1))
        self.add("top", self.current.title, description)
        self.current.has_prose = bool(description)

    def start(self, kind: str, title: str, place: Place, anchor: str = "") -> None:
        title = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", without_roles(title)).strip()
        stem = unicodedata.normalize("NFC", f"{self.address}#{anchor or slug(title)}")
        name = stem = re.sub(r"[\s%=]", lambda mark: quote(mark[0]), stem)
        taken = {passage.name for passage in self.passages}
        for count in range(2, len(taken) + 2):
            name = f"{stem}-{count}" if name in taken else name
        anchor = anchor or slug(f"{self.address.rpartition('.')[0]} {title}")
        self.current = Passage(kind, title, place, self.page, self.game, name, anchor, self.rule)
        self.passages.append(self.current)
        for tab in self.tabs:
            self.add("tab", tab)

    def add(self, kind: str, *texts: str) -> None:
        texts = tuple(each.expandtabs() for each in texts)
        self.current.pieces.append(Piece(kind, texts, self.depth, self.is_seen))

    def read_file(self, path: Path) -> None:
        if path in self.page.saved:  # Else its include was refused.
            self.read_blocks(source.Source(path, self.page.saved[path]).markdown, Place(path, 1))

    def read_blocks(self, text: str, top: Place, *, glossary: bool = False) -> None:
        tokens = _tokens(f"{text}\n\n{self.definitions}")
        place = top
        for index, token in enumerate(tokens):
            if token.map:
                place = top.down(token.map[0])
            following = tokens[min(index + 1, len(tokens) - 1)]
            if token.type == "heading_open" and self.current.kind == SECTION:
                self.rule = None
                self.start(SECTION, following.content, place)
            elif token.type == "dt_open" and glossary:
                self.start(ENTRY, following.content, place)
            if token.type == "inline":
                self.current.has_prose |= tokens[index - 1].type != "heading_open"
                self.read_inline(token, place)
            elif token.type in ("fence", "colon_fence") and token.info.strip().startswith("{"):
                self.read_directive(token, place)
            elif token.type == "colon_fence":
                self.read_blocks(token.content, place.down(1))
            elif token.type in ("fence", "code_block"):
                self.read_code(token.info.strip(), token.content, place.down(1))
            elif token.type in ("html_block", "math_block"):
                self.read_html("html", token.content)
            elif token.type != "myst_target" or following.type == "paragraph_open":
                self.read_mark(token)

    def read_mark(self, token: Token) -> None:
        text = token.meta.get("label", token.content)
        if token.type.endswith("list_open"):
            text = str(token.attrs.get("start", ""))
            self.counts.append(int(text or 1) - 1)
        elif token.type.endswith("list_close"):
            self.counts.pop()
        elif token.type == "list_item_open":
            self.counts[-1] += 1
            text = f"{self.counts[-1]}." if token.info else "-"
        self.add(token.type, text)
        if token.type.rpartition("_")[0] in _NESTING:
            self.depth += token.nesting

    def read_inline(self, inline: Token, place: Place) -> None:
        self.current.lines.update(map(place.down, range(inline.content.count("\n") + 1)))
        address = ""
        for token in inline.children or []:
            if token.type == "link_open":
                address = f"{self.link(str(token.attrs['href']))} {token.attrs.get('title', '')}"
            if token.type == "link_close":
                self.add(token.type, address.strip())
            elif token.type == "image":
                self.add(token.type, token.content, self.link(str(token.attrs["src"])))
                self.add_file(str(token.attrs["src"]))
            elif token.type == "myst_role":
                self.read_role(token.meta["name"], " ".join(token.content.split()))
            elif token.type == "html_inline":
                self.read_html("text", token.content)
            else:
                text = token.meta.get("label", token.content)
                self.add("text" if token.content else token.type, text)

    def read_role(self, name: str, content: str) -> None:
        text, target = split_claim(content)
        if name in ("ref", "doc"):
            self.current.links.add(target or text)
        self.add("wrong" if name == "wrong" else "role", text, name, target, content)

    def read_html(self, kind: str, html: str) -> None:
        html = re.sub(r"(?s)<!--.*?-->", "", html)
        self.add(kind, html.replace("\n", " "))
        self.current.has_prose |= bool(html.strip())
        for address in re.findall(r"""\bsrc=["']([^"']+)""", html):
            self.add_file(address)

    def link(self, address: str) -> str:
        """An address as it is from the top of the book, so that a passage can move."""
        file, mark, anchor = address.partition("#")
        if ":" in file:
            return address
        self.current.links.add(anchor or file)
        if file:
            file = posixpath.normpath(posixpath.join("/", posixpath.dirname(self.address), file))
        return file + mark + anchor

    def add_file(self, address: str, *, is_table: bool = False) -> None:
        file = included_file(unquote(address), self.page, self.book.site_root)
        self.current.has_prose = True
        if why_private(file, self.book.site_root):  # It is no part of the site, nor of the record.
            return
        if is_table and (rows := source.read_or_empty(file)):
            self.add("caption", rows)
        else:
            self.add("file", f"{file.name} {content_of(file)}")

    def read_code(self, language: str, code: str, top: Place) -> None:
        self.current.lines.update(map(top.down, range(code.count("\n") + 1)))
        is_python = language.lower() in PYTHON
        self.current.has_prose |= not is_python
        for line in filter(str.strip, code.split("\n")):
            is_result = has_prompt(code) and not line.lstrip().startswith((">>>", "..."))
            self.add("code" if not is_python else "result" if is_result else "python", line)

    def read_contents(self, lines: list[str], caption: str) -> None:
        """Its own titles count, and pages that have no review of their own."""
        self.add("caption", caption)
        for line in lines:
            if "<" in line or MANUAL in line:
                title, address = split_claim(line.strip())
                self.add("entry", title, line, self.link(address or title))

    def read_directive(self, token: Token, place: Place) -> None:
        name, argument = [*token.info.split(maxsplit=1), ""][:2]
        name, argument = name.strip("{}").lower(), argument.strip()
        options, before_body = parse_options(token.content)
        lines, top = token.content.split("\n")[before_body:], place.down(before_body + 1)
        if name == "include":
            return self.read_file(included_file(argument, self.page, self.book.site_root))
        if name == "toctree":
            return self.read_contents(lines, options.get("caption", ""))
        outside, around = self.current, (self.tabs, self.game, self.depth)
        if name in (RULE, RULING, EXAMPLE):
            self.start(name, argument, place, options.get("id", ""))
        elif name == "rubric" and outside.kind == SECTION:
            self.start(SECTION, argument, place)
        if name == RULE:
            self.rule = self.current.rule = self.current
        elif name == RULING and self.rule:
            self.add("under", self.rule.name.partition("#")[2])
        elif name == "terms":
            self.game = argument or self.game
        self.read_head(name, argument, options, place)
        self.current.lines.update(map(place.down, range(before_body + 1)))
        if name == "tab-item":
            self.tabs = [*self.tabs, argument]
            self.add("colon")
        self.depth += name not in (*_UNTITLED, "tab-set", RULE, RULING, EXAMPLE)
        if name in CODE_DIRECTIVES:
            self.read_code(argument or "pycon", "\n".join(lines), top)
        else:
            self.read_blocks("\n".join(lines), top, glossary=name in ("terms", "glossary"))
        self.tabs, self.game, self.depth = around
        if self.current.kind != SECTION and (name in (RULE, RULING, EXAMPLE, "terms", "glossary")):
            self.current = outside
        if name not in (RULE, RULING, EXAMPLE, "div"):
            self.add("end")

    def read_head(self, name: str, argument: str, options: dict[str, str], place: Place) -> None:
        self.add("directive", name, argument if name in _UNTITLED else "")
        self.is_seen = name not in _UNTITLED
        self.read_inline(_tokens(argument, inline=True)[0], place)
        self.is_seen = True
        for option, value in sorted(options.items()):
            if option != "aliases":  # They serve search alone.
                self.add("option", option, " ".join(value.split()))
            if option in ("caption", "header", "alt"):
                self.add("caption", value)
        if name in _FILES or "file" in options:
            self.add_file(options.get("file", argument), is_table=name == "csv-table")


def passages_of(page: Page, book: Book) -> list[Passage]:
    """The passages of a readable page, in order, with those of the files that it includes."""
    reader = _Reader(page, book)
    reader.read_file(page.path)
    return [passage for passage in reader.passages if passage.text or "\n" in passage.unseen]
