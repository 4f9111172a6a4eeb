"""The passages of a page: the pieces that a reviewer accepts one at a time.

Each rule, ruling, example and glossary entry is one. So is all else under a heading or a rubric.
"""

import posixpath
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from markdown_it.token import Token

from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.dialect import parser
from rules_ref.engine.parse.directives import included_file
from rules_ref.engine.parse.fences import parse_options
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.markup import CODE_DIRECTIVES, MANUAL, PYTHON, has_prompt, split_claim
from rules_ref.engine.parse.model import Claim, Page
from rules_ref.engine.parse.source import Source
from rules_ref.engine.parse.typography import slug, without_roles

RULE, RULING, EXAMPLE, ENTRY, SECTION = "rule", "ruling", "example", "glossary entry", "section"

#: How the shape of the text is written among its words. Changing one moves stored fingerprints.
_MARKS = {
    "paragraph_open": " ¶ ", "heading_open": " # ", "hr": " --- ", "hardbreak": " ↵ ",
    "bullet_list_open": " (list ", "ordered_list_open": " (steps ", "list_item_open": " • ",
    "bullet_list_close": " ) ", "ordered_list_close": " ) ", "dt_open": " ¶ ", "dd_open": " : ",
    "blockquote_open": " (quote ", "blockquote_close": " ) ", "softbreak": " ",
    "tr_open": " ↵ ", "th_open": " | ", "td_open": " | ", "link_open": "[",
    "em_open": "*", "em_close": "*", "strong_open": "**", "strong_close": "**",
    "s_open": "~~", "s_close": "~~", "admonition_open": " (box ", "admonition_close": " ) ",
}  # fmt: skip
_DEFINITION = re.compile(r"""^\[[^]^\n]+\]: *\S+(?: +["'(].*)?\s*$""", re.MULTILINE)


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
    #: The rule that a ruling stands in or follows.
    rule: "Passage | None" = None
    #: All that the reader sees, and its Python.
    text: str = ""
    #: The same, less what the check proves.
    words: str = ""
    #: How many of its sentences hold no statement or formula.
    plain_sentences: int = 0
    #: False while it has only headings, and what the rules generate.
    has_prose: bool = False
    anchor: str = ""
    #: The anchors that it links to.
    links: set[str] = field(default_factory=set)
    #: The words in the targets of its claims and tables.
    targets: set[str] = field(default_factory=set)
    lines: set[Place] = field(default_factory=set)
    claims: list[Claim] = field(default_factory=list)


@lru_cache(maxsize=4096)  # The preview reads every page's passages after each save.
def _tokens(text: str, *, inline: bool = False) -> list[Token]:
    return parser().parseInline(text) if inline else parser().parse(text)


def _is_before_a_paragraph(tokens: list[Token], index: int) -> bool:
    return any(token.type == "paragraph_open" for token in tokens[index + 1 : index + 2])


