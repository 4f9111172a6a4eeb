"""Taking a fenced block apart."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import takewhile

from markdown_it.token import Token

from rules_ref.pages.context import Context
from rules_ref.pages.markup import DIRECTIVES, QUOTED
from rules_ref.pages.source import Unreadable


@dataclass(frozen=True)
class Fence:
    line: int
    #: The language, or a directive's name.
    name: str
    is_directive: bool
    argument: str
    #: Each option's value and line.
    options: dict[str, tuple[str, int]]
    body: str
    body_line: int

    def option(self, name: str, default: str = "") -> str:
        return self.options.get(name, (default, 0))[0]


def take_apart(token: Token, line: int, at: Context) -> Fence:
    name, argument = [*token.info.split(maxsplit=1), "", ""][:2]
    lines = token.content.removesuffix("\n").split("\n") if token.content else []
    refuse_unclosed(token, name, lines, line, at)
    is_directive = name.startswith("{") and name.endswith("}")
    options: dict[str, tuple[str, int]] = {}
    taken = option_lines(lines) if is_directive else 0
    key = ""
    for index, text in enumerate(lines[:taken]):
        if match := re.match(r"\s*:?([\w-]+):\s*(.*)", text):
            key = match[1]
            options[key] = (match[2].strip().strip("\"'"), line + 1 + index)
        elif key and not text.startswith("---"):
            options[key] = (f"{options[key][0]} {text.strip(' :')}", options[key][1])
    name = name[1:-1].lower() if is_directive else name
    body = "\n".join(lines[taken:])
    fence = Fence(line, name, is_directive, argument.strip(), options, body, line + 1 + taken)
    refuse_mistyped(fence, lines, at)
    return fence


def refuse_mistyped(fence: Fence, lines: list[str], at: Context) -> None:
    """Each of these would show as something else, and so lose its check or its meaning."""
    meant = get_close_matches(fence.name.strip("{}").lower(), DIRECTIVES, n=1, cutoff=0.75)
    if meant and not (fence.is_directive and fence.name == meant[0]):
        raise Unreadable(
            at.place(fence.line), f"this is no directive; did you mean {{{meant[0]}}}?"
        )
    if fence.name in ("rule", "ruling", "example") and not fence.argument:
        raise Unreadable(
            at.place(fence.line), f"give it a title, after {{{fence.name}}} on this line"
        )
    head = takewhile(lambda text: re.match(r"\s*(:\w|$)", text), lines if meant else [])
    for line, text in enumerate(head, fence.line + 1):
        if text.strip() and (line >= fence.body_line or not re.match(r"\s*:[\w-]+:(\s|$)", text)):
            raise Unreadable(
                at.place(line),
                "write an option as `:name: value`, with no blank line between it and the title",
            )


def option_lines(lines: list[str]) -> int:
    if lines and lines[0].startswith("---"):
        return next((n + 1 for n, text in enumerate(lines) if n and text.startswith("---")), 0)
    return next(
        (n for n, text in enumerate(lines) if not re.match(r"\s*:(?!::)", text)), len(lines)
    )


def refuse_unclosed(token: Token, name: str, lines: list[str], line: int, at: Context) -> None:
    assert token.map
    fence = token.markup
    reopened = (n for n, text in enumerate(lines) if re.match(rf" {{0,3}}{fence}+\s*[\w{{]", text))
    inner = None if name in QUOTED and not at.page.strict else next(reopened, None)
    if inner is not None:
        raise Unreadable(
            at.place(line),
            f"this {fence} block is still open at line {line + 1 + inner}, where another starts;"
            f" close it with {fence}, or to nest them make the outer fence longer",
        )
    if token.map[1] - token.map[0] < len(lines) + 2:
        raise Unreadable(at.place(line), f"this block is never closed; end it with a {fence} line")
