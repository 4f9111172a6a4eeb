"""A game's inputs, with all that their declarations leave out filled in."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

from rules_ref.engine.cases import defaults_in, parts_of
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.inputs import EDITION, Input

#: What a link has besides its fields: its format, and the throw.
FORMAT_NAME, DIE_NAME = "v", "roll"


def spelled(value: object) -> str:
    """A value as links, saved characters and tables have it."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, int):
        return f"{value:d}"
    return "" if value is None else str(value)


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:].replace("_", " ")


class Field(NamedTuple):
    """One control of a calculator, one parameter of its links and one option of its command."""

    input: Input
    #: The scene's own default.
    usual: Any = MISSING

    @property
    def name(self) -> str:
        return self.input.link or self.input.name

    @property
    def path(self) -> str:
        return self.input.path

    @property
    def attribute(self) -> str:
        """What a character calls it, whichever side that character is on."""
        return self.input.attribute or self.input.name

    @property
    def label(self) -> str:
        return self.input.label or capitalized(self.attribute)

    @property
    def values(self) -> Sequence[Any]:
        return self.input.offered or self.input.values

    @property
    def labels(self) -> Mapping[Any, str]:
        labels = self.input.labels
        return {value: labels(value) for value in self.values} if callable(labels) else labels

    @property
    def default(self) -> Any:
        if self.input.default is not None:
            return self.input.default
        for value in (self.usual, None, self.input.typical):
            if value in self.values:
                return self.values[self.values.index(value)]
        return self.values[0]

    @property
    def is_number(self) -> bool:
        return type(self.values[-1]) is int

    @property
    def is_tick(self) -> bool:
        return list(self.values) == [False, True]

    @property
    def is_required(self) -> bool:
        """Whether a calculator waits for it, since its default is a number that nobody gave."""
        if self.input.default is not None or None in self.values or self.is_tick:
            return False
        return self.is_number and (self.belongs_to == "character" or self.usual is MISSING)

    @property
    def belongs_to(self) -> str:
        if self.name == EDITION:
            return "table"
        return self.input.belongs_to or ("character" if self.input.owner else "roll")


def scene_of(game: Game) -> type:
    if isinstance(game.scene, type) and not is_dataclass(game.scene):
        name = game.scene.__name__
        raise RulesError(f"the scene {name} is no dataclass; put @dataclass(frozen=True) above it")
    if not isinstance(game.scene, type):
        raise RulesError(
            f"{game.name} has no scene; give its Game scene=, a dataclass that holds one roll"
        )
    return game.scene


def scene_fields(game: Game) -> list[Field]:
    """One for each field of the scene that has an Input. The first Input with a path has it."""
    defaults = defaults_in(scene_of(game))
    found: dict[str, Field] = {}
    for each in (*game.inputs, Input(EDITION, game.editions)):
        if each.path in defaults and each.values:
            found.setdefault(each.path, Field(each, defaults[each.path]))
    return list(found.values())


def calculator_fields(game: Game) -> list[Field]:
    """The scene's fields, the calculator's own, and one for each stage that can be called."""
    found = scene_fields(game) + [Field(each) for each in game.calculator.inputs]
    for stage in game.calculator.stages:
        if stage.called:
            label, offered = stage.called.label or stage.label, (None, *stage.called.values)
            found.append(Field(replace(stage.called, label=label, offered=offered)))
    taken = {FORMAT_NAME, DIE_NAME}
    for field in found:
        if field.name in taken:
            raise RulesError(
                f"links already have a value named {field.name}; give the Input for {field.path}"
                " a link= of its own"
            )
        if field.default not in field.values:
            raise RulesError(f"the default of {field.name} is not one of its values; add it")
        taken.add(field.name)
    return found


def scene_from(kind: type, values: dict[str, Any], prefix: str = "") -> Any:
    """A real scene, from values by path."""
    arguments = {}
    parts = parts_of(kind)
    for field in [each for each in fields(kind) if each.init]:
        path = prefix + field.name
        if field.name in parts:
            arguments[field.name] = scene_from(parts[field.name], values, f"{path}.")
        elif path in values:
            arguments[field.name] = values[path]
    return kind(**arguments)
