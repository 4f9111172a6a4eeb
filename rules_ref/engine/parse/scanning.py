"""Searching a page's text outside its code, before or without parsing it."""

import re
from collections.abc import Iterator

from rules_ref.engine.parse.markup import CODE_DIRECTIVES

_FENCE = r"^(?:[ \t>]|[-*+:] |\d+[.)] )*(?P<fence>`{3,}(?!.*`)|`{3,}(?=\{)|~{3,}|:{3,}(?=\{))"
#: A code span may wrap, but not into a line that starts another block.
_WRAP = r"\n(?![ \t>]*(?:$|[-*+#:] |\||\d+[.)] |```|~~~|:::))"
_SPAN = rf"\\[`{{%]|(?P<ticks>`++)(?:(?:.|{_WRAP})*?(?<!`)(?P=ticks)(?!`))?"
_HTML_COMMENT = r"<!--(?s:.*?)-->"
_INFO = re.compile(r"[ \t]*(?:\{(?P<directive>[\w:-]+)\})?.*")


def with_newlines(text: str) -> str:
    """The text with one kind of line end, and each character still in its place."""
    return text.replace("\r\n", " \n").replace("\r", "\n")


def find_outside_code(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """The matches that start outside code spans, fenced code and HTML's comments."""
    scanner = re.compile(f"{_FENCE}|(?P<wanted>{pattern})|{_SPAN}|{_HTML_COMMENT}", re.MULTILINE)
    open_directives: list[str] = []
    position = 0
    while found := scanner.search(text, position):
        position, fence = found.end(), found["fence"]
        if found["wanted"]:
            yield found
        if not fence:
            continue
        info = _INFO.match(text, position)
        assert info
        if not info[0].strip() and open_directives and fence.startswith(open_directives[-1]):
            open_directives.pop()
        elif info["directive"] in (None, *CODE_DIRECTIVES):
            end = re.compile(rf"^[ \t>]*{fence}+[ \t]*$", re.MULTILINE).search(text, info.end())
            position = end.end() if end else position
        elif ":" not in fence:  # A line of colons alone cannot be taken for the start of code.
            open_directives.append(fence)
