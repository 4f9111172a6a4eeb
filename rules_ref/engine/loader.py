"""Finding a book's Python, and importing it."""

import ast
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from rules_ref.engine import house_rules, opened
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.process import Child, ChildError, is_limited
from rules_ref.errors import RulesError
from rules_ref.model.games import Game

_IMPORTS_US = r"(?m)^[^\w#\n]*(from|import) .*\brules_ref\b"
_HAS_DOTTED_KEY = r"""['"]\w+\.\w+['"]\s*[]:]"""

#: Each book's module that has been imported, by its file. Two folders may each have a rules.py.
_modules: dict[Path, ModuleType] = {}


@dataclass(frozen=True)
class GameFiles:
    """Picklable paths of the modules that define a book's `GAME`s and its `HOUSE_RULES`."""

    files: tuple[Path, ...]
    house_files: tuple[Path, ...] = ()

    @property
    def is_bundled(self) -> bool:
        return self.files == BUNDLED.files

    def load(self) -> dict[str, Game]:
        """The games by name, ready to be run. Call it in a child: house rules last for good."""
        games = self.import_games()
        if self.house_files:
            assert is_limited(), "house rules would reach other books"
            _apply_house_rules(self)
            games = self.import_games()
        return games

    def import_games(self) -> dict[str, Game]:
        """The games by name, as declared. Raises whatever half-edited rules code raises."""
        if not is_limited() and self._refusal:
            raise self._refusal
        games: dict[str, Game] = {}
        for file in self.files:
            game = game_in(file)
            if game.name in games:
                raise RulesError(f"{file} declares a second game named {game.name}; rename it")
            games[game.name] = game
        return games

    @property
    def games(self) -> dict[str, Game]:
        """The games by name, as declared, or none if they cannot be imported."""
        try:
            return self.import_games()
        except (Exception, SystemExit):
            return {}

    @cached_property
    def _refusal(self) -> ChildError | None:
        """An import may never end, so a child tries it first."""
        try:
            if self.house_files or not _modules.keys() >= set(self.files):
                _ = Child(_try_loading, self).result
        except ChildError as error:
            return error
        return None

    @cached_property
    def modules(self) -> tuple[Path, ...]:
        """The declarations, and the Python files beside them."""
        folders = [file.parent for file in self.files + self.house_files]
        return tuple(module for folder in folders for module in folder.glob("*.py"))


#: A bundled game is a folder of the package with a game.py in it.
BUNDLED = GameFiles(tuple(sorted(PACKAGE.glob("*/game.py"))))
BUNDLED_NAMES = [file.parent.name for file in BUNDLED.files]


def _try_loading(game_files: GameFiles) -> None:
    try:
        game_files.load()
    except RulesError:
        raise
    except (Exception, SystemExit):
        pass  # Whoever imports it next meets the exception itself, and can explain it.


@cache
def _apply_house_rules(game_files: GameFiles) -> None:
    before = set(_modules)
    houses = [load_file(file) for file in game_files.house_files]
    helpers = [module for file, module in _modules.items() if file not in before]
    games = list(game_files.games) if game_files.is_bundled else []
    house_rules.apply(houses, games, list(dict.fromkeys(helpers + houses)))
    game_in.cache_clear()


def game_files_in(files: Iterable[Path]) -> GameFiles:
    """What a book's files declare. A book that declares no game has the bundled ones."""
    code = [file for file in files if file.suffix == ".py"]
    games = tuple(filter(declares_a_game, code))
    return GameFiles(games or BUNDLED.files, tuple(filter(_declares_house_rules, code)))


def declares_a_game(file: Path) -> bool:
    """Whether it makes its `GAME` with our `Game`, and does not merely name one."""
    is_worked_out = isinstance(declared(file, "GAME"), ast.Call | ast.Name | ast.Attribute)
    return is_worked_out and bool(re.search(rb"\bGame\b", file.read_bytes()))


def _declares_house_rules(file: Path) -> bool:
    return bool(declared(file, house_rules.NAME, sign=f"{_IMPORTS_US}|{_HAS_DOTTED_KEY}"))


def declared(file: Path, name: str, sign: str = _IMPORTS_US) -> ast.expr | None:
    """What a file assigns to a name, if it has the sign of being meant for us. It is not run."""
    text = file.read_text("utf-8", "replace") if file.is_file() else ""
    if not re.search(sign, text) or not re.search(rf"(?m)^\W?{name}\b[^=\n]*=", text):
        return None
    for statement in syntax_of(file, otherwise=f"{name} = half_edited").body:
        match statement:
            case ast.Assign(targets=[ast.Name(found), *_]) | ast.AnnAssign(target=ast.Name(found)):
                if found == name:
                    return statement.value
    return None


def syntax_of(file: Path, otherwise: str = "") -> ast.Module:
    """A file's syntax tree, or that of `otherwise` if it is half edited."""
    try:
        return ast.parse(file.read_bytes())
    except (SyntaxError, ValueError, OSError):
        return ast.parse(otherwise)


@cache
def game_in(file: Path) -> Game:
    """The `GAME` that a file declares."""
    if file in BUNDLED.files:
        with opened.recording(opened.imported):
            _modules[file] = import_module(f"rules_ref.{file.parent.name}.game")
    module = load_file(file)
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise RulesError(f"GAME in {file.name} is not a Game; write GAME = Game(name=..., ...)")
    return game if game.rules else replace(game, rules=module)


def module_name(file: Path) -> str:
    return re.sub(r"\W", "_", file.stem)


def load_file(file: Path) -> ModuleType:
    """Import a book's Python file, once. It may import the files beside it."""
    if file not in BUNDLED.files:
        prefer_folder(file.parent)
    if file in _modules:
        return _modules[file]
    spec = spec_from_file_location(module_name(file), file)
    assert spec and spec.loader
    module = module_from_spec(spec)
    if spec.name not in sys.stdlib_module_names:
        sys.modules.setdefault(spec.name, module)
    sys.path.append(str(file.parent))
    try:
        with house_rules.no_assignments(BUNDLED_NAMES, file), opened.recording(opened.imported):
            spec.loader.exec_module(module)
    except BaseException:
        if sys.modules.get(spec.name) is module:
            del sys.modules[spec.name]
        raise
    finally:
        sys.path.remove(str(file.parent))
        prefer_folder(file.parent)
    _modules[file] = module
    return module


def prefer_folder(folder: Path) -> None:
    """Make each name that this folder has a file for mean that file, and not another book's."""
    with opened.paused():  # A new page beside them changes no verdict.
        files = list(folder.glob("*.py"))
    for file in files:
        name = module_name(file)
        found = Path(getattr(sys.modules.get(name), "__file__", None) or "")
        if found == file:
            _modules.setdefault(file, sys.modules[name])
        elif found in _modules and name != "conftest":  # That one is pytest's to manage.
            del sys.modules[name]
        if file in _modules and name not in sys.stdlib_module_names:
            sys.modules.setdefault(name, _modules[file])


def forget(files: Iterable[Path]) -> None:
    """Have these Python files imported afresh, the next time that they are needed."""
    for file in files:
        _modules.pop(file, None)
        parts = (file.parent if file.stem == "__init__" else file.with_suffix("")).parts
        # After a fork, a look at every module would copy most of this process's memory.
        for name in [module_name(file), *(".".join(parts[start:]) for start in range(len(parts)))]:
            if getattr(sys.modules.get(name), "__file__", None) == str(file):
                del sys.modules[name]
    game_in.cache_clear()
    _apply_house_rules.cache_clear()
