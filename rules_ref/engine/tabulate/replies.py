"""What a game's command says of one scene."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from rules_ref.engine.cases import parts_of, stand_in
from rules_ref.engine.tabulate.fields import scene_from, scene_of
from rules_ref.engine.tabulate.throws import SUCCEEDED, roll_in
from rules_ref.model.games import Game
from rules_ref.model.guards import Guard, field_guards, guard_for
from rules_ref.model.inputs import DIE
from rules_ref.model.reply import Reply, roll_data, roll_words
from rules_ref.model.stages import Stage


def guard_of(kind: type, path: str) -> Guard:
    """What the annotation of a scene's field allows."""
    *owners, name = path.split(".")
    for owner in owners:
        kind = parts_of(kind)[owner]
    return field_guards(kind).get(name) or guard_for(Any)


def reply_for(game: Game, values: dict[str, Any], die: int | None) -> Reply:
    real = scene_from(scene_of(game), values)  # It refuses what the rules refuse.
    if game.command:
        return game.command(real, die)
    known = dict(values)
    data: dict[str, Any] = {}

    def scene() -> Any:
        def read(path: str) -> Any:
            return known[path] if path in known else attrgetter(path)(real)

        return stand_in(type(real), read, given, worked_out=known.keys() - given)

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

    given = set(values)
    lines = lines_of(game.calculator.stages)
    roll = roll_in(game.calculator, scene())
    data.update(roll_data(roll))
    after = []
    if die is not None:
        known.update({DIE: die, SUCCEEDED: roll.of(die).success})
        after = lines_of(game.calculator.after)
    return Reply(lines=[*lines, roll_words(roll)], data=data, roll=roll, after=after)
