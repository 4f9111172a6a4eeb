"""A written table, held whole against a mapping, some records, or a rule over its ranges."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from itertools import chain, product
from typing import Any

from rules_ref.dice import Dice, Verdict
from rules_ref.engine.check.numbers import NUMERAL, parse_number
from rules_ref.engine.check.values import judge
from rules_ref.engine.check.vocabulary import Vocabulary, arguments, key
from rules_ref.engine.parse.findings import Finding, Problem, nearest
from rules_ref.engine.parse.model import Claim, Facts
from rules_ref.engine.parse.typography import tidy
from rules_ref.model.inputs import EDITION

#: A label such as 4, 4–7, 97–00, 1st–3rd, 97+ or "9 or less".
_RUN = re.compile(
    rf"(?P<low>[+-]?{NUMERAL})(?: ?(?:-|to) ?(?P<high>[+-]?{NUMERAL})"
    r"|(?P<up> ?\+| or (?:more|higher|above|over|greater)| and (?:up|above))"
    r"|(?P<down> or (?:less|lower|below|under|fewer)| and (?:under|below)))?"
)
_NOTHING = ("", "-", "none")


class _AllColumns(dict[Any, Any]):
    """A row of a rule with two arguments. Unlike a record, it must be shown whole."""


def judge_table(
    table: Facts, target: Any, source: str, vocabulary: Vocabulary
) -> Iterator[Finding]:
    """`target` is the value of the table's target, and `source` its name."""
    values = _values(target, table, vocabulary)
    heading, *rows = table.rows
    if _count_named(heading[1:], values) > _count_named([row[0] for row in rows], values):
        heading, *rows = zip(*table.rows, strict=True)  # The table is laid sideways.
    actual = {row: _columns(value, heading[1:]) for row, value in values.items()}
    known = list(dict.fromkeys(chain(*actual.values()))) or [None]
    if known == [None] and len(heading) > 2:
        raise Problem(f"{table.target} gives one column of values; nothing checks the others")
    columns = [known] if known == [None] else [_keys(cell.text, known) for cell in heading[1:]]
    seen: list[Any] = []
    for label, *cells in rows:
        try:
            keys = _keys(label.text, list(actual))
        except Problem as problem:
            yield Finding(label.place, str(problem), words=label.text)
            continue
        if twice := set(keys) & set(seen):
            yield Finding(label.place, f"{min(twice)} is in the table twice; keep one row for it")
        seen += keys
        for cell, column in zip(cells, columns, strict=True):
            covered = {(row, each): actual[row].get(each) for row, each in product(keys, column)}
            yield from _judge_cell(cell, table.target, covered, source, vocabulary)
    listed = list(chain(*columns))
    missing = [r for r in actual if r not in seen] + [c for c in known if c not in listed]
    if missing:
        yield Finding(table.place, f"the table lacks {', '.join(map(str, missing))}; add it")


def _judge_cell(
    cell: Claim, target: str, values: dict[Any, Any], source: str, vocabulary: Vocabulary
) -> Iterator[Finding]:
    for (row, column), value in values.items():
        if value is None and tidy(cell.text).lower() in _NOTHING:
            continue
        where = " and ".join(str(each) for each in (row, column) if each is not None)
        try:
            judge(cell.text, f"{target} for {where}", value, source, vocabulary)
        except Problem as problem:
            # If a run of rows no longer shares one value, a person must split it.
            alike = cell.start and all(other == value for other in values.values())
            edits = tuple(edit.shifted(cell.start) for edit in problem.edits if alike)
            yield Finding(cell.place, str(problem), edits, cell.text, problem.kind)
            return


def _values(target: Any, table: Facts, vocabulary: Vocabulary) -> Mapping[Any, Any]:
    """What the rules have for each row."""
    if isinstance(target, Mapping):
        return target
    if isinstance(target, Sequence) and target and all(map(_fields, target)):
        # A record is known by the field that the table's corner names, or else by its first.
        names = list(_fields(target[0]))
        name = next((e for e in names if key(str(e)) == key(table.rows[0][0].text)), names[0])
        return {_fields(each)[name]: each for each in target}
    names = list(arguments(target)) if callable(target) else []
    given = {EDITION: table.edition} if table.edition and EDITION in names else {}
    names = [name for name in names if name not in given]
    if len(names) not in (1, 2):
        raise Problem(
            "the target of a table must be a mapping, a list of records, or a rule with one or two"
            " arguments"
        )
    values: dict[Any, Any] = {}
    for case in product(*(vocabulary.range_of(name).values for name in names)):
        value = target(**given, **dict(zip(names, case, strict=True)))
        if len(case) == 1:
            values[case[0]] = value
        else:
            values.setdefault(case[0], _AllColumns())[case[1]] = value
    return values


def _fields(value: Any) -> dict[Any, Any]:
    """The fields of a mapping, a dataclass or a named tuple. Anything else has none."""
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value) and not isinstance(value, Verdict | Dice):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return dict(value._asdict()) if hasattr(value, "_asdict") else {}


def _columns(value: Any, headings: Sequence[Claim]) -> dict[Any, Any]:
    """One row's value by column. A record may leave fields out; a lone value's column is None."""
    parts = _fields(value)
    wanted = [key(heading.text) for heading in headings]
    shown = {name: parts[name] for name in parts if key(str(name)) in wanted}
    if len(shown) == len(wanted) and not isinstance(value, _AllColumns):
        return shown
    if parts and (len(wanted) > 1 or isinstance(value, Mapping)):
        return parts
    return {None: value}


def _count_named(labels: Iterable[Claim], known: Iterable[Any]) -> int:
    named = set()
    for label in labels:
        with suppress(Problem):
            named.update(_keys(label.text, list(known)))
    return len(named)


def _keys(label: str, known: list[Any]) -> list[Any]:
    """The rows or columns that a label stands for: a name, a number, or a run of numbers."""
    text = tidy(label).casefold()
    names = key(label), key(label).removesuffix(" edition")
    found = [each for each in known if str(each).casefold() in (text, text.replace(" ", ""))]
    found = found or [each for each in known if key(str(each)) in names]
    found = found or _run(text, [each for each in known if isinstance(each, int)])
    if not found or not set(found) <= set(known):
        raise Problem(f"the rules have no entry for {label}{nearest(label, map(str, known))}")
    return found


def _run(label: str, known: list[int]) -> list[int]:
    def number(text: str) -> int:
        written = parse_number("100" if text == "00" and 0 not in known else text)
        assert written  # It is a NUMERAL.
        return int(written.value)

    run = _RUN.fullmatch(label)
    if not run or not known:
        return []
    low, high = number(run["low"]), number(run["high"] or run["low"])
    if run["up"] and low in known:
        return [each for each in known if each >= low]
    if run["down"] and low in known:
        return [each for each in known if each <= low]
    return list(range(low, min(high, low + len(known)) + 1))
