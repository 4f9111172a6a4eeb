"""Checking a book again after some files were saved, and only the pages that they touch."""

from pathlib import Path

from rules_ref.engine.check.outcome import Outcome
from rules_ref.engine.check.report import Report, check_book
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.settings import stated_level


class Rechecker:
    """For one version of the rules code. A change to that needs a new process."""

    def __init__(self, root: Path, checks: str) -> None:
        self.root = root
        self.checks = checks
        self.pages: dict[Path, Page] = {}
        self.outcomes: dict[Path, dict[str, Outcome]] = {}

    def sets_anew(self, file: Path) -> bool:
        """Whether a saved file may change the level that the pages below it inherit."""
        if file.stem != "index":
            return False
        page = self.pages.get(file)
        return not page or not page.readable or stated_level(file) != page.settings.get("checks")

    def still_good(self, changed: set[Path]) -> dict[Path, Page]:
        folders = {file.parent for file in changed if self.sets_anew(file)}
        changed = changed | {file.resolve() for file in changed}  # An include has its real path.
        good = {}
        for path, page in self.pages.items():
            inherits = any(path.is_relative_to(folder) for folder in folders)
            # An unreadable page may only be waiting for a file that it includes.
            if page.readable and changed.isdisjoint(page.saved) and not inherits:
                good[path] = page
        return good

    def recheck(self, changed: set[Path]) -> tuple[Report, list[Page]]:
        """The whole book's report, and the pages that were read again."""
        good = self.still_good(changed)
        book = read_book(self.root, root=self.root, checks=self.checks, known=good)
        report = check_book(book, {path: self.outcomes.get(path, {}) for path in good})
        self.pages = {page.path: page for page in book.pages}
        self.outcomes = report.outcomes
        return report, [page for page in book.pages if page is not good.get(page.path)]
