"""Tabulating the real rules code, stage by stage.

A stage is run on the scene in every case that it can tell apart. The result is a tree of
questions that asks only what the rules ask, so a changed rule needs no change here.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from rules_ref.dice import TooLarge
from rules_ref.engine.cases import Case, MissingInput, Refused, defaults_in, lazy_class, tree_of
from rules_ref.engine.parse import limits
from rules_ref.engine.process import ChildError
from rules_ref.engine.tabulate.fields import calculator_fields, scene_of, spelled
from rules_ref.engine.tabulate.replies import Working
from rules_ref.engine.tabulate.search import Search, Values
from rules_ref.engine.tabulate.throws import ANSWER, answer_stage, throw_stages
from rules_ref.engine.tabulate.totals import Total, handed_on, identity
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.inputs import DIE
from rules_ref.model.stages import Line, Stage
from rules_ref.model.sums import Sum

#: The result of a case that the scene does not allow.
REFUSED = -1
#: How many seeded scenes are worked out twice, and how many the tables are then held against.
_REPEATED, _SAMPLE = 30, 150


class Branching(NamedTuple):
    """A node of a table that asks for a field's value, or for an earlier stage's result."""

    ask: str
    #: The node to go on to, for each value.
    branches: tuple[int, ...]


class Leaf(NamedTuple):
    """A leaf of a table."""

    #: Which of the stage's results this is.
    result: int
    line: Any


def _worked_out(stage: Stage, scene: Any) -> tuple[Any, Any]:
    """A result and its row. One that an earlier stage gave is shown as that stage's total."""
    result = shown = stage.result_in(scene)
    if isinstance(result, Total) and not stage.say:
        shown = Sum({"": int(result)})
    return result, stage.line(scene, shown)


@dataclass
class StageTable:
    """One stage's tree. Like branches are kept once."""

    stage: Stage
    #: The stages whose sums' terms are read by later ones. It is added to as that is found.
    with_terms: set[str]
    #: Each node's number. The root is last.
    nodes: dict[Branching | Leaf, int] = field(default_factory=dict)
    #: The number of each result that later stages can tell apart, by its key.
    keys: dict[Any, int] = field(default_factory=dict)
    #: What later stages are handed for each of those.
    results: list[Any] = field(default_factory=list)
    #: Whether the rules raised an error in some case, which need not be one that any scene has.
    has_errors: bool = False

    def _leaf(self, make_scene: Callable[[], Any]) -> Leaf:
        stage, with_terms = self.stage, self.stage.path in self.with_terms
        try:
            result, line = _worked_out(stage, make_scene())
            if stage.key and not with_terms:
                key = stage.key(result)
            else:
                key = identity(result, with_terms=with_terms)
        except (MissingInput, TooLarge, ChildError):
            raise
        except Exception as error:
            self.has_errors = self.has_errors or not isinstance(error, Refused)
            return Leaf(REFUSED, Line("The rules do not allow this", str(error)))
        number = self.keys.setdefault(key, len(self.keys))
        if number == len(self.results):
            self.results.append(handed_on(result, partial(self.with_terms.add, stage.path)))
        return Leaf(number, line)

    def _branching(self, path: str, children: list[int]) -> int:
        if len(set(children)) == 1:  # It was read, and makes no difference.
            return children[0]
        return self.nodes.setdefault(Branching(path, tuple(children)), len(self.nodes))

    def fill(self, case: Case, make_scene: Callable[[], Any]) -> None:
        def leaf() -> int:
            return self.nodes.setdefault(self._leaf(make_scene), len(self.nodes))

        try:
            tree_of(case, leaf, self._branching, repr(self.stage.label), limits.TABLE_CASES)
        except ChildError as error:  # Time ran out, perhaps because of this very case.
            raise _noted(error, case) from None


