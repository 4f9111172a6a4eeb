"""What a calculator's page is made from: its controls, its rows, and the data for its script."""

from dataclasses import asdict, dataclass
from typing import Any

from rules_ref.engine.tabulate.fields import Field, capitalized, spelled
from rules_ref.engine.tabulate.links import FORMAT
from rules_ref.engine.tabulate.packing import packed
from rules_ref.engine.tabulate.tabulate import Question, Tabulation, field_data
from rules_ref.engine.tabulate.throws import Odds, Ruled
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.stages import Line


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    #: "tick", "number" or "choice".
    kind: str
    #: Each value's label. A tick has the one that it stands for.
    options: dict[str, str]
    #: What an empty number means, if it may be left empty.
    blank: str = ""
    rule: str = ""


@dataclass(frozen=True)
class Form:
    #: The values that are shown side by side.
    compared: Control | None
    #: A character's controls, by attribute.
    sheet: list[Control]
    #: The other controls, under their headings.
    groups: dict[str, list[Control]]
    #: The labels of the stages that have rows before and after a throw, by path.
    working: dict[str, str]
    after: dict[str, str]
    #: The anchor of each rule that anything may link to.
    rules: set[str]
    data: dict[str, Any]


def control_for(field: Field, name: str) -> Control:
    labels, values, rule = field.labels, list(field.values), field.input.rule
    if values == [False, True]:
        ticked = next(iter(labels), True)
        words = labels.get(ticked, field.label)
        return Control(name, words, "tick", {spelled(ticked): words}, rule=rule)
    label = f"{field.label} ({field.input.unit})" if field.input.unit else field.label
    if not labels and is_typed(values):
        blank = {None: "–", 0: "0"}.get(field.default, "")
        return Control(name, label, "number", {}, blank, rule)
    return Control(name, label, "choice", options_of(field), rule=rule)


def is_typed(values: list[Any]) -> bool:
    """A run of whole numbers, none negative: a phone's number pad has no minus sign."""
    numbers = [value for value in values if value is not None]
    if not numbers or type(numbers[0]) is not int or numbers[0] < 0:
        return False
    return numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def options_of(field: Field) -> dict[str, str]:
    options = {}
    for value in field.values:
        words = field.labels.get(value) or capitalized(spelled(value))
        options[spelled(value)] = str(words) or "–"
    return options


def ticks_last(controls: list[Control]) -> list[Control]:
    return sorted(controls, key=lambda control: control.kind == "tick")


def sheet_controls(game: Game, fields: list[Field]) -> list[Control]:
    """A side at a time, starting with whatever decides which of its controls are shown."""
    deciding = [attribute for attribute, _ in game.calculator.only_with.values()]
    sides = list(game.sides)

    def place(field: Field) -> tuple[int, bool]:
        return sides.index(field.input.owner), field.attribute not in deciding

    controls: dict[str, Control] = {}
    for field in sorted(fields, key=place):
        controls.setdefault(field.attribute, control_for(field, field.attribute))
    return ticks_last(list(controls.values()))


def grouped(game: Game, fields: list[Field]) -> dict[str, list[Control]]:
    groups: dict[str, list[Control]] = {capitalized(side): [] for side in game.sides}
    groups.update({"This roll": [], "Settings": []})
    for field in fields:
        heading = capitalized(field.input.owner) or "This roll"
        if field.belongs_to == "table":
            heading = "Settings"
        groups[heading].append(control_for(field, field.name))
    return {heading: ticks_last(controls) for heading, controls in groups.items() if controls}


def asked_and_linked(tabulation: Tabulation) -> tuple[set[str], set[str]]:
    """The paths that some table asks about, and the rules that anything links to."""
    asked = set()
    rules = {field.input.rule for field in tabulation.fields}
    for table in tabulation.tables.values():
        rules.add(table.stage.rule)
        for node in table.nodes:
            if isinstance(node, Question):
                asked.add(node.ask)
            elif isinstance(node.line, Line | Ruled):
                rules.add(node.line.rule)
            elif not isinstance(node.line, Odds | None):
                raise RulesError(f"say= gives {node.line!r}; make it give a Line, or None")
    return asked, rules


def form_for(game: Game, *, with_tables: bool = True) -> Form:
    calculator, tabulation = game.calculator, Tabulation(game)
    asked, rules = asked_and_linked(tabulation)
    compared, kept, others = None, [], []
    for field in tabulation.fields:
        if field.belongs_to == "character" and field.input.owner not in game.sides:
            raise RulesError(f"{field.name} belongs to a character; give it one of the sides")
        if field.input.name == calculator.compare:
            compared = Control(field.name, field.label, "choice", options_of(field))
        elif field.path in asked and field.belongs_to == "character":
            kept.append(field)
        elif field.path in asked:
            others.append(field)
    if calculator.compare and not compared:
        raise RulesError(f"no input is named {calculator.compare}; compare= takes an Input's name")
    return Form(
        compared=compared,
        sheet=sheet_controls(game, kept),
        groups=grouped(game, others),
        working={stage.path: stage.label for stage in calculator.stages if stage.shown},
        after={stage.path: stage.label for stage in calculator.after if stage.shown},
        rules=rules,
        data=script_data(game, tabulation, asked, compared) if with_tables else {},
    )


def script_data(
    game: Game, tabulation: Tabulation, asked: set[str], compared: Control | None
) -> dict[str, Any]:
    """conf/calculator.d.ts has its shape."""
    calculator = game.calculator
    stages = []
    for path, table in tabulation.tables.items():
        nodes = packed(table.as_data()["nodes"])
        stages.append({"path": path, "rule": table.stage.rule, "last": path not in asked, **nodes})
    only_with = {}
    for attribute, (deciding, values) in calculator.only_with.items():
        only_with[attribute] = {"attribute": deciding, "values": list(map(spelled, values))}
    has_characters = any(field.belongs_to == "character" for field in tabulation.fields)
    return {
        "game": game.name,
        "format": FORMAT,
        "fields": [field_data(field) for field in tabulation.fields],
        "totals": [spelled(total) for total in tabulation.totals],
        "stages": stages,
        "sides": list(game.sides) if has_characters else [],
        "compare": compared.name if compared else "",
        "playerSide": {spelled(value): side for value, side in calculator.player_side.items()},
        "onlyWith": only_with,
        "upgrade": asdict(calculator.upgrade),
    }
