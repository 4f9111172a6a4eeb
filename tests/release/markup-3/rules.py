"""The rules of Low Lantern. The pages are held to these, and the calculator is made from them."""

from dataclasses import dataclass

from rules_ref import Dice, Roll, Sum, Verdict

DICE = Dice(2, 6)
LAMP = 2
BASE_DANGER = 7


@dataclass(frozen=True, kw_only=True)
class Dare:
    """One try at something risky."""

    nerve: int
    depth: int
    lamp: bool = False

    @property
    def edge(self):
        return Sum({"Nerve": self.nerve, "lamp": LAMP if self.lamp else 0})

    @property
    def danger(self):
        return Sum({"base": BASE_DANGER, "depth": self.depth})

    @property
    def roll(self):
        edge, danger = self.edge, self.danger

        def judge(die):
            if die + edge >= danger:
                return Verdict(success=True, why="You get through")
            return Verdict(success=False, why="The dark finds you")

        return Roll(dice=DICE, bonus=edge, judge=judge, against=danger)
