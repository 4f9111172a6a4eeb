"""Each rule in the code, changed in turn, with the players' pages as the only test.

This writes to the rules' files, so it is run in a scratch copy.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.util import decode_source
from pathlib import Path

from rules_ref.engine.loader import game_in
from rules_ref.engine.parse import limits
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.process import Child
from rules_ref.engine.tools.mutants.operators import Mutant, mutants_of
from rules_ref.engine.tools.mutants.trials import Passed, Trial, run_until_fault
from rules_ref.errors import RulesError

#: These files tell the tooling about the rules, and give no result.
NOT_RULES = ("__init__", "calculator", "command", "figures", "game", "inputs", "words")
#: A mutant that makes a unit this many times slower, and slow, is taken to loop for ever.
SLOWER = 20


class Prover:
    def __init__(self, book: Book, folders: list[Path]) -> None:
        """The rules to change are in `folders`."""
        self.book = book
        self.folders = folders
        self.units: list[Unit] = []
        for page in book.pages:
            if not page.in_manual:
                self.units += page.units
        self.seconds: dict[int, float] = {}
        self.loaded: set[Path] = set()
        for unit, passed in zip(self.units, self.run(self.units), strict=False):
            self.seconds[id(unit)] = passed.seconds
            self.loaded = passed.loaded
        if len(self.seconds) < len(self.units):
            raise RulesError(
                f"{self.units[len(self.seconds)].place} fails in a copy of the book; let it use"
                " no file outside the book, and let no example change the rules"
            )

    def run(self, units: list[Unit], *, sweeps_count: bool = True) -> list[Passed]:
        """Run units against the rules as they now stand on disk, up to the first that fails."""
        child = Child(run_until_fault, units, self.folders, sweeps_count)
        passed = []
        with closing(child), suppress(EOFError, TimeoutError):
            for unit in units:
                usual = self.seconds.get(id(unit), limits.FORMULA_SECONDS)
                passed.append(child.receive(limits.STEP_SECONDS + SLOWER * usual))
        return passed

    def rules_files(self) -> list[Path]:
        """Those that the pages use. Another, such as a conftest.py, is no part of the rules."""
        named_as_rules = set()
        for game in self.book.games.values():
            if game.rules and game.rules.__file__ and not hasattr(game.rules, "__path__"):
                named_as_rules.add(Path(game.rules.__file__))
        return sorted(
            file for file in self.loaded if file.stem not in NOT_RULES or file in named_as_rules
        )

    def games_of(self, file: Path) -> list[str]:
        """The game in whose folder a file is. A house's file may serve any."""
        for declaration in self.book.shelf.files:
            if declaration.parent == file.parent:
                return [game_in(declaration).name]
        return list(self.book.games)

    def editions_of(self, file: Path) -> list[str]:
        editions: list[str] = []
        for name in self.games_of(file):
            editions += self.book.games[name].editions
        return list(dict.fromkeys(editions))

    def likeliest_first(self, file: Path) -> list[Unit]:
        games = self.games_of(file)

        def cost(unit: Unit) -> tuple[bool, float]:
            return unit.game not in games, self.seconds[id(unit)]

        return sorted(self.units, key=cost)

    def catches(self, mutant: Mutant, units: list[Unit]) -> bool:
        """The unit that catches one mutant is moved to the front, as it may catch the next."""
        tried = [unit for unit in units if unit.is_example or not mutant.pinning]
        passed = len(self.run(tried, sweeps_count=not mutant.pinning))
        if passed == len(tried):
            return False
        units[:] = [tried[passed], *(unit for unit in units if unit is not tried[passed])]
        return True

    def trials(self, share: int, shares: int) -> Iterator[Trial]:
        """Of every `shares` mutants, try one."""
        for file in self.rules_files():
            saved = file.read_bytes()
            units = self.likeliest_first(file)
            mutants = list(mutants_of(decode_source(saved), self.editions_of(file)))
            for mutant in mutants[share::shares]:
                file.write_text(mutant.source, encoding="utf-8")
                yield Trial(
                    file=str(file),
                    line=mutant.line,
                    name=mutant.name,
                    pins_an_edition=bool(mutant.pinning),
                    caught=self.catches(mutant, units),
                )
            file.write_bytes(saved)
