"""What the tooling knows of ZeroSpace."""

from typing import get_args

from rules_ref import zerospace
from rules_ref.model.games import Game
from rules_ref.zerospace import words
from rules_ref.zerospace.calculator import CALCULATOR
from rules_ref.zerospace.command import reply
from rules_ref.zerospace.figures import FIGURES
from rules_ref.zerospace.values import Edition

GAME = Game(
    name="zerospace",
    title="ZeroSpace",
    accent="#0b6068",
    rules=zerospace,
    dice=[zerospace.DICE],
    editions=get_args(Edition),
    scene=zerospace.Attack,
    sides={"attacker": ("attacker",), "target": ("target", "defender")},
    inputs=zerospace.INPUTS,
    results=words.RESULTS,
    outcomes=words.OUTCOMES,
    calculator=CALCULATOR,
    figures=FIGURES,
    command=reply,
    unofficial=True,
)
