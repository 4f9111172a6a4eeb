"""Numbers as people write them: +9, −3, 75%, 41.7%, 5/12, 1 in 12, 1,500, three."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.typography import MINUS, plain

NUMBER = re.compile(
    r"(?P<sign>[+-]?)(?:"
    r"(?P<over>[0-9]{1,15})(?P<bar>/| in | out of )(?P<under>[1-9][0-9]{0,14})"
    r"|(?P<whole>[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.(?P<places>[0-9]{1,9}))?"
    r"(?P<percent> ?%| percent\b| percentage points?\b)?"
    rf"|(?P<word>{numerals.WORD})\b)",
    re.IGNORECASE | re.ASCII,
)


def as_number(value: object) -> Fraction | None:
    """A value as an exact number. True and False are not numbers."""
    if isinstance(value, bool) or not isinstance(value, int | Fraction | float):
        return None
    return Fraction(value) if value - value == 0 else None  # Infinity and NaN are not, either.


@dataclass(frozen=True)
class Number:
    """A written number, which remembers its spelling."""

    text: str
    parts: re.Match[str]

    @property
    def scale(self) -> int:
        return 100 if self.parts["percent"] else 1

    @property
    def places(self) -> int:
        return len(self.parts["places"] or "")

    @property
    def value(self) -> Fraction:
        parts = self.parts
        if parts["word"]:
            size = Fraction(numerals.WORDS.index(parts["word"].lower()))
        elif parts["over"]:
            size = Fraction(int(parts["over"]), int(parts["under"]))
        else:
            size = (
                Fraction(f"{parts['whole'].replace(',', '')}.{parts['places'] or 0}") / self.scale
            )
        return -size if parts["sign"] == "-" else size

    def rounded(self, value: Fraction) -> Fraction:
        """A percentage or a decimal stands for whatever rounds to it. Halves round up."""
        if not (self.parts["percent"] or self.places):
            return value
        steps = self.scale * 10**self.places
        size = Fraction(floor(abs(value) * steps + Fraction(1, 2)), steps)
        return size if value >= 0 else -size

    def matches(self, value: Fraction) -> bool:
        return self.value == self.rounded(value)

    def respelled(self, value: Fraction) -> str | None:
        """Another value in this number's spelling, if it has one."""
        parts, value = self.parts, self.rounded(value)
        size = abs(value)
        if parts["over"]:
            written = int(parts["under"])
            unreduced = self.value.denominator != written and (size * written).denominator == 1
            under = written if unreduced else size.denominator
            digits = f"{size * under}{parts['bar']}{under}"
        elif parts["percent"] or self.places:
            unit = self.text[parts.start("percent") :] if parts["percent"] else ""
            digits = f"{float(size * self.scale):.{self.places}f}{unit}"
        elif size.denominator != 1:
            return None
        elif parts["word"]:
            if value < 0 or size >= len(numerals.WORDS):
                return None
            digits = in_case_of(parts["word"], numerals.WORDS[int(size)])
        else:
            digits = f"{int(size):,}" if "," in parts["whole"] else str(size)
        if value < 0:
            return (self.text[0] if parts["sign"] == "-" else MINUS) + digits
        # A number that wore a sign is a modifier, and a modifier shows its plus.
        return ("+" if parts["sign"] == "+" or (parts["sign"] and value) else "") + digits


def in_case_of(model: str, word: str) -> str:
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word


def parse_number(text: str) -> Number | None:
    parts = NUMBER.fullmatch(plain(text))
    return Number(text, parts) if parts else None
