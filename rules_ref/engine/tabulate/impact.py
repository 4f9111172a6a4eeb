"""How two revisions of a game's rules differ, in the game's words."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

from rules_ref.dice import AnyDice, Dice, Roll, Verdict
from rules_ref.engine.cases import Case
from rules_ref.engine.parse import limits
from rules_ref.engine.tabulate.results import REFUSED, Table, last_word
from rules_ref.engine.tabulate.survey import Revision
from rules_ref.model.chances import foregone, needed, percent
from rules_ref.model.games import Game


def _in_words(plain: Any) -> str:
    if isinstance(plain, bool):
        return "yes" if plain else "no"
    if isinstance(plain, dict):
        plain = [
            _in_words(each) if name in ("name", "value") else f"{name} {_in_words(each)}"
            for name, each in plain.items()
        ]
    if isinstance(plain, list):
        return f"({', '.join(map(_in_words, plain))})"
    return "none" if plain is None else str(plain)


def is_a_roll(result: str) -> bool:
    return result.startswith('{"against": ') and '"throws": ' in result


def _roll_from(plain: dict[str, Any]) -> Roll:
    first, second = plain["dice"]
    dice = Dice(first, second)
    if isinstance(first, str):
        dice = AnyDice(first, tuple((t if type(t) is int else _in_words(t), n) for t, n in second))
    verdicts = [Verdict(success=won, outcome=name, why="") for won, _, name in plain["throws"]]
    return Roll(dice=dice, judge=dict(zip(dice.totals, verdicts, strict=True)).__getitem__)


@cache
def worded(result: str) -> str:
    """A value's JSON in words. Those of a roll follow whoever makes it."""
    plain = json.loads(result)
    if not is_a_roll(result):
        return _in_words(plain)
    roll = _roll_from(plain)
    if roll.outcomes:
        said = "has " + ", ".join(f"{name} {percent(each)}" for name, each in roll.outcomes.items())
    else:
        said = foregone(roll).lower() or f"needs {needed(roll, above='')} ({percent(roll.chance)})"
    return f"{said} on {roll.dice}" if isinstance(roll.dice, AnyDice) else said


def change(before: str, after: str) -> str:
    """As in "needed 6 (72.2%), and now needs 8 (41.7%)"."""
    old, new = worded(before), worded(after)
    if not (is_a_roll(before) and is_a_roll(after)):
        return f"was {old}, and is now {new}"
    if old == new:  # A roll's numbers can move, and leave its odds alone.
        was, now = json.loads(before), json.loads(after)
        parts = [name for name in was if was[name] != now[name]]
        old, new = (_in_words({name: each[name] for name in parts}) for each in (was, now))
        return f"had {old}, and now has {new}"
    verb, _, rest = old.partition(" ")
    past = {"needs": "needed", "has": "had", "cannot": "could not"}[verb]
    return f"{past} {rest}, and now {new}"


def label(name: str, game: Game | None) -> str:
    """What a player calls an input or a result."""
    path = name.removeprefix(f"{game.name}.") if game else name
    path = path.rpartition(":")[2]
    side, _, word = path.rpartition(".")
    known: list[str] = []
    if game:
        inputs = [each for each in game.inputs if path in (each.path, each.name)]
        known += [text for each in inputs if ":" not in name for text in (*each.words, each.label)]
        known += [text for each in game.results if each.name == word for text in each.words]
    said = next(filter(None, known), word.replace("_", " "))
    said = re.sub("^(the|an?) ", "", said)
    return f"{side}'s {said}" if side and not said.startswith(side) else said


def described(case: Mapping[str, str], game: Game | None) -> str:
    return ", ".join(f"{label(name, game)} {worded(value)}" for name, value in case.items())


def _reads(table: Table) -> set[str]:
    if isinstance(table, str):
        return set()
    return {table[0]}.union(*map(_reads, table[1].values()))


class Move(NamedTuple):
    """One case, with its result at each revision."""

    case: dict[str, str]
    before: str
    after: str


