"""What a rule is given. An input is declared once, and everything else reads that declaration."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import EnumType
from typing import Any, Literal

from rules_ref.errors import RulesError

#: The names of the two inputs that any game may have without declaring them.
DIE, EDITION = "die", "edition"


@dataclass(frozen=True)
class Input:
    """Something a rule is given, and how the handbook speaks of it."""

    #: The argument's name in the rules code.
    name: str
    #: Every value to try, or an ``Enum`` class.
    values: Sequence[Any]
    #: What a page may call it, besides its name with spaces for underscores.
    words: tuple[str, ...] = ()
    #: An everyday value. Counterexamples are sought outward from it.
    typical: int = 0
    _: KW_ONLY
    #: Whose it is: one of the game's sides.
    owner: str = ""
    #: Its name on its owner, or on the scene, if that is not its own name.
    attribute: str = ""
    #: What it is measured in, such as "m".
    unit: str = ""
    #: The words that say that it has one value, such as ``{"close": ("close attack",)}``.
    phrases: Mapping[Any, tuple[str, ...]] = field(default_factory=dict, hash=False)
    #: Whether the rules' own default holds in a sentence that does not mention it.
    optional: bool = False
    #: What a calculator calls it. If left out, its name.
    label: str = ""
    #: What a calculator calls its values. A tick stands for the one value that has a label.
    labels: Mapping[Any, str] | Callable[[Any], str] = field(default_factory=dict, hash=False)
    #: Where a calculator and a command start it. If left out, at the scene's own default, but a
    #: calculator asks for a character's number before it answers.
    default: Any = None
    #: The values that a calculator takes, if they are not the ones to try.
    offered: Sequence[Any] = ()
    #: What a calculator keeps it with. If left out, with its owner's character, or with the roll.
    belongs_to: Literal["character", "foe", "roll", "table"] | None = None
    #: The anchor of its rule, for an input that needs explaining.
    rule: str = ""
    #: Its name in a calculator's links, if that is not its own name.
    link: str = ""
    #: Its command-line option, if that is not made from its name. None for no option.
    option: str | None = ""
    #: What ``--help`` says of it, if not its label.
    about: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.values, EnumType):
            object.__setattr__(self, "values", tuple(self.values))
        if isinstance(self.values, list | tuple):
            for value in self.values:
                if not isinstance(value, Hashable):
                    raise RulesError(
                        f"{self.name} has the value {value!r}, which can change; make it a tuple"
                    )

    @property
    def path(self) -> str:
        """Where a scene keeps it, such as ``target.armor``."""
        attribute = self.attribute or self.name
        return f"{self.owner}.{attribute}" if self.owner else attribute


def span(low: int, high: int) -> range:
    """The whole numbers from low to high, both included."""
    return range(low, high + 1)


def signed(value: int) -> str:
    """A modifier's label: +1, +0, -1."""
    return f"{value:+d}"
