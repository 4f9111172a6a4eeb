"""What a calculator's page is made from. conf/calculator.d.ts describes each part."""

import json
import re
from typing import Any

from rules_ref.engine.tabulate.fields import Field, capitalized, spelled
from rules_ref.engine.tabulate.tabulate import Branching, StageTable, Tabulation
from rules_ref.engine.tabulate.throws import DiceLine, OddsLine, VerdictLine
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.stages import Line

#: Plain data, for the page's template and its script alike.
Form = dict[str, Any]

_NUMBER = re.compile(r"([1-9][0-9]{0,8}|0)")


def form_for(game: Game) -> Form:
    calculator, tabulation = game.calculator, Tabulation(game)
    asked, rules = _asked_and_linked(tabulation)
    for field in tabulation.fields:
        is_owned = field.belongs_to == "character" or field.input.owner
        if is_owned and field.input.owner not in game.sides:
            raise RulesError(f"{field.name} belongs to a character; give it one of the sides")
    compared = next((f for f in tabulation.fields if f.input.name == calculator.compare), None)
    if calculator.compare and not compared:
        raise RulesError(f"no input is named {calculator.compare}; compare= takes an Input's name")
    has_characters = any(field.belongs_to == "character" for field in tabulation.fields)
    sides = list(game.sides) if has_characters else []
    return {
        "game": game.name,
        "fields": [_field_data(each, asked, each is compared) for each in tabulation.fields],
        "totals": list(map(spelled, tabulation.domains["die"])),
        "stages": [_stage_data(table, asked) for table in tabulation.tables.values()],
        "working": {stage.path: stage.label for stage in calculator.stages if stage.shown},
        "after": {stage.path: stage.label for stage in calculator.after if stage.shown},
        "sides": sides,
        "compare": compared.name if compared else "",
        "playerSide": {spelled(value): side for value, side in calculator.player_side.items()},
        "sentences": _sentences(game, compared, [*sides, *tabulation.tables]),
        "onlyWith": {
            attribute: {"attribute": deciding, "values": list(map(spelled, values))}
            for attribute, (deciding, values) in calculator.only_with.items()
        },
        "oneOf": list(calculator.one_of),
        "headings": dict(calculator.headings),
        "upgrade": dict(calculator.upgrade),
        "rules": rules,
    }


def _asked_and_linked(tabulation: Tabulation) -> tuple[set[str], set[str]]:
    """The paths that some table asks about, and the rules that anything links to."""
    asked = set()
    rules = {field.input.rule for field in tabulation.fields}
    for table in tabulation.tables.values():
        rules.add(table.stage.rule)
        for node in table.nodes:
            if isinstance(node, Branching):
                asked.add(node.ask)
            elif isinstance(node.line, Line | DiceLine | OddsLine | VerdictLine):
                rules.add(node.line.rule)
            elif node.line is not None:
                raise RulesError(f"say= gives {node.line!r}; make it give a Line, or None")
    return asked, rules


def _sentences(game: Game, compared: Field | None, known: list[str]) -> dict[str, str]:
    sentence, found = game.calculator.sentence, {}
    for value in compared.values if compared else [None]:
        text = found[spelled(value)] = sentence(value) if callable(sentence) else sentence
        for name in re.findall(r"{(.*?)}", text):
            if name not in known:
                raise RulesError(f"the sentence has {{{name}}}; name a side or a Stage's path")
    return found


def _field_data(field: Field, asked: set[str], is_compared: bool) -> dict[str, Any]:
    labels, label, control = field.labels, field.label, "choice"
    options = {spelled(v): labels.get(v) or capitalized(spelled(v)) for v in field.values}
    if is_compared or field.path not in asked:
        control = ""
    elif field.is_tick:
        ticked = next(iter(labels), True)
        label, control, options = labels.get(ticked, label), "tick", {spelled(ticked): ""}
    elif not labels and _is_typed(field):
        control, options = "number", {}
    return {
        "name": field.name,
        "path": field.path,
        "label": f"{label} ({field.input.unit})" if field.input.unit else label,
        "side": field.input.owner,
        "attribute": field.attribute,
        "belongsTo": field.belongs_to,
        "values": list(map(spelled, field.values)),
        "default": spelled(field.default),
        "required": field.is_required,
        "control": control,
        "options": options,
        "rule": field.input.rule,
    }


def _is_typed(field: Field) -> bool:
    """Whether it is a run of whole numbers, none negative: a phone's number pad has no minus."""
    numbers = [value for value in field.values if value is not None]
    if not field.is_number or type(numbers[0]) is not int or numbers[0] < 0:
        return False
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _stage_data(table: StageTable, asked: set[str]) -> dict[str, Any]:
    """A table made small enough for a phone. The page's script undoes this.

    Nodes differ from their neighbours only in their numbers, and those by regular steps. So each
    is stored as its text without the numbers, and how far each number is from the last such
    node's. Gzip leaves little of that.
    """
    shapes: dict[tuple[str, ...], int] = {}
    last: dict[int, list[int]] = {}
    rows = []
    for node in table.nodes:
        if isinstance(node, Branching):
            data = node._asdict()
        else:
            data = {"result": node.result, **(node.line._asdict() if node.line else {})}
        parts = _NUMBER.split(json.dumps(data, ensure_ascii=False))
        shape = shapes.setdefault(tuple(parts[::2]), len(shapes))
        numbers = [int(part) for part in parts[1::2]]
        before = last.get(shape, [0] * len(numbers))
        rows.append([shape, *(now - then for now, then in zip(numbers, before, strict=True))])
        last[shape] = numbers
    stage = table.stage
    return {
        "path": stage.path,
        "rule": stage.rule,
        "called": stage.called.path if stage.called else "",
        "last": stage.path not in asked,
        "results": [spelled(each) if isinstance(each, int | str) else "" for each in table.results],
        "shapes": list(shapes),
        "rows": rows,
    }
