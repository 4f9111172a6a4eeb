"""Tabulating the real rules code, stage by stage.

A stage is run on a stand-in for the scene, in every case that it can tell apart. The result is a
tree of questions that asks only what the rules ask, so a changed rule needs no change here.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, NamedTuple

from rules_ref.engine.cases import Case, stand_in
from rules_ref.engine.tabulate.fields import Field, calculator_fields, scene_of, spelled
from rules_ref.engine.tabulate.throws import answer_stage, throw_stages
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.inputs import DIE
from rules_ref.model.stages import Stage
from rules_ref.model.sums import Sum

#: The most cases in one stage's table.
CASES = 200_000


class Question(NamedTuple):
    ask: str
    #: The node to go on to, for each value.
    branches: tuple[int, ...]


class Entry(NamedTuple):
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

    def entry(self, scene: Any, result: Any) -> int:
        stage = self.stage
        key = stage.key(result) if stage.key else result
        number = self.keys.setdefault(key, len(self.keys))
        if number == len(self.results):
            self.results.append(without_terms(result, stage.label))
        return self.nodes.setdefault(Entry(number, stage.line(scene, result)), len(self.nodes))

    def question(self, path: str, children: list[int]) -> int:
        if len(set(children)) == 1:  # It was read, and makes no difference.
            return children[0]
        return self.nodes.setdefault(Question(path, tuple(children)), len(self.nodes))

    def fill(self, case: Case, scene: Any) -> None:
        """Each case is a leaf. A question is whole once the cases have moved past it."""
        unfinished: list[tuple[str, list[int]]] = []
        work = self.stage.result_in
        for _ in range(CASES):
            node = self.entry(scene, work(scene))
            if len(case) > len(unfinished):
                unfinished += [(path, []) for path in list(case)[len(unfinished) :]]
            case.advance()
            while len(unfinished) > len(case):
                path, children = unfinished.pop()
                node = self.question(path, [*children, node])
            if not unfinished:
                return
            unfinished[-1][1].append(node)
        raise RulesError(
            f"{self.stage.label!r} has over {CASES:,} cases, from {', '.join(case)}; give the"
            " Calculator a Stage for a property that adds some of those up"
        )

    def as_data(self) -> dict[str, Any]:
        nodes = []
        for node in self.nodes:
            if isinstance(node, Question):
                nodes.append(node._asdict())
            else:
                nodes.append({"result": node.result, **(node.line._asdict() if node.line else {})})
        keys = [key_text(key) for key in self.keys]
        return {"path": self.stage.path, "label": self.stage.label, "keys": keys, "nodes": nodes}


def key_text(key: Any) -> str:
    if is_dataclass(key):
        return " ".join(spelled(getattr(key, each.name)) for each in fields(key)).strip()
    return spelled(key)


def without_terms(result: Any, label: str) -> Any:
    """One result stands for all that equal it, so it must not show how it was added up."""
    if isinstance(result, Sum):
        return Sum({label: int(result)})
    if not is_dataclass(result) or isinstance(result, type):
        return result
    sums = {}
    for each in fields(result):
        value = getattr(result, each.name)
        if isinstance(value, Sum):
            sums[each.name] = without_terms(value, label)
    return replace(result, **sums)


def case_over(domains: Mapping[str, Sequence[Any]]) -> Case:
    def values_of(path: str) -> Sequence[Any]:
        if path not in domains:
            owner, _, attribute = path.rpartition(".")
            where = f", owner={owner!r}, attribute={attribute!r}" if owner else ""
            raise RulesError(
                f"the rules read {path}, which the calculator has no field for; add"
                f" Input({path.replace('.', '_')!r}, range(…){where}) to the game's inputs"
            )
        return domains[path]

    return Case(values_of)


class Tabulation:
    """A game's fields, and a table for each of its stages."""

    def __init__(self, game: Game) -> None:
        self.scene = scene_of(game)
        self.fields = calculator_fields(game)
        self.domains = {each.path: each.values for each in self.fields}
        self.tables: dict[str, Table] = {}
        calculator = game.calculator
        for stage in calculator.stages:
            self.add(stage)
        totals: set[int] = set()
        for judged in self.add(answer_stage(calculator)).keys:
            totals.update(judged.dice.totals)
        self.totals = self.domains[DIE] = sorted(totals)
        for stage in throw_stages(calculator):
            self.add(stage)

    def add(self, stage: Stage) -> Table:
        if stage.path in self.domains:
            raise RulesError(f"{stage.path} is already an input or a stage; remove this Stage")
        case = case_over(self.domains)
        given = self.domains.keys() - self.tables.keys()
        scene = stand_in(self.scene, case.__getitem__, given, worked_out=self.tables)
        table = Table(stage)
        try:
            table.fill(case, scene)
        except Exception as error:
            said = [f"{path} {spelled(value)}" for path, value in case.items() if path[0] != "("]
            if said:
                error.add_note(f"at {', '.join(said)}")
            raise
        self.tables[stage.path] = table
        self.domains[stage.path] = table.results
        return table

    def as_data(self) -> dict[str, Any]:
        """What `impact` needs. It reads this from old revisions too."""
        return {
            "fields": [field_data(each) for each in self.fields],
            "stages": [table.as_data() for table in self.tables.values()],
        }


def field_data(field: Field) -> dict[str, Any]:
    return {
        "name": field.name,
        "path": field.path,
        "label": field.label,
        "side": field.input.owner,
        "attribute": field.attribute,
        "belongsTo": field.belongs_to,
        "values": [spelled(value) for value in field.values],
        "default": spelled(field.default),
    }
