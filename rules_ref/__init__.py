"""What a game is made of.

The names below, and the bundled games' packages, are the public Python interface.
"""

from rules_ref.dice import Dice, Roll, Verdict
from rules_ref.errors import RulesError
from rules_ref.model.figure import Cell, Figure, odds_table
from rules_ref.model.games import Game, Outcome, Result
from rules_ref.model.guards import Checked
from rules_ref.model.inputs import Input
from rules_ref.model.reply import Reply
from rules_ref.model.stages import Calculator, Line, Stage
from rules_ref.model.sums import Sum

__all__ = [
    "Calculator", "Cell", "Checked", "Dice", "Figure", "Game", "Input", "Line", "Outcome", "Reply",
    "Result", "Roll", "RulesError", "Stage", "Sum", "Verdict", "odds_table",
]  # fmt: skip
