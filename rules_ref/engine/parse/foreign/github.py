"""For the `marked` level: read what GitHub shows, drop none of it, and let no claim hide in it."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_block.table import escapedSplit, table
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

_ROLE = r"\{(?P<name>[\w:+-]+)\}(?P<ticks>`+)(?P<content>[^`]+)(?P=ticks)"
_ROLE_OR_COMMENT = re.compile(rf"<!--.*?-->|{_ROLE}", re.DOTALL)
_HTML_HEADING = re.compile(
    r"<h(?P<level>[1-6])(?P<attributes>[^>\n]*)> *(?P<words>.*?) *</h(?P=level)>"
)
_ENDS_AT_ITS_TAG = re.compile(r"<(!|\?|pre|script|style|textarea)", re.IGNORECASE)


def as_on_github(markdown: MarkdownIt) -> None:
    markdown.disable(["myst_line_comment", "myst_block_break"])
    interrupts = ["paragraph", "reference", "blockquote"]
    markdown.block.ruler.at("html_block", _html_up_to_a_fence, {"alt": interrupts})
    markdown.block.ruler.at("table", _keep_extra_cells, {"alt": ["paragraph", "reference"]})
    markdown.core.ruler.after("block", "html_headings", _find_html_headings)
    markdown.core.ruler.push("roles_in_html", _find_roles_in_html)


def heading_tokens(words: str, *, level: int, line: int) -> list[Token]:
    lines = [line, line + 1]
    return [
        Token("heading_open", f"h{level}", 1, map=lines, block=True),
        Token("inline", "", 0, map=lines, content=words, children=[], level=1),
        Token("heading_close", f"h{level}", -1, block=True),
    ]


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _html_up_to_a_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A fence right under a tag is still a fence."""
    if not line_text(state, start).startswith("<"):
        return False
    if not silent and not _ENDS_AT_ITS_TAG.match(line_text(state, start)):
        for line in range(start + 1, end):
            if state.isEmpty(line) or line_text(state, line).startswith(("```", "~~~", ":::")):
                end = line
                break
    return html_block(state, start, end, silent)


def _keep_extra_cells(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """GitHub drops the cells that have no heading. Here they join the last that has one."""
    first_new = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    cells: list[str] = []
    for token in state.tokens[first_new:]:
        if token.type == "tr_open" and token.map:
            cells = escapedSplit(line_text(state, token.map[0]).strip().removeprefix("|"))
        elif token.type == "inline":
            last, cells = token, cells[1:]
        elif token.type == "tr_close":
            last.content = " | ".join([last.content, *filter(None, map(str.strip, cells))])
    return True


def _find_html_headings(state: StateCore) -> None:
    """A heading in HTML is one like any other, if it stands alone or is a title."""
    tokens: list[Token] = []
    for token in state.tokens:
        is_html = token.type == "html_block" and not token.content.startswith("<!")
        heading = _HTML_HEADING.search(token.content) if is_html and not token.level else None
        if not heading or not token.map:
            tokens.append(token)
            continue
        before, after = token.content[: heading.start()], token.content[heading.end() :]
        if heading["level"] != "1" and (before + after).strip():
            tokens.append(token)
            continue
        line = token.map[0] + before.count("\n")
        words = heading["words"]
        for anchor in re.findall(r"""\bid=["']?([\w-]+)""", heading["attributes"]):
            words += f'<a id="{anchor}"></a>'
        tokens.append(token.copy(content=before))
        tokens += heading_tokens(words, level=int(heading["level"]), line=line)
        tokens.append(token.copy(content=after, map=[line, token.map[1]]))
    state.tokens = tokens


def _find_roles_in_html(state: StateCore) -> None:
    for token in state.tokens:
        if token.type != "html_block":
            continue
        children, done = [], 0
        for match in _ROLE_OR_COMMENT.finditer(token.content):
            if match["name"]:
                role = Token("myst_role", "", 0, meta={"name": match["name"]})
                role.content = match["content"].replace("\n", " ")
                children += [_html_token(token.content[done : match.start()]), role]
                done = match.end()
        if children:
            token.type = "inline"
            token.children = [*children, _html_token(token.content[done:])]


def _html_token(content: str) -> Token:
    return Token("html_inline", "", 0, content=content)
