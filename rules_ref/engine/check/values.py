"""Judging the text of a claim or a table's cell against one value."""

import re
from fractions import Fraction

from rules_ref.dice import AnyDice, Dice, Verdict
from rules_ref.engine.check.answers import Answer, parse_answer
from rules_ref.engine.check.numbers import Number, as_number, parse_number
from rules_ref.engine.check.sums import WrittenSum, parse_sum, sum_edits
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.findings import Edit, Problem, Unreadable
from rules_ref.engine.parse.typography import MINUS, plain, tidy
from rules_ref.model.chances import percent
from rules_ref.model.sums import Sum

_DICE = re.compile(r"\s*([0-9]{0,9})[dD]([0-9]{1,9})(?:\s*([+-])\s*([0-9]{1,9}))?\s*")


class Disagreement(Problem):
    """The text was understood, and the rules say otherwise."""


def describe(value: object) -> str:
    if isinstance(value, Fraction) and 0 < abs(value) < 1:
        return f"{value} ({percent(value)})"
    text = str(value)
    if isinstance(value, Verdict):
        text = f"{value.outcome or ('a success' if value.success else 'a failure')} ({text})"
    return text[:200] + "…" if len(text) > 200 else text


def is_value(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is about one value, and so is not a formula."""
    is_written_out = parse_number(text.strip()) or parse_sum(text) or _DICE.fullmatch(plain(text))
    return bool(is_written_out or parse_answer(text, vocabulary))


def judge(text: str, target: str, value: object, source: str, vocabulary: Vocabulary) -> None:
    """Raise a Problem unless the text says what the value is. Its edits count from the text.

    `source` is the name of the function or attribute that gave the value.
    """
    said = f"the text says {' '.join(text.split())}, but {target} is {describe(value)}"
    answer = parse_answer(text, vocabulary)
    dice = _DICE.fullmatch(plain(text))
    if isinstance(value, AnyDice):  # Its name starts with the roller's dice, and may go on.
        within = numerals.DICE.findall(value.name)
        value = within[0] if dice and within else value.name
    if dice and isinstance(value, str | Dice):
        _judge_dice(dice, str(value), said)
    elif isinstance(value, str):
        is_outcome = answer and answer.is_right(value, source, vocabulary)
        if tidy(text).casefold() != tidy(value).casefold() and not is_outcome:
            raise Disagreement(said)
    elif number := parse_number(text.strip()):
        if number.parts["upward"] and source == "needs_at_most":
            raise Disagreement(f"{said} or less")
        _judge_number(number, text.index(number.text), value, said)
    elif answer:
        _judge_answer(answer, answer.is_right(value, source, vocabulary), value, said)
    elif written := parse_sum(text):
        _judge_sum(written, value, said)
    elif outcome := getattr(value, "outcome", None):
        if key(text) != key(str(outcome)):
            raise Disagreement(said)
    else:
        raise Unreadable(
            tidy(text),
            "leave only a value inside the role: a number (+9, 75%, 5/12, three), a sum"
            f" (9 + 1 bonus) or a yes-or-no word (yes, no, {vocabulary.outcome_words})",
        )


def unproved(text: str) -> str:
    """What being right leaves unproved of a claim's text, for review to keep.

    A match does not prove whom a verdict is said of, that "16+" is apt, or the 9 in "(9 − 5)".
    """
    words = tidy(text).lower()
    if parse_number(words):
        return "" if words in numerals.WORDS else re.sub(r"[-\d.,]", "", words)
    written = parse_sum(words)
    return "" if written and written.is_plain else words


def _judge_dice(written: re.Match[str], value: str, said: str) -> None:
    actual = _DICE.fullmatch(plain(value))
    if not actual:
        raise Disagreement(said)
    edits = []
    for group, unwritten in enumerate(["1", "", "+", "0"], start=1):
        right = actual[group] or unwritten
        if (written[group] or unwritten) != right:
            edits.append(Edit(*written.span(group), right.replace("-", MINUS)))
    if edits:  # A bonus that came or went is for a person to word.
        raise Disagreement(said, edits if bool(written[4]) == bool(actual[4]) else [])


def _judge_number(number: Number, start: int, value: object, said: str) -> None:
    exact = as_number(value)
    if exact is None:
        raise (Disagreement if value is None else Problem)(f"{said}, which is not a number")
    if not number.matches(exact):
        new = number.respelled(exact)
        raise Disagreement(said, [Edit(start, start + len(number.text), new)] if new else [])


def _judge_answer(answer: Answer, is_right: bool | None, value: object, said: str) -> None:
    if is_right is None:
        right = "a roll" if answer.possible else "what does"
        raise Problem(f"{said}, which does not answer that; aim at {right}")
    question = answer.verb.outcome.name
    if not is_right and isinstance(getattr(value, question, None), bool):
        claim = said.removesuffix(f" is {describe(value)}")
        raise Disagreement(f"{claim}.{question} is {getattr(value, question)}")
    if not is_right:
        raise Disagreement(said)


def _judge_sum(written: WrittenSum, value: object, said: str) -> None:
    if value is None:
        raise Problem(f"{said}; if that comes from your own function, it lacks a `return`")
    if not isinstance(value, Sum):
        raise Problem(f"{said}, which is not a sum; leave only the number inside the role")
    edits = sum_edits(written, value)
    if edits != []:
        raise Disagreement(said, edits or [])
