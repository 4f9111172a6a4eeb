"""What rules-ref knows of the game: its name, the ranges to try, and the words that pages use."""

import rules

from rules_ref import Calculator, Game, Input, Outcome, Result, Stage, odds_table


def odds():
    rolls = [(nerve, rules.Dare(nerve=nerve, depth=2).roll) for nerve in range(5)]
    return odds_table("A dare at depth 2, with no lamp", "Nerve", rolls)


GAME = Game(
    name="lantern",
    title="Low Lantern",
    accent="#7a4a00",
    rules=rules,
    dice=rules.DICE,
    scene=rules.Dare,
    inputs=[
        Input("nerve", range(5), ("Nerve",), default=1),
        Input("depth", range(6), default=1),
        Input("lamp", (False, True)),
    ],
    results=[Result("edge"), Result("danger")],
    outcomes=[Outcome("success", yes=("succeeds",), no=("fails",))],
    calculator=Calculator(
        stages=[Stage("edge", "Edge", rule="edge"), Stage("danger", "Danger", rule="daring")]
    ),
    figures={"odds": odds},
)
