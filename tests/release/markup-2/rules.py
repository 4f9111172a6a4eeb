from dataclasses import dataclass

from rules_ref import Checked, Dice, Roll, Sum, Verdict

DICE = Dice(2, 6)
SAIL = 2
CALM = 6


def upkeep(*, craft, edition="new"):
    return craft + 1 if edition == "new" else 2 * craft


def swamped(*, waves, laden):
    return waves > 3 and laden


def toll(waves):
    return 1 if waves < 3 else 2


@dataclass(frozen=True, kw_only=True)
class Crossing(Checked):
    craft: int
    waves: int
    sail: bool = False

    @property
    def way(self):
        return Sum({"Craft": self.craft, "sail": SAIL if self.sail else 0})

    @property
    def peril(self):
        return Sum({"calm": CALM, "waves": self.waves})

    @property
    def roll(self):
        way, peril = self.way, self.peril

        def judge(die):
            if die + way >= peril:
                return Verdict(success=True, why="You land")
            return Verdict(success=False, why="You drift")

        return Roll(dice=DICE, bonus=way, judge=judge, against=peril)
