"""What a game need not declare, and so is found by rolling: its dice, and its outcomes."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from rules_ref.dice import AnyDice, Dice, TooLarge
from rules_ref.engine.tabulate.definitions import imported_by
from rules_ref.engine.tabulate.tabulate import Tabulation
from rules_ref.engine.tabulate.throws import ANSWER
from rules_ref.errors import RulesError
from rules_ref.model.games import Game

_tabulated = cache(Tabulation)


def _uses_icepool(game: Game) -> bool:
    """Its own code, and not merely this process, which may be pytest's."""
    if "icepool" not in sys.modules or not game.rules:
        return False
    return any(b"icepool" in file.read_bytes() for file in imported_by([game.rules]))


@cache
def rolled_by(game: Game) -> list[Dice]:
    """All the dice of its scene's roll. None, unless some are of icepool's making."""
    roll = game.calculator.roll
    has_a_roll = game.scene and (callable(roll) or hasattr(game.scene, roll))
    dice = _tabulated(game).dice if has_a_roll and (not game.dice or _uses_icepool(game)) else []
    return dice if any(isinstance(each, AnyDice) for each in dice) else []


def outcomes_of(game: Game) -> set[str]:
    """The name of every outcome of its scene's `roll`. Nothing, if that cannot be tabulated."""
    with suppress(RulesError):
        answers = _tabulated(game).tables[ANSWER].results if game.calculator.roll == "roll" else []
        return {verdict.outcome for verdicts, _ in answers for verdict in verdicts.each} - {""}
    return set()


class Throws(Sequence[Any]):
    """The values of a `die` argument. They are sought only if they are asked for."""

    def __init__(self, game: Game, declared: Sequence[Dice]) -> None:
        self.game, self.declared = game, declared

    @cached_property
    def rolled(self) -> list[Dice]:
        try:
            return rolled_by(self.game)
        except TooLarge:
            raise
        except Exception:
            return []  # A book need have no calculator. If it has one, that says what is wrong.

    @cached_property
    def _all(self) -> list[Any]:
        dice = self.rolled or self.declared
        return list(dict.fromkeys(throw for each in dice for throw in each.totals))

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __len__(self) -> int:
        return len(self._all)
