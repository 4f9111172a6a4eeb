"""The words for numbers, and finding numbers and dice names in running text."""

import re
from fractions import Fraction

from rules_ref.engine.parse.typography import plain

_SMALL = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ODD_ORDINALS = {
    "one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth",
    "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip


def _ordinal(word: str) -> str:
    tens, hyphen, last = word.rpartition("-")
    return tens + hyphen + _ODD_ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


#: Zero to ninety-nine in each way of spelling them, each at its own index.
WORDS = _SMALL + [tens + (f"-{_SMALL[n]}" if n else "") for tens in _TENS for n in range(10)]
ORDINALS = [_ordinal(word) for word in WORDS]
TIMES = ["zero times", "once", "twice", *(f"{word} times" for word in WORDS[3:])]
#: Words that may follow "a" or "one", and any others, with their values.
GROUPS = {"dozen": 12, "hundred": 100, "thousand": 1000}
OTHER_WORDS = {"half": Fraction(1, 2), "twice": Fraction(2), "thrice": Fraction(3)}

DICE = re.compile(r"(?<![\w.])(?:\d*[dD]\d+|\d+[dD][fF])(?!\w)")
_DIGITS = r"[+-]?[\d²³¹¼-¾⁰-⁹₀-₉⅐-↉①-⒛]+(?:[.,/]\d+)*(?:%|(?:st|nd|rd|th)\b)?"
#: An ordinal counts before one of these, and so not in "at first" or "her second shot".
_COUNTED = "round|turn|level|rank|tier|minute|hour|day|night|week|month|year"
_SPELLED = (
    rf"\b(?:(?:{'|'.join(ORDINALS)})(?=[\s-]+(?:{_COUNTED})s?\b)"
    rf"|{'|'.join([*reversed(WORDS), *GROUPS, *OTHER_WORDS])})\b"
)
#: In a rule, an ordinal from "third" up counts wherever it stands.
_HIGH_ORDINAL = rf"\b(?:{'|'.join(ORDINALS[3:])})\b(?![\s-]part(?:y|ies))"
#: These look like numbers and count nothing: "p. 42", an address, a key such as F5.
#: "One" is as often a pronoun.
_NO_COUNT = (
    r"\bone\b"
    r"|\b(?:pp?\.|pages?|chapters?|ch\.|sections?) ?\d+(?:\.\d+)*(?: ?(?:-|to|and) ?\d+)?|§ ?[\d.]+"
    r"|\b(?:https?://|www\.)\S+|(?-i:\bF(?:1[0-2]|[1-9])\b)"
)


def unmarked_spans(
    text: str, *, in_rule: bool = False, in_example: bool = False
) -> list[tuple[int, int]]:
    """Where each number is, dice names aside. Words count only in a rule or an example."""
    counting = [_DIGITS]
    if in_rule:
        counting.append(_HIGH_ORDINAL)
    if in_rule or in_example:
        counting.append(_SPELLED)
    pattern = f"{_NO_COUNT}|[+-]?{DICE.pattern}|(?P<number>{'|'.join(counting)})"
    return [each.span() for each in re.finditer(pattern, plain(text), re.I) if each["number"]]


def unmarked(text: str) -> list[str]:
    """The numbers that some text has in digits."""
    return [text[start:end] for start, end in unmarked_spans(text)]
