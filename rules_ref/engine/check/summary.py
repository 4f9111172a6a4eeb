"""Saying how much of a book is held to the rules."""

import os
from collections import Counter, defaultdict
from pathlib import Path

from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import shown
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.passages import passages_of


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def summary(books: list[Book]) -> str:
    """What was checked on the pages that were asked for, and what was not."""
    pages = [page for book in books for page in book.pages]
    units = [unit for page in pages for unit in page.units]
    claims = [claim for unit in units for claim in unit.claims]
    roles = Counter(claim.role for claim in claims)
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
    reviewed = sum(page.holds_wording for page in pages)
    if reviewed:
        by_property = sum(bool(claim.property_of) for claim in claims)
        lines.append(
            f"Sentences: {roles['says'] + roles['formula'] - by_property} proved, {by_property}"
            f" held by a property, and {sum(map(_only_reviewed, books))} only reviewed."
        )
    if loose or reviewed:
        idle = sum(not page.units and not page.holds_wording for page in loose)
        lines.append(
            f"Held: every number on {len(pages) - len(loose)} of {counted(len(pages), 'page')},"
            f" the wording on {reviewed}, and nothing at all on {idle}."
        )
    if loose:
        lines.append(f"Held only where marked: {', '.join(_names_of(loose, pages))}.")
    return "\n".join(lines)


def _only_reviewed(book: Book) -> int:
    pages = [page for page in book.pages if page.holds_wording]
    return sum(each.plain_sentences for page in pages for each in passages_of(page, book))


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