class _Reader:
    """A walk through one page, which adds each token to the passage in hand."""

    def __init__(self, page: Page, book: Book) -> None:
        self.page, self.book = page, book
        self.address = page.path.relative_to(book.root).as_posix()
        self.claims = [claim for unit in page.units for claim in unit.claims]
        self.properties = {claim.target for claim in self.claims if claim.property_of}
        self.passages: list[Passage] = []
        #: Lines such as `[name]: address`, which serve links anywhere on the page.
        self.definitions = "\n".join(_DEFINITION.findall("\n".join(page.saved.values())))
        self.game = page.game
        #: The rule that a ruling would belong to, and the titles of the tabs that are open.
        self.rule: Passage | None = None
        self.tabs: list[str] = []
        self.start(SECTION, str(page.settings.get("title", "")), Place(page.path, 1))
        self.add(f"{self.current.title} {page.settings.get('description', '')}")

    def start(self, kind: str, title: str, place: Place, anchor: str = "") -> None:
        title = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", without_roles(title)).strip()
        stem = unicodedata.normalize("NFC", f"{self.address}#{anchor or slug(title)}")
        name = stem = re.sub(r"[\s%=]", lambda mark: quote(mark[0]), stem)
        taken = {passage.name for passage in self.passages}
        for count in range(2, len(taken) + 2):
            name = f"{stem}-{count}" if name in taken else name
        self.current = Passage(kind, title, place, self.page, self.game, name)
        self.current.anchor = anchor or slug(f"{self.address.rpartition('.')[0]} {title}")
        self.passages.append(self.current)
        self.add("".join(f"(in {tab}) " for tab in self.tabs))

    def add(self, text: str, words: str | None = None) -> None:
        self.current.text += text
        self.current.words += text if words is None else words

    def read_file(self, path: Path) -> None:
        if path in self.page.saved:  # Else its include was refused.
            self.read_blocks(Source(path, self.page.saved[path]).markdown, Place(path, 1))

    def read_blocks(self, text: str, top: Place, *, glossary: bool = False) -> None:
        tokens = _tokens(f"{text}\n\n{self.definitions}")
        place = top
        for index, token in enumerate(tokens):
            if token.map:
                place = top.down(token.map[0])
            if token.type == "heading_open" and self.current.kind == SECTION:
                self.start(SECTION, tokens[index + 1].content, place)
                self.rule = None
            elif token.type == "dt_open" and glossary:
                self.start(ENTRY, tokens[index + 1].content, place)
            self.add(_MARKS.get(token.type, ""))
            if token.type == "inline":
                self.current.has_prose |= tokens[index - 1].type != "heading_open"
                start = len(self.current.words)
                self.read_inline(token, place)
                if tokens[index - 1].type == "paragraph_open":
                    self.count_sentences(self.current.words[start:])
            elif token.type in ("fence", "colon_fence") and token.info.strip().startswith("{"):
                self.read_directive(token, place)
            elif token.type == "colon_fence":
                self.read_blocks(token.content, place.down(1))
            elif token.type in ("fence", "code_block"):
                self.read_code(token.info.strip(), token.content)
            elif token.type == "myst_target" and _is_before_a_paragraph(tokens, index):
                self.add(f" ({token.content})= ")  # Links to it lead to these words.
            elif token.type in ("html_block", "math_block"):
                self.add(re.sub(r"(?s)<!--.*?-->", "", token.content))
            elif token.type in ("ordered_list_open", "footnote_reference_open"):
                self.add(f" {token.attrs.get('start', '')}{token.meta.get('label', '')} ")

    def count_sentences(self, paragraph: str) -> None:
        for sentence in re.split(r"(?<=[.!?])\s+(?=\S)", paragraph):
            self.current.plain_sentences += not re.search(r"\{(says|formula)\}", sentence)

    def read_inline(self, inline: Token, place: Place) -> None:
        self.current.lines.update(map(place.down, range(inline.content.count("\n") + 1)))
        address = ""
        for token in inline.children or []:
            if token.type == "link_open":
                address = f"{self.link(str(token.attrs['href']))} {token.attrs.get('title', '')}"
            elif token.type == "link_close":
                self.add(f"]({address.strip()})")
            elif token.type == "image":
                self.add(f"![{token.content}]({self.link(str(token.attrs['src']))})")
            elif token.type == "myst_role":
                self.read_role(token.meta["name"], token.content)
            elif token.type == "footnote_ref":
                self.add(f"[^{token.meta['label']}]")
            elif not token.content.startswith("<!--") or token.type != "html_inline":
                self.add(token.content)
            self.add(_MARKS.get(token.type, ""))

    def read_role(self, name: str, content: str) -> None:
        text, target = split_claim(content)
        whole = f"{{{name}}}`{' '.join(content.split())}`"
        self.current.targets.update(re.findall(r"\w+", target))
        if name in ("n", "formula", "says") and target not in self.properties:
            # A reader sees no target, so someone must vouch that it is what the words are about.
            self.add(whole, f"{{{name}}}<{''.join(target.split())}>")
        else:
            self.add(whole)
        if name == "ref":
            self.current.links.add(target or text)

    def link(self, address: str) -> str:
        """An address as it is from the top of the book, so that a passage can move."""
        file, mark, anchor = address.partition("#")
        if ":" in file:
            return address
        self.current.links.add(anchor or file)
        if file:
            file = posixpath.normpath(posixpath.join("/", posixpath.dirname(self.address), file))
        return file + mark + anchor

    def read_code(self, language: str, code: str) -> None:
        """Of what a doctest prints, only the values count, for the rest may be a message."""
        is_doctest = language.lower() in PYTHON and has_prompt(code)
        for line in filter(str.strip, code.split("\n")):
            text = " ↵ " + re.sub(r" (?= )", "·", line.rstrip()) + " "
            if is_doctest and not line.lstrip().startswith((">>>", "...")):
                self.add(text, " ".join(["", *re.findall(r"-?\d+|True|False|None", line), ""]))
            else:
                self.add(text)

    def read_directive(self, token: Token, place: Place) -> None:
        name, argument = [*token.info.split(maxsplit=1), ""][:2]
        name, argument = name.strip("{}").lower(), argument.strip()
        options, before_body = parse_options(token.content)
        lines = token.content.split("\n")[before_body:]
        outside, game = self.current, self.game
        if name == "include":
            self.read_file(included_file(argument, self.page, self.book.site_root))
            return
        if name == "toctree":  # Its own titles count, and pages that have no review of their own.
            self.add(" ".join(["", *(line for line in lines if "<" in line or MANUAL in line), ""]))
            return
        if name in (RULE, RULING, EXAMPLE):
            self.start(name, argument, place, options.get("id", ""))
        elif name == "rubric" and outside.kind == SECTION:
            self.start(SECTION, argument, place)
        if name == RULE:
            self.rule = self.current
        elif name == RULING and self.rule:
            self.current.rule = self.rule
            self.add(f"(under {self.rule.name.partition('#')[2]})")
        elif name == "terms":
            self.game = argument or game
        elif name == "facts":
            self.current.targets.update(re.findall(r"\w+", argument))
        self.add(f" ({name} ")
        self.read_inline(_tokens(argument, inline=True)[0], place)
        for option, value in sorted(options.items()):
            if option != "aliases":  # They serve search alone.
                self.add(f" :{option}: {value} ")
        self.current.lines.update(map(place.down, range(before_body + 1)))
        tabs = self.tabs
        self.tabs = [*tabs, argument] if name == "tab-item" else tabs
        if name in CODE_DIRECTIVES:
            self.read_code(argument or "pycon", "\n".join(lines))
        else:
            top = place.down(before_body + 1)
            self.read_blocks("\n".join(lines), top, glossary=name in ("terms", "glossary"))
        self.tabs, self.game = tabs, game
        if self.current.kind != SECTION and (name in (RULE, RULING, EXAMPLE, "terms", "glossary")):
            self.current = outside
        if name not in (RULE, RULING, EXAMPLE, "div"):
            self.add(" ) ")


def passages_of(page: Page, book: Book) -> list[Passage]:
    """The passages of a readable page, in order, with those of the files that it includes."""
    reader = _Reader(page, book)
    reader.read_file(page.path)
    passages = [passage for passage in reader.passages if passage.words.strip()]
    for passage in passages:
        game = [f"(of {passage.game})"] if passage.game else []  # Elsewhere it may be false.
        passage.text = " ".join(game + passage.text.split())
        passage.words = " ".join(game + unicodedata.normalize("NFC", passage.words).split())
        passage.claims = [claim for claim in reader.claims if claim.place in passage.lines]
    return passages
