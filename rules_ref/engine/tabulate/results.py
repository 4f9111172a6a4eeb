"""Tables of the results of a book's rules, over the inputs' ranges, for review and `impact`.

A result is a property or a method of a scene, such as `zerospace:ward`, or a function or a
constant, such as `zerospace.ward_dv`. A property that is a stage of the calculator is handed to
later ones as if it were an input. So a change to one stage moves that stage's table alone.
"""

import hashlib
import inspect
import json
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from functools import cache, cached_property, partial
from numbers import Real
from operator import attrgetter
from pathlib import PurePath
from types import ModuleType
from typing import Any, NamedTuple

from rules_ref.dice import Dice, Roll, Verdict, ways
from rules_ref.engine.cases import Case, MissingInput, defaults_in, lazy_class, parts_of, tree_of
from rules_ref.engine.parse import limits
from rules_ref.engine.tabulate.totals import handed_on
from rules_ref.errors import RulesError
from rules_ref.model.inputs import EDITION, Input

#: What a table holds for a case in which the rules raise an error.
REFUSED = '"refused"'
#: What stands for a value that cannot be compared, such as a function or a path.
OPAQUE = '"code"'
_LIBRARY = re.compile(rf"(rules_ref\.(model|dice)|icepool|{'|'.join(sys.stdlib_module_names)})\b")

#: A result in JSON, or else the name of something that was read and a table for each of its values.
Table = str | tuple[str, dict[str, "Table"]]


@cache
def _plain_dice(dice: Dice) -> dict[str, Any]:
    like = re.fullmatch(r"(\d+)d(\d+)", str(dice))
    if like and dice == Dice(int(like[1]), int(like[2])):
        return {"count": int(like[1]), "sides": int(like[2])}
    return {"name": str(dice), "ways": _plain(ways(dice))}


def _plain(value: Any) -> Any:
    """A value as JSON can hold it, less its messages. A change here wakes stored reviews."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float):
        return float(f"{value:.9g}")  # Platforms differ in the last digits.
    if isinstance(value, Verdict):
        return [bool(value.success), bool(value.hit), value.outcome]
    if isinstance(value, Dice):
        return _plain_dice(value)
    if isinstance(value, Roll):
        return {
            "dice": list(_plain_dice(value.dice).values()),
            "bonus": _plain(value.bonus),
            "against": _plain(value.against),
            "throws": [_plain(value.judge(die)) for die in value.dice.totals],
        }
    if isinstance(value, Mapping):
        return {str(_plain(key)): _plain(each) for key, each in value.items()}
    if isinstance(value, Set):
        return sorted(map(_plain, value), key=json.dumps)
    if isinstance(value, list | tuple | range):
        return [_plain(each) for each in value]
    is_opaque = callable(value) or isinstance(value, Iterator | PurePath)
    if is_opaque or type(value).__module__.startswith("rules_ref.model."):
        return "code"
    if is_dataclass(value):
        names = [each.name for each in fields(value) if each.compare]
    elif hasattr(value, "__dict__") or repr(value) == object.__repr__(value):
        names = list(getattr(value, "__dict__", ()))
    else:
        return str(value)
    return {name: _plain(getattr(value, name)) for name in names if not name.startswith("why")}


_encode = json.JSONEncoder(sort_keys=True).encode


def as_json(value: Any) -> str:
    """A value as text that is the same wherever the value is, whatever its messages say."""
    return _encode(_plain(value))


def digest(*texts: str) -> str:
    """A fingerprint of some texts."""
    return hashlib.sha256(_encode(texts).encode()).hexdigest()[:8]


def attempt(work: Callable[[], Any]) -> tuple[Any, str]:
    """A result, and its spelling. A rule need not take every mixture of its inputs' values."""
    try:
        result = work()
        return result, as_json(result)
    except MissingInput:
        raise
    except (Exception, SystemExit):
        return None, REFUSED


@cache
def members(kind: type, *, methods: bool = False) -> list[str]:
    """The paths of the public properties, or else methods, of a scene and of its characters."""
    paths = []
    for name, member in inspect.getmembers(kind):
        is_property = isinstance(member, property | cached_property)
        if (inspect.isfunction(member) if methods else is_property) and not name.startswith("_"):
            paths.append(name)
    for name, part in parts_of(kind).items():
        paths += [f"{name}.{path}" for path in members(part, methods=methods)]
    return [path for path in paths if path != "but"]


class Scene(NamedTuple):
    """One that an example made, in one edition."""

    name: str
    #: What the example calls each side's character.
    who: dict[str, str]
    #: Its fields and its results, spelled, by their paths.
    given: dict[str, str]
    results: dict[str, str]


def read_cases(text: str) -> tuple[str, list[Scene]]:
    """What `cases_in` wrote, if the example ran."""
    rolls, scenes = json.loads(text or '["", []]')
    return rolls, [Scene(*each) for each in scenes]


