"""A table of every result of a book's rules, over the inputs' ranges. Review and `impact` use them.

A result is a property or a method of a scene, such as `zerospace:ward`, or a function or a
constant, such as `zerospace.ward_dv`. A property that is a stage of the calculator is handed to
later ones as if it were an input. So a change to one stage moves that stage's table alone.
"""

import hashlib
import inspect
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from functools import cache, cached_property, partial
from operator import attrgetter, mul
from pathlib import Path
from types import ModuleType
from typing import Any

from rules_ref.dice import Roll, Verdict
from rules_ref.engine.cases import Case, MissingInput, defaults_in, lazy_class, parts_of, tree_of
from rules_ref.engine.loader import GameFiles, load_file, module_name
from rules_ref.engine.parse import limits
from rules_ref.model.inputs import DIE, EDITION, Input

#: What a table holds for a case in which the rules raise an error.
REFUSED = '"refused"'
_PRIME = 2**61 - 1
_MODEL = "rules_ref.model."

#: A result in JSON, or else the name of something that was read and a table for each of its values.
Table = str | tuple[str, dict[str, "Table"]]


def _plain(value: Any) -> Any:
    """A value as JSON can hold it, less its messages."""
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
    if isinstance(value, Roll):
        return {
            "dice": [value.dice.count, value.dice.sides],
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
    if callable(value) or type(value).__module__.startswith(_MODEL):
        return "code"
    if is_dataclass(value):
        names = [each.name for each in fields(value) if each.compare]
    elif hasattr(value, "__dict__") or repr(value) == object.__repr__(value):
        names = list(getattr(value, "__dict__", ()))
    else:
        return str(value)
    return {name: _plain(getattr(value, name)) for name in names if not name.startswith("why")}


_encode = json.JSONEncoder(sort_keys=True).encode


def spelled(value: Any) -> str:
    """A value as text that is the same wherever the value is, whatever its messages say."""
    return _encode(_plain(value))


def digest(*texts: str) -> str:
    """A fingerprint of some texts."""
    return hashlib.sha256(_encode(texts).encode()).hexdigest()[:8]


def cases_in(names: Mapping[str, Any], editions: Iterable[str]) -> str:
    """A fingerprint of every roll in the scenes that an example has made, in each edition."""
    rolls = set()
    for scene in names.values():
        if not is_dataclass(scene) or isinstance(scene, type):
            continue
        versions = [scene]
        if EDITION in {each.name for each in fields(scene)}:
            versions += [replace(scene, edition=each) for each in editions if each]
        for version in versions:
            for path in _members(type(scene)):
                result, text = _attempt(partial(getattr, version, path))
                if isinstance(result, Roll):
                    rolls.add(text)
    return digest(*sorted(rolls))


def _attempt(work: Callable[[], Any]) -> tuple[Any, str]:
    """A result, and its spelling. A rule need not take every mixture of its inputs' values."""
    try:
        result = work()
        return result, spelled(result)
    except MissingInput:
        raise
    except Exception:
        return None, REFUSED


@cache
def _members(kind: type) -> list[str]:
    """The paths of the public properties and methods of a scene and of its characters."""
    paths = []
    for name, member in inspect.getmembers(kind):
        is_worked_out = isinstance(member, property | cached_property) or inspect.isfunction(member)
        if is_worked_out and not name.startswith("_") and name != "but":
            paths.append(name)
    for name, part in parts_of(kind).items():
        paths += [f"{name}.{path}" for path in _members(part)]
    return paths


@cache
def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(function).parameters)


def _is_a_rule(name: str, member: Any) -> bool:
    """Whether a module's member is a public function or constant, and no library's."""
    if name.startswith("_") or name in ("GAME", "INPUTS", "RESULTS", "OUTCOMES"):
        return False
    if not inspect.isfunction(inspect.unwrap(member)):
        return name.isupper() or isinstance(member, int | tuple | list | dict)
    is_pythons = member.__module__.partition(".")[0] in sys.stdlib_module_names
    return not is_pythons and not member.__module__.startswith(_MODEL)


