"""Handing on one result of a stage for all that differ from it only in their sums' terms.

That gives the same answers until something reads those terms. So a sum that is handed on says
when they are read, and the work is then done again with that stage's results kept apart.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, Self

from rules_ref.dice import Roll, Verdict
from rules_ref.engine.cases import as_real
from rules_ref.model.sums import Sum


class Total(Sum):
    """A sum that stands for every sum with its total."""

    def __new__(cls, real: Sum, on_terms_read: Callable[[], object]) -> Self:
        self = int.__new__(cls, real)
        vars(self).update(_real=real, _on_terms_read=on_terms_read)
        return self

    def __getattr__(self, name: str) -> Any:
        if name not in ("terms", "note"):
            return object.__getattribute__(self, name)
        self._on_terms_read()
        return getattr(self._real, name)


@cache
def _field_names(kind: type) -> list[str] | None:
    is_a_record = is_dataclass(kind) and kind is not Verdict
    return [field.name for field in fields(kind)] if is_a_record else None


def identity(result: Any, *, with_terms: bool) -> Hashable:
    """What is equal for two results only if either may be handed on for the other."""
    kind: Any = type(result)
    if kind in (int, bool, str, frozenset):  # Most are, so this saves time.
        return kind, result
    if isinstance(result, Sum):
        if not with_terms:
            return Sum, int(result)
        if isinstance(result, Total):  # Each is made once, for one result of an earlier stage.
            return Total, id(result)
        return Sum, result.note, identity(result.terms, with_terms=True)
    if isinstance(result, Roll):
        verdicts = tuple(map(result.judge, result.dice.totals))
        return identity(
            (result.dice, result.bonus, result.against, result.aim, verdicts), with_terms=True
        )
    result = as_real(result)
    kind = type(result)
    if (names := _field_names(kind)) is not None:
        return kind, *(identity(getattr(result, name), with_terms=with_terms) for name in names)
    if isinstance(result, Mapping):
        return kind, identity(tuple(result.items()), with_terms=True)
    if isinstance(result, list | tuple):
        return kind, *(identity(each, with_terms=True) for each in result)
    if isinstance(result, Exception):
        return kind, str(result)
    return kind, frozenset(result) if isinstance(result, set) else result


def handed_on(result: Any, on_terms_read: Callable[[], object]) -> Any:
    """A result that no longer needs its scene, and whose sums say when their terms are read."""
    if isinstance(result, Sum):
        return Total(result, on_terms_read)
    if isinstance(result, Roll):
        verdicts = {die: result.judge(die) for die in result.dice.totals}
        return replace(result, judge=verdicts.__getitem__)
    result = as_real(result)
    changes = {}
    for field in fields(result) if _field_names(result.__class__) else ():
        value = getattr(result, field.name)
        if field.init and (handed := handed_on(value, on_terms_read)) is not value:
            changes[field.name] = handed
    return replace(result, **changes) if changes else result
