"""A written table, held whole against a mapping, some records or a rule."""

import re
from collections.abc import Iterator
from itertools import chain, product
from typing import Any

from rules_ref.engine.check.entries import Entries
from rules_ref.engine.check.values import judge
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse.findings import Finding, Problem, nearest
from rules_ref.engine.parse.model import Claim, Facts
from rules_ref.engine.parse.typography import tidy

NUMBER = r"[+-]?[0-9]{1,9}"
RUN = re.compile(rf"({NUMBER})(?: ?(?:-|to) ?({NUMBER}))?")
UPWARD = re.compile(rf"({NUMBER}) ?(?:\+|or (?:more|higher|above|over|greater)|and (?:up|above))")
DOWNWARD = re.compile(rf"({NUMBER}) (?:or (?:less|lower|below|under|fewer)|and (?:under|below))")
NOTHING = ("", "-", "none")


def numbers_named(label: str, known: list[Any]) -> list[int] | None:
    """The numbers of a label such as 4, 4–7, 97–00, 97+ or "9 or less"."""
    numbers = [each for each in known if isinstance(each, int)]

    def number(text: str) -> int:
        if text == "00" and 100 in numbers and 0 not in numbers:
            return 100
        return int(text)

    run, upward, downward = (each.fullmatch(label) for each in (RUN, UPWARD, DOWNWARD))
    if upward and number(upward[1]) in numbers:
        return [each for each in numbers if each >= number(upward[1])]
    if downward and number(downward[1]) in numbers:
        return [each for each in numbers if each <= number(downward[1])]
    if run and numbers:
        low, high = number(run[1]), number(run[2] or run[1])
        return list(range(low, min(high, low + len(numbers)) + 1))
    return None


def keys_named(label: str, known: list[Any]) -> list[Any]:
    """The rows or columns that a label stands for: a name, a number, or a run of numbers."""
    found: list[Any] | None = numbers_named(tidy(label).lower(), known)
    if found is None:
        names = tidy(label).casefold(), key(label), key(label).removesuffix(" edition")
        found = [each for each in known if str(each).casefold() == names[0]]
        found = found or [each for each in known if key(str(each)) in names]
    if not found or not set(found) <= set(known):
        raise Problem(f"the rules have no entry for {label}{nearest(label, map(str, known))}")
    return found


def judge_table(
    table: Facts, actual: Entries, source: str, vocabulary: Vocabulary
) -> Iterator[Finding]:
    heading, *rows = table.rows
    known = list(dict.fromkeys(chain(*actual.values()))) or [None]
    if known == [None] and len(heading) > 2:
        raise Problem(f"{table.target} gives one column of values; nothing checks the others")
    columns = [known]
    if known != [None]:
        columns = [keys_named(cell.text, known) for cell in heading[1:]]
    seen: list[Any] = []
    for label, *cells in rows:
        try:
            keys = keys_named(label.text, list(actual))
        except Problem as problem:
            yield Finding(label.place, str(problem), words=label.text)
            continue
        twice = set(keys) & set(seen)
        if twice:
            yield Finding(label.place, f"{min(twice)} is in the table twice; keep one row for it")
        seen += keys
        for cell, column in zip(cells, columns, strict=True):
            values = {(row, each): actual[row].get(each) for row, each in product(keys, column)}
            yield from judge_cell(cell, table.target, values, source, vocabulary)
    listed = list(chain(*columns))
    missing = [r for r in actual if r not in seen] + [c for c in known if c not in listed]
    if missing:
        yield Finding(table.place, f"the table lacks {', '.join(map(str, missing))}; add it")


def judge_cell(
    cell: Claim, target: str, values: dict[Any, Any], source: str, vocabulary: Vocabulary
) -> Iterator[Finding]:
    for (row, column), value in values.items():
        if value is None and tidy(cell.text).lower() in NOTHING:
            continue
        where = " and ".join(str(each) for each in (row, column) if each is not None)
        try:
            judge(cell.text, f"{target} for {where}", value, source, vocabulary)
        except Problem as problem:
            # If a run of rows no longer shares one value, a person must split it.
            alike = cell.start and all(other == value for other in values.values())
            edits = tuple(edit.shifted(cell.start) for edit in problem.edits if alike)
            yield Finding(cell.place, str(problem), edits, cell.text)
            return
