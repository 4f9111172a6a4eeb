"""A toy game whose dice do not add up: each way to raid throws another kind."""

from dataclasses import dataclass
from enum import IntEnum

from icepool import d, d6, d20

from rules_ref import Dice, Game, Input, Roll, Sum, Verdict, odds_table

Reading = IntEnum("Reading", "bad mixed clean critical")
HIT = 5
FIXED = {
    "bluff": Dice.of(d20.highest(2), "2d20 and keep the higher"),
    "climb": Dice.of(4 @ (d(3) - 2), "4dF"),
    "blast": Dice.of(d6.explode(depth=3), "a d6, again on a six"),
}


def read(lower, higher):
    if lower == 6:
        return Reading.critical
    return Reading.clean if higher == 6 else Reading.mixed if higher > 3 else Reading.bad


def sneak(pool):
    if pool == 0:
        dice = Dice.of(d6.lowest(2).map(lambda die: read(0, die)), "2 dice and keep the lower")
    else:
        best = d6.pool(pool).highest(2).expand().map(lambda two: read(*(0, *two)[-2:]), star=False)
        dice = Dice.of(best, f"{pool} dice and keep the highest")

    def judge(throw):
        return Verdict(success=throw > Reading.bad, outcome=throw.name, why=f"It is {throw.name}")

    return Roll(dice=dice, judge=judge)


def reaching(dice, bonus, target):
    def judge(throw):
        won = throw + bonus >= target
        return Verdict(success=won, why="You are in" if won else "You are seen")

    return Roll(dice=dice, bonus=Sum({"skill": bonus}), judge=judge, against=target)


@dataclass(frozen=True)
class Raid:
    way: str = "sneak"
    skill: int = 2
    guard: int = 1

    @property
    def roll(self):
        skill = self.skill
        if self.way == "sneak":
            return sneak(skill)
        guard = self.guard
        if self.way == "brawl":
            net = skill @ (d6 >= HIT) - guard @ (d6 >= HIT)
            return reaching(Dice.of(net, f"{skill} dice, less the hits on {guard}"), 0, 1)
        return reaching(FIXED[self.way], skill, guard)


def odds():
    return odds_table("Sneaking", "Dice", [(pool, sneak(pool)) for pool in range(4)])


GAME = Game(
    name="raid",
    title="Raid",
    scene=Raid,
    inputs=[
        Input("way", ("sneak", "brawl", "bluff", "climb", "blast")),
        Input("skill", range(4)),
        Input("guard", range(4)),
    ],
    figures={"odds": odds},
)
