"""Refusing bad input, from the type annotations, so that the rules need hold only rules."""

import ast
import inspect
import sys
import typing
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import cache, wraps
from types import ModuleType, SimpleNamespace
from typing import Annotated, Any, Literal, ParamSpec, Self, TypeVar, get_args, get_origin

from rules_ref.errors import RulesError

P = ParamSpec("P")
R = TypeVar("R")
Guard = Callable[[str, Any], None]

#: A whole number that is never negative. The annotation's extras are its lowest and highest value.
Count = Annotated[int, 0]


def _refusal(term: str, value: object, allowed: str) -> RulesError:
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
            raise _refusal(term, value, allowed)

    return guard


def _guard_for(annotation: Any) -> Guard:
    if annotation is int:
        return whole_number()
    if get_origin(annotation) is Annotated:
        kind, *extras = get_args(annotation)
        if kind is int:
            return whole_number(*[each for each in extras if isinstance(each, int | None)])
        return _guard_for(kind)

    choices = get_args(annotation) if get_origin(annotation) is Literal else None

    def guard(term: str, value: Any) -> None:
        if choices and value not in choices:
            raise _refusal(term, value, "one of " + ", ".join(map(repr, choices)))
        if annotation is Any or (annotation is float and isinstance(value, int)):
            return
        if isinstance(annotation, type) and not isinstance(value, annotation):
            allowed = "True or False" if annotation is bool else f"of type {annotation.__name__}"
            raise _refusal(term, value, allowed)

    return guard


def _resolved(annotation: Any, module: str, more: dict[str, Any] | None = None) -> Any:
    """The type that an annotation names. One at a time, so that an unknown one spoils no other."""
    holder = SimpleNamespace(__annotations__={"it": annotation})
    names = getattr(sys.modules.get(module), "__dict__", {})
    try:
        return typing.get_type_hints(holder, names, more, include_extras=True)["it"]
    except (NameError, AttributeError, TypeError):
        return Any  # Such as a name that is imported only for a type checker.


def field_type(kind: type, name: str) -> Any:
    """The type of a dataclass's field, also if it is imported under `TYPE_CHECKING`. Else Any."""
    owner = next(each for each in kind.__mro__ if name in inspect.get_annotations(each))
    annotation, module = inspect.get_annotations(owner)[name], owner.__module__
    found = _resolved(annotation, module)
    if found is Any and module in sys.modules:
        found = _resolved(annotation, module, _imported_for(str(annotation), sys.modules[module]))
    return get_args(found)[0] if get_origin(found) is Annotated else found


def _imported_for(annotation: str, module: ModuleType) -> dict[str, Any]:
    """What a module's import of an annotation's name gives when it is run."""
    from pathlib import Path  # It would slow every game's command.

    wanted = annotation.strip("'").partition(".")[0]
    names: dict[str, Any] = {}
    with ExitStack() as stack, suppress(ImportError, OSError, TypeError):  # It may have no file.
        sys.path.append(str(Path(inspect.getfile(module)).parent))
        stack.callback(sys.path.pop)
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            is_import = isinstance(node, ast.Import | ast.ImportFrom)
            if is_import and wanted in ast.unparse(node).replace(",", "").split():
                exec(ast.unparse(node), vars(module), names)
    return names


def checked(rule: Callable[P, R]) -> Callable[P, R]:
    """Make a rule refuse any argument that its annotations do not allow."""
    guards = {}
    positional = []
    for name, parameter in inspect.signature(rule).parameters.items():
        if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD:
            positional.append(name)
        if parameter.annotation is not parameter.empty:
            guards[name] = _guard_for(_resolved(parameter.annotation, rule.__module__))

    # From one case to the next only one argument changes, so the others need no second look.
    last_allowed: dict[str, Any] = dict.fromkeys(guards, MISSING)

    @wraps(rule)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R:
        given: dict[str, Any] = kwargs
        if args:
            given = dict(zip(positional, args, strict=False), **kwargs)
        for name, value in given.items():
            if last_allowed.get(name, value) is not value:
                guards[name](name, value)
                last_allowed[name] = value
        return rule(*args, **kwargs)

    return guarded


@cache
def field_guards(kind: type) -> dict[str, Guard]:
    """A guard for each field, from the nearest class that says more of it than `int`."""
    guards: dict[str, Guard] = {}
    inherited = set()
    for owner in reversed(kind.__mro__):
        if not is_dataclass(owner):
            continue
        for field in fields(owner):
            annotation = _resolved(field.type, owner.__module__)
            # `brawn: int = 3` in a subclass changes a default, and lifts no limit.
            says_nothing_new = field.name in guards and annotation in (int, Any)
            if field not in inherited and not says_nothing_new:
                guards[field.name] = _guard_for(annotation)
            inherited.add(field)
    return guards


class Checked:
    """The base of a frozen dataclass that refuses any field that its annotations do not allow."""

    def __post_init__(self) -> None:
        kind: type = type(self)
        for name, guard in field_guards(kind).items():
            guard(name, getattr(self, name))

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)  # type: ignore[type-var]
