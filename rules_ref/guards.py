"""Refusing bad input, from the type annotations, so that the rules need hold only rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, wraps
from typing import Annotated, Any, Literal, ParamSpec, Self, TypeVar, get_args, get_origin

from rules_ref.errors import RulesError

P = ParamSpec("P")
R = TypeVar("R")
Guard = Callable[[str, Any], None]

#: A whole number that is never negative. The annotation's extras are its lowest and highest value.
Count = Annotated[int, 0]


def refusal(term: str, value: object, allowed: str) -> RulesError:
    return RulesError(f"{term.replace('_', ' ')} is {value!r}, but must be {allowed}")


def whole_number(low: int | None = None, high: int | None = None) -> Guard:
    allowed = "a whole number"
    if low is not None:
        allowed += f", {low} or more" if high is None else f" from {low} to {high}"

    def guard(term: str, value: Any) -> None:
        if (
            not isinstance(value, int)
            or isinstance(value, bool)
            or (low is not None and value < low)
            or (high is not None and value > high)
        ):
            raise refusal(term, value, allowed)

    return guard


def guard_for(annotation: Any) -> Guard:
    if annotation is int or get_origin(annotation) is Annotated:
        return whole_number(*get_args(annotation)[1:])
    choices = get_args(annotation) if get_origin(annotation) is Literal else None

    def guard(term: str, value: Any) -> None:
        if choices and value not in choices:
            raise refusal(term, value, "one of " + ", ".join(map(repr, choices)))
        if isinstance(annotation, type) and not isinstance(value, annotation):
            allowed = "True or False" if annotation is bool else f"of type {annotation.__name__}"
            raise refusal(term, value, allowed)

    return guard


@cache
def guards_of(annotated: Any) -> dict[str, Guard]:
    return {name: guard_for(kind) for name, kind in annotated.__annotations__.items()}


def checked(rule: Callable[P, R]) -> Callable[P, R]:
    """Make a rule refuse any argument that its annotations do not allow."""
    guards = guards_of(rule)

    @wraps(rule)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        for name, value in zip(guards, args, strict=False) if args else ():
            guards[name](name, value)
        for name, value in kwargs.items():
            if name in guards:
                guards[name](name, value)
        return rule(*args, **kwargs)

    return guarded


class Checked:
    """The base of a frozen dataclass that refuses any field that its annotations do not allow."""

    def __post_init__(self) -> None:
        kind: Any = type(self)
        for name, guard in guards_of(kind).items():
            guard(name, getattr(self, name))

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)  # type: ignore[type-var]
