"""Where the reader of a page has got to."""

from dataclasses import dataclass, replace
from pathlib import Path

from rules_ref.pages.findings import Finding, Place
from rules_ref.pages.model import PAGE_CLAIMS, PAGE_CODE, Page, Unit
from rules_ref.pages.source import Source


@dataclass
class Cursor:
    """What changes as reading goes down the page."""

    #: Whether the page's latest rule still governs, or a heading has ended it.
    under_rule: bool = False


@dataclass(frozen=True)
class Context:
    """What changes as reading goes into a directive or an included file."""

    page: Page
    source: Source
    root: Path
    modules: tuple[Path, ...]
    cursor: Cursor
    example: Unit | None = None
    in_rule: bool = False
    edition: str = ""
    depth: int = 0
    including: tuple[Path, ...] = ()

    def place(self, line: int) -> Place:
        return Place(self.source.path, line)

    def report(self, line: int, message: str) -> None:
        self.page.findings.append(Finding(self.place(line), message))

    def deeper(self, levels: int) -> "Context":
        return replace(self, depth=self.depth + levels)

    def new_unit(self, name: str, line: int) -> Unit:
        unit = Unit(name, self.place(line), self.page.game, self.modules)
        self.page.units.append(unit)
        return unit

    def unit_for(self, line: int, *, code: bool = False, lines: int = 1) -> Unit:
        """The unit that a claim or a block of code at this line belongs to."""
        if self.cursor.under_rule:
            for each in range(line, line + lines):
                self.page.rule_at[self.place(each)] = self.page.rules[-1]
                if self.in_rule:
                    self.page.rules[-1].stated.add(self.place(each))
        if self.example:
            return self.example
        name = PAGE_CODE if code else PAGE_CLAIMS
        known = next((unit for unit in self.page.units if unit.name == name), None)
        return known or self.new_unit(name, line)
