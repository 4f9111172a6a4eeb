"""Judging the text of a claim against one value."""

from fractions import Fraction

from rules_ref.engine.check.answers import Answer, parse_answer
from rules_ref.engine.check.numbers import Number, as_number, parse_number
from rules_ref.engine.check.sums import WrittenSum, parse_sum, sum_edits
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse.findings import Edit, Problem
from rules_ref.engine.parse.typography import tidy
from rules_ref.model.sums import Sum


class Disagreement(Problem):
    """The text was understood, and the rules say otherwise."""


def describe(value: object) -> str:
    if isinstance(value, Fraction) and 0 < abs(value) < 1:
        return f"{value} ({float(value):.1%})"
    text = str(value)
    if len(text) > 200:
        return text[:200] + "…"
    return text


def is_value(text: str, vocabulary: Vocabulary) -> bool:
    """Whether the text is about one value, and so is not a formula."""
    return bool(parse_number(text.strip()) or parse_answer(text, vocabulary) or parse_sum(text))


def judge(text: str, target: str, value: object, source: str, vocabulary: Vocabulary) -> None:
    """Raise a Problem unless the text says what the value is. Its edits count from the text.

    `source` is the name of the function or attribute that gave the value.
    """
    said = f"the text says {' '.join(text.split())}, but {target} is {describe(value)}"
    number = parse_number(text.strip())
    answer = parse_answer(text, vocabulary)
    written = parse_sum(text)
    if isinstance(value, str):
        is_outcome = answer and answer.is_right(value, source, vocabulary)
        if tidy(text).casefold() != value.casefold() and not is_outcome:
            raise Disagreement(said)
    elif number:
        judge_number(number, text.index(number.text), value, said)
    elif answer:
        judge_answer(answer, answer.is_right(value, source, vocabulary), value, said)
    elif written:
        judge_sum(written, value, said)
    elif key(text) == key(str(getattr(value, "outcome", None) or "?")):
        return
    else:
        raise Problem(
            f"cannot read {tidy(text)!r}; write a number (+9, 75%, 5/12, three), a sum"
            f" (9 + 1 bonus) or a yes-or-no word (yes, no, {vocabulary.outcome_words})"
        )


def judge_number(number: Number, start: int, value: object, said: str) -> None:
    exact = as_number(value)
    if value is None:
        raise Disagreement(f"{said}, which is not a number")
    if exact is None:
        raise Problem(f"{said}, which is not a number")
    if number.matches(exact):
        return
    new = number.respelled(exact)
    if not new:
        raise Disagreement(said)
    raise Disagreement(said, [Edit(start, start + len(number.text), new)])


def judge_answer(answer: Answer, is_right: bool | None, value: object, said: str) -> None:
    if is_right is None:
        raise Problem(f"{said}, which does not answer that; aim at what does")
    question = answer.verb.outcome.name
    if not is_right and isinstance(getattr(value, question, None), bool):
        claim = said.removesuffix(f" is {describe(value)}")
        raise Disagreement(f"{claim}.{question} is {getattr(value, question)}")
    if not is_right:
        raise Disagreement(said)


def judge_sum(written: WrittenSum, value: object, said: str) -> None:
    if value is None:
        raise Problem(f"{said}; if that comes from your own function, it lacks a `return`")
    if not isinstance(value, Sum):
        raise Problem(f"{said}, which is not a sum; leave only the number inside the role")
    edits = sum_edits(written, value)
    if edits != []:
        raise Disagreement(said, edits or [])
