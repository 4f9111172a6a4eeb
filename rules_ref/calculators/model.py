"""What a calculator is made of: fields that the player sets, and stages that the rules work out."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules_ref.dice import Dice
from rules_ref.errors import RulesError

#: Every calculator has these: the roll needed with its chance, a die, and the verdict on that die.
ANSWER, DIE, VERDICT = "ui.odds", "ui.die", "ui.verdict"


@dataclass(frozen=True)
class Field:
    #: Its name in addresses and saved values. Released names never change.
    name: str
    #: Where an Attack keeps it, such as `target.armor`. Under `ui.` if it has no such thing.
    path: str
    label: str
    group: str
    values: Sequence[Any]
    default: Any = 0
    #: What the player sees for a value, if not the value itself.
    labels: Mapping[Any, str] = field(default_factory=dict)
    #: Typed, not picked.
    typed: bool = False
    #: Whether its value decides which other fields are shown.
    switch: bool = False
    #: "attacker" or "target", if it goes with a character when the player changes sides.
    side: str = ""
    #: Whether the device remembers it, when it is the player's.
    keep: bool = False

    @property
    def trait(self) -> str:
        """What it is called on a character, whichever side that character is on."""
        return self.path.rpartition(".")[2]


@dataclass(frozen=True)
class Result:
    """What a stage gives for one set of inputs."""

    #: What later stages look up by. They cannot tell two results with the same key apart.
    key: Any
    #: What the page shows.
    text: dict[str, str]
    #: What the rules code of later stages is handed.
    carried: Any = None


@dataclass(frozen=True)
class Stage:
    #: The attribute of an Attack that it tabulates, and that later stages then read from it.
    path: str
    label: str
    #: Works on something that stands in for an Attack.
    work_out: Callable[[Any], Result]
    #: The row that its text joins, if not its own.
    row: str = ""


@dataclass(frozen=True)
class Calculator:
    attack: type
    fields: Sequence[Field]
    stages: Sequence[Stage]
    #: The stages shown under the answer, in order.
    rows: Sequence[str]
    dice: Dice
    #: A stage that is shown with the answer, for comparison.
    beside: str = ""
    #: The values that a link needs for fields that the Attack does not have.
    link_extras: Callable[[Any], Mapping[str, Any]] = lambda attack: {}

    def __post_init__(self) -> None:
        names = [each.name for each in self.fields]
        if twice := sorted({name for name in names if names.count(name) > 1}):
            raise RulesError(
                f"two of the calculator's FIELDS are named {twice[0]}; rename the new one"
            )


def calculator_for(game: str) -> Calculator:
    calculator: Calculator = importlib.import_module(f"rules_ref.calculators.{game}").CALCULATOR
    return calculator
