"""A written table, held whole against a mapping or a rule."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules_ref.claims.statements import judge
from rules_ref.claims.vocabulary import Vocabulary, arguments
from rules_ref.pages.findings import Finding, Problem, nearest
from rules_ref.pages.model import Claim, Facts
from rules_ref.pages.typography import tidy


def entries(target: Any, vocabulary: Vocabulary) -> dict[Any, dict[Any, Any]]:
    """Row, then column, then value. A table with one column of values has the column None."""
    if isinstance(target, Mapping):
        return {row: {None: value} for row, value in target.items()}
    names = list(arguments(target)) if callable(target) else []
    ranges = [vocabulary.range_of(name).values for name in names]
    if len(names) == 1:
        return {row: {None: target(**{names[0]: row})} for row in ranges[0]}
    if len(names) == 2:
        return {
            row: {column: target(**{names[0]: row, names[1]: column}) for column in ranges[1]}
            for row in ranges[0]
        }
    raise Problem("the target of a table must be a mapping, or a rule with one or two arguments")


def keys_named(label: str, known: list[Any]) -> list[Any]:
    """The rows or columns that a label stands for: a name, a number, or a run such as 4–7."""
    if run := re.fullmatch(r"([+-]?[0-9]{1,4})(?: ?(?:-|to) ?([+-]?[0-9]{1,4}))?", tidy(label)):
        found: list[Any] = list(range(int(run[1]), int(run[2] or run[1]) + 1))
    else:
        found = [each for each in known if str(each).casefold() == tidy(label).casefold()]
    if not found or not set(found) <= set(known):
        raise Problem(f"the rules have no entry for {label}{nearest(label, map(str, known))}")
    return found


def judge_table(table: Facts, actual: dict[Any, dict[Any, Any]]) -> Iterator[Finding]:
    heading, *rows = table.rows
    known = list(next(iter(actual.values()), [None]))
    if known == [None] and len(heading) > 2:
        raise Problem(f"{table.target} gives one column of values; nothing checks the others")
    columns = [[None] if known == [None] else keys_named(c.text, known) for c in heading[1:]]
    seen: list[Any] = []
    for label, *cells in rows:
        try:
            keys = keys_named(label.text, list(actual))
        except Problem as problem:
            yield Finding(label.place, str(problem))
            continue
        if twice := set(keys) & set(seen):
            yield Finding(label.place, f"{min(twice)} is in the table twice; keep one row for it")
        seen += keys
        for cell, column in zip(cells, columns, strict=True):
            values = {(row, each): actual[row][each] for row in keys for each in column}
            yield from judge_cell(cell, table.target, values)
    listed = [each for column in columns for each in column]
    missing = [r for r in actual if r not in seen] + [c for c in known if c not in listed]
    if missing:
        yield Finding(table.place, f"the table lacks {', '.join(map(str, missing))}; add it")


def judge_cell(cell: Claim, target: str, values: dict[Any, Any]) -> Iterator[Finding]:
    for (row, column), value in values.items():
        where = row if column is None else f"{row} and {column}"
        try:
            judge(cell.text, f"{target} for {where}", value)
        except Problem as problem:
            # If a run of rows no longer shares one value, a person must split it.
            alike = all(other == value for other in values.values())
            edits = tuple(edit.shifted(cell.start) for edit in problem.edits if alike)
            yield Finding(cell.place, str(problem), edits)
            return
