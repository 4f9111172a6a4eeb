"""How two sets of tables differ, as Markdown."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules_ref.calculators.lookup import State, Tables
from rules_ref.calculators.model import ANSWER, DIE, VERDICT
from rules_ref.calculators.wording import percent

SAMPLE = 2000
SWINGS = 5


@dataclass(frozen=True)
class Entry:
    """One set of inputs to a stage, with what each side gives for it."""

    inputs: State
    old: dict[str, Any]
    new: dict[str, Any]

    @property
    def moved(self) -> bool:
        return bool(meaning(self.old) != meaning(self.new))

    @property
    def shift(self) -> Fraction | None:
        before, after = meaning(self.old), meaning(self.new)
        numbers = all(type(each) in (int, Fraction) for each in (before, after))
        return after - before if numbers else None


def meaning(result: dict[str, Any]) -> Any:
    """A result apart from its wording."""
    return Fraction(result["chance"]) if "chance" in result else result["key"]


def entries(old: Tables, new: Tables, stage: str, inputs: State) -> Iterator[Entry]:
    sides = old.descend(stage, inputs), new.descend(stage, inputs)
    asked = next((node[0] for node in sides if isinstance(node, list)), None)
    if asked is None:
        yield Entry(inputs, *sides)
        return
    domains = [side.domain(asked) for side in (old, new) if side.knows(asked)]
    for value in domains[0]:
        if value in domains[-1]:
            yield from entries(old, new, stage, {**inputs, asked: value})


def stage_row(label: str, found: list[Entry]) -> str:
    moved = [entry for entry in found if entry.moved]
    shifts = sorted({entry.shift for entry in moved if entry.shift is not None})
    if "chance" in moved[0].new:
        ends = [f"{float(shift) * 100:+.1f} points" for shift in shifts[:1] + shifts[-1:]]
    else:
        ends = [f"{int(shift):+d}" for shift in shifts[:1] + shifts[-1:]]
    by = " to ".join(dict.fromkeys(ends)) or "a different outcome"
    return f"| {label} | {len(moved):,} of {len(found):,} | {by} |"


def matchups(old: Tables, new: Tables, moved: list[Entry]) -> Iterator[State]:
    """Everyday matchups with a few fields changed at random, and ones built on moved entries."""
    chance = random.Random(0)
    shared = {
        path: [value for value in field["values"] if value in old.domain(path)]
        for path, field in new.fields.items()
        if path in old.fields and path != DIE
    }
    yield {}
    seeds = chance.sample(moved, min(len(moved), SAMPLE))
    for inputs in [entry.inputs for entry in seeds] + [{}] * SAMPLE:
        varied = chance.sample(sorted(shared), chance.randint(0, 4))
        yield {
            **{path: chance.choice(shared[path]) for path in varied if shared[path]},
            **{path: value for path, value in inputs.items() if path in shared},
        }


def described(tables: Tables, other: Tables, state: State) -> str:
    asked = tables.asked(state) | other.asked(state)
    groups: dict[str, list[str]] = {}
    for path, field in tables.fields.items():
        value = state.get(path, field["default"])
        if path in asked and field["group"] and (value or field["default"]):
            said = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
            groups.setdefault(field["group"], []).append(f"{field['label']} = {said}")
    return ". ".join(f"**{group}:** {', '.join(parts)}" for group, parts in groups.items())


def swing_rows(old: Tables, new: Tables, moved: list[Entry]) -> list[str]:
    found = (
        Entry(state, old.results(state)[ANSWER], new.results(state)[ANSWER])
        for state in matchups(old, new, moved)
    )
    swings = sorted(
        (each for each in found if each.shift), key=lambda e: (-abs(e.shift or 0), len(e.inputs))
    )
    rows: dict[str, str] = {}
    for swing in swings:
        before, after = (
            f"{side['value']} ({percent(meaning(side))})" for side in (swing.old, swing.new)
        )
        if (odds := f"{before} | {after}") not in rows:  # One matchup for each different swing.
            rows[odds] = described(new, old, swing.inputs)
        if len(rows) == SWINGS:
            break
    return [f"| {matchup} | {odds} |" for odds, matchup in rows.items()]


def choices_changed(old: Tables, new: Tables) -> Iterator[str]:
    for verb, has, lacks in (("Added", new, old), ("Removed", old, new)):
        for path, field in has.fields.items():
            others = lacks.domain(path) if path in lacks.fields else []
            if extra := [str(value) for value in field["values"] if value not in others]:
                yield f"- {verb} for {field['label']}: {', '.join(extra)}."


def compare(old: Tables, new: Tables) -> list[str]:
    """The lines of one game's report. None if nothing moved."""
    rows, moved = [], []
    for path, stage in new.stages.items():
        if path in old.stages and path != VERDICT and stage["row"] == path:
            found = list(entries(old, new, path, {}))
            if changed := [entry for entry in found if entry.moved]:
                rows.append(stage_row(stage["label"], found))
                moved += changed
    lines = list(choices_changed(old, new))
    if rows:
        lines += ["", "| Result | Table entries that moved | By |", "|---|---|---|", *rows]
    if rows and (swings := swing_rows(old, new, moved)):
        lines += ["", "The largest swings found:", "", "| Matchup | Before | After |"]
        lines += ["|---|---|---|", *swings]
    return lines
