"""Dice, and exact odds got by putting every outcome through the real rule."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property
from itertools import groupby
from typing import Any, cast

from rules_ref.errors import RulesError
from rules_ref.model.guards import Checked, whole_number
from rules_ref.model.sums import Sum

NOTHING = Sum({})
#: Limits on one roll of any dice: its different throws, and the digits of its chances.
_MOST_THROWS, _MOST_DIGITS = 1000, 300


class TooLarge(RulesError):
    """A pool whose odds would take too long. No more cases are tried after it."""


@dataclass(frozen=True)
class Dice:
    """Some like dice, added together. `Dice.of` makes any others."""

    count: int
    sides: int

    @staticmethod
    def of(die: Any, name: str) -> "Dice":
        """The dice of an ``icepool.Die``. A player reads the name after the word "Roll"."""
        from icepool import Die

        if not isinstance(die, Die) or die.is_empty() or not isinstance(name, str):
            raise RulesError('Dice.of takes an icepool Die and a name: Dice.of(d6.highest(2), "…")')
        if len(die) > _MOST_THROWS or die.denominator() > 10**_MOST_DIGITS:
            raise TooLarge(
                f"{name!r} is too large a pool; roll fewer dice, or map its {len(die):,} throws"
                f" to what a player reads off them ({_MOST_THROWS:,} at most)"
            )
        # One die that hits or not is True or False, and a pool of them is a count.
        throws = [int(each) if isinstance(each, bool) else each for each in die.outcomes()]
        weighted = tuple(zip(throws, die.quantities(), strict=True))
        return AnyDice(name.removeprefix("Roll "), weighted)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def totals(self) -> Sequence[Any]:
        """Every throw that the dice can show, lowest first."""
        return range(self.count, self.count * self.sides + 1)

    @property
    def is_ordered(self) -> bool:
        """Whether one throw is higher than another, as a name is not."""
        return isinstance(self.totals[0], int)

    def check(self, die: Any) -> None:
        """Refuse a total that the dice cannot show."""
        if type(die) is not int or die not in self.totals:
            whole_number(min(self.totals), max(self.totals))(f"the {self} roll", die)


@dataclass(frozen=True)
class AnyDice(Dice):
    """Dice that are known only by their name, and by the ways to make each throw."""

    count: int = field(default=0, init=False, repr=False)
    sides: int = field(default=0, init=False, repr=False)
    name: str
    ways: tuple[tuple[Any, int], ...] = field(repr=False)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def totals(self) -> Sequence[Any]:
        return tuple(throw for throw, _ in self.ways)

    def check(self, die: Any) -> None:
        # The fourth member of an IntEnum equals 4, but is not what a die that shows 4 means.
        if die not in self.totals or isinstance(die, Enum) != isinstance(self.totals[0], Enum):
            raise RulesError(f"{die!r} is no throw of {self}; give {runs(self.totals)}")


def runs(throws: Sequence[Any]) -> str:
    """Some throws in words, with neighbours run together: "2–6, 12"."""
    if any(type(each) is not int for each in throws):
        return ", ".join(str(getattr(each, "name", each)) for each in throws)
    said = []
    for _, run in groupby(enumerate(throws), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (total for _, total in run)
        said.append(f"{first}{' to ' if first < 0 else '–'}{rest[-1]}" if rest else str(first))
    return ", ".join(said)


@cache
def ways(dice: Dice) -> tuple[tuple[Any, int], ...]:
    """Each throw, lowest first, with the number of ways to make it."""
    if isinstance(dice, AnyDice):
        return dice.ways
    totals = Counter([0])
    for _ in range(dice.count):
        before, totals = totals, Counter()
        for total, count in before.items():
            for face in range(1, dice.sides + 1):
                totals[total + face] += count
    return tuple(totals.items())


@dataclass(frozen=True, kw_only=True)
class Verdict(Checked):
    """How a roll came out, and which rule decided it."""

    #: Whether the roller got what they wanted.
    success: bool
    #: Whether the attack landed. If left out, the same as `success`.
    hit: bool = cast(bool, None)
    #: The reason, as a player is told it.
    why: str
    #: The anchor of the deciding rule in the handbook.
    rule: str = ""
    #: What stands in the way, when even the best roll comes out like this.
    obstacle: str = "too hard"
    #: Its name, such as "partial", for a roll that does more than succeed or fail.
    outcome: str = ""

    def __post_init__(self) -> None:
        if self.hit is None:
            object.__setattr__(self, "hit", self.success)
        super().__post_init__()

    @property
    def defended(self) -> bool:
        return not self.hit

    def __repr__(self) -> str:
        return self.why


@dataclass(frozen=True, kw_only=True)
class Roll:
    """A roll that has not been made yet."""

    dice: Dice
    #: What is added to the dice.
    bonus: Sum = NOTHING
    #: The rule that judges a throw.
    judge: Callable[[Any], Verdict]
    #: The number that the total is held against, for a player to see.
    against: int | None = None
    #: What the roller is trying to do, as in "a 40% chance to hit".
    aim: str = "succeed"

    def __post_init__(self) -> None:
        if not isinstance(self.bonus, Sum):
            object.__setattr__(self, "bonus", Sum({"bonus": self.bonus}))

    def of(self, die: Any) -> Verdict:
        """The verdict on a throw."""
        self.dice.check(die)
        return self.judge(die)

    def total(self, die: int) -> Sum:
        """The dice and everything added to them."""
        self.dice.check(die)
        return Sum({"roll": die, **self.bonus.terms})

    @property
    def succeeds_on(self) -> list[Any]:
        """Every throw that succeeds."""
        return [die for die in self.dice.totals if self.judge(die).success]

    @property
    def needs(self) -> int | None:
        """The lowest throw that succeeds, or None."""
        if not self.dice.is_ordered:
            raise RulesError(f"the throws of {self.dice} have no order; ask for `succeeds_on`")
        return next((die for die in self.dice.totals if self.judge(die).success), None)

    @property
    def needs_at_most(self) -> int | None:
        """If low throws are the good ones, the highest total that succeeds. Otherwise None."""
        good, totals = self.succeeds_on, self.dice.totals
        if self.dice.is_ordered and totals[0] in good and totals[-1] not in good:
            return int(good[-1])
        return None

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """The chance of each named outcome that can come up, from the lowest throw's on."""
        names = dict.fromkeys(self.judge(die).outcome for die in self.dice.totals)
        return {name: self.chance_of(name) for name in names if name}

    def chance_of(self, outcome: str) -> Fraction:
        """The chance of one named outcome."""
        return chance_that(self, lambda verdict: verdict.outcome == outcome)

    @property
    def chance(self) -> Fraction:
        """The roller's chance of success."""
        return chance_that(self, lambda verdict: verdict.success)

    @property
    def hit_chance(self) -> Fraction:
        """The chance that the attack lands, whoever rolls."""
        return chance_that(self, lambda verdict: verdict.hit)

    @property
    def can_hit(self) -> bool:
        return self.hit_chance != 0

    @property
    def can_miss(self) -> bool:
        return self.hit_chance != 1

    def __repr__(self) -> str:
        if not self.succeeds_on:
            return f"no roll succeeds: {obstacle(self)}"
        if not self.dice.is_ordered:
            return f"needs {runs(self.succeeds_on)} on {self.dice}, chance {self.chance}"
        if self.needs_at_most is not None:
            return f"needs {self.needs_at_most} or less on {self.dice}, chance {self.chance}"
        return f"needs {self.needs} on {self.dice}, chance {self.chance}"


def chance_that(roll: Roll, happens: Callable[[Verdict], bool]) -> Fraction:
    throws = sum(count for die, count in ways(roll.dice) if happens(roll.judge(die)))
    return Fraction(throws, sum(count for _, count in ways(roll.dice)))


def obstacle(roll: Roll) -> str:
    """Why no throw succeeds, for a roll that has no chance."""
    return roll.judge(max(roll.dice.totals)).obstacle
