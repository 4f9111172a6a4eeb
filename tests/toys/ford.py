"""A toy game: roll under a number, with no opponent and no calculator code."""

from dataclasses import dataclass

from rules_ref import Dice, Game, Input, Roll, Verdict, odds_table

DICE = Dice(1, 12)
WET = 2


@dataclass(frozen=True)
class Crossing:
    skill: int = 6
    wet: bool = False

    @property
    def roll(self):
        limit = self.skill - WET if self.wet else self.skill

        def judge(die):
            if die <= limit:
                return Verdict(success=True, why="Across")
            return Verdict(success=False, why="Swept off")

        return Roll(dice=DICE, judge=judge, against=limit)


def odds():
    return odds_table("The ford", "Skill", [(n, Crossing(n).roll) for n in range(14)])


GAME = Game(
    name="ford",
    title="Ford",
    dice=DICE,
    scene=Crossing,
    inputs=[Input("skill", range(14)), Input("wet", (False, True))],
    figures={"odds": odds},
)
