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


def unmarked(text: str, *, spelled: bool) -> list[str]:
    """The numbers in some plain text, dice names aside."""
    text = DICE.sub(" ", text)
    return DIGITS.findall(text) + (SPELLED.findall(text) if spelled else [])
