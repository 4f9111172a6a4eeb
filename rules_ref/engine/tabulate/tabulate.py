"""Tabulating the real rules code, stage by stage.

A stage is run on the scene in every case that it can tell apart. The result is a tree of
questions that asks only what the rules ask, so a changed rule needs no change here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules_ref.engine.cases import Case, MissingInput, Refused, lazy_class, tree_of, without_terms
from rules_ref.engine.parse import limits
from rules_ref.engine.tabulate.fields import calculator_fields, scene_of, spelled
from rules_ref.engine.tabulate.throws import answer_stage, throw_stages
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.inputs import DIE
from rules_ref.model.stages import Line, Stage

#: The result of a case that the scene does not allow.
REFUSED = -1


class Question(NamedTuple):
    """A node of a table that asks for a field's value, or for an earlier stage's result."""

    ask: str
    #: The node to go on to, for each value.
    branches: tuple[int, ...]


class Entry(NamedTuple):
    """A leaf of a table."""

    #: Which of the stage's results this is.
    result: int
    line: Any


@dataclass
class Table:
    """One stage's tree. Like branches are kept once."""

    stage: Stage
    #: Each node's number. The root is last.
    nodes: dict[Question | Entry, int] = field(default_factory=dict)
    #: The number of each result that later stages can tell apart, by its key.
    keys: dict[Any, int] = field(default_factory=dict)
    #: What later stages are handed for each of those.
    results: list[Any] = field(default_factory=list)

    def _entry(self, make_scene: Callable[[], Any]) -> Entry:
        stage = self.stage
        try:
            scene = make_scene()
            result = stage.result_in(scene)
            line = stage.line(scene, result)
        except Refused as refusal:
            return Entry(REFUSED, Line("The rules do not allow this", str(refusal)))
        number = self.keys.setdefault(stage.key(result) if stage.key else result, len(self.keys))
        if number == len(self.results):
            self.results.append(without_terms(result, getattr(result, "name", stage.label)))
        return Entry(number, line)

    def _question(self, path: str, children: list[int]) -> int:
        if len(set(children)) == 1:  # It was read, and makes no difference.
            return children[0]
        return self.nodes.setdefault(Question(path, tuple(children)), len(self.nodes))

    def fill(self, case: Case, make_scene: Callable[[], Any]) -> None:
        def leaf() -> int:
            return self.nodes.setdefault(self._entry(make_scene), len(self.nodes))

        tree_of(case, leaf, self._question, repr(self.stage.label), limits.TABLE_CASES)


class Tabulation:
    """A game's fields, and a table for each of its stages."""

    def __init__(self, game: Game) -> None:
        self.scene = scene_of(game)
        self.fields = calculator_fields(game)
        #: The values of each field, and the results of each stage, by path.
        self.domains = {each.path: each.values for each in self.fields}
        self.tables: dict[str, Table] = {}
        for stage in game.calculator.stages:
            self._add(stage)
        rolls = self._add(answer_stage(game.calculator)).keys
        self.domains[DIE] = sorted({total for roll in rolls for total in roll.dice.totals})
        for stage in throw_stages(game.calculator):
            self._add(stage)

    def _values_of(self, path: str) -> Sequence[Any]:
        if path not in self.domains:
            owner, _, attribute = path.rpartition(".")
            where = f", owner={owner!r}, attribute={attribute!r}" if owner else ""
            raise MissingInput(
                f"the rules read {path}, which the calculator has no field for; add"
                f" Input({path.replace('.', '_')!r}, range(…){where}) to the game's inputs"
            )
        return self.domains[path]

    def _add(self, stage: Stage) -> Table:
        if stage.path in self.domains:
            raise RulesError(f"{stage.path} is already an input or a stage; remove this Stage")
        case, table = Case(self._values_of), Table(stage)
        given = self.domains.keys() - self.tables.keys()
        try:
            table.fill(case, lazy_class(self.scene, case.__getitem__, given, self.tables))
        except Exception as error:
            said = [f"{path} {spelled(value)}" for path, value in case.items() if path[0] != "("]
            if said:
                error.add_note(f"at {', '.join(said)}")
            raise
        self.tables[stage.path] = table
        self.domains[stage.path] = table.results
        return table
