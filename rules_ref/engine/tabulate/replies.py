"""One scene taken through a calculator's stages, without any tables."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from rules_ref.engine.cases import lazy_class
from rules_ref.engine.tabulate.fields import scene_from, scene_of
from rules_ref.engine.tabulate.throws import SUCCEEDED
from rules_ref.model.games import Game
from rules_ref.model.inputs import DIE
from rules_ref.model.reply import Reply, roll_data, roll_words
from rules_ref.model.stages import Stage


def calculator_reply(game: Game, values: dict[str, Any], die: int | None = None) -> Reply:
    """What the calculator says, given each field's value by its path."""
    real = scene_from(scene_of(game), values)  # It refuses what the rules refuse.
    known = dict(values)
    data: dict[str, Any] = {}

    def read(path: str) -> Any:
        return known[path] if path in known else attrgetter(path)(real)

    def scene() -> Any:
        return lazy_class(type(real), read, values, known.keys() - values.keys())()

    def lines_of(stages: Sequence[Stage]) -> list[str]:
        lines = []
        for stage in stages:
            so_far = scene()
            known[stage.path] = result = stage.result_in(so_far)
            line = stage.line(so_far, result)
            if line:
                lines.append(f"{stage.label}: {line.value} {line.detail}".strip())
            if stage.shown:
                data[stage.path] = result
        return lines

    lines = lines_of(game.calculator.stages)
    roll = game.calculator.roll_of(scene())
    data.update(roll_data(roll))
    after = []
    if die is not None:
        known.update({DIE: die, SUCCEEDED: roll.of(die).success})
        after = lines_of(game.calculator.after)
    return Reply(lines=[*lines, roll_words(roll)], data=data, roll=roll, after=after)
