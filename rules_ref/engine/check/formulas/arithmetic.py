"""The value of a formula's tree, case by case."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any, NamedTuple

from lark import Token, Tree

from rules_ref.engine.cases import Read
from rules_ref.engine.check.formulas.reading import Node
from rules_ref.engine.check.numbers import parse_number
from rules_ref.engine.parse.findings import Unreadable
from rules_ref.model.chances import rounded

Operation = Callable[..., Any]


class Quantity(NamedTuple):
    """What some words come to in each case, and how a message puts them."""

    #: It is given the scene, if there is one, and what reads an input.
    get: Callable[[Any, Read], Any]
    words: str


def _divide(amount: Any, divisor: Any) -> Fraction:
    if not divisor:
        raise Unreadable("", "it divides by zero somewhere in the inputs' ranges")
    return Fraction(amount) / Fraction(divisor)


#: By the grammar's name for each phrase: what it does, and how a message puts it.
_OPERATIONS: dict[str, tuple[Operation, str]] = {
    "add": (operator.add, "({} + {})"),
    "subtract": (operator.sub, "({} − {})"),
    "multiply": (operator.mul, "({} × {})"),
    "divide": (_divide, "({} ÷ {})"),
    "negate": (operator.neg, "−{}"),
    "twice": (partial(operator.mul, 2), "(2 × {})"),
    "half": (partial(_divide, divisor=2), "({} ÷ 2)"),
    "bracketed": (operator.pos, "{}"),
    "limit": (operator.pos, "{}"),
}
_OF_SEVERAL: dict[str, Operation] = {"sum_of": sum, "greatest": max, "least": min}
_ROUNDINGS: dict[str, Operation] = {"DOWN": floor, "UP": ceil, "NEAREST": rounded}
_COMPARISONS: dict[str, tuple[Operation, str]] = {
    **dict.fromkeys(["REACHES", "AT_LEAST", "OR_MORE"], (operator.ge, "{} ≥ {}")),
    **dict.fromkeys(["AT_MOST", "OR_LESS"], (operator.le, "{} ≤ {}")),
    "EXCEEDS": (operator.gt, "{} > {}"),
    "FALLS_SHORT": (operator.lt, "{} < {}"),
}


def _combined(operation: Operation, form: str, *parts: Quantity) -> Quantity:
    """`form` has a {} for each part."""
    getters = [part.get for part in parts]
    words = form.format(*(part.words for part in parts))
    return Quantity(lambda scene, read: operation(*[get(scene, read) for get in getters]), words)


def value_of(node: Node, named: Callable[[Node], Quantity], how: Token | None = None) -> Quantity:
    """`named` settles a name. `how` is a rounding that follows, and so serves any "for each"."""
    operands: list[Node] = [child for child in node.children if isinstance(child, Tree)]
    if node.data == "name":
        return named(node)
    if node.data == "number":
        written = parse_number(str(node.children[0]))
        assert written
        number = written.value if written.value % 1 else int(written.value)
        return Quantity(lambda scene, read: number, written.text)
    if node.data == "rounding_of":
        return _rounded(operands[0], operands[1].children[0], named)
    values = [value_of(each, named, how) for each in operands]
    if node.data == "for_each":
        amount, *step, whole = values
        steps = _combined(*_OPERATIONS["divide"], whole, *step) if step else whole
        steps = _combined(_ROUNDINGS[how.type] if how else floor, "({} in whole steps)", steps)
        return _combined(*_OPERATIONS["multiply"], amount, steps)
    if node.data in _OF_SEVERAL:
        form = f"(the {node.data.removesuffix('_of')} of {', '.join(['{}'] * len(values))})"
        return _combined(lambda *amounts: _OF_SEVERAL[node.data](amounts), form, *values)
    if node.data == "margin_test":
        goal = _combined(*_OPERATIONS["add"], *values[1:])
        return _combined(*_COMPARISONS["REACHES"], values[0], goal)
    if node.data in ("test", "bounded_test"):
        (word,) = [child for child in node.children if isinstance(child, Token)]
        return _combined(*_COMPARISONS[word.type], *values)
    return _combined(*_OPERATIONS[node.data], *values)


def _rounded(node: Node, how: Token, named: Callable[[Node], Quantity]) -> Quantity:
    """In "10 − fall ÷ 3, rounded up" it is the one division, right before it, that is rounded."""
    divisions = [each for each in node.iter_subtrees() if each.data in ("divide", "half")]
    if node.data in ("add", "subtract") and divisions == node.children[-1:]:
        rest, last = node.children
        parts = value_of(rest, named, how), _rounded(last, how, named)
        return _combined(*_OPERATIONS[node.data], *parts)
    return _combined(_ROUNDINGS[how.type], f"({{}}, {how})", value_of(node, named, how))
