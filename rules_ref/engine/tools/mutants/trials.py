"""Running parts of a book in a child process, to see whether they notice a change."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from rules_ref.engine import loader
from rules_ref.engine.check.runner import run_unit
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import PAGE_CODE, Claim, Unit
from rules_ref.engine.process import Child, ChildError


class Trial(NamedTuple):
    """How one mutant fared."""

    place: Place
    name: str
    caught: bool


def has_many_cases(claim: Claim) -> bool:
    """Whether a claim is judged over the inputs' ranges, and so is slow."""
    return claim.role not in ("n", DICE)


def split_by_cost(unit: Unit) -> Iterator[Unit]:
    """A unit without its slow claims, and then with each of them alone."""
    yield replace(unit, claims=[claim for claim in unit.claims if not has_many_cases(claim)])
    for claim in unit.claims:
        if has_many_cases(claim):
            yield replace(unit, claims=[claim], tables=[])


def run_until_fault(units: list[Unit], sources: Mapping[Path, bytes | str]) -> list[set[Path]]:
    """Run units up to the first that fails, with `sources` in place of those Python files.

    For each that passes, it gives those of the files that have been imported by then.
    """
    passed = []
    with Child(_run, units, sources) as child, suppress(ChildError):
        for imported in child:
            if imported is not None:
                passed.append(imported)
    return passed


def _run(units: list[Unit], sources: Mapping[Path, bytes | str]) -> Iterator[set[Path] | None]:
    imported = set()
    from_disk = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if Path(self.path) not in sources:
            return from_disk(self, fullname)
        imported.add(Path(self.path))
        return compile(sources[Path(self.path)], self.path, "exec", dont_inherit=True)

    if sources:
        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        loader.forget(sources)  # A forked child has the rules as they were.
    for unit in units:
        # Under this name a unit makes no calculator link, whose failure would be no catch.
        for event in run_unit(replace(unit, name=PAGE_CODE)):
            if isinstance(event, Finding):
                return
            yield None  # Each message restarts the time limit.
        yield imported
