"""All that a game's rules say, as data: their tables, and the content of whatever has none."""

import ast
import base64
import cProfile
import inspect
import json
import os
import random
import re
import tomllib
import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from rules_ref.engine import loader, opened
from rules_ref.engine.cases import parts_of
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.parse.passages import content_of
from rules_ref.engine.tabulate.definitions import (
    Definition,
    definitions_in,
    imported_by,
    with_helpers,
)
from rules_ref.engine.tabulate.fields import scene_from
from rules_ref.engine.tabulate.results import (
    REFUSED,
    Table,
    Tables,
    attempt,
    digest,
    last_word,
    members,
)
from rules_ref.engine.tabulate.rolled import Throws
from rules_ref.model.games import Game
from rules_ref.model.inputs import DIE, EDITION, Input

#: Whose a book's Python is, if the book uses no game.
HOUSE = "house"
_SCENES = 100


class Rules(NamedTuple):
    """What to survey."""

    root: Path
    game_files: loader.GameFiles
    games: tuple[str, ...]
    #: The Python files that pages use, besides the games'.
    house: tuple[Path, ...]
    #: The book's files, less its pages.
    files: tuple[Path, ...]
    #: The functions and methods that pages call.
    called: tuple[str, ...]


class Content(NamedTuple):
    """A definition or a data file."""

    fingerprint: str
    source: str
    #: False if the tables would show a change to it.
    counts: bool


@dataclass
class Revision:
    """One game's rules at one time."""

    tables: dict[str, Table]
    #: The values of each input and of each stage. An everyday one is first.
    values: dict[str, list[str]]
    defaults: dict[str, str] = field(default_factory=dict)
    contents: dict[str, Content] = field(default_factory=dict)

    def look_up(self, key: str, case: Mapping[str, str], handed: Container[str] = ()) -> str:
        """A result in one case. It works out each earlier stage that the case is not `handed`."""
        table = self.tables[key]
        while not isinstance(table, str):
            name, branches = table
            is_worked_out = name in self.tables and name not in handed
            value = self.look_up(name, case, handed) if is_worked_out else case[name]
            table = branches.get(value, REFUSED)
        return table

    def packed(self) -> list[str]:
        """A fingerprint, and one line of text. Equal parts of the tables are written once."""
        nodes: dict[object, int] = {}

        def number(table: Table) -> int:
            node = table if isinstance(table, str) else (table[0], *map(number, table[1].values()))
            return nodes.setdefault(node, len(nodes))

        tops = {key: number(table) for key, table in self.tables.items()}
        results = [list(nodes), tops, self.values, self.defaults]
        counted = {key: each.fingerprint for key, each in self.contents.items() if each.counts}
        whole = zlib.compress(json.dumps([*results, self.contents]).encode(), 9)
        return [digest(json.dumps([results, counted])), base64.b32encode(whole).decode()]

    @classmethod
    def unpacked(cls, text: str) -> "Revision":
        parts = json.loads(zlib.decompress(base64.b32decode(text)))
        nodes, tops, values, defaults, contents = parts
        for index, node in enumerate(nodes):
            if not isinstance(node, str):
                name, *numbers = node
                branches = zip(values[name], numbers, strict=True)
                nodes[index] = name, {value: nodes[number] for value, number in branches}
        tables = {key: nodes[number] for key, number in tops.items()}
        return cls(tables, values, defaults, {key: Content(*contents[key]) for key in contents})


def _sample(tables: Tables, ran: set[tuple[str, str]]) -> list[tuple[dict[str, str], str, str]]:
    """Cases, results and their values, from real scenes. `ran` gains what they ran."""
    found, chance = [], random.Random(0)
    profile = cProfile.Profile(builtins=False, subcalls=False)
    with profile:
        for _ in range(_SCENES if tables.scene else 0):
            assert tables.scene
            case = {name: chance.choice(list(each)) for name, each in tables.values.items()}
            values = {name: tables.values[name][spelling] for name, spelling in case.items()}
            with suppress(Exception):
                scene = scene_from(tables.scene, values)
                for path in members(tables.scene):
                    _, result = attempt(partial(attrgetter(path), scene))
                    found.append((case, f"{tables.name}:{path}", result))
    for code in [each.code for each in profile.getstats() if inspect.iscode(each.code)]:
        ran.add((code.co_filename, code.co_qualname))
    return found


def _inputs_of(game: Game) -> list[Input]:
    return [*game.inputs, Input(EDITION, game.editions), Input(DIE, list(Throws(game, game.dice)))]


def _classes_in(scene: type, start: str) -> Iterator[tuple[str, str]]:
    yield start, scene.__name__
    for name, part in parts_of(scene).items():
        yield from _classes_in(part, f"{start}{name}.")


