"""The walk through a page's blocks, into every directive and included file."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from rules_ref.pages import limits, prose
from rules_ref.pages.code import USE_A_FENCE, read_code
from rules_ref.pages.context import Context
from rules_ref.pages.fences import Fence, take_apart
from rules_ref.pages.source import Unreadable

#: Sphinx is given the same list, so that both read a page alike.
MYST_EXTENSIONS = {"colon_fence", "deflist"}

DirectiveReader = Callable[[Fence, Context], None]


@cache
def parser() -> MarkdownIt:
    markdown = create_md_parser(MdParserConfig(enable_extensions=MYST_EXTENSIONS), RendererHTML)
    markdown.options["maxNesting"] = limits.MARKDOWN_NESTING + 3  # To see past Sphinx's limit.
    return markdown


def read_line(text: str, line: int, at: Context) -> None:
    """Read a title or a caption."""
    prose.read_inline(parser().parseInline(text)[0].children or [], line, at)


def read_blocks(text: str, first_line: int, at: Context, read_directive: DirectiveReader) -> None:
    line = first_line
    # A leading blank line keeps a directive's body from being taken for front matter.
    lead = "\n" if at.depth and not (at.including and first_line == 1) else ""
    for token in parser().parse(lead + text + "\n"):
        line = first_line + token.map[0] - len(lead) if token.map else line
        if token.level >= limits.MARKDOWN_NESTING or at.depth + token.level > limits.NESTING:
            raise Unreadable(
                at.place(line),
                f"nested too deeply (the limit is {limits.NESTING} blocks, or"
                f" {limits.MARKDOWN_NESTING // 2 - 1} lists); flatten it",
            )
        if token.type in ("fence", "colon_fence"):
            fence, inside = take_apart(token, line, at), at.deeper(token.level + 1)
            if fence.is_directive:
                read_directive(fence, inside)
            elif token.type == "colon_fence":
                read_blocks(fence.body, fence.body_line, inside, read_directive)
            else:
                read_code(fence.name, fence.body, fence.body_line, at)
        else:
            read_leaf(token, line, at)


def read_leaf(token: Token, line: int, at: Context) -> None:
    if token.type == "inline":
        for index in range(token.content.count("\n") + 1):
            if re.match(r"[\s>:*+\-\d.)]*>>>", at.source.line(line + index)):
                at.report(line + index, f"this example is not run; {USE_A_FENCE}")
                return
        prose.read_inline(token.children or [], line, at)
    elif token.type == "code_block":
        read_code("", token.content, line, at)
    elif token.type == "html_block":
        prose.read_html(token.content, line, at)
    elif token.type == "myst_line_comment":
        prose.read_comment(token.content, line, at)
    elif token.type == "heading_open":
        at.cursor.under_rule = False
