"""Finding the games that a book is about, and loading them."""

import importlib
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from types import ModuleType

from rules_ref.engine.locations import PACKAGE
from rules_ref.errors import RulesError
from rules_ref.model.games import Game

DECLARATION = re.compile(rb"^(?:\xef\xbb\xbf)?GAME\b[^=\n]*=", re.MULTILINE)


@dataclass(frozen=True)
class Shelf:
    """The files that declare some games. Unlike the games, it can be sent to another process."""

    files: tuple[Path, ...]

    @property
    def is_bundled(self) -> bool:
        return self == BUNDLED

    def load(self) -> dict[str, Game]:
        """The games by name. Raises whatever half-edited rules code raises."""
        games: dict[str, Game] = {}
        for file in self.files:
            game = game_in(file)
            if game.name in games:
                raise RulesError(f"{file} declares a second game named {game.name}; rename it")
            games[game.name] = game
        return games

    @property
    def games(self) -> dict[str, Game]:
        """The games by name, or none if they do not load."""
        try:
            return self.load()
        except (Exception, SystemExit):
            return {}

    @property
    def modules(self) -> tuple[Path, ...]:
        """The declarations, and the Python files beside them."""
        modules: list[Path] = []
        for file in self.files:
            modules += file.parent.glob("*.py")
        return tuple(modules)

    def holds(self, path: Path) -> bool:
        """Whether a file is part of one of these games."""
        return path.suffix == ".py" and any(path.parent == file.parent for file in self.files)


#: A bundled game is a folder of the package with a game.py in it.
BUNDLED = Shelf(tuple(sorted(PACKAGE.glob("*/game.py"))))


def shelf_for(files: Iterable[Path]) -> Shelf:
    """The games that a book's own files declare. A book that declares none has the bundled ones."""
    own = [file for file in files if file.suffix == ".py" and declares_a_game(file)]
    return Shelf(tuple(own)) if own else BUNDLED


def declares_a_game(file: Path) -> bool:
    """Told from the text, since a file that no page uses is never run."""
    text = file.read_bytes() if file.is_file() else b""
    return bool(DECLARATION.search(text)) and b"Game" in text


@cache
def game_in(file: Path) -> Game:
    if file in BUNDLED.files:
        module = importlib.import_module(f"rules_ref.{file.parent.name}.game")
    else:
        module = load_file(file)
    game = module.GAME
    if not isinstance(game, Game):
        raise RulesError(f"GAME in {file.name} is not a Game; write GAME = Game(name=..., ...)")
    return game if game.rules else replace(game, rules=module)


def module_name(file: Path) -> str:
    return re.sub(r"\W", "_", file.stem)


def load_file(file: Path) -> ModuleType:
    """Run a book's own Python file, once. It may import the files beside it."""
    name = module_name(file)
    if getattr(sys.modules.get(name), "__file__", None) == str(file):
        return sys.modules[name]
    forget_namesakes(file.parent)
    module = ModuleType(name)
    module.__file__ = str(file)
    if name not in sys.stdlib_module_names:
        sys.modules[name] = module
    sys.path.append(str(file.parent))
    wrote_bytecode = sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # Checking leaves nothing beside the pages.
    try:
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except BaseException:
        sys.modules.pop(name, None)
        raise
    finally:
        sys.dont_write_bytecode = wrote_bytecode
        sys.path.remove(str(file.parent))
    return module


def forget_namesakes(folder: Path) -> None:
    """Two folders may each have a rules.py, and each must get its own."""
    for file in folder.glob("*.py"):
        loaded = getattr(sys.modules.get(file.stem), "__file__", None) or str(file)
        is_a_library = Path(loaded).is_relative_to(sys.prefix) or file.stem == "conftest"
        if loaded != str(file) and not is_a_library and file.stem not in sys.stdlib_module_names:
            del sys.modules[file.stem]
