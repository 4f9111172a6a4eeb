"""What a game is made of.

The names below, and the bundled games' packages, are the public Python interface.
"""

from rules_ref.dice import Dice, Roll, Verdict
from rules_ref.errors import RulesError
from rules_ref.figure import Cell, Figure, odds_table
from rules_ref.game import Game, Outcome, Result
from rules_ref.guards import Checked
from rules_ref.inputs import Input
from rules_ref.reply import Reply
from rules_ref.stages import Calculator, Line, Stage
from rules_ref.sums import Sum

__all__ = [
    "Calculator", "Cell", "Checked", "Dice", "Figure", "Game", "Input", "Line", "Outcome", "Reply",
    "Result", "Roll", "RulesError", "Stage", "Sum", "Verdict", "odds_table",
]  # fmt: skip
