"""Comments, in any tool's way of writing them, which no reader may see."""

import re
from collections.abc import Iterator

from rules_ref.engine.parse.scanning import find_outside_code

#: One that is never closed runs to the end of the page, as it does in Obsidian.
_OBSIDIAN = r"%%+(?s:.*?)(?:%%+|(?P<unclosed>\Z))"
_LIQUID = (
    r"\{%-?\s*comment\b(?s:.*?)(?:\{%-?\s*endcomment\s*-?%\}|(?P<unended>\Z))"
    r"|\{%-?\s*if false\s*-?%\}(?s:.*?)\{%-?\s*(?:endif|else)\s*-?%\}|\{%-?\s*#(?s:.*?)%\}"
)
#: Markdown hides any other comment of HTML's, but may end this one at its blank line.
_LONG_HTML = r"<!--(?:(?!-->)(?s:.))*?\n\s*\n(?s:.*?)-->"
_BANNER = r"^[ \t]*%{3,}[ \t]*$"
#: To MyST, `%% words` is a comment of one line. It is read so if nothing else would close it.
_LINE = r"^[ \t]*%%+[^%\n]*\w[^%\n]*$"
_MYST = rf"{_LINE}(?=(?:(?!%%)(?s:.))*?(?:\Z|{_LINE}|{_BANNER}))"
#: A sign that the page was written in MyST.
_DIRECTIVE = re.compile(r"^(```|:::)[`:]*\{[a-z-]{3,}\}", re.MULTILINE)


def find_comments(text: str, *, lenient: bool) -> Iterator[re.Match[str]]:
    """Each comment outside code, but for those that the parser itself will hide."""
    kinds = [_BANNER, *([] if lenient else [_MYST]), _OBSIDIAN, _LIQUID, _LONG_HTML]
    if lenient and _DIRECTIVE.search(text):  # To GitHub, a line that starts with % is text.
        kinds.append(r"^[ \t]*%(?!%).*")
    return find_outside_code("|".join(kinds), text)


def is_unclosed(comment: re.Match[str]) -> bool:
    return "" in comment.group("unclosed", "unended")


def without_comments(setting: str) -> str:
    return re.sub(rf"{_OBSIDIAN}|{_LIQUID}|<!--(?s:.*?)-->", "", setting).strip()
