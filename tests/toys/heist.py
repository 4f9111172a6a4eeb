"""A toy game: one side, three outcomes, and as many dice as the thief has tools."""

from dataclasses import dataclass

from rules_ref import Calculator, Dice, Game, Input, Roll, Stage, Sum, Verdict, odds_table

PARTIAL, FULL = 5, 8


@dataclass(frozen=True)
class Thief:
    nerve: int = 0
    tools: int = 2


@dataclass(frozen=True)
class Job:
    thief: Thief
    help: int = 0

    @property
    def edge(self):
        return Sum({"nerve": self.thief.nerve, "help": self.help})

    @property
    def roll(self):
        edge = self.edge

        def judge(die):
            if die + edge >= FULL:
                return Verdict(success=True, outcome="full", why="Clean away")
            if die + edge >= PARTIAL:
                return Verdict(success=True, outcome="partial", why="Away, at a price")
            return Verdict(success=False, outcome="miss", why="Caught")

        return Roll(dice=Dice(self.thief.tools, 4), bonus=edge, judge=judge)


def odds():
    return odds_table("The job", "Nerve", [(n, Job(Thief(n)).roll) for n in range(-1, 4)])


GAME = Game(
    name="heist",
    title="Heist",
    scene=Job,
    sides={"thief": ("thief",)},
    inputs=[
        Input("nerve", range(-1, 4), owner="thief"),
        Input("tools", range(1, 4), owner="thief"),
        Input("help", range(3)),
    ],
    calculator=Calculator(stages=[Stage("edge", "Edge")]),
    figures={"odds": odds},
)