class Tabulation:
    """A game's fields, and a table for each of its stages."""

    def __init__(self, game: Game) -> None:
        self.scene = scene_of(game)
        self.fields = calculator_fields(game)
        self.with_terms: set[str] = set()
        reader = self._fill(game)
        try:
            while reader and self._fill(game):
                pass
        except RulesError as error:
            error.add_note(f"{reader!r} reads the terms of an earlier stage; its total costs less")
            raise
        self._hold_to_real_scenes(game)

    def _fill(self, game: Game) -> str:
        """Make every table, or name a stage that reads terms which earlier tables have merged."""
        #: The values of each field, and the results of each stage, by path.
        self.domains = {each.path: each.values for each in self.fields}
        self.tables: dict[str, StageTable] = {}
        kept_apart, calculator = len(self.with_terms), game.calculator
        for stage in [*calculator.stages, answer_stage(calculator), *throw_stages(calculator)]:
            table = self._add(stage)
            if len(self.with_terms) > kept_apart:
                return stage.label or stage.path
            if stage.path == ANSWER:
                self.dice = list(dict.fromkeys(verdicts.dice for verdicts, _ in table.results))
                # By spelling, since a named throw may equal a number that other dice show.
                throws = {spelled(throw): throw for each in self.dice for throw in each.totals}
                self.domains[DIE] = list(throws.values())
        return ""

    def _values_of(self, path: str) -> Sequence[Any]:
        if path not in self.domains:
            owner, _, attribute = path.rpartition(".")
            where = f", owner={owner!r}, attribute={attribute!r}" if owner else ""
            is_a_tick = isinstance(defaults_in(self.scene).get(path), bool)
            values = "(False, True)" if is_a_tick else "range(…)"
            raise MissingInput(
                f"the rules read {path}, which the calculator has no field for; add"
                f" Input({path.replace('.', '_')!r}, {values}{where}) to the game's inputs"
            )
        return self.domains[path]

    def _add(self, stage: Stage) -> StageTable:
        if stage.path in self.domains:
            raise RulesError(f"{stage.path} is already an input or a stage; remove this Stage")
        case, table = Case(self._values_of), StageTable(stage, self.with_terms)
        given = self.domains.keys() - self.tables.keys()
        table.fill(case, lazy_class(self.scene, case.__getitem__, given, self.tables))
        if table.has_errors:
            self._raise_real_error(stage, {path: self.domains[path] for path in given})
        self.tables[stage.path] = table
        self.domains[stage.path] = table.results
        return table

    def _raise_real_error(self, stage: Stage, ranges: dict[str, Sequence[Any]]) -> None:
        """A table pairs each result with every input. The search tries only pairs that can be."""
        earlier = {path: table.stage.result_in for path, table in self.tables.items()}
        search = Search(self.scene, ranges, earlier, given=ranges)
        for result, values in search.outcomes(lambda scene, _: _worked_out(stage, scene())[1])[0]:
            if isinstance(result, Exception):
                raise _noted(result, values)

    def _rows_looked_up(self, values: Values) -> list[Any]:
        """Each stage's row, as the page's script finds it."""
        numbers = {path: self.domains[path].index(value) for path, value in values.items()}
        rows = []
        for path, nodes in self._nodes.items():
            node = nodes[-1]
            while isinstance(node, Branching):
                node = nodes[node.branches[numbers[node.ask]]]
            numbers[path] = node.result
            rows.append(node.line)
        return rows

    @cached_property
    def _nodes(self) -> dict[str, list[Branching | Leaf]]:
        return {path: list(table.nodes) for path, table in self.tables.items()}

    def _rows_worked_out(self, game: Game, values: Values) -> list[Any] | None:
        """Each stage's row, on a real scene. None if there is no such scene."""
        stages = [table.stage for table in self.tables.values()]
        try:
            working = Working(game, {path: values[path] for path in values if path != DIE}, stages)
        except (ValueError, AssertionError):
            return None
        rows = []
        for stage in stages:
            rows.append(working.line(stage))
            if stage.path == ANSWER:
                working.values[DIE] = values[DIE]
        return rows

    def _hold_to_real_scenes(self, game: Game) -> None:
        chance = random.Random(0)
        for number in range(_REPEATED + _SAMPLE if self.domains[DIE] else 0):
            values = {
                each.path: each.default if chance.random() < 0.5 else chance.choice(each.values)
                for each in self.fields
            }
            values[DIE] = chance.choice(self.domains[DIE])
            try:
                real = self._rows_worked_out(game, values)
                if number < _REPEATED and real != self._rows_worked_out(game, values):
                    raise RulesError(
                        "the rules give two answers for one case; let them use nothing but their"
                        " inputs, and take a throw of the dice as an argument"
                    )
                tabulated = self._rows_looked_up(values) if real and number >= _REPEATED else []
                for table, *rows in zip(self.tables.values(), real or (), tabulated, strict=False):
                    _hold_alike(table.stage, *rows)
            except Exception as error:
                unusual = [each.path for each in self.fields if values[each.path] != each.default]
                raise _noted(error, {path: values[path] for path in unusual}) from None


def _hold_alike(stage: Stage, real: Any, tabulated: Any) -> None:
    """A table leaves out the detail of a sum that an earlier stage gave."""
    if isinstance(real, Line) and isinstance(tabulated, Line) and not tabulated.detail:
        real = real._replace(detail="")
    if real != tabulated:
        given, shown = (_said(row) for row in (real, tabulated))
        raise RulesError(
            f"for '{stage.label}' the rules give {given}, but the calculator would show {shown};"
            " let the rules read the scene's fields by name and use nothing else, and let a"
            " Stage's `key` keep all that later stages use"
        )


def _said(row: Any) -> str:
    return f"{row.value} {getattr(row, 'detail', '')}".strip() if row else "no row"


def _noted(error: Exception, values: Values) -> Exception:
    if values:
        error.add_note(f"at {', '.join(f'{path} {spelled(values[path])}' for path in values)}")
    return error
