"""Saying how much of a book is held to the rules."""

import os
from collections import Counter, defaultdict
from pathlib import Path

from rules_ref.engine.check.report import Report
from rules_ref.engine.parse.findings import shown
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import PROPERTY, Page

#: What the summary calls each kind of thing that is judged.
_NOUNS = {
    "n": "claim", "wrong": "claim", "formula": "formula", PROPERTY: "property", "facts": "table",
    DICE: "dice name",
}  # fmt: skip


def counted(count: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{count} {noun if count == 1 else plural}"


def summary(reports: list[Report]) -> str:
    """What passed on the pages that were asked for, and what was not checked."""
    pages = [page for report in reports for page in report.book.pages]
    units = [unit for page in pages for unit in page.units]
    checked = {
        "page": len(pages),
        "rule": sum(len(page.rules) for page in pages),
        "example": sum(unit.is_example for unit in units),
    }
    passed = [each for report in reports for each in report.judged if each.right and each.key]
    kinds = Counter(_NOUNS[each.key[0]] for each in passed)
    proved = {noun: kinds[noun] for noun in _NOUNS.values()}
    flavor = counted(sum(page.flavor for page in pages), "flavor number")
    loose = [page for page in pages if not page.strict]
    opted_out = f"{counted(len(loose), 'page')} that {'opts' if len(loose) == 1 else 'opt'} out"
    lines = [f"Checked {_listed(checked)}.", f"Passed: {_listed(proved)}."]
    if sampled := sum(each.is_sampled for each in passed):
        lines.append(
            f"For {sampled} of the formulas and properties, values that only a calculator takes"
            " were too many to try, and were sampled."
        )
    lines.append(f"Not checked: {flavor}, and unmarked numbers on {opted_out}.")
    reviewed = sum(page.holds_wording for page in pages)
    if loose or reviewed:
        idle = sum(not page.units and not page.holds_wording for page in loose)
        lines.append(
            f"Held: every number on {len(pages) - len(loose)} of {counted(len(pages), 'page')},"
            f" the wording on {reviewed}, and nothing at all on {idle}."
        )
    if loose:
        lines.append(f"Held only where marked: {', '.join(_names_of(loose, pages))}.")
    return "\n".join(lines)


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(counted(count, noun) for noun, count in counts.items())


def _names_of(some: list[Page], pages: list[Page]) -> list[str]:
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
