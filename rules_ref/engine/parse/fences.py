"""Taking a fenced block apart."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

from docutils.parsers.rst.directives.misc import TestDirective
from markdown_it.token import Token
from myst_parser.parsers.directives import parse_directive_text

from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.dialect import has_doctest
from rules_ref.engine.parse.markup import CLAIM_ROLES, DIRECTIVES, QUOTED
from rules_ref.engine.parse.source import UnreadableFile


class Option(NamedTuple):
    value: str
    line: int


@dataclass(frozen=True, kw_only=True)
class Fence:
    """A fenced block of code, or a directive."""

    line: int
    #: The language, or a directive's name.
    name: str
    is_directive: bool
    argument: str
    options: dict[str, Option]
    body: str
    body_line: int

    def option(self, name: str, default: str = "") -> str:
        return self.options[name].value if name in self.options else default


def take_apart(token: Token, line: int, at: Context) -> Fence:
    name, argument = [*token.info.split(maxsplit=1), "", ""][:2]
    lines = token.content.removesuffix("\n").split("\n") if token.content else []
    is_directive = name.startswith("{") and name.endswith("}")
    is_ours_to_judge = is_directive or not at.page.lenient
    if is_ours_to_judge or _holds_a_check(token.content):
        _refuse_unclosed(token, name, lines, line, at)
    options = {}
    before_body = 0
    if is_directive:
        name = name[1:-1].lower()
        values, before_body = parse_options(token.content)
        for key, value in values.items():
            options[key] = Option(" ".join(value.split()), line + 1 + _index_of(key, lines))
    fence = Fence(
        line=line,
        name=name,
        is_directive=is_directive,
        argument=argument.strip(),
        options=options,
        body="\n".join(lines[before_body:]),
        body_line=line + 1 + before_body,
    )
    if is_ours_to_judge:
        _refuse_mistyped(fence, lines, at)
    return fence


def parse_options(content: str) -> tuple[dict[str, str], int]:
    """Any directive's options, and how many lines come before its body."""
    parsed = parse_directive_text(TestDirective, "", content)  # It takes any option.
    return parsed.options, parsed.body_offset


def _index_of(option: str, lines: list[str]) -> int:
    for index, text in enumerate(lines):
        if text.lstrip(" :").startswith(f"{option}:"):
            return index
    return 0


def _holds_a_check(text: str) -> bool:
    return has_doctest(text) or any(f"{{{role}}}`" in text for role in CLAIM_ROLES)


def _refuse_mistyped(fence: Fence, lines: list[str], at: Context) -> None:
    """Each of these would show as something else, and so lose its check or its meaning."""
    here = at.place(fence.line)
    meant = get_close_matches(fence.name.strip("{}").lower(), DIRECTIVES, n=1, cutoff=0.75)
    if not meant:
        return
    if not fence.is_directive or fence.name != meant[0]:
        raise UnreadableFile(here, f"this is no directive; did you mean {{{meant[0]}}}?")
    if fence.name in ("rule", "ruling", "example") and not fence.argument:
        raise UnreadableFile(here, f"give it a title, after {{{fence.name}}} on this line")
    for line, text in enumerate(lines, fence.line + 1):
        if not text.strip():
            continue
        if not re.match(r"\s*:\w", text):
            return
        if line >= fence.body_line or not re.match(r"\s*:[\w-]+:(\s|$)", text):
            raise UnreadableFile(
                at.place(line),
                "write an option as `:name: value`, with no blank line between it and the title",
            )


def _refuse_unclosed(token: Token, name: str, lines: list[str], line: int, at: Context) -> None:
    assert token.map
    fence = token.markup
    may_quote_fences = name in QUOTED and not at.page.strict
    for inner, text in enumerate(lines, line + 1):
        if re.match(rf" {{0,3}}{fence}+\s*[\w{{]", text) and not may_quote_fences:
            raise UnreadableFile(
                at.place(line),
                f"this {fence} block is still open at line {inner}, where another starts;"
                f" close it with {fence}, or to nest them make the outer fence longer",
            )
    if token.map[1] - token.map[0] < len(lines) + 2:
        raise UnreadableFile(
            at.place(line), f"this block is never closed; end it with a {fence} line"
        )
