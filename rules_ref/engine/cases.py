"""Running the real rules on every case that they can tell apart.

A case gives an input its first value when the rules first read it. The next case moves on the
input that was read last, as an odometer does. So an input that is not read is not varied, and a
rule that starts to read another needs no change here.
"""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from rules_ref.errors import RulesError
from rules_ref.model.guards import Checked, field_guards, field_type

#: Gives the value at a path of the scene, such as `target.armor`, in the case in hand.
Read = Callable[[str], Any]
#: Whether a stage's result can be read, in a scene with the fields at these paths changed.
Survives = Callable[[str, frozenset[str]], bool]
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
    parts = {}
    for field in fields(real):
        kind = field_type(real, field.name)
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


class _Unguarded(Checked):
    def __post_init__(self) -> None:
        """The guards would read every field, and so have them all varied."""


class Lazy:
    """What a lazy scene has besides its real class."""

    _real: type
    _prefix: str
    #: The paths at which a copy differs from the case in hand.
    _changed: frozenset[str] = frozenset()
    _is_made = False

    def __eq__(self, other: object) -> bool:
        return bool(as_real(self) == as_real(other))

    def __hash__(self) -> int:
        return hash(as_real(self))

    def __new__(cls, *arguments: Any, **values: Any) -> Any:
        """A copy, if `dataclasses.replace` asks for one. Any other call makes a real scene."""
        if arguments or len(values) < len(_given_fields(cls._real)):
            return cls._real(*arguments, **values)
        copy = object.__new__(cls)
        changed: set[str] = set()
        guards = field_guards(cls._real) if Checked in cls._real.__mro__ else {}
        for name, value in values.items():
            if value is MISSING:
                continue
            if name in guards:
                guards[name](name, value)
            is_in_its_place = isinstance(value, Lazy) and value._prefix == f"{cls._prefix}{name}."
            changed |= value._changed if is_in_its_place else {cls._prefix + name}
            vars(copy)[name] = value
        vars(copy)["_changed"] = frozenset(changed)
        return copy

    def __init__(self: Any, **_: Any) -> None:
        self.__post_init__()
        vars(self)["_is_made"] = True


@cache
def _given_fields(real: type) -> list[str]:
    return [field.name for field in fields(real) if field.init]


def as_real(value: Any) -> Any:
    """A lazy scene with every field read, as one of the real class. Anything else is as it is."""
    if not isinstance(value, Lazy):
        return value
    real: Any = object.__new__(value._real)
    for field in fields(real):
        given = field.default if field.default_factory is MISSING else field.default_factory()
        with suppress(MissingInput):
            given = as_real(getattr(value, field.name))
        object.__setattr__(real, field.name, given)
    return real


class _LazyField:
    """A field that asks for its value. It has no __set__, so a value that is given hides it."""

    def __init__(self, get: Callable[[], Any], default: Any) -> None:
        self.get = get
        self.default = default

    def __get__(self, scene: Any, owner: type) -> Any:
        if scene is None:
            return self
        # Copying a field is no reason to vary it. If this went unseen, it would only be slower.
        caller = sys._getframe(1)
        if (
            caller.f_code.co_name.endswith("replace")
            and caller.f_globals["__name__"] == "dataclasses"
        ):
            return MISSING
        try:
            return self.get()
        except MissingInput:
            # A class that both sides share may tidy a field that only one of them is asked for.
            if scene._is_made or self.default is MISSING:
                raise
            return self.default


def lazy_class(
    real: type,
    read: Read,
    given: Collection[str] = (),
    stages: Collection[str] = (),
    prefix: str = "",
    survives: Survives = lambda stage, changed: not changed,
) -> Callable[[], Any]:
    """What makes a scene whose fields ask `read` for their values. Make one scene for each case.

    The attributes at the paths in `given` and `stages` ask too, but the scene works a stage out
    itself unless it `survives`. The rest is the real class, and its `__post_init__` is run.
    """

    def stage_of(path: str, scene: Lazy) -> Any:
        own = getattr(real, path.removeprefix(prefix), None)
        if own and not survives(path, scene._changed) and hasattr(own, "__get__"):
            return own.__get__(scene, real)
        return read(path)

    def make() -> Any:
        scene: Any = object.__new__(lazy)
        try:
            scene.__init__()
        except MissingInput:
            raise
        except (ValueError, AssertionError) as error:
            raise Refused(str(error)) from error
        return scene

    members: dict[str, Any] = {"_real": real, "_prefix": prefix}
    defaults = {prefix + field.name: field.default for field in fields(real) if field.init}
    for path in (*defaults, *given, *stages):
        name = path.removeprefix(prefix)
        if not path.startswith(prefix) or "." in name:
            continue
        if name in parts_of(real):
            part = lazy_class(parts_of(real)[name], read, given, stages, f"{path}.", survives)
            members[name] = cached_property(lambda scene, part=part: part())  # type: ignore[misc]
        elif path in stages:
            members[name] = cached_property(partial(stage_of, path))
        else:
            members[name] = _LazyField(partial(read, path), defaults.get(path, MISSING))
    lazy = type(real.__name__, (Lazy, real, _Unguarded), members)
    return make
