"""Numbers as rulebooks write them: +9, 41.7%, 5/12, one in four, 1,500, eighth, twice, 16+."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.findings import Problem
from rules_ref.engine.parse.typography import MINUS, plain
from rules_ref.model.chances import rounded

_SERIES = numerals.WORDS, numerals.ORDINALS, numerals.TIMES
#: The value of every word for a number.
_WORDS: dict[str, int | Fraction] = dict(numerals.OTHER_WORDS)
for _word, _size in numerals.GROUPS.items():
    _WORDS |= dict.fromkeys([_word, f"a {_word}", f"one {_word}"], _size)
for _series in _SERIES:
    _WORDS |= {word: size for size, word in enumerate(_series)}

#: A pattern for one number with no sign: 8, 1,500, 1 500, 8th, eight, eighth, twice.
NUMERAL = (
    r"(?:(?:[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,4}|[0-9]{1,15})(?:st|nd|rd|th)?"
    rf"|{'|'.join(sorted(_WORDS, key=len, reverse=True))})"
)
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?)(?P<whole>{NUMERAL})(?:(?P<bar>/|[ -]in[ -]| out of )(?P<under>{NUMERAL})"
    r"|(?:(?<=\d)(?P<point>[.,])(?P<places>[0-9]{1,9}))?"
    r"(?:(?P<percent> ?%| percent| percentage points?)|(?P<upward>\+))?)",
    re.IGNORECASE | re.ASCII,
)
#: In German, 1.500 is fifteen hundred.
_MAY_BE_THOUSANDS = re.compile(r"\W?[1-9]\d{0,2}[.,]\d{3}\+?")


def as_number(value: object) -> Fraction | None:
    """A value as an exact number. True, False, infinity and NaN are not numbers."""
    if isinstance(value, float | Decimal) and math.isfinite(value):
        meant = Fraction(value).limit_denominator()  # 0.1 + 0.2 means 3/10.
        is_near = math.isclose(meant, value, rel_tol=1e-14, abs_tol=1e-14)
        return meant if is_near else Fraction(str(value))
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return Fraction(value)
    return None


def _read(numeral: str) -> Fraction:
    if numeral.lower() in _WORDS:
        return Fraction(_WORDS[numeral.lower()])
    return Fraction(re.sub(r"\D", "", numeral))


def _write(size: Fraction, model: str) -> str:
    """A number spelled as the model numeral is, or "" if it cannot be."""
    if size.denominator != 1:
        return ""
    if model[0].isdigit():
        separator = re.sub(r"\w", "", model)[:1]
        digits = f"{int(size):,}".replace(",", separator)
        if model[-1].isdigit():
            return digits
        last = 0 if size % 100 in (11, 12, 13) else int(size) % 10
        return digits + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    for series in _SERIES:
        if plain(model).lower().replace("thrice", "twice") in series and size < len(series):
            word = series[int(size)]
            if model.isupper():
                return word.upper()
            return word.capitalize() if model[0].isupper() else word
    return ""


@dataclass(frozen=True)
class Number:
    """A written number, which remembers its spelling."""

    text: str
    parts: re.Match[str]

    @property
    def value(self) -> Fraction:
        parts = self.parts
        size = _read(parts["whole"]) + Fraction(f"0.{parts['places'] or 0}")
        size /= 100 if parts["percent"] else _read(parts["under"] or "1")
        return -size if parts["sign"] == "-" else size

    def _rounded(self, value: Fraction) -> Fraction:
        """A percentage or a decimal stands for whatever rounds to it."""
        places = len(self.parts["places"] or "") + (2 if self.parts["percent"] else 0)
        if not places:
            return value
        return rounded(value, places) if value >= 0 else -rounded(-value, places)

    def matches(self, value: Fraction) -> bool:
        """Raises a Problem for 1.500, and for 1.125 unless its three places bear it out."""
        matches = self.value == self._rounded(value)
        is_unclear = self.parts["places"] and _MAY_BE_THOUSANDS.fullmatch(self.text)
        if is_unclear and (self.parts["places"].endswith("0") or not matches):
            raise Problem(
                f"{self.text} may be a decimal or thousands; write it as 1.5, 1500 or 1 500 is"
                f" written (the rules give {float(value):.15g})"
            )
        return matches

    def respelled(self, value: Fraction) -> str | None:
        """Another value in this number's spelling, if it has one."""
        parts, value = self.parts, self._rounded(value)
        size = abs(value) * (100 if parts["percent"] else 1)
        whole = self.text[slice(*parts.span("whole"))]
        ending = self.text[max(parts.end("whole"), parts.end("places")) :]
        if parts["under"]:
            under = _read(parts["under"])
            if self.value.denominator == under or (size * under).denominator != 1:
                under = Fraction(size.denominator)  # Otherwise it stays "out of 36".
            pieces = [_write(size * under, whole), parts["bar"]]
            pieces.append(_write(under, parts["under"]))
        elif parts["places"]:
            decimal = f"{float(size):.{len(parts['places'])}f}"
            pieces = [decimal.replace(".", parts["point"]) + ending]
        else:
            pieces = [_write(size, whole), *ending]
        if not all(pieces) or (value < 0 and not parts["whole"][-1].isdigit()):
            return None
        if value < 0:
            sign = self.text[0] if parts["sign"] == "-" else MINUS
        else:  # A number that wore a sign is a modifier, and a modifier shows its plus.
            sign = "+" if parts["sign"] == "+" or (parts["sign"] and value) else ""
        text = sign + "".join(pieces)
        return None if parts["places"] and _MAY_BE_THOUSANDS.fullmatch(text) else text


def parse_number(text: str) -> Number | None:
    parts = _NUMBER.fullmatch(plain(text))
    return Number(text, parts) if parts and _read(parts["under"] or "1") else None
