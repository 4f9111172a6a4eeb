"""The characters that word processors and phones put in place of plain ones."""

import re

SPACES = "\u00a0\u2007\u2009\u202f"
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
PLAIN = {
    **dict.fromkeys(SPACES, " "),
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
}
TO_PLAIN = str.maketrans(PLAIN)
MINUS = "\u2212"


def plain(text: str) -> str:
    """The text with plain characters. One replaces one, so positions hold."""
    return text.translate(TO_PLAIN)


def with_plain_markers(markdown: str) -> str:
    """A no-break space after a heading's, a list's or an option's marker would undo the marker."""
    marker = r"^([ >]*(?:#+|[-*+:]|\d+[.)]|:[\w-]+:))"
    return re.sub(rf"{marker}[{SPACES}]", r"\1 ", markdown, flags=re.MULTILINE)


def tidy(text: str) -> str:
    return " ".join(plain(text).split())


def without_roles(title: str) -> str:
    """A title with each role's text in place of the role."""
    return re.sub(r"\{\w+\}`([^`<]*)[^`]*`", r"\1", title)


def slug(title: str) -> str:
    """A title as a name for addresses and tests, less any role markup."""
    words = without_roles(title)
    return "-".join(re.findall(r"\w+", re.sub("'", "", plain(words).lower())))


def typeset(generated: str) -> str:
    """Generated text with real minus signs."""
    return re.sub(r"(?<!\w)-(?=[ \d])", MINUS, generated)