class _Survey:
    """One game, with the house's own files. It calls what the scene or a page calls."""

    def __init__(self, rules: Rules, game: Game | None, games: Sequence[Game]) -> None:
        self.rules = rules
        self.revision = Revision({}, {})
        self.modules: dict[str, ModuleType] = {}
        #: The files and names of the functions that the scene runs.
        self.ran: set[tuple[str, str]] = set()
        #: The results that their tables show whole.
        self.whole: set[str] = set()
        #: The names of the scene's class and its parts', by how their results' keys start.
        self.scenes: dict[str, str] = {}
        inputs = _inputs_of(game) if game else []
        if game:
            self.add_game(game, inputs)
        inputs += [each for other in games for each in _inputs_of(other)]
        for file in rules.house:
            module = loader.load_file(file)
            own = getattr(module, "INPUTS", ())
            own = [own] if isinstance(own, Input) else own
            self.add(Tables(loader.module_name(file), [*own, *inputs], None), module)
        self.add_contents([each for each in games if each is not game])

    def add(self, tables: Tables, module: ModuleType, stages: Sequence[str] = ()) -> None:
        called = {*self.rules.called}
        for name, member in vars(module).items():
            code = getattr(inspect.unwrap(member), "__code__", None) if callable(member) else None
            if code and (code.co_filename, code.co_qualname) in self.ran:
                called.add(name)
        tables.add_module(module, called)
        if tables.scene:
            starts = tuple(f"{name}." for name in self.scenes.values())
            ran = {last_word(name) for _, name in self.ran if name.startswith(starts)}
            tables.add_scene(stages, called | ran)
        self.modules[tables.name] = module
        self.whole |= tables.tables.keys() - tables.partial
        self.revision.tables |= tables.tables
        self.revision.defaults |= tables.defaults
        for name, values in tables.values.items():
            self.revision.values.setdefault(name, list(values))

    def add_game(self, game: Game, inputs: list[Input]) -> None:
        assert game.rules
        scene = game.scene if is_dataclass(game.scene) else None
        self.scenes = dict(_classes_in(scene, f"{game.name}:")) if scene else {}
        tables = Tables(game.name, inputs, scene)
        sample = _sample(tables, self.ran)
        self.add(tables, game.rules, [stage.path for stage in game.calculator.stages])
        for case, key, result in sample:
            if key in self.whole and self.revision.look_up(key, case) != result:
                self.whole.clear()  # A stage hides something from later ones, such as its terms.

    def is_compared(self, definition: Definition, module: ModuleType | None) -> bool:
        """Whether the tables would show any change to it."""
        owner, _, word = definition.name.rpartition(".")
        if definition.is_import:
            return word != "*"
        if owner:
            keys = [start + word for start, name in self.scenes.items() if name == owner]
        else:
            value = getattr(module, word, ...)
            holders = self.modules.items()
            keys = [f"{name}.{word}" for name, each in holders if vars(each).get(word) is value]
        if (keys and word[:1] != "_") or word in self.rules.called:
            return bool(keys) and self.whole.issuperset(keys)
        is_a_helper = (str(definition.file), definition.name) in self.ran
        return is_a_helper and bool(self.whole) and not definition.has_defaults

    def add_contents(self, other_games: list[Game]) -> None:
        rules = self.rules
        declared = map(loader.load_file, rules.game_files.house_files)
        used = imported_by([*self.modules.values(), *declared])
        others = imported_by([each.rules for each in other_games if each.rules])
        rest = [file for file in rules.files if file.suffix == ".py" and file not in used | others]
        scenes = self.scenes.values()
        found = [each for file in [*used, *rest] for each in definitions_in(file, scenes)]
        compared = [each for each in found if self.is_compared(each, used.get(each.file))]
        helpers = [each for each in compared if "." not in each.name or each.word[0] == "_"]
        counted = with_helpers([each for each in found if each not in compared], helpers)
        for each in found:
            source = each.source if each.file in used and each in counted else ""
            key = f"{self.name_of(each.file)} {each.name}".strip()
            self.revision.contents[key] = Content(each.fingerprint, source, each in counted)
        for file in sorted({*opened.files, *self.files_named_in(found)}):
            is_near = not self.name_of(file).startswith("../../") and PACKAGE not in file.parents
            if is_near and file.suffix != ".py" and file.is_file():
                self.revision.contents[self.name_of(file)] = Content(_data_in(file), "", True)

    def files_named_in(self, definitions: list[Definition]) -> Iterator[Path]:
        """What code may open, though it has not been run: by name, by folder or by ending."""
        for definition in definitions:
            for node in definition.walk():
                text = str(node.value) if isinstance(node, ast.Constant) else ""
                if re.fullmatch(r"[^\0\n/][^\0\n]{0,60}\.\w+", text):
                    yield definition.file.parent / text
                for file in self.rules.files if text else ():
                    parts = file.relative_to(self.rules.root).parts
                    if text.strip("/") in parts or (
                        file.suffix and text.lstrip("*") == file.suffix
                    ):
                        yield file

    def name_of(self, file: Path) -> str:
        """The same wherever the book and the package are."""
        top = PACKAGE.parent if file.parent.parent == PACKAGE else self.rules.root
        return Path(os.path.relpath(file, top)).as_posix()


def _data_in(file: Path) -> str:
    """A fingerprint, less the layout and comments of the formats that Python can read."""
    read = {".json": json.loads, ".toml": tomllib.loads}.get(file.suffix)
    with suppress(ValueError):
        if read:
            return digest(repr(read(file.read_text("utf-8-sig"))))
    return content_of(file)


def survey(rules: Rules) -> dict[str, Revision]:
    """By game. Call it in a child process."""
    loader.forget(rules.files)  # So that what they open is seen here, and no other book's.
    opened.files.clear()
    with opened.recording():
        games = rules.game_files.load()
        names = rules.games or [HOUSE]
        return {e: _Survey(rules, games.get(e), [*games.values()]).revision for e in names}


def fingerprints(rules: Rules) -> dict[str, list[str]]:
    """Each game's fingerprint and its packed `Revision`. It depends on nothing but the rules."""
    return {name: revision.packed() for name, revision in survey(rules).items()}