def cases_in(names: Mapping[str, Any], editions: Iterable[str]) -> str:
    """In JSON, a fingerprint of the rolls in an example's scenes, and each `Scene`."""
    scenes, rolls = [], set()
    for name, scene in names.items():
        if not is_dataclass(scene) or isinstance(scene, type):
            continue
        kind, versions = type(scene), [scene]
        if EDITION in defaults_in(kind):
            others = sorted(set(editions) - {"", getattr(scene, EDITION)})
            versions += [replace(scene, edition=each) for each in others]
        who = {
            side: next((other for other in names if names[other] is getattr(scene, side)), side)
            for side in parts_of(kind)
        }
        for version in versions:
            given, results = (
                {path: attempt(partial(attrgetter(path), version)) for path in paths}
                for paths in (defaults_in(kind), members(kind))
            )
            own_rolls = {text for result, text in results.values() if isinstance(result, Roll)}
            if own_rolls:
                texts = [{path: each[path][1] for path in each} for each in (given, results)]
                scenes.append(Scene(name, who, *texts))
                rolls |= own_rolls
    return json.dumps([digest(*sorted(rolls)), scenes])


@cache
def _parameters(function: Callable[..., Any]) -> list[str]:
    return [name for name in inspect.signature(function).parameters if name != "self"]


class Tables:
    """The tables of one game, or of one file of house rules. It calls only what it is told to."""

    def __init__(self, name: str, inputs: Sequence[Input], scene: type | None) -> None:
        self.name, self.scene = name, scene
        self.tables: dict[str, Table] = {}
        #: The results whose tables leave something out, such as an argument with no range.
        self.partial: set[str] = set()
        #: The values of each input and of each stage, by their spelling. An everyday one is first.
        self.values: dict[str, dict[str, Any]] = {}
        #: What each input is when nothing is said of it.
        self.defaults: dict[str, str] = {}
        self._rangeless: set[str] = set()
        self._is_partial = False
        self._case = Case(lambda name: list(self.values.get(name, ())))
        for path, default in defaults_in(scene).items() if scene else ():
            own = [each for each in inputs if each.path == path]
            if own:
                self._add_input(path, own[0].values, own[0].default, own[0].typical or default, 0)
            elif default is not MISSING:
                self._add_input(path, (False, True) if type(default) is bool else [default])
                self._rangeless |= set() if type(default) is bool else {path}
            if default is not MISSING:
                for known_as in [path, *(each.name for each in own)]:
                    self.defaults[known_as] = as_json(default)
        for each in inputs:
            self._add_input(each.name, each.values, each.default, each.typical)

    def add_module(self, module: ModuleType, called: Container[str]) -> None:
        """Any value but a number is left to count by its content, since it may hold a path."""
        for name, member in list(vars(module).items()):
            is_called = name in called and inspect.isfunction(inspect.unwrap(member))
            is_ours = is_called and not _LIBRARY.match(member.__module__)
            if not name.startswith("_") and (is_ours or isinstance(member, Real)):
                self._add(f"{self.name}.{name}", partial(self._call, member))

    def add_scene(self, stages: Sequence[str], called: Container[str]) -> None:
        assert self.scene
        handed: dict[str, str] = {}

        def read(path: str) -> Any:
            return self._read(handed.get(path, path))

        def work(path: str, new_scene: Callable[[], Any]) -> Any:
            return self._call(attrgetter(path)(new_scene()))

        methods = members(self.scene, methods=True)
        paths = members(self.scene) + [each for each in methods if last_word(each) in called]
        for path in dict.fromkeys([each for each in stages if each in paths] + paths):
            key = f"{self.name}:{path}"
            new_scene = lazy_class(self.scene, read, stages=[*handed])
            results = self._add(key, partial(work, path, new_scene), is_a_stage=path in stages)
            if path in stages and results:
                handed[path] = key
                self.values[key] = results

    def _add_input(self, name: str, values: Sequence[Any], *usual: Any) -> None:
        first = [values[values.index(each)] for each in usual if each in values]
        if values and name not in self.values:
            self.values[name] = {as_json(each): each for each in [*first, *values]}

    def _read(self, name: str) -> Any:
        self._is_partial |= name in self._rangeless
        spelling = self._case[name]
        return self.values[name][spelling]

    def _call(self, member: Any) -> Any:
        if not inspect.isroutine(member):
            return member
        names = _parameters(getattr(member, "__func__", member))
        self._is_partial |= any(name not in self.values for name in names)
        return member(**{name: self._read(name) for name in names if name in self.values})

    def _note_terms_read(self, stage: str) -> None:
        """Tables hold only totals, so neither this stage's nor its reader's shows everything."""
        self.partial.add(stage)
        self._is_partial = True

    def _add(self, key: str, work: Callable[[], Any], is_a_stage: bool = False) -> dict[str, Any]:
        """Tabulate a result, if that can be done. Gives the values that it has."""
        results: dict[str, Any] = {}

        def leaf() -> Table:
            result, spelling = attempt(work)
            if spelling not in results:
                on_terms_read = partial(self._note_terms_read, key)
                results[spelling] = handed_on(result, on_terms_read) if is_a_stage else result
            return spelling

        def branch(name: str, tables: list[Table]) -> Table:
            return name, dict(zip(self.values[name], tables, strict=True))

        self._case, self._is_partial = Case(self._case.values_of), False
        try:
            table = tree_of(self._case, leaf, branch, key, limits.TABLE_CASES)
        except RulesError:  # It has too many cases, or reads a field that has no values.
            return {}
        results.pop(REFUSED, None)
        if results:
            self.tables[key] = table
        if self._is_partial or any(OPAQUE in each for each in results):
            self.partial.add(key)
        return results


def last_word(key: str) -> str:
    """A result's name in the code."""
    return re.split("[.:]", key)[-1]
