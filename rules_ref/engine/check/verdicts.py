"""Remembering the units that passed, wherever on their page they have moved since.

A finding may come of the time limit or of a full disk, so it is always found afresh.
"""

from dataclasses import fields, is_dataclass, replace

from rules_ref.engine import opened, store
from rules_ref.engine.check.events import CheckResult
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.model import Unit

#: Fields that only `update` reads.
_NOT_JUDGED = ("start", "ends", "rule")


def _key_of(value: object, places: list[Place]) -> object:
    """All that a unit says, with a count in place of each line. It adds the places to the list."""
    if isinstance(value, Place):
        places += [] if value in places else [value]
        return value.path, places.index(value)
    if is_dataclass(value):
        names = [each.name for each in fields(value) if each.name not in _NOT_JUDGED]
        value = [getattr(value, name) for name in names]
    return [_key_of(each, places) for each in value] if isinstance(value, list | tuple) else value


def recall(unit: Unit) -> CheckResult | None:
    places: list[Place] = []
    known = store.is_used() and store.recall(_key_of(unit, places))
    if not known:
        return None
    outcome, then = known
    now = dict(zip(then, places, strict=True))
    judged = {key: replace(each, place=now[each.place]) for key, each in outcome.judged.items()}
    return CheckResult([], judged, outcome.links)


def keep(unit: Unit, outcome: CheckResult, reads: opened.Reads) -> None:
    places: list[Place] = []
    key = store.is_used() and _key_of(unit, places)
    if not outcome.findings and all(each.place in places for each in outcome.judged.values()):
        store.keep(key, (outcome, places), reads)
