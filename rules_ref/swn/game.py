"""What the tooling knows of the defense check."""

from rules_ref import swn
from rules_ref.model.games import Game
from rules_ref.swn import words
from rules_ref.swn.calculator import CALCULATOR
from rules_ref.swn.command import reply
from rules_ref.swn.figures import FIGURES

GAME = Game(
    name="swn",
    title="Stars Without Number",
    accent="#9a3b12",
    rules=swn,
    dice=[swn.DICE],
    scene=swn.Attack,
    sides={"attacker": ("attacker",), "defender": ("target", "defender")},
    inputs=swn.INPUTS,
    results=words.RESULTS,
    outcomes=words.OUTCOMES,
    calculator=CALCULATOR,
    figures=FIGURES,
    command=reply,
    unofficial=True,
)
