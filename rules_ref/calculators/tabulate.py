"""Tabulating the real rules code, stage by stage.

A stage is run on a stand-in for an Attack. Each time the rules read a field or an earlier stage
that has no value yet, the run is repeated for each value that it can have. The result is a tree of
questions that asks only what the rules ask, so a changed rule needs no change here.
"""

import json
from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from rules_ref.calculators.model import ANSWER, VERDICT, Stage, calculator_for
from rules_ref.errors import RulesError

#: A question (a path, and the node for each of its values) or a result.
Node = list[Any] | dict[str, Any]


class Unknown(BaseException):
    """The rules read something with no value yet. Not an Exception, which they might catch."""


class StandIn:
    def __init__(self, real: Any, prefix: str, open_: Mapping[str, Any], known: dict[str, Any]):
        self._real, self._prefix, self._open, self._known = real, prefix, open_, known

    def __getattr__(self, name: str) -> Any:
        path = self._prefix + name
        if path in self._known:
            return self._known[path]
        if path in self._open:
            raise Unknown(path)
        if hasattr(member := getattr(self._real, name, None), "__get__"):  # A property or a method.
            return member.__get__(self)  # type: ignore[union-attr]
        part = getattr(self._real, "__annotations__", {}).get(name)
        if name != "ui" and not is_dataclass(part):
            raise RulesError(
                f"the rules read {path}, which the calculator has no field for; add one to FIELDS"
                " in rules_ref/calculators/"
            )
        vars(self)[name] = StandIn(part, f"{path}.", self._open, self._known)
        return vars(self)[name]


def tabulate_stage(
    stage: Stage, real: type, domains: Mapping[str, list[Any]]
) -> tuple[list[Node], dict[str, Any]]:
    """The stage's nodes, root last, and what each of its keys carries on."""
    nodes: dict[Any, tuple[int, Node]] = {}
    carried: dict[str, Any] = {}
    known: dict[str, Any] = {}
    attack = StandIn(real, "", domains, known)

    def number(identity: Any, node: Node) -> int:
        return nodes.setdefault(identity, (len(nodes), node))[0]

    def explore() -> int:
        try:
            result = stage.work_out(attack)
        except Unknown as unknown:
            path = unknown.args[0]
        else:
            identity = (repr(result.key), *result.text.values())
            if identity not in nodes:
                carried.setdefault(json.dumps(result.key), result.carried)
            return number(identity, {"key": result.key, **result.text})
        children = []
        for value in domains[path]:
            known[path] = value
            children.append(explore())
        del known[path]
        return (
            children[0]
            if len(set(children)) == 1
            else number((path, tuple(children)), [path, children])
        )

    root = explore()
    return [node for _, node in nodes.values()][: root + 1], carried


def tabulate_game(game: str) -> dict[str, Any]:
    """Everything that the page's script and `impact` need, as plain data."""
    calculator = calculator_for(game)
    domains = {field.path: list(field.values) for field in calculator.fields}
    shown = {ANSWER, VERDICT, calculator.beside, *calculator.rows}
    stages = []
    for stage in calculator.stages:
        nodes, carried = tabulate_stage(stage, calculator.attack, domains)
        domains[stage.path] = list(carried.values())
        keys = [json.loads(key) for key in carried]
        stages.append(
            {
                "path": stage.path,
                "label": stage.label,
                "row": stage.row or stage.path,
                "shown": (stage.row or stage.path) in shown,
                "keys": keys,
                "nodes": nodes,
            }
        )
    fields = [
        {
            "name": field.name,
            "path": field.path,
            "label": field.label,
            "group": field.group,
            "trait": field.trait,
            "values": list(field.values),
            "default": field.default,
            "switch": field.switch,
            "side": field.side,
            "keep": field.keep,
        }
        for field in calculator.fields
    ]
    return {"fields": fields, "stages": stages}
