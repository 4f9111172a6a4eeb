"""Each rule in the code, changed in turn, with the players' pages as the only test."""

import ast
import re
import sys
from importlib.util import decode_source
from pathlib import Path

from rules_ref.engine.check.house import files_used_by
from rules_ref.engine.loader import syntax_of
from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.tools.mutants.operators import mutants_of
from rules_ref.engine.tools.mutants.trials import (
    Trial,
    has_many_cases,
    run_until_fault,
    split_by_cost,
)
from rules_ref.errors import RulesError


def _names_imported_by(file: Path) -> set[str]:
    """Each part of each dotted name. To take a file's `INPUTS` is not to take rules from it."""
    dotted = []
    for node in ast.walk(syntax_of(file)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", "")
            dotted += [f"{module}.{each.name}" for each in node.names if each.name != "INPUTS"]
    return set(".".join(dotted).split("."))


def _is_slow(unit: Unit) -> bool:
    return bool(unit.stated) or any(map(has_many_cases, unit.claims))


class Prover:
    """A book's Python and its tests. Making one runs the tests once, on the unchanged rules."""

    def __init__(self, book: Book) -> None:
        self.book = book
        files = [file for file in book.files if file.suffix == ".py" and file.is_file()]
        if book.root == HANDBOOK:  # Its rules are the bundled games.
            files += book.game_files.modules
        self.sources: dict[Path, bytes | str] = {file: file.read_bytes() for file in files}
        pages = [page for page in book.pages if not page.in_manual]
        units = [part for page in pages for unit in page.units for part in split_by_cost(unit)]
        passed = run_until_fault(units, self.sources)
        if len(passed) < len(units):
            raise RulesError(
                f"{units[len(passed)].place} fails when the examples are run one after another;"
                " let no example change the rules"
            )
        self.units = units
        self.imported = passed[-1] if passed else set()
        self.rules_files = self._find_rules()

    def _find_rules(self) -> list[Path]:
        """The files of a game's rules or scene, those that a page uses, and what they import."""
        named = set(self.book.game_files.house_files)
        for game in self.book.games.values():
            scene_module = sys.modules.get(game.scene.__module__) if game.scene else None
            named |= {Path(each.__file__ or "") for each in (game.rules, scene_module) if each}
        names = set()
        for unit in self.units:
            named.update(files_used_by(unit).values())
            for code in unit.code:
                names.update(re.findall(r"\w+", " ".join(re.findall(".*import .*", code.text))))
        found: set[Path] = set()
        while more := {
            file
            for file in self.imported - found
            if file in named
            or (file.parent.name if file.stem == "__init__" else file.stem) in names
        }:
            found |= more
            names = names.union(*map(_names_imported_by, more))
        return sorted(found)

    def trials(self, share: slice) -> list[Trial]:
        return [trial for file in self.rules_files for trial in self._trials_of(file, share)]

    def _trials_of(self, file: Path, share: slice) -> list[Trial]:
        games = dict(zip(self.book.game_files.files, self.book.games.values(), strict=True))
        # The game in whose folder the file is. A house's file may serve any.
        own = [games[each] for each in games if each.parent == file.parent] or [*games.values()]
        editions = list(dict.fromkeys(edition for game in own for edition in game.editions))
        names = [game.name for game in own]
        units = list(self.units)
        trials = []
        for mutant in list(mutants_of(decode_source(file.read_bytes()), editions))[share]:
            units.sort(key=lambda unit: (unit.game not in names, _is_slow(unit)))
            tried = units
            if mutant.pinning:
                tried = [unit for unit in units if unit.is_example and not _is_slow(unit)]
            passed = len(run_until_fault(tried, {**self.sources, file: mutant.source}))
            if passed < len(tried):  # It may well catch the next, so it goes first of its kind.
                catcher = tried[passed]
                units.sort(key=lambda unit: unit is not catcher)
            trials.append(Trial(Place(file, mutant.line), mutant.name, passed < len(tried)))
        return trials
