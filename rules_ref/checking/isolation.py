"""Each unit runs in a process of its own: it cannot change another, hang the check or end it."""

import io
import os
import sys
from multiprocessing.connection import Connection
from typing import NoReturn

from rules_ref.checking.background import PROCESSES
from rules_ref.checking.outcome import Outcome, Step
from rules_ref.checking.units import run_unit
from rules_ref.pages.findings import Finding
from rules_ref.pages.model import Unit


class NoInput(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise EOFError("an example cannot wait for input; write the value in the example")

    readline = read


def serve(unit: Unit, pipe: Connection) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    sys.stdin, sys.stdout, sys.stderr = NoInput(), io.StringIO(), io.StringIO()
    sys.dont_write_bytecode = True  # Checking leaves nothing beside the pages.
    for event in run_unit(unit):
        pipe.send(event)
    pipe.send(None)


def run_isolated(unit: Unit) -> Outcome:
    outcome, step = Outcome(), Step(unit.place)
    ours, theirs = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=serve, args=(unit, theirs))
    process.start()
    theirs.close()
    try:
        while ours.poll(step.seconds):
            if (event := ours.recv()) is None:
                return outcome
            step = event if isinstance(event, Step) else step
            outcome.add(event)
        stopped = f"this was still running after {step.seconds:g} seconds; look for an endless loop"
    except EOFError:
        stopped = "this ended Python itself; an example must not exit"
    finally:
        process.kill()
        process.join()
        ours.close()
    outcome.add(Finding(step.place, stopped))
    return outcome