class Tables:
    """The tables of one game, or of one file of house rules."""

    def __init__(self, name: str, module: ModuleType, inputs: Sequence[Input]) -> None:
        self.name = name
        self.tables: dict[str, Table] = {}
        #: For what has no table: a constant's text, or the source of a function with no ranges.
        self.texts: dict[str, str] = {}
        #: The values of each input and of each stage, by their spelling. An everyday one is first.
        self.values: dict[str, dict[str, Any]] = {}
        self._case = Case(lambda name: list(self.values.get(name, ())))
        for each in inputs:
            self._add_input(each.name, each.values, each.default, each.typical)
        for attribute, member in vars(module).items():
            key = f"{name}.{attribute}"
            if not _is_a_rule(attribute, member):
                continue
            if isinstance(member, str):  # It may well be a message.
                self.texts[key] = member
            elif not self._add(key, partial(self._call, member)) and inspect.isroutine(member):
                self.texts[key] = " ".join(inspect.getsource(member).split())

    def add_scene(self, scene: type, inputs: Sequence[Input], stages: Sequence[str]) -> None:
        for path, default in defaults_in(scene).items():
            for each in inputs:
                if each.path == path:
                    self.values.pop(path, None)  # A function's argument may have had this name.
                    self._add_input(path, each.values, each.default, each.typical or default, 0)
                    break
            if default is not MISSING:
                self._add_input(path, (False, True) if type(default) is bool else [default])
        handed: dict[str, str] = {}

        def read(path: str) -> Any:
            return self._read(handed.get(path, path))

        def work(path: str, new_scene: Callable[[], Any]) -> Any:
            return self._call(attrgetter(path)(new_scene()))

        stages = [path for path in stages if path in _members(scene)]
        for path in dict.fromkeys([*stages, *_members(scene)]):
            key = f"{self.name}:{path}"
            results = self._add(key, partial(work, path, lazy_class(scene, read, stages=[*handed])))
            if path in stages and results:
                handed[path] = key
                self.values[key] = results

    def _add_input(self, name: str, values: Sequence[Any], *usual: Any) -> None:
        first = [values[values.index(each)] for each in usual if each in values]
        if values and name not in self.values:
            self.values[name] = {spelled(each): each for each in [*first, *values]}

    def _read(self, name: str) -> Any:
        spelling = self._case[name]
        return self.values[name][spelling]

    def _call(self, member: Any) -> Any:
        if not inspect.isroutine(member):
            return member
        names = _parameters(getattr(member, "__func__", member))
        return member(**{name: self._read(name) for name in names if name in self.values})

    def _add(self, key: str, work: Callable[[], Any]) -> dict[str, Any]:
        """Tabulate a result, unless the rules refuse every case. Gives the values that it has."""
        results: dict[str, Any] = {}

        def leaf() -> Table:
            result, spelling = _attempt(work)
            results.setdefault(spelling, result)
            return spelling

        def branch(name: str, tables: list[Table]) -> Table:
            return name, dict(zip(self.values[name], tables, strict=True))

        table = tree_of(self._case, leaf, branch, key, limits.TABLE_CASES)
        results.pop(REFUSED, None)
        if results:
            self.tables[key] = table
        return results


def tables_of(
    game_files: GameFiles, games: Sequence[str], house: Sequence[Path]
) -> Iterator[Tables]:
    """The tables of some games, then of some house rules, which may take any game's inputs too."""
    all_inputs: list[Input] = []
    for game in sorted(game_files.load().values(), key=lambda game: game.name not in games):
        assert game.rules
        inputs = [*game.inputs, Input(EDITION, game.editions)]
        inputs += [Input(DIE, sorted({total for dice in game.dice for total in dice.totals}))]
        all_inputs += inputs
        if game.name not in games:
            continue
        tables = Tables(game.name, game.rules, inputs)
        if game.scene and is_dataclass(game.scene):
            tables.add_scene(game.scene, inputs, [stage.path for stage in game.calculator.stages])
        yield tables
    for file in house:
        module = load_file(file)
        own = getattr(module, "INPUTS", ())
        own = [own] if isinstance(own, Input) else own
        yield Tables(module_name(file), module, [*own, *all_inputs])


@cache
def _number(*texts: str) -> int:
    return int.from_bytes(hashlib.sha256(_encode(texts).encode()).digest()) % _PRIME


@cache
def _weights(name: str, *values: str) -> list[int]:
    """A weight for each value of an input. They add up to 1."""
    numbers = [_number(name, value) for value in values]
    return [number * pow(sum(numbers), -1, _PRIME) % _PRIME for number in numbers]


def fingerprint(table: Table, reads: set[str]) -> int:
    """A number that stands for a table's results. It adds to `reads` what they depend on.

    Each result is hashed, and averaged with a weight for each value of each input. So it does not
    matter in what order the rules read their inputs, or whether they read one to no effect.
    """
    if isinstance(table, str):
        return _number(table)
    name, branches = table
    numbers = [fingerprint(branch, reads) for branch in branches.values()]
    if len(set(numbers)) == 1:
        return numbers[0]
    reads.add(name)
    return sum(map(mul, _weights(name, *branches), numbers)) % _PRIME
