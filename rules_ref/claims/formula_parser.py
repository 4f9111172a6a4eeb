"""A rule in words, turned into a Python expression over the quantities that it names."""

import re
from dataclasses import dataclass

from rules_ref.pages import limits, numerals
from rules_ref.pages.findings import Problem
from rules_ref.pages.typography import tidy

COMPARISONS = {"reaches": ">=", "is at least": ">=", "beats": ">", "is at most": "<="}
SIGNS = {"+": "+", "plus": "+", "-": "-", "minus": "-"}
TIMES = ("×", "*", "times")
CHOICES = {"greater of": "max", "higher of": "max", "lesser of": "min", "lower of": "min"}
ROUNDINGS = {"rounded down": "({} // 2)", "rounded up": "(-(-{} // 2))"}
KEYWORDS = (*COMPARISONS, *SIGNS, *TIMES, *CHOICES, *ROUNDINGS, "twice", "half", "and", *"=()")

FILLER = re.compile(r"\b(?:the|your|its|their|an?)\b|'s\b|,")
KEYWORD = "|".join(rf"\b{each}\b" if each[0].isalpha() else re.escape(each) for each in KEYWORDS)


def key(words: str) -> str:
    """What is left to tell one quantity from another: "the armor's AC" is "armor ac"."""
    return " ".join(FILLER.sub(" ", tidy(words).lower().replace("_", " ")).split())


@dataclass(frozen=True)
class Formula:
    #: An expression for each side of an equals sign, over q0, q1, ...
    sides: tuple[str, ...]
    #: The keys of those quantities.
    quantities: tuple[str, ...]


class Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [each.strip() for each in re.split(f"({KEYWORD})", key(text)) if each.strip()]
        self.quantities: list[str] = []

    def take(self, *choices: str) -> str | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in choices else None

    def expected(self, what: str) -> Problem:
        where = f"at {self.tokens[0]!r}" if self.tokens else "at its end"
        return Problem(f"cannot read the formula {where}: expected {what}")

    def need(self, *choices: str) -> str:
        if token := self.take(*choices):
            return token
        raise self.expected(" or ".join(map(repr, choices)))

    def formula(self) -> Formula:
        sides = [self.sum(0)]
        if comparison := self.take(*COMPARISONS):
            sides = [f"{sides[0]} {COMPARISONS[comparison]} {self.sum(0)}"]
        else:
            while self.take("="):
                sides.append(self.sum(0))
        if self.tokens:
            raise self.expected("+, − or the end")
        return Formula(tuple(sides), tuple(self.quantities))

    def sum(self, depth: int) -> str:
        code = self.product(depth)
        while sign := self.take(*SIGNS):
            code += f" {SIGNS[sign]} {self.product(depth)}"
        return f"({code})"

    def product(self, depth: int) -> str:
        code = self.factor(depth + 1)
        while self.take(*TIMES):
            code += f" * {self.factor(depth + 1)}"
        return code

    def factor(self, depth: int) -> str:
        if depth > limits.NESTING:
            raise Problem(f"the formula is nested over the limit of {limits.NESTING} levels")
        if sign := self.take(*SIGNS):
            return f"({SIGNS[sign]}{self.factor(depth + 1)})"
        if self.take("twice"):
            return f"(2 * {self.factor(depth + 1)})"
        if self.take("half"):
            halved = self.factor(depth + 1)
            return ROUNDINGS[self.need(*ROUNDINGS)].format(halved)
        if choice := self.take(*CHOICES):
            first = self.sum(depth)
            self.need("and")
            return f"{CHOICES[choice]}({first}, {self.sum(depth)})"
        if self.take("("):
            inner = self.sum(depth)
            self.need(")")
            return inner
        if not self.tokens or self.tokens[0] in KEYWORDS:
            raise self.expected("a number or a quantity")
        return self.atom(self.tokens.pop(0).removeprefix("of "))

    def atom(self, words: str) -> str:
        if re.fullmatch("[0-9]{1,15}", words):
            return str(int(words))
        if words in numerals.WORDS:
            return str(numerals.WORDS.index(words))
        if words not in self.quantities:
            self.quantities.append(words)
        return f"q{self.quantities.index(words)}"


def parse_formula(text: str) -> Formula:
    return Parser(text).formula()
