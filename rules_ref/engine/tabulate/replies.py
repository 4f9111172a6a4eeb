"""One scene taken through a calculator's stages, without any tables."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from rules_ref.engine.cases import defaults_in, lazy_class
from rules_ref.engine.tabulate.fields import scene_from, scene_of
from rules_ref.engine.tabulate.throws import SUCCEEDED
from rules_ref.model.games import Game
from rules_ref.model.inputs import DIE
from rules_ref.model.reply import Reply, roll_data, roll_words
from rules_ref.model.stages import Stage


class Working:
    """A scene, with the results of the stages so far."""

    def __init__(self, game: Game, values: dict[str, Any], stages: Iterable[Stage]) -> None:
        """`values` has each field's value by its path. It refuses what the rules refuse."""
        self.real = scene_from(scene_of(game), values)
        self.values = dict(values)
        self.results: dict[str, Any] = {}
        self.is_plain = values.keys() <= defaults_in(scene_of(game)).keys()
        self.make_scene = lazy_class(
            type(self.real),
            self._read,
            [*values, DIE, SUCCEEDED],
            [stage.path for stage in stages],
            survives=lambda stage, changed: not changed and stage in self.results,
        )

    def _read(self, path: str) -> Any:
        for known in self.results, self.values:
            if path in known:
                return known[path]
        return attrgetter(path)(self.real)

    def scene(self) -> Any:
        """The real one, for as long as the calculator has added nothing of its own to it."""
        return self.real if self.is_plain and DIE not in self.values else self.make_scene()

    def line(self, stage: Stage) -> Any:
        """Work out one more stage, and give its row."""
        scene = self.scene()
        self.results[stage.path] = result = stage.result_in(scene)
        self.is_plain = self.is_plain and not stage.work
        return stage.line(scene, result)


def calculator_reply(game: Game, values: dict[str, Any], die: int | None = None) -> Reply:
    """What the calculator says, given each field's value by its path."""
    working = Working(game, values, [*game.calculator.stages, *game.calculator.after])
    data: dict[str, Any] = {}

    def lines_of(stages: Sequence[Stage]) -> list[str]:
        lines = []
        for stage in stages:
            if line := working.line(stage):
                lines.append(f"{stage.label}: {line.value} {line.detail}".strip())
            if stage.shown:
                data[stage.path] = working.results[stage.path]
        return lines

    lines = lines_of(game.calculator.stages)
    roll = game.calculator.roll_of(working.scene())
    data.update(roll_data(roll))
    after = []
    if die is not None:
        working.values.update({DIE: die, SUCCEEDED: roll.of(die).success})
        after = lines_of(game.calculator.after)
    return Reply(lines=[*lines, roll_words(roll)], data=data, roll=roll, after=after)
