"""The walk through a page's blocks, into every directive and included file."""

import re
from collections.abc import Callable
from dataclasses import replace

from markdown_it.token import Token

from rules_ref.engine.parse import limits, prose
from rules_ref.engine.parse.code import USE_A_FENCE, read_code
from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.dialect import is_doctest_line, parser
from rules_ref.engine.parse.fences import Fence, take_apart
from rules_ref.engine.parse.foreign.boxes import box_title
from rules_ref.engine.parse.source import UnreadableFile
from rules_ref.engine.parse.tables import Grid

DirectiveReader = Callable[[Fence, Context], None]


def read_line(text: str, line: int, at: Context) -> None:
    """Read a title or a caption."""
    tokens = parser(lenient=at.page.lenient).parseInline(text)
    prose.read_inline(tokens[0].children or [], line, at)


def read_source(at: Context, read_directive: DirectiveReader) -> None:
    """Read the whole of a page, or of a file that it includes."""
    read_blocks(at.source.markdown, 1, at, read_directive)
    for place in at.source.unclosed_comments():
        at.refuse(place.line, "this comment is never closed, so the rest of the page is left out")
    reported = {finding.place for finding in at.page.findings}
    for place in sorted(set(at.source.unread_claims()) - reported):
        at.report(
            place.line,
            "this claim is not judged where it stands; move it into a paragraph that is not"
            " indented, or to quote it, put it between ``` lines",
        )


def read_blocks(text: str, first_line: int, at: Context, read_directive: DirectiveReader) -> None:
    line = first_line
    shared = {} if at.depth else {"title": at.source.title}
    grid = Grid(at)
    for token in parser(lenient=at.page.lenient).parse(text + "\n", shared):
        line = first_line + token.map[0] if token.map else line
        if token.level >= limits.MARKDOWN_NESTING or at.depth + token.level > limits.NESTING:
            raise UnreadableFile(
                at.place(line),
                f"nested too deeply (the limit is {limits.NESTING} blocks, or"
                f" {limits.MARKDOWN_NESTING // 2 - 1} lists); flatten it",
            )
        if token.type in ("fence", "colon_fence"):
            fence = take_apart(token, line, at)
            inside = replace(at, depth=at.depth + token.level + 1)
            if fence.is_directive:
                read_directive(fence, inside)
            elif token.type == "colon_fence":
                read_line(box_title(token.info), line, at)
                read_blocks(fence.body, fence.body_line, inside, read_directive)
            else:
                read_code(fence.name, fence.body, fence.body_line, at)
        else:
            _read_leaf(token, line, grid.context_for(token))


def _read_leaf(token: Token, line: int, at: Context) -> None:
    if token.type in ("inline", "html_block") and _refuse_prompt(token, line, at):
        return
    if token.type == "inline":
        prose.read_inline(token.children or [], line, at)
    elif token.type == "code_block":
        read_code(token.info, token.content, line, at)
    elif token.type == "html_block":
        prose.read_html(token.content, line, at)
    elif token.type == "myst_line_comment":
        prose.read_comment(token.content, line, at)
    elif token.type == "heading_open":
        at.cursor.under_rule = False


def _refuse_prompt(token: Token, line: int, at: Context) -> bool:
    """Report Python's prompt in running text, and say whether there was one."""
    if token.content.startswith("<!--"):
        return False
    for each in range(line, line + token.content.rstrip().count("\n") + 1):
        text = at.source.line(each)
        if is_doctest_line(text) if at.page.lenient else re.match(r"[\s>:*+\-\d.)]*>>>", text):
            at.report(each, f"this example is not run; {USE_A_FENCE}")
            return True
    return False
