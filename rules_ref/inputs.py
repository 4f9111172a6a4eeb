"""The range of an input: what formula checks, calculators and `impact` run over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Input:
    """Something a rule is given, and how the handbook speaks of it."""

    #: The argument's name in the rules code.
    name: str
    #: Every value to try.
    values: Sequence[Any]
    #: What a formula may call it, besides its name with spaces for underscores.
    words: tuple[str, ...] = ()
    #: An everyday value. Counterexamples are sought outward from it.
    typical: int = 0


def span(low: int, high: int) -> range:
    """The whole numbers from low to high, both included."""
    return range(low, high + 1)
