"""What a table of facts should hold: a mapping, some records, or a rule over its ranges."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from rules_ref.dice import Verdict
from rules_ref.engine.check.vocabulary import Rule, Vocabulary, arguments, key
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.inputs import EDITION

#: Row, then column, then value. A table with one column of values has the column None.
Entries = dict[Any, dict[Any, Any]]

BAD_TARGET = (
    "the target of a table must be a mapping, a list of records, or a rule with one or two"
    " arguments"
)


def entries(target: Any, headings: list[str], edition: str, vocabulary: Vocabulary) -> Entries:
    if isinstance(target, Mapping):
        return {row: row_of(value, headings) for row, value in target.items()}
    if isinstance(target, Sequence) and target and all(map(record, target)):
        return {name_of(each, headings[0]): row_of(each, headings) for each in target}
    if callable(target):
        return tabulated(target, headings, edition, vocabulary)
    raise Problem(BAD_TARGET)


def tabulated(rule: Rule, headings: list[str], edition: str, vocabulary: Vocabulary) -> Entries:
    names = list(arguments(rule))
    given = {}
    if edition and EDITION in names:
        names.remove(EDITION)
        given[EDITION] = edition
    if len(names) not in (1, 2):
        raise Problem(BAD_TARGET)
    found: Entries = {}
    for row in vocabulary.range_of(names[0]).values:
        given[names[0]] = row
        if len(names) == 1:
            found[row] = row_of(rule(**given), headings)
            continue
        columns = vocabulary.range_of(names[1]).values
        found[row] = {column: rule(**given, **{names[1]: column}) for column in columns}
    return found


def record(value: Any) -> dict[str, Any]:
    """The fields of a mapping, a dataclass or a named tuple. Anything else has none."""
    if isinstance(value, Mapping):
        return dict(value)
    if is_dataclass(value) and not isinstance(value, Verdict):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    return {}


def row_of(value: Any, headings: list[str]) -> dict[Any, Any]:
    """A table of records may leave some of their fields out."""
    parts = record(value)
    wanted = [key(heading) for heading in headings[1:]]
    shown = {name: parts[name] for name in parts if key(str(name)) in wanted}
    if len(shown) == len(wanted):
        return shown
    if parts and (len(wanted) > 1 or isinstance(value, Mapping)):
        return parts
    return {None: value}


def name_of(each: Any, heading: str) -> Any:
    """A record is known by the field that heads the table's first column, or else by its first."""
    parts = record(each)
    named = [value for name, value in parts.items() if key(name) == key(heading)]
    return [*named, *parts.values()][0]
