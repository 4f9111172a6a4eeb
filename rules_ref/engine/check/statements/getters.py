"""Building, from small parts, a function that gives a value in the case that is in hand."""

from collections.abc import Callable, Sequence
from typing import Any

Getter = Callable[[], Any]


def constant(value: Any) -> Getter:
    def get() -> Any:
        return value

    return get


def applied(operation: Callable[..., Any], *operands: Getter) -> Getter:
    first, last = operands[0], operands[-1]

    # The first two spare a list, in what is run for every case.
    def of_one() -> Any:
        return operation(first())

    def of_two() -> Any:
        return operation(first(), last())

    def of_many() -> Any:
        return operation(*[operand() for operand in operands])

    return {1: of_one, 2: of_two}.get(len(operands), of_many)


def negated(truth: Getter) -> Getter:
    def is_not_so() -> bool:
        return not truth()

    return is_not_so


def all_of(truths: Sequence[Getter]) -> Getter:
    def are_all_so() -> bool:
        return all(truth() for truth in truths)

    if not truths:
        return constant(True)
    if len(truths) == 1:
        return truths[0]
    return are_all_so


def any_of(truths: Sequence[Getter]) -> Getter:
    def is_any_so() -> bool:
        return any(truth() for truth in truths)

    return is_any_so
