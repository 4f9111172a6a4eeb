"""Trying one mutant. Without fork each is a new Python, so this imports nothing that is slow."""

import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rules_ref.engine.check.isolation import cut_off
from rules_ref.engine.check.outcome import Step
from rules_ref.engine.check.units import run_unit
from rules_ref.engine.loader import game_in
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import PAGE_CODE, Unit


@dataclass(frozen=True)
class Trial:
    """How one mutant fared."""

    file: str
    line: int
    name: str
    pins_an_edition: bool
    caught: bool


@dataclass(frozen=True)
class Passed:
    """Said of each unit that finds nothing wrong."""

    seconds: float
    #: The rules' Python files that have been loaded so far.
    loaded: set[Path]


def modules_in(folders: list[Path]) -> dict[str, Path]:
    prefixes = tuple(f"{folder}{os.sep}" for folder in folders)
    modules = {}
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__dict__", {}).get("__file__")  # Some modules load more if asked.
        if file and file.startswith(prefixes):
            modules[name] = Path(file)
    return modules


def finds_fault(unit: Unit, *, sweeps_count: bool) -> bool:
    counts = True
    # Under this name a unit makes no calculator links, which could fail for other reasons.
    for event in run_unit(replace(unit, name=PAGE_CODE)):
        if isinstance(event, Step):
            counts = sweeps_count or not event.sweeps
        elif isinstance(event, Finding) and counts:
            return True
    return False


def run_until_fault(units: list[Unit], folders: list[Path], sweeps_count: bool) -> Iterator[Passed]:
    cut_off()
    for name in modules_in(folders):  # A forked process has the rules as they were.
        del sys.modules[name]
    game_in.cache_clear()
    for unit in units:
        started = time.monotonic()
        if finds_fault(unit, sweeps_count=sweeps_count):
            return
        yield Passed(time.monotonic() - started, set(modules_in(folders).values()))
