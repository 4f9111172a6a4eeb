"""Spotting numbers and dice names in running text."""

import re

SMALL = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]

#: Zero to ninety-nine, each at its own index.
WORDS = SMALL + [tens + (f"-{SMALL[n]}" if n else "") for tens in TENS for n in range(10)]
WORD = "|".join(sorted(WORDS, key=len, reverse=True))

DICE = re.compile(r"(?<![\w.])\d*[dD]\d+(?!\w)")
DIGITS = re.compile(r"[+-]?[\d²³¹¼-¾⁰-⁹₀-₉⅐-↉①-⒛]+(?:[.,/]\d+)*%?")
SPELLED = re.compile(rf"\b(?:{WORD}|hundred|thousand|dozen|half|twice|thrice)\b", re.IGNORECASE)


#: These look like numbers and count nothing: "no one", "p. 42", an address, a key such as F5.
NO_COUNT = re.compile(
    r"\b(?:no|any|every|some|each|the|this|that|which)[ -]one\b(?!-)|\bone(?: of| another|'s)\b"
    r"|\b(?:pp?\.|pages?|chapters?|ch\.|sections?) ?\d+(?:\.\d+)*(?: ?(?:-|to|and) ?\d+)?|§ ?[\d.]+"
    r"|\b(?:https?://|www\.)\S+|(?-i:\bF(?:1[0-2]|[1-9])\b)",
    re.IGNORECASE,
)


def unmarked(text: str, *, spelled: bool) -> list[str]:
    """The numbers in some plain text, dice names aside."""
    text = DICE.sub(" ", NO_COUNT.sub(" ", text))
    return DIGITS.findall(text) + (SPELLED.findall(text) if spelled else [])
