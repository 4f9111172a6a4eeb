"""Each rule in the code, changed in turn, with the players' pages as the only test."""

import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

from rules_ref.checking.units import run_unit
from rules_ref.locations import GAMES, HANDBOOK, PACKAGE
from rules_ref.pages import limits
from rules_ref.pages.book import read_book
from rules_ref.pages.findings import Finding, Place
from rules_ref.pages.model import PAGE_CODE, Unit
from rules_ref.proof.equivalent import EQUIVALENT
from rules_ref.proof.operators import mutants_of

#: These list names and ranges, and give no result.
NOT_RULES = ("__init__.py", "inputs.py")


def rules_files() -> list[Path]:
    games = [path for game in GAMES for path in sorted((PACKAGE / game).glob("*.py"))]
    return [PACKAGE / "dice.py", *(path for path in games if path.name not in NOT_RULES)]


def book_fails(units: list[Unit]) -> bool:
    """Run the units against the rules as they now stand on disk, in a process of their own."""
    sys.stdout.flush()
    if child := os.fork():
        return os.waitpid(child, 0)[1] != 0
    try:
        signal.alarm(limits.FORMULA_SECONDS)
        for name in list(sys.modules):
            if name.startswith(tuple(f"rules_ref.{part}" for part in ("dice", *GAMES))):
                del sys.modules[name]
        # Under this name a unit makes no calculator links, which could fail for other reasons.
        events = (event for unit in units for event in run_unit(replace(unit, name=PAGE_CODE)))
        os._exit(any(isinstance(event, Finding) for event in events))
    finally:
        os._exit(1)


def main() -> int:
    pages = [page for page in read_book(HANDBOOK).pages if not page.in_manual]
    units = sorted((unit for page in pages for unit in page.units), key=lambda u: not u.is_example)
    examples = [
        replace(unit, claims=[claim for claim in unit.claims if claim.role != "formula"])
        for unit in units
        if unit.is_example
    ]
    if book_fails(units):
        print("The book fails its check, so mutants would prove nothing. Run `rules-ref check`.")
        return 1
    tried, editions, survivors = 0, 0, []
    for path in rules_files():
        original = path.read_text(encoding="utf-8")
        for mutant in mutants_of(original):
            tried += 1
            editions += mutant.needs_example
            path.write_text(mutant.source, encoding="utf-8")
            if not book_fails(examples if mutant.needs_example else units):
                survivors.append((Place(path, mutant.line), mutant.name))
        path.write_text(original, encoding="utf-8")
    faults = [
        f"{place}: no example or formula notices {name}"
        for place, name in survivors
        if name not in EQUIVALENT
    ]
    needless = sorted(set(EQUIVALENT) - {name for _, name in survivors})
    faults += [f"rules_ref/proof/equivalent.py:1: remove the exemption {name}" for name in needless]
    exempt = sum(name in EQUIVALENT for _, name in survivors)
    print(*faults, sep="\n", end="\n" if faults else "")
    print(
        f"Rules: {tried - len(survivors)} of {tried} mutants caught, and {exempt} equivalent."
        f" {editions} of them pin an edition, and only an example may catch those."
    )
    return int(bool(faults) or not tried)


if __name__ == "__main__":
    raise SystemExit(main())
