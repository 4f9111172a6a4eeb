"""Each unit runs in a process of its own: it cannot change another, hang the check or end it."""

import io
import os
import random
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NoReturn

from rules_ref.engine.check.outcome import Event, Outcome, Step
from rules_ref.engine.check.units import run_unit
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.process import Child


class NoInput(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise EOFError("an example cannot wait for input; write the value in the example")

    readline = read


def cut_off() -> None:
    """Ready this process to run an author's code."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdin, sys.stdout, sys.stderr = NoInput(), io.StringIO(), io.StringIO()
    sys.modules["readline"] = None  # type: ignore[assignment]  # doctest would load it, slowly.
    sys.dont_write_bytecode = True  # Checking leaves nothing beside the pages.
    random.seed(0)  # Nothing passes or fails by chance.


def events_of(unit: Unit, names: dict[str, Any]) -> Iterator[Event | None]:
    cut_off()
    yield from run_unit(unit, names)
    yield None


def run_isolated(unit: Unit, names: dict[str, Any]) -> Outcome:
    outcome = Outcome()
    step = Step(unit.place, sweeps=True)  # Starting Python may be slow too.
    with closing(Child(events_of, unit, names)) as child:
        try:
            while event := child.receive(step.seconds):
                if isinstance(event, Step):
                    step = event
                outcome.add(event)
        except TimeoutError as error:
            outcome.add(Finding(step.place, str(error)))
        except EOFError:
            outcome.add(Finding(step.place, "this ended Python itself; an example must not exit"))
    return outcome
