"""Saying how much of a book is held to the rules."""

import os
from collections import Counter, defaultdict
from pathlib import Path

from rules_ref.engine.parse.findings import shown
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import Page, Unit


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def summary(pages: list[Page]) -> str:
    units: list[Unit] = []
    unchecked: list[str] = []
    for page in pages:
        units += page.units
        unchecked += map(str, page.unchecked)
    roles: Counter[str] = Counter()
    for unit in units:
        roles.update(claim.role for claim in unit.claims)
    checked = {
        "page": len(pages),
        "rule": sum(len(page.rules) for page in pages),
        "example": sum(unit.is_example for unit in units),
        "Python block": sum(len(unit.code) for unit in units),
        "claim": roles["n"] + roles["wrong"],
        "formula": roles["formula"],
        "statement": roles["says"],
        "table": sum(len(unit.tables) for unit in units),
        "dice name": roles[DICE],
    }
    flavor = counted(sum(page.flavor for page in pages), "flavor number")
    loose = [page for page in pages if not page.strict]
    opted_out = f"{counted(len(loose), 'page')} that {'opts' if len(loose) == 1 else 'opt'} out"
    lines = [
        f"Checked {', '.join(counted(count, noun) for noun, count in checked.items())}.",
        f"Not checked: {flavor}, and unmarked numbers on {opted_out}.",
    ]
    if unchecked:
        marked = counted(len(unchecked), "sentence")
        lines.append(f"Marked as not checkable: {marked}, at {', '.join(unchecked)}.")
    if loose or any(page.holds_wording for page in pages):
        lines.append(how_much_is_held(pages))
    if loose:
        lines.append(f"Held only where marked: {', '.join(names_of(loose, pages))}.")
    return "\n".join(lines)


def how_much_is_held(pages: list[Page]) -> str:
    numbers = sum(page.strict for page in pages)
    wording = sum(page.holds_wording for page in pages)
    idle = sum(not page.strict and not page.units for page in pages)
    return (
        f"Held: every number on {numbers} of {counted(len(pages), 'page')},"
        f" every deciding word on {wording}, and nothing at all on {idle}."
    )


def names_of(some: list[Page], pages: list[Page]) -> list[str]:
    """Each of some pages, or in their place a folder that has no others."""
    paths = [page.path for page in some]
    top = Path(os.path.commonpath([page.path.parent for page in pages]))
    mixed = set(top.parents)
    for path in {page.path for page in pages} - set(paths):
        mixed.update(path.parents)
    groups: dict[Path, list[Path]] = defaultdict(list)
    for path in paths:
        folders = [folder for folder in path.parents if folder not in mixed]
        groups[folders[-1] if folders else path].append(path)
    names = []
    for folder, inside in groups.items():
        if len(inside) == 1:
            names.append(shown(inside[0]))
        else:
            names.append(f"all {len(inside)} pages in {shown(folder)}/")
    return names
