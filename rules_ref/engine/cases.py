"""Running the real rules on every case that they can tell apart.

A case gives an input its first value when the rules first read it. The next case moves on the
input that was read last, as an odometer does. So an input that is not read is not varied, and a
rule that starts to read another needs no change here.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from functools import cache, partial
from typing import Any, TypeVar, get_type_hints

from rules_ref.errors import RulesError
from rules_ref.model.guards import Checked
from rules_ref.model.sums import Sum

#: Gives the value at a path of the scene, such as `target.armor`, in the case in hand.
Read = Callable[[str], Any]
T = TypeVar("T")


class Refused(RulesError):
    """A scene's own `__post_init__` does not allow the case in hand."""


class MissingInput(RulesError):
    """The rules read something that has no values to try."""


class Case(dict[str, Any]):
    """The values that have been read so far, by name, in the order in which they were read."""

    def __init__(self, values_of: Callable[[str], Sequence[Any]]) -> None:
        self.values_of = values_of
        self.untried: list[tuple[str, Iterator[Any]]] = []

    def __missing__(self, name: str) -> Any:
        values = iter(self.values_of(name))
        first = next(values, MISSING)
        if first is MISSING:
            raise MissingInput(f"{name} has no values to try; give its Input a range")
        self[name] = first
        self.untried.append((name, values))
        return first

    def advance(self) -> bool:
        """Become the next case. False if there is none."""
        while self.untried:
            name, values = self.untried[-1]
            self[name] = next(values, MISSING)
            if self[name] is not MISSING:
                return True
            del self[name]
            self.untried.pop()
        return False


def tree_of(
    case: Case, leaf: Callable[[], T], branch: Callable[[str, list[T]], T], title: str, most: int
) -> T:
    """A tree with a `leaf` for every case, that asks only what the leaves read.

    `branch` makes a node from a name and the node for each of its values.
    """
    unfinished: list[tuple[str, list[T]]] = []
    for _ in range(most):
        node = leaf()
        if len(case) > len(unfinished):
            unfinished += [(name, []) for name in list(case)[len(unfinished) :]]
        case.advance()
        while len(unfinished) > len(case):  # The cases have moved past it.
            name, children = unfinished.pop()
            node = branch(name, [*children, node])
        if not unfinished:
            return node
        unfinished[-1][1].append(node)
    raise RulesError(
        f"{title} has over {most:,} cases, from {', '.join(case)}; narrow those inputs, or give"
        " the Calculator a Stage for a property that adds some of them up"
    )


@cache
def parts_of(real: type) -> dict[str, type]:
    """The fields that hold dataclasses of their own."""
    kinds = get_type_hints(real)
    parts = {}
    for field in fields(real):
        kind = kinds[field.name]
        if isinstance(kind, type) and is_dataclass(kind):
            parts[field.name] = kind
    return parts


@cache
def defaults_in(real: type, prefix: str = "") -> dict[str, Any]:
    """Each field of a scene and of its characters, by path. One with no default has MISSING."""
    defaults = {}
    for field in fields(real):
        if field.name in parts_of(real):
            defaults.update(defaults_in(parts_of(real)[field.name], f"{prefix}{field.name}."))
        else:
            defaults[prefix + field.name] = field.default
    return defaults


def without_terms(result: Any, label: str) -> Any:
    """A stage's result as later stages get it. It stands for all that equal it, however added."""
    if isinstance(result, Sum):
        return Sum({label: int(result)})
    if not is_dataclass(result) or isinstance(result, type):
        return result
    sums = {}
    for field in fields(result):
        value = getattr(result, field.name)
        if isinstance(value, Sum):
            sums[field.name] = without_terms(value, label)
    return replace(result, **sums) if sums else result


class _Unread:
    """An attribute that gets its value when first read. It has no __set__, so a value hides it."""

    def __init__(
        self, name: str, get: Callable[[], Any], default: Any = MISSING, of_a_copy: Any = None
    ) -> None:
        self.name = name
        self.get = get
        self.default = default
        #: The real property, which works a stage out afresh for a changed copy.
        self.of_a_copy = of_a_copy

    def __get__(self, scene: Any, owner: type) -> Any:
        if scene is None:
            return self
        if scene._is_being_copied:
            return MISSING
        if self.of_a_copy and scene._is_a_copy:
            return self.of_a_copy.__get__(scene, owner)
        try:
            value = scene.__dict__[self.name] = self.get()
        except MissingInput:
            # A class that both sides share may tidy a field that only one of them is asked for.
            if scene._is_made or self.default is MISSING:
                raise
            return self.default
        return value


class _FieldsOf(dict[str, Field[Any]]):
    """A scene's fields. `dataclasses.replace` reads each as it goes, which must not vary it."""

    scene: Any

    def values(self) -> Any:
        self.scene.__dict__["_is_being_copied"] = True
        try:
            yield from super().values()
        finally:
            del self.scene.__dict__["_is_being_copied"]


class _Fields:
    def __init__(self, real: Any) -> None:
        self.fields = real.__dataclass_fields__

    def __get__(self, scene: Any, owner: type) -> Any:
        if scene is None:
            return self.fields
        own = _FieldsOf(self.fields)
        own.scene = scene
        return own


class _Unguarded(Checked):
    def __post_init__(self) -> None:
        """The guards would read every field, and so have them all varied."""


def _initialize(scene: Any, **values: Any) -> None:
    """Only a copy is given values."""
    if values:
        given = {name: value for name, value in values.items() if value is not MISSING}
        scene.__dict__.update(given, _is_a_copy=True)
    try:
        scene.__post_init__()
    except MissingInput:
        raise
    except (ValueError, AssertionError) as error:
        raise Refused(str(error)) from error
    scene.__dict__["_is_made"] = True


def lazy_class(
    real: type,
    read: Read,
    given: Collection[str] = (),
    stages: Collection[str] = (),
    prefix: str = "",
) -> Callable[[], Any]:
    """A subclass of a scene whose fields ask `read` for their values. Make one for each case.

    The attributes at the paths in `given` and `stages` ask too, but a changed copy works its
    stages out again. The rest is the real class, and its own `__post_init__` is run.
    """
    members: dict[str, Any] = dict.fromkeys(["_is_made", "_is_a_copy", "_is_being_copied"], False)
    for field in fields(real):
        if field.init:
            get = partial(read, prefix + field.name)
            members[field.name] = _Unread(field.name, get, field.default)
    for name, part in parts_of(real).items():
        members[name] = _Unread(name, lazy_class(part, read, given, stages, f"{prefix}{name}."))
    for path in (*given, *stages):
        name = path.removeprefix(prefix)
        if path.startswith(prefix) and "." not in name:
            of_a_copy = getattr(real, name, None) if path in stages else None
            members[name] = _Unread(name, partial(read, path), of_a_copy=of_a_copy)
    members.update(__init__=_initialize, __dataclass_fields__=_Fields(real))
    return type(real.__name__, (real, _Unguarded), members)
