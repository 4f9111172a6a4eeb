"""How two revisions' results differ. Review shows one case that moved, and `impact` sums up all."""

import json
import random
from collections.abc import Container, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from rules_ref.dice import Dice, Roll, Verdict
from rules_ref.engine.cases import Case
from rules_ref.engine.parse import limits
from rules_ref.engine.tabulate.results import REFUSED, Table, fingerprint
from rules_ref.model.chances import needed, percent

_MATCHUPS = 2000
_SWINGS = 5

#: Values by name, spelled as the tables have them.
Values = dict[str, str]


class Revision(NamedTuple):
    """The tables of one game or one file of house rules, at one revision."""

    tables: dict[str, Table]
    #: The values of each input and of each stage. An everyday one is first.
    values: dict[str, list[str]]

    def look_up(self, key: str, case: Values, handed: Container[str] = ()) -> str:
        """A result in one case. It works out each earlier stage that the case is not `handed`."""
        table = self.tables[key]
        while not isinstance(table, str):
            name, branches = table
            is_worked_out = name in self.tables and name not in handed
            value = self.look_up(name, case, handed) if is_worked_out else case[name]
            table = branches.get(value, REFUSED)
        return table

    def inputs(self) -> set[str]:
        """The inputs that make a difference to some result."""
        reads: set[str] = set()
        for table in self.tables.values():
            fingerprint(table, reads)
        return reads - self.tables.keys()


class Move(NamedTuple):
    """One case, with its result at each revision."""

    case: Values
    before: str
    after: str


@cache
def _roll(result: str) -> Roll | None:
    """The roll that a result is, if it is one."""
    plain = json.loads(result)
    if not isinstance(plain, dict) or plain.keys() != {"dice", "bonus", "against", "throws"}:
        return None
    dice = Dice(*plain["dice"])
    verdicts = [Verdict(success=won, outcome=name, why="") for won, _, name in plain["throws"]]
    return Roll(dice=dice, judge=dict(zip(dice.totals, verdicts, strict=True)).__getitem__)


@cache
def _shift(before: str, after: str) -> int | Fraction | None:
    """How far a number moved, or the chance that moved most among a roll's outcomes."""
    old, new = _roll(before), _roll(after)
    if old and new:
        named = [new.chance_of(name) - old.chance_of(name) for name in old.outcomes | new.outcomes]
        return max([new.chance - old.chance, *reversed(named)], key=abs)
    first, second = json.loads(before), json.loads(after)
    return second - first if type(first) is type(second) is int else None


def _extent(moves: list[Move]) -> str:
    shifts = sorted(filter(None, {_shift(move.before, move.after) for move in moves}))
    ends = []
    for shift in shifts[:1] + shifts[-1:]:
        if isinstance(shift, int):
            ends.append(f"{shift:+d}")
        else:
            ends.append(f"{'+' if shift > 0 else '-'}{percent(abs(shift))[:-1]} points")
    return " to ".join(dict.fromkeys(ends))


def _in_words(plain: Any) -> str:
    if isinstance(plain, bool):
        return "yes" if plain else "no"
    if isinstance(plain, dict):
        return f"({', '.join(f'{name} {_in_words(each)}' for name, each in plain.items())})"
    if isinstance(plain, list):
        return f"({', '.join(map(_in_words, plain))})"
    return "none" if plain is None else str(plain)


def _shown(result: str) -> str:
    roll = _roll(result)
    if not roll:
        return _in_words(json.loads(result))
    if roll.outcomes:
        return ", ".join(f"{name} {percent(chance)}" for name, chance in roll.outcomes.items())
    if roll.chance in (0, 1):
        return "cannot fail" if roll.chance else "cannot succeed"
    return f"needs {needed(roll)} ({percent(roll.chance)})"


def _label(name: str) -> str:
    return name.rpartition(":")[2].replace("_", " ").replace(".", " ")


