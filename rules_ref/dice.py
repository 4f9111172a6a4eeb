"""Dice, and exact odds got by putting every outcome through the real rule."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

from rules_ref.guards import Checked, whole_number
from rules_ref.sums import Sum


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
        whole_number(min(self.totals), max(self.totals))(f"the {self} roll", die)


@cache
def ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Each total, with the number of ways to throw it."""
    faces = range(1, dice.sides + 1)
    return tuple(Counter(map(sum, product(faces, repeat=dice.count))).items())


@dataclass(frozen=True, kw_only=True)
class Verdict(Checked):
    """How a roll came out, and which rule decided it."""

    #: Whether the roller got what they wanted.
    success: bool
    #: Whether the attack landed.
    hit: bool
    #: The reason, as a player is told it.
    why: str
    #: The anchor of the deciding rule in the handbook.
    rule: str
    #: What stands in the way, when even the best roll comes out like this.
    obstacle: str = "too hard"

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
    bonus: Sum
    #: The rule that judges a throw.
    judge: Callable[[int], Verdict]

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
    def chance(self) -> Fraction:
        """The roller's chance of success."""
        return self._chance_that(lambda verdict: verdict.success)

    @property
    def hit_chance(self) -> Fraction:
        """The chance that the attack lands, whoever rolls."""
        return self._chance_that(lambda verdict: verdict.hit)

    @property
    def can_hit(self) -> bool:
        return self.hit_chance != 0

    @property
    def can_miss(self) -> bool:
        return self.hit_chance != 1

    def _chance_that(self, happens: Callable[[Verdict], bool]) -> Fraction:
        throws = sum(count for die, count in ways(self.dice) if happens(self.judge(die)))
        return Fraction(throws, self.dice.sides**self.dice.count)

    def __repr__(self) -> str:
        if self.needs is None:
            return f"no roll succeeds: {obstacle(self)}"
        return f"needs {self.needs} on {self.dice}, chance {self.chance}"


def obstacle(roll: Roll) -> str:
    """Why no throw succeeds, for a roll that needs None."""
    return roll.judge(max(roll.dice.totals)).obstacle
