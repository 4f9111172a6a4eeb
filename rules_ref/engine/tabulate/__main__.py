"""Print the tables of the files named, or of the bundled games.

`impact` runs this at other revisions and reads what it prints, so keep its arguments and keys.
"""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from rules_ref.engine.loader import BUNDLED, declares_a_game, game_in, load_file
from rules_ref.engine.tabulate.functions import function_tables
from rules_ref.engine.tabulate.tabulate import Tabulation
from rules_ref.model.games import Game
from rules_ref.model.inputs import Input


def game_tables(game: Game) -> dict[str, Any]:
    assert game.rules
    inputs = [*game.inputs, Input("edition", game.editions)] if game.editions else game.inputs
    tables = {"title": game.title, "functions": function_tables(game.rules, inputs)}
    roll = game.calculator.roll
    if game.scene and (callable(roll) or hasattr(game.scene, roll)):
        tables["calculator"] = Tabulation(game).as_data()
    return tables


def house_tables(file: Path, games: list[Game]) -> dict[str, Any]:
    """A house's functions may take the games' inputs as well as its own."""
    module = load_file(file)
    own = getattr(module, "INPUTS", ())
    inputs = [own] if isinstance(own, Input) else list(own)
    for game in games:
        inputs += game.inputs
    return {"title": file.name, "functions": function_tables(module, inputs)}


def tables_of(files: list[Path]) -> dict[str, Any]:
    games = [game_in(file) for file in files if declares_a_game(file)]
    tables = {game.name: game_tables(game) for game in games}
    for file in files:
        if not declares_a_game(file):
            tables[file.as_posix().removeprefix(Path.cwd().as_posix())] = house_tables(
                file, games or list(BUNDLED.load().values())
            )
    return tables


with redirect_stdout(sys.stderr):  # The rules may print.
    found = tables_of([Path(name).resolve() for name in sys.argv[1:]] or list(BUNDLED.files))
json.dump(found, sys.stdout)
