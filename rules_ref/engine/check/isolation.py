"""Each unit runs in a process of its own: it cannot change another, hang the check or end it."""

from typing import Any

from rules_ref.engine.check.outcome import Outcome, Step
from rules_ref.engine.check.units import run_unit
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.process import Child, ChildError
from rules_ref.engine.process import _prepare_child as cut_off

__all__ = ["cut_off", "run_isolated"]


def run_isolated(unit: Unit, names: dict[str, Any]) -> Outcome:
    outcome = Outcome()
    place = unit.place
    with Child(run_unit, unit, names) as child:
        try:
            for event in child:
                if isinstance(event, Step):
                    place = event.place
                outcome.add(event)
        except ChildError as error:
            outcome.add(Finding(place, str(error)))
    return outcome
