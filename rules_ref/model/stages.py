"""What a calculator is made of: a game's inputs, and the stages by which the rules get to a roll.

Each stage is tabulated on its own, and later stages are handed its result. So stages keep the
tables small, and they are the rows of the working that a player sees.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

from rules_ref.dice import Roll
from rules_ref.errors import RulesError
from rules_ref.model.inputs import Input
from rules_ref.model.sums import Sum


class Line(NamedTuple):
    """One row of a calculator's working."""

    value: str
    detail: str = ""
    #: The anchor of the rule that decided it, if that is not the stage's own.
    rule: str = ""


def line_for(value: Any, rule: str = "") -> Line | None:
    """A result as a row: "6 = 4 Grip + 2 rope", or "4 Grip". None makes no row."""
    if isinstance(value, Sum):
        counted = [label for label, term in value.terms.items() if term] or list(value.terms)[:1]
        if len(counted) > 1:
            return Line(f"{value:d}", f"= {value.working}", rule)
        return Line(f"{value:d}", ", ".join(filter(None, [*counted, value.note])), rule)
    if isinstance(value, bool):
        return Line("yes" if value else "no", "", rule)
    return None if value is None else Line(str(value), "", rule)


def if_added_to(scene: Any, value: Sum) -> Line | None:
    """A row for a sum only if something is added to its first term, which has a row already."""
    _, *added = value.terms.values()
    return line_for(value) if any(added) else None


@dataclass(frozen=True, eq=False, repr=False)
class Stage:
    """One result on the way to a roll."""

    #: The property of the scene that gives it, such as ``attacker.attack_value``.
    path: str
    label: str
    _: KW_ONLY
    #: The anchor of the rule that its row links to.
    rule: str = ""
    #: Whether it has a row.
    shown: bool = True
    #: The input by which a player gives it outright, as when the referee calls "DV 6".
    called: Input | None = None
    #: Works it out from the scene, if no property does.
    work: Callable[[Any], Any] | None = None
    #: Makes its row from the scene and the result, or gives None to leave the row out.
    say: Callable[[Any, Any], Line | None] | None = None
    #: The part of the result that later stages use, if they do not use all of it.
    key: Callable[[Any], Any] | None = None

    def result_in(self, scene: Any) -> Any:
        given = attrgetter(self.called.path)(scene) if self.called else None
        if given is not None:
            return Sum({"as given": given})
        return self.work(scene) if self.work else attrgetter(self.path)(scene)

    def line(self, scene: Any, result: Any) -> Line | None:
        if not self.shown:
            return None
        return self.say(scene, result) if self.say else line_for(result)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Calculator:
    """How a game's scene is shown. It has a control for each input that the rules read."""

    #: The scene's property that gives the roll, or a function that gets the roll from a scene.
    roll: str | Callable[[Any], Roll] = "roll"
    #: Earliest first.
    stages: Sequence[Stage] = ()
    #: Stages that follow a throw. Their scene also has ``die`` and ``succeeded``.
    after: Sequence[Stage] = ()
    #: What it asks for besides the scene's fields, for a stage's `work` to read off the scene.
    inputs: Sequence[Input] = ()
    #: The name of an input whose values are shown side by side, each with its odds.
    compare: str = ""
    #: If that input decides which side the player is on: the side for each of its values.
    player_side: Mapping[Any, str] = field(default_factory=dict)
    #: How the answer begins, with sides and stages in braces: ``"{rider} charges, at {force}"``.
    #: Or a function that gives this for each compared value.
    sentence: str | Callable[[Any], str] = ""
    #: For something that not every character can have: the attribute and values that it goes with.
    only_with: Mapping[str, tuple[str, Sequence[Any]]] = field(default_factory=dict)
    #: Attributes that say one thing in different ways. Giving one empties the others.
    one_of: Sequence[str] = ()
    #: By side, the heading of the part of a sheet that only that side uses.
    headings: Mapping[str, str] = field(default_factory=dict)
    #: Given an example's scene and its text, the inputs that "Try it" must not just copy from it.
    link: Callable[[Any, str], Mapping[str, Any]] | None = None
    #: What the migrations of old links and saved values must know of a bundled game.
    upgrade: Mapping[str, Any] = field(default_factory=dict)

    def roll_of(self, scene: Any) -> Roll:
        if isinstance(self.roll, str) and not hasattr(type(scene), self.roll):
            raise RulesError(
                f"{type(scene).__name__} has no {self.roll}; add that property, or name the one"
                " that gives the Roll in Calculator(roll=…)"
            )
        roll = self.roll(scene) if callable(self.roll) else getattr(scene, self.roll)
        if not isinstance(roll, Roll):
            raise RulesError(f"the scene's roll is {roll!r}; make it a property that gives a Roll")
        return roll
