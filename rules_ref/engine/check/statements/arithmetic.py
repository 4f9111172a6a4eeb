"""The value of a piece of arithmetic in a sentence, case by case."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any

from lark import Token

from rules_ref.engine.check.statements.getters import Getter, applied, constant
from rules_ref.engine.check.statements.names import Names
from rules_ref.engine.check.statements.sentences import Node
from rules_ref.engine.parse.findings import Problem

Operation = Callable[..., Any]


def divide(amount: int | Fraction, divisor: int | Fraction) -> Fraction:
    if not divisor:
        raise Problem("this divides by zero somewhere in the inputs' ranges")
    return Fraction(amount) / Fraction(divisor)


def for_each(amount: int, step: int, whole: int, rounding: Operation) -> int:
    steps: int = rounding(divide(whole, step))
    return amount * steps


def sum_of(*amounts: int) -> int:
    return sum(amounts)


#: By the name that the grammar gives each phrase, or each word.
OPERATIONS: dict[str, Operation] = {
    "add": operator.add,
    "sum_of": sum_of,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": divide,
    "negate": operator.neg,
    "twice": partial(operator.mul, 2),
    "half": partial(divide, divisor=2),
    "greatest": max,
    "least": min,
    "rounded": operator.pos,
}
ROUNDINGS: dict[str, Operation] = {"DOWN": floor, "UP": ceil}
EXTREMES: dict[str, Operation] = {"HIGHEST": max, "LOWEST": min}
COMPARISONS: dict[str, Operation] = {
    "AT_LEAST": operator.ge,
    "OR_MORE": operator.ge,
    "ABOVE": operator.gt,
    "BEYOND": operator.gt,
    "AT_MOST": operator.le,
    "OR_LESS": operator.le,
    "WITHIN": operator.le,
    "BELOW": operator.lt,
}


def value_of(node: Node | Token, names: Names, steps: Operation = floor) -> Getter:
    """`steps` rounds the count in a "for each", as a "rounded up" after it may say."""
    if isinstance(node, Token):
        return constant(int(node))
    operands = list(node.children)
    if node.data == "name":
        return names.value(operands[0].value)
    if node.data == "number":
        return value_of(operands[0], names)
    if node.data == "best":
        extreme = partial(EXTREMES[operands[0].type], default=None)
        return applied(extreme, several(operands[1], names))
    rounding = ROUNDINGS.get(getattr(operands[-1], "type", ""))
    if rounding:
        operands.pop()
    values = [value_of(each, names, rounding or steps) for each in operands]
    if node.data == "for_each":
        return applied(partial(for_each, rounding=steps), *values)
    value = applied(OPERATIONS[node.data], *values)
    if rounding:
        return applied(rounding, value)
    return value


def several(name: Token, names: Names) -> Getter:
    """The numbers that a name stands for, such as every DV that applies."""
    getter = names.getter(name.value, names.term(name.value, as_result=True))
    if not isinstance(names.world.sample(getter), list | tuple):
        raise Problem(f"{str(name)!r} is a single number; write 'the highest of … and …'")
    return getter


def compared(left: Getter, comparison: Node, names: Names) -> Getter:
    word, right = comparison.children
    return applied(COMPARISONS[word.type], left, value_of(right, names))


def bounded(left: Getter, right: Getter, bound: Node | None = None) -> Getter:
    """Whether left is right, or with a bound such as "or more", on that side of it."""
    if bound:
        return applied(COMPARISONS[bound.children[0].type], left, right)
    return applied(operator.eq, left, right)


def short(value: object) -> str:
    if value is True:
        return "yes"
    if value is False:
        return "no"
    if value is None:
        return "nothing"
    if isinstance(value, int):
        return f"{value:d}"  # A Sum, without its terms.
    return str(value)
