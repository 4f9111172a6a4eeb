"""A toy game: two sides, with its rules written in each of the ordinary ways."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules_ref import Calculator, Checked, Dice, Game, Input, Roll, Stage, Sum, Verdict, odds_table
from rules_ref.model.guards import Count

DICE = Dice(3, 4)
SEAT = 7


def lance_force(*, arm, lance):
    return Sum({"arm": arm, "lance": lance})


@dataclass(frozen=True, kw_only=True)
class Knight(Checked):
    arm: Count = 0
    lance: Count = 0
    shield: Count = 0
    motto: str = ""

    def unhorsed(self):
        return replace(replace(self, lance=0), motto="On foot")


@dataclass(frozen=True, kw_only=True)
class Tilt(Checked):
    rider: Knight
    foe: Knight
    edition: str = "first"
    on_foot: bool = False
    second_pass: bool = False

    @property
    def force(self):
        rider = self.rider.unhorsed() if self.on_foot else self.rider
        return lance_force(arm=rider.arm, lance=rider.lance)

    @cached_property
    def seat(self):
        return Sum({"seat": SEAT, "shield": self.foe.shield})

    @property
    def roll(self):
        force = self.but(on_foot=True).force if self.second_pass else self.force
        seat = self.seat

        def judge(die):
            fell = die + force >= seat
            return Verdict(success=fell, why="Unseated" if fell else "Held", rule="joust-tilt")

        return Roll(dice=DICE, bonus=force, judge=judge, against=seat, aim="unseat")


def odds():
    tilts = [Tilt(rider=Knight(), foe=Knight(shield=shield)) for shield in range(4)]
    return odds_table("The tilt", "Shield", [(tilt.foe.shield, tilt.roll) for tilt in tilts])


GAME = Game(
    name="joust",
    title="Joust",
    accent="#553399",
    dice=DICE,
    editions=("first",),
    scene=Tilt,
    sides={"rider": ("rider",), "foe": ("foe",)},
    inputs=[
        Input("arm", range(4), owner="rider"),
        Input("lance", range(4), owner="rider"),
        Input("shield", range(4), owner="foe"),
        Input("on_foot", (False, True)),
        Input("second_pass", (False, True)),
    ],
    calculator=Calculator(stages=[Stage("force", "Force", rule="joust-tilt")]),
    figures={"odds": odds},
)
