"""Judging the text of a claim against one value."""

from fractions import Fraction

from rules_ref.claims.answers import EXAMPLES, parse_answer
from rules_ref.claims.numbers import as_number, parse_number
from rules_ref.claims.sums import parse_sum, sum_edits
from rules_ref.pages.findings import Edit, Problem
from rules_ref.pages.typography import tidy
from rules_ref.sums import Sum


class Disagreement(Problem):
    """The text was understood, and the rules say otherwise."""


def describe(value: object) -> str:
    if isinstance(value, Fraction) and 0 < abs(value) < 1:
        return f"{value} ({float(value):.1%})"
    text = str(value)
    return text if len(text) < 200 else text[:200] + "…"


def is_statement(text: str) -> bool:
    """Whether the text is about one value, and so is not a formula."""
    return bool(parse_number(text.strip()) or parse_answer(text) or parse_sum(text))


def judge(text: str, target: str, value: object) -> None:
    """Raise a Problem unless the text says what the value is. Its edits count from the text."""
    said = f"the text says {' '.join(text.split())}, but {target} is {describe(value)}"
    exact = as_number(value)
    if isinstance(value, str):
        if tidy(text).casefold() != value.casefold():
            raise Disagreement(said)
    elif number := parse_number(text.strip()):
        if exact is None:
            kind = Disagreement if value is None else Problem
            raise kind(f"{said}, which is not a number")
        if not number.matches(exact):
            start, new = text.index(number.text), number.respelled(exact)
            raise Disagreement(said, [Edit(start, start + len(number.text), new)] if new else [])
    elif answer := parse_answer(text):
        found = answer.found_in(value)
        if found is None:
            raise Problem(f"{said}, which does not answer that; aim at what does")
        if found != answer.yes:
            if answer.question and not isinstance(value, bool):
                said = f"the text says {tidy(text)}, but {target}.{answer.question} is {found}"
            raise Disagreement(said)
    elif written := parse_sum(text):
        if value is None:
            raise Problem(f"{said}; if that comes from your own function, it lacks a `return`")
        if not isinstance(value, Sum):
            raise Problem(f"{said}, which is not a sum; leave only the number inside the role")
        edits = sum_edits(written, value)
        if edits != []:
            raise Disagreement(said, edits or [])
    else:
        raise Problem(
            f"cannot read {tidy(text)!r}; write a number (+9, 75%, 5/12, three), a sum"
            f" (9 + 1 Dexterity) or a yes-or-no word ({EXAMPLES})"
        )
