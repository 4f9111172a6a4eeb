"""All that the tooling knows of a game."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from types import ModuleType
from typing import Any

from rules_ref.dice import Dice
from rules_ref.errors import RulesError
from rules_ref.model.figure import Figure
from rules_ref.model.inputs import Input
from rules_ref.model.reply import Reply
from rules_ref.model.stages import Calculator


@dataclass(frozen=True)
class Result:
    """Something that the rules work out, and how a page speaks of it."""

    #: The name of a function or a constant of the rules, or of an attribute of the scene.
    name: str
    #: What a page may call it, besides its name with spaces for underscores.
    words: tuple[str, ...] = ()
    _: KW_ONLY
    #: Whose it is: one of the game's sides. A roll is the roller's.
    owner: str = ""
    #: What it is measured in, such as "m".
    unit: str = ""
    #: False for a thing, such as a roll or a defense, which is no label for a number.
    is_number: bool = True
    #: Other functions, constants and attributes that these words may label.
    also: tuple[str, ...] = ()
    #: Reads it off a scene, if no function or attribute has its name.
    read: Callable[..., Any] | None = None


@dataclass(frozen=True)
class Outcome:
    """A way for something to come out, and the words that say that it did or did not."""

    #: A yes-or-no attribute or function, or the text that a rule gives for this outcome.
    name: str
    #: Each as it is said of one thing: "hits", "is in range".
    yes: tuple[str, ...] = ()
    no: tuple[str, ...] = ()
    _: KW_ONLY
    #: The side that these words are said of.
    owner: str = ""
    #: Other yes-or-no functions whose True means yes.
    also: tuple[str, ...] = ()
    #: Yes-or-no functions whose True means no.
    opposite: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game, as a file declares it: ``GAME = Game(name=..., title=..., ...)``."""

    #: What pages call its rules, and the folder that its pages are in.
    name: str
    #: Its name for readers.
    title: str
    #: Its colour on light paper, as ``#rrggbb``.
    accent: str = "#0b6068"
    #: The module with its rules. If left out, the file that declares the game.
    rules: ModuleType | None = None
    #: Every kind of dice that it rolls. A page may name no others.
    dice: Sequence[Dice] = ()
    #: The values of the rules' ``edition`` argument, the usual one first.
    editions: tuple[str, ...] = ()
    #: The dataclass that holds one whole roll: its inputs as fields, its results as properties.
    scene: type | None = None
    #: Each field of the scene that holds a character, with the words for that side.
    sides: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    inputs: Sequence[Input] = ()
    results: Sequence[Result] = ()
    outcomes: Sequence[Outcome] = ()
    #: How a calculator shows the scene. If left out, it shows the scene's ``roll`` alone.
    calculator: Calculator = field(default_factory=Calculator)
    #: What makes each odds table. A page asks for one as ``NAME-key``.
    figures: Mapping[str, Callable[[], Figure]] = field(default_factory=dict)
    #: What ``rules-ref NAME`` says of a scene and any throw. If left out, what the calculator does.
    command: Callable[[Any, int | None], Reply] | None = None
    #: Whether the book restates somebody else's game, and must say so.
    unofficial: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", self.name):
            raise RulesError(
                f"a game's name is small letters, digits and underscores, not {self.name!r}"
            )
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.accent):
            raise RulesError(f"a game's accent is a colour such as '#0b6068', not {self.accent!r}")
        if isinstance(self.dice, Dice):
            object.__setattr__(self, "dice", (self.dice,))
        declared: list[Input | Result | Outcome] = [*self.inputs, *self.results, *self.outcomes]
        for each in declared:
            if each.owner and each.owner not in self.sides:
                raise RulesError(f"{each.name} belongs to {each.owner!r}; add that to the sides")
