import rules

from rules_ref import Calculator, Game, Input, Outcome, Result, Stage, odds_table


def odds():
    rolls = [(craft, rules.Crossing(craft=craft, waves=2).roll) for craft in range(4)]
    return odds_table("A crossing in a light swell", "Craft", rolls)


GAME = Game(
    name="ferry",
    title="Ferry",
    accent="#204a87",
    rules=rules,
    dice=rules.DICE,
    editions=("new", "old"),
    scene=rules.Crossing,
    inputs=[
        Input("craft", range(5), ("Craft",), default=1),
        Input("waves", range(6), default=1),
        Input("sail", (False, True)),
        Input("laden", (False, True)),
    ],
    results=[Result("way"), Result("peril"), Result("upkeep")],
    outcomes=[
        Outcome("success", yes=("succeeds",), no=("fails",)),
        Outcome("swamped", yes=("is swamped",), no=("stays dry",)),
    ],
    calculator=Calculator(
        stages=[Stage("way", "Way", rule="way"), Stage("peril", "Peril", rule="crossing")]
    ),
    figures={"odds": odds},
)
