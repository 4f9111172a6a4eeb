"""Dice, and exact odds got by putting every outcome through the real rule."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import cast

from rules_ref.model.guards import Checked, whole_number
from rules_ref.model.sums import Sum

NOTHING = Sum({})


@dataclass(frozen=True)
class Dice:
    """Some like dice, added together."""

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    @property
    def totals(self) -> range:
        """Every total that the dice can show, lowest first."""
        return range(self.count, self.count * self.sides + 1)

    def check(self, die: int) -> None:
        """Refuse a total that the dice cannot show."""
        if type(die) is not int or die not in self.totals:
            whole_number(min(self.totals), max(self.totals))(f"the {self} roll", die)


@cache
def ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Each total, lowest first, with the number of ways to throw it."""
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
    judge: Callable[[int], Verdict]
    #: The number that the total is held against, for a player to see.
    against: int | None = None
    #: What the roller is trying to do, as in "a 40% chance to hit".
    aim: str = "succeed"

    def of(self, die: int) -> Verdict:
        """The verdict when the dice show this total."""
        self.dice.check(die)
        return self.judge(die)

    def total(self, die: int) -> Sum:
        """The dice and everything added to them."""
        self.dice.check(die)
        return Sum({"roll": die, **self.bonus.terms})

    @property
    def needs(self) -> int | None:
        """The lowest total on the dice that succeeds, or None."""
        return next((die for die in self.dice.totals if self.judge(die).success), None)

    @property
    def needs_at_most(self) -> int | None:
        """If low throws are the good ones, the highest total that succeeds. Otherwise None."""
        good = [die for die in self.dice.totals if self.judge(die).success]
        if min(self.dice.totals) in good and max(self.dice.totals) not in good:
            return max(good)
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
        if self.needs is None:
            return f"no roll succeeds: {obstacle(self)}"
        if self.needs_at_most is not None:
            return f"needs {self.needs_at_most} or less on {self.dice}, chance {self.chance}"
        return f"needs {self.needs} on {self.dice}, chance {self.chance}"


def chance_that(roll: Roll, happens: Callable[[Verdict], bool]) -> Fraction:
    throws = sum(count for die, count in ways(roll.dice) if happens(roll.judge(die)))
    return Fraction(throws, roll.dice.sides**roll.dice.count)


def obstacle(roll: Roll) -> str:
    """Why no throw succeeds, for a roll that needs None."""
    return roll.judge(max(roll.dice.totals)).obstacle