class Comparison:
    """One game at two revisions. What is new changes nothing until it moves an old case."""

    def __init__(self, old: Revision, new: Revision, game: Game | None) -> None:
        self.old, self.new, self.game = old, new, game
        self.shared = old.values.keys() & new.values.keys()
        #: A new input keeps its default, and any other takes the values that both know.
        self.values = dict(old.values)
        for name, values in new.values.items():
            known = [each for each in values if each in old.values.get(name, ())]
            self.values[name] = known or [new.defaults.get(name, values[0])]
        #: How many cases were tried, of each result that has `moves`.
        self.tried: dict[str, int] = {}

    def _moves_of(self, key: str) -> Iterator[Move]:
        case = Case(self.values.__getitem__)
        for self.tried[key] in range(1, limits.TABLE_CASES + 1):
            before, after = (each.look_up(key, case, self.shared) for each in (self.old, self.new))
            if before != after:
                yield Move(dict(case), before, after)
            if not case.advance():
                return
        yield Move({}, '"compared"', '"too large to compare"')

    @cached_property
    def moves(self) -> dict[str, list[Move]]:
        """The cases that moved, of each result that has any."""
        old, new = self.old.tables, self.new.tables
        differing = [key for key in new if old.get(key, new[key]) != new[key]]
        return {key: moves for key in differing if (moves := list(self._moves_of(key)))}

    @cached_property
    def rewritten(self) -> list[str]:
        """The old definitions and files that have changed, and that no table can speak for."""
        keys = []
        for key, old in self.old.contents.items():
            new = self.new.contents.get(key)
            if new and new.fingerprint != old.fingerprint and (old.counts or new.counts):
                keys.append(key)
            elif not new and old.counts and (old.source or ".py" not in key):
                keys.append(key)  # Python that nothing imports may be one designer's own.
        return keys

    @cached_property
    def lost(self) -> list[str]:
        """In words, the values that an input no longer takes, and the results that are gone."""
        said = []
        for name in sorted(self.shared - self.new.tables.keys()):
            if values := [each for each in self.old.values[name] if each not in self.values[name]]:
                said.append(f"{label(name, self.game)} is never {', '.join(map(worded, values))}")
        gained = [self.new.tables[key] for key in self.new.tables.keys() - self.old.tables.keys()]
        words = {last_word(key.rpartition(" ")[2]) for key in self.new.contents}
        for key, table in self.old.tables.items():
            is_there = key in self.new.tables or last_word(key) in words
            if not is_there and table not in gained:  # Else it was only renamed.
                said.append(f"there is no {label(key, self.game)}")
        return said

    @property
    def has_moved(self) -> bool:
        return bool(self.rewritten or self.lost or self.moves)

    @property
    def names(self) -> set[str]:
        """What the code calls each thing that moved."""
        return {last_word(key.rpartition(" ")[2]) for key in [*self.moves, *self.rewritten]}

    @property
    def untabled(self) -> list[str]:
        """What was rewritten, less any that shows among the moves."""
        moved = set(map(last_word, self.moves))
        return [key for key in self.rewritten if last_word(key.rpartition(" ")[2]) not in moved]

    def topics(self) -> Iterator[str]:
        """In words, what moved, and each input that has one value wherever a result did."""
        yield from (label(f":{name}", self.game) for name in self.names)
        for first, *others in self.moves.values():
            for name, value in first.case.items():
                if all(each.case.get(name) == value for each in others):
                    yield (
                        worded(value) if value[0] == '"' else label(name, self.game).split("'s")[-1]
                    )

    def added(self) -> list[str]:
        """In words, the inputs that the rules did not read before."""
        old, new = (set[str]().union(*map(_reads, e.tables.values())) for e in (self.old, self.new))
        return sorted({label(name, self.game) for name in new - old - self.new.tables.keys()})

    def example(self, key: str) -> str:
        """The most everyday case of a result that moved, in words."""

        def strangeness(move: Move) -> tuple[bool, int]:
            unusual = sum(value != self.values[name][0] for name, value in move.case.items())
            return REFUSED in move[1:] or worded(move.before) == worded(move.after), unusual

        case, before, after = min(self.moves[key], key=strangeness)
        idle = ("0", "false", "null")
        case = {n: v for n, v in case.items() if v not in idle or v != self.values[n][0]}
        where = f"with {described(case, self.game)}, " if case else ""
        return f"{where}it {change(before, after)}"

    def rolls_moved(self, given: dict[str, str], results: dict[str, str]) -> Iterator[list[str]]:
        """For one of today's scenes, the path of each roll whose odds moved, and how they did."""
        case = {name: values[0] for name, values in self.values.items()} | given
        for path, after in results.items():
            key = f"{self.game.name if self.game else ''}:{path}"
            if is_a_roll(after) and key in self.old.tables.keys() & self.new.tables.keys():
                before = self.old.look_up(key, case)
                is_in_range = is_a_roll(before) and self.new.look_up(key, case) == after
                if is_in_range and worded(before) != worded(after):
                    yield [path, change(before, after)]
