"""The value of a piece of arithmetic in a sentence, case by case."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any

from lark import Token, Tree

from rules_ref.engine.check.statements.reading import (
    Meaning,
    Reading,
    as_number,
    combined,
    constant,
)
from rules_ref.engine.check.statements.scanner import Node, Unreadable
from rules_ref.engine.check.statements.world import Absent
from rules_ref.model.chances import rounded

Operation = Callable[..., Any]


def _divide(amount: Any, divisor: Any) -> Fraction:
    if not divisor:
        raise Unreadable("", "it divides by zero somewhere in the inputs' ranges")
    return Fraction(amount) / Fraction(divisor)


#: By the grammar's name for each phrase: what it does, and how a message puts it.
_OPERATIONS: dict[str, tuple[Operation, str]] = {
    "add": (operator.add, "{} + {}"),
    "subtract": (operator.sub, "{} − {}"),
    "multiply": (operator.mul, "{} × {}"),
    "divide": (_divide, "{} ÷ {}"),
    "negate": (operator.neg, "−{}"),
    "twice": (partial(operator.mul, 2), "2 × {}"),
    "half": (partial(_divide, divisor=2), "{} ÷ 2"),
    "bracketed": (operator.pos, "({})"),
}
_OF_SEVERAL: dict[str, Operation] = {"sum_of": sum, "greatest": max, "least": min}
_ROUNDINGS: dict[str, Operation] = {"DOWN": floor, "UP": ceil, "NEAREST": rounded}
_COMPARISONS: dict[tuple[str, ...], tuple[Operation, str]] = {
    ("REACHES", "AT_LEAST", "OR_MORE"): (operator.ge, "{} ≥ {}"),
    ("EXCEEDS", "ABOVE", "BEYOND"): (operator.gt, "{} > {}"),
    ("AT_MOST", "OR_LESS", "WITHIN"): (operator.le, "{} ≤ {}"),
    ("FALLS_SHORT", "BELOW"): (operator.lt, "{} < {}"),
    ("",): (operator.eq, "{} = {}"),
}


def value_of(node: Node, reading: Reading, rounding: Token | None = None) -> Meaning:
    """`rounding` stands after it, and is for the count in each "for each"."""
    operands = [child for child in node.children if isinstance(child, Tree)]
    if node.data in ("name", "name_of"):
        return as_number(reading.name(node).meaning, last_word(node))
    if node.data == "number":
        number, unit = node.children
        reading.units += [unit] if unit else []
        return constant(int(number))
    if node.data in ("minimum", "maximum"):
        return value_of(operands[0], reading)
    if node.data == "extreme":
        return _extreme(node.children[0], operands[0], reading)
    if node.data == "rounding_of":
        return _rounded(operands[0], node.children[1].children[0], reading)
    values = [value_of(each, reading, rounding) for each in operands]
    if node.data == "for_each":
        return _for_each(values, rounding)
    if node.data in _OF_SEVERAL:
        form = f"the {node.data.removesuffix('_of')} of ({', '.join(['{}'] * len(values))})"
        return combined(lambda *amounts: _OF_SEVERAL[node.data](amounts), form, *values)
    if node.data not in _OPERATIONS:
        raise Unreadable(last_word(node), "it is not a quantity")
    return combined(*_OPERATIONS[node.data], *values)


def last_word(node: Node) -> object:
    return [token.value for token in node.scan_values(lambda each: each is not None)][-1]


def _rounded(node: Node, how: Token, reading: Reading) -> Meaning:
    """In "10 − fall ÷ 3, rounded up" it is the one division, right before it, that is rounded."""
    divisions = [each for each in node.iter_subtrees() if each.data in ("divide", "half")]
    if node.data in ("add", "subtract") and divisions == node.children[-1:]:
        rest, last = node.children
        parts = value_of(rest, reading, how), _rounded(last, how, reading)
        return combined(*_OPERATIONS[node.data], *parts)
    return combined(_ROUNDINGS[how.type], f"({{}}, {how})", value_of(node, reading, how))


def _for_each(values: list[Meaning], how: Token | None) -> Meaning:
    amount, *step, whole = values
    rounded = _ROUNDINGS[how.type] if how else floor
    steps = combined(_divide, "{} ÷ {}", whole, *(step or [constant(1)]))
    steps = combined(rounded, f"({{}}, {how or 'rounded down'})", steps)
    return combined(operator.mul, "{} × {}", amount, steps)


def several(name: Node, reading: Reading) -> Meaning:
    """The numbers that a name stands for, such as every DV that applies."""
    meaning = reading.name(name, "thing" if _is_a_thing(name, reading) else "quantity").meaning
    if not isinstance(reading.world.sample(meaning.get), list | tuple):
        raise Unreadable(last_word(name), "it does not stand for several numbers")
    return meaning


def _is_a_thing(name: Node, reading: Reading) -> bool:
    return bool(reading.candidates(name.children[-1], "thing")) if name.data == "name" else False


def _extreme(word: Token, name: Node, reading: Reading) -> Meaning:
    def pick(amounts: list[Any]) -> Any:
        if not amounts:
            raise Absent
        return max(amounts) if word.type == "HIGHEST" else min(amounts)

    return combined(pick, f"the {word} {{}}", several(name, reading))


def compared(left: Meaning, word: Token | Node | None, right: Meaning) -> Meaning:
    """`word` is a comparison, a bound such as "or more", or nothing for "is"."""
    terminal = getattr(word.children[0] if isinstance(word, Tree) else word, "type", "")
    (operation,) = [each for terminals, each in _COMPARISONS.items() if terminal in terminals]
    return combined(*operation, left, right)


def comparison(left: Meaning, node: Node, reading: Reading) -> Meaning:
    first, *operands = [value_of(each, reading) for each in node.children if isinstance(each, Tree)]
    if node.data == "margin":
        return compared(
            left, Token("AT_LEAST", ""), combined(*_OPERATIONS["add"], first, *operands)
        )
    return compared(left, node.children[0], first)