class Comparison:
    """One game's results at two revisions."""

    def __init__(self, old: Revision, new: Revision) -> None:
        self.old, self.new = old, new
        #: The values that both revisions know, of each input or stage that both have.
        self.values = old.values | new.values
        self.shared = old.values.keys() & new.values.keys()
        for name in self.shared:
            known = [each for each in new.values[name] if each in old.values[name]]
            self.values[name] = known or new.values[name]

    def _cases(self, key: str) -> Iterator[Move]:
        """Each case of a result that either revision can tell from the others, everyday first."""
        case = Case(self.values.__getitem__)
        for _ in range(limits.TABLE_CASES):
            before, after = (each.look_up(key, case, self.shared) for each in (self.old, self.new))
            yield Move(dict(case), before, after)
            if not case.advance():
                return

    def _unusual(self, case: Values) -> int:
        return sum(value != self.values[name][0] for name, value in case.items())

    def _described(self, case: Values) -> str:
        """A case in words, less whatever is absent or taken for granted."""
        said = []
        for name, value in case.items():
            if value != self.values[name][0] or value not in ("0", "true", "false", "null"):
                said.append(f"{_label(name)} = {_shown(value)}")
        return ", ".join(said) or "everything as usual"

    def example(self, key: str) -> str:
        """The most everyday case of a result that moved, in words."""
        moves = [move for move in self._cases(key) if move.before != move.after]
        if not moves:
            return f"{key} is the same in its old cases, but what it reads now has other values"
        move = min(moves, key=lambda move: (not _shift(*move[1:]), self._unusual(move.case)))
        before, after = _shown(move.before), _shown(move.after)
        if before == after:  # A roll's numbers can move, and leave its odds alone.
            old, new = json.loads(move.before), json.loads(move.after)
            differing = [name for name in old if old[name] != new[name]]
            before, after = (_in_words({n: each[n] for n in differing}) for each in (old, new))
        where = f", with {self._described(move.case)}," if move.case else ""
        return f"{key}{where} was {before}, and is now {after}"

    def report(self) -> list[str]:
        """The lines of Markdown that `impact` prints. None if nothing moved."""
        rows, seeds = [], []
        for key, table in self.new.tables.items():
            if self.old.tables.get(key, table) != table:
                cases = list(self._cases(key))
                moves = [move for move in cases if move.before != move.after]
                seeds += [move.case for move in moves]
                if moves:
                    by = _extent(moves) or "a different result"
                    rows.append(f"| `{key}` | {len(moves):,} of {len(cases):,} | {by} |")
        matchups = list(self._matchups(seeds))
        lines = list(self._inputs_changed(matchups))
        if rows:
            lines += ["", "| Result | Cases that moved | By |", "|---|---|---|", *rows]
        if swings := self._swing_rows(matchups):
            lines += ["", "The largest swings found:", "", "| Matchup | Before | After |"]
            lines += ["|---|---|---|", *swings]
        return lines

    def _matchups(self, seeds: list[Values]) -> Iterator[Values]:
        """Everyday scenes with a few inputs changed at random, and ones built on moved cases."""
        chance = random.Random(0)
        names = sorted(self.old.inputs() | self.new.inputs())
        usual = {name: values[0] for name, values in self.values.items()}
        for seed in chance.sample(seeds, min(len(seeds), _MATCHUPS)) + [{}] * _MATCHUPS:
            changed = chance.sample(names, chance.randint(0, min(4, len(names))))
            yield usual | {name: chance.choice(self.values[name]) for name in changed} | seed

    def _rolls(self, matchups: list[Values]) -> Iterator[str]:
        """The scene's rolls."""
        for key in self.new.tables:
            is_shared = ":" in key and key in self.old.tables
            if is_shared and any(_roll(self.new.look_up(key, each)) for each in matchups):
                yield key

    def _swing_rows(self, matchups: list[Values]) -> list[str]:
        """One matchup for each different swing, the largest and simplest first."""
        swings = []
        for key in self._rolls(matchups):
            for matchup in matchups:
                read = Case(lambda name, given=matchup: [given[name]])  # type: ignore[misc]
                before, after = self.old.look_up(key, read), self.new.look_up(key, read)
                if shift := _shift(before, after):
                    described = f"{_label(key).capitalize()}: {self._described(read)}"
                    odds = f"{_shown(before)} | {_shown(after)}"
                    swings.append((-abs(Fraction(shift)), self._unusual(read), odds, described))
        rows: dict[str, str] = {}
        for _, _, odds, described in sorted(swings):
            rows.setdefault(odds, f"| {described} | {odds} |")
        return list(rows.values())[:_SWINGS]

    def _inputs_changed(self, matchups: list[Values]) -> Iterator[str]:
        for verb, has, lacks in (("Added", self.new, self.old), ("Removed", self.old, self.new)):
            for name in sorted(has.inputs()):
                extra = [
                    each for each in has.values[name] if each not in lacks.values.get(name, ())
                ]
                if name not in lacks.values:
                    extent = _extent(list(self._swings_by(name, has, matchups)))
                    swing = f", which moves the odds by {extent}" if extent else ""
                    yield f"- {verb}: `{name}`{swing}."
                elif extra:
                    yield f"- {verb} for `{name}`: {', '.join(map(_shown, extra))}."

    def _swings_by(self, name: str, has: Revision, matchups: list[Values]) -> Iterator[Move]:
        """What one input does to the rolls, as it leaves its everyday value."""
        usual, *others = has.values[name]
        for key in self._rolls(matchups):
            for matchup in matchups:
                before = has.look_up(key, matchup | {name: usual})
                for value in others:
                    yield Move(matchup, before, has.look_up(key, matchup | {name: value}))
