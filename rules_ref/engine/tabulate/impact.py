"""How two revisions' tables differ, as Markdown."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules_ref.engine.tabulate.lookup import Node, State, Tables
from rules_ref.engine.tabulate.throws import ANSWER
from rules_ref.model.chances import percent

SAMPLE = 2000
SWINGS = 5


@dataclass(frozen=True)
class Move:
    """One set of inputs, for which the two revisions give different results."""

    inputs: State
    #: By how much, if the results are numbers or chances.
    shift: int | Fraction | None


def odds_differ(old: Node, new: Node) -> bool:
    return (old["chance"], old.get("spread", [])) != (new["chance"], new.get("spread", []))


def chance_shift(old: Node, new: Node) -> Fraction:
    return Fraction(new["chance"]) - Fraction(old["chance"])


def percentages(answer: Node) -> dict[str, float]:
    """Of success, and of each named outcome, which the tables have only as a player reads it."""
    found = {"": float(Fraction(answer["chance"])) * 100}
    for said in answer.get("spread", []):
        found[said.rpartition(" on ")[0]] = float(said.rpartition(": ")[2].removesuffix("%"))
    return found


def swing(old: Node, new: Node) -> float:
    before, after = percentages(old), percentages(new)
    return round(max(abs(after.get(each, 0) - before.get(each, 0)) for each in before | after), 6)


class Comparison:
    def __init__(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        self.old, self.new = Tables(old), Tables(new)
        #: What a field that only one revision has is left at.
        self.unshared: State = {}
        for has, lacks in ((self.old, self.new), (self.new, self.old)):
            for name in has.fields.keys() - lacks.fields.keys():
                self.unshared[name] = has.fields[name]["default"]
        self.moves: list[Move] = []

    def shared(self, name: str) -> list[str]:
        return [value for value in self.new.places[name] if value in self.old.places[name]]

    def entries(self, old: str, new: str, inputs: State) -> Iterator[Move | None]:
        """A move, or None, for every set of inputs that either revision can tell apart."""
        before = self.old.descend(old, inputs, stop_at=self.new.stages)
        after = self.new.descend(new, inputs, stop_at=self.old.stages)
        if isinstance(before, str) or isinstance(after, str):
            asked = after if isinstance(after, str) else str(before)
            for value in self.shared(asked):
                yield from self.entries(old, new, {**inputs, asked: value})
        elif "chance" in before and "chance" in after:
            shift = chance_shift(before, after) or None
            yield Move(inputs, shift) if odds_differ(before, after) else None
        else:
            keys = self.old.key(old, before), self.new.key(new, after)
            numbers = [int(key) for key in keys if re.fullmatch(r"-?\d+", key)]
            by = numbers[1] - numbers[0] if len(numbers) == 2 else None
            yield Move(inputs, by) if keys[0] != keys[1] else None

    def counterpart(self, name: str) -> str | None:
        """The old stage with the same path, or else with the same label."""
        if name in self.old.stages:
            return name
        label = self.new.stages[name]["label"]
        return next((old for old, each in self.old.stages.items() if each["label"] == label), None)

    def stage_rows(self) -> dict[str, str]:
        """By label, for each stage up to the odds in which something moved."""
        rows: dict[str, str] = {}
        for name, stage in self.new.stages.items():
            old = self.counterpart(name)
            found = list(self.entries(old, name, self.unshared)) if old else []
            moves = [move for move in found if move]
            if moves:
                counts = f"{len(moves):,} of {len(found):,}"
                rows.setdefault(
                    stage["label"], f"| {stage['label']} | {counts} | {extent(moves)} |"
                )
                self.moves += moves
            if stage["path"] == ANSWER:
                break
        return rows

    def matchups(self) -> Iterator[State]:
        """Everyday scenes with a few fields changed at random, and ones built on moved entries."""
        chance = random.Random(0)
        shared = {name: self.shared(name) for name in self.new.fields if name in self.old.fields}
        names = sorted(name for name in shared if shared[name])
        usual = {}
        for name in names:
            defaults = self.new.fields[name]["default"], self.old.fields[name]["default"]
            usual[name] = next((each for each in defaults if each in shared[name]), shared[name][0])
        yield usual
        seeds = [move.inputs for move in chance.sample(self.moves, min(len(self.moves), SAMPLE))]
        for inputs in seeds + [{}] * SAMPLE:
            state = dict(usual)
            for name in chance.sample(names, chance.randint(0, min(4, len(names)))):
                state[name] = chance.choice(shared[name])
            yield state | {name: inputs[name] for name in names if name in inputs}

    def swing_rows(self) -> list[str]:
        """One matchup for each different swing, the largest and simplest first."""
        swings = []
        for state in self.matchups():
            (before, read_before), (after, read) = self.old.answer(state), self.new.answer(state)
            if odds_differ(before, after):
                matchup = self.described(read_before | read)
                odds = f"{odds_text(before)} | {odds_text(after)}"
                swings.append((-swing(before, after), len(matchup), odds, matchup))
        rows: dict[str, str] = {}
        for _, _, odds, matchup in sorted(swings):
            rows.setdefault(odds, f"| {matchup} | {odds} |")
        return list(rows.values())[:SWINGS]

    def described(self, read: State) -> str:
        groups: dict[str, list[str]] = {}
        for name, field in self.new.fields.items():
            value = read.get(name)
            if value is None or {value, field["default"]} <= {"", "0"}:
                continue
            if field["values"] == ["0", "1"]:
                value = "yes" if value == "1" else "no"
            groups.setdefault(field["side"] or "scene", []).append(f"{field['label']} = {value}")
        said = [f"**{side.capitalize()}:** {', '.join(parts)}" for side, parts in groups.items()]
        return ". ".join(said) or "Everything at zero"

    def choices_changed(self) -> Iterator[str]:
        """Fields that gained or lost the same values share a line."""
        for verb, has, lacks in (("Added", self.new, self.old), ("Removed", self.old, self.new)):
            by_values: dict[str, list[str]] = {}
            for name, field in has.fields.items():
                extra = [each for each in field["values"] if each not in lacks.places.get(name, ())]
                if name not in lacks.fields:
                    yield f"- {verb}: {field['label']} (`{name}`)."
                elif extra:
                    by_values.setdefault(", ".join(extra), []).append(f"`{name}`")
            for values, names in by_values.items():
                yield f"- {verb} for {', '.join(names)}: {values}."


def extent(moves: list[Move]) -> str:
    shifts = sorted(move.shift for move in moves if move.shift is not None)
    ends = []
    for shift in shifts[:1] + shifts[-1:]:
        ends.append(
            f"{shift:+d}" if isinstance(shift, int) else f"{float(shift) * 100:+.1f} points"
        )
    return " to ".join(dict.fromkeys(ends)) or "a different outcome"


def odds_text(answer: Node) -> str:
    chance = percent(Fraction(answer["chance"]))
    return "; ".join(answer.get("spread", [])) or f"{answer['value']} ({chance})"


def compare(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """The lines of one game's report. None if nothing moved."""
    lines: list[str] = []
    swings = []
    rows: dict[str, str] = {}
    if "calculator" in old and "calculator" in new:
        calculators = Comparison(old["calculator"], new["calculator"])
        lines += calculators.choices_changed()
        rows = calculators.stage_rows()
        swings = calculators.swing_rows()
    told = {label.casefold() for label in rows}
    for label, row in Comparison(old["functions"], new["functions"]).stage_rows().items():
        if label.casefold() not in told:
            rows[label] = row
    if rows:
        lines += ["", "| Result | Table entries that moved | By |", "|---|---|---|", *rows.values()]
    if swings:
        lines += ["", "The largest swings found:", "", "| Matchup | Before | After |"]
        lines += ["|---|---|---|", *swings]
    return lines
