"""Where the reader of a page has got to."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from rules_ref.engine.loader import GameFiles
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.model import PAGE_CLAIMS, PAGE_CODE, Claim, Page, Unit
from rules_ref.engine.parse.source import Source


@dataclass
class Cursor:
    """What changes as reading goes down the page."""

    #: Whether the page's latest rule still governs, or a heading has ended it.
    under_rule: bool = False
    #: The example's text so far.
    story: str = ""


@dataclass(frozen=True)
class Context:
    """What changes as reading goes into a directive or an included file."""

    page: Page
    source: Source
    #: No file from outside this folder may be included.
    site_root: Path
    modules: tuple[Path, ...]
    game_files: GameFiles
    cursor: Cursor
    example: Unit | None = None
    in_rule: bool = False
    in_list_table: bool = False
    headings: tuple[str, str] = ("", "")
    edition: str = ""
    game: str = ""
    depth: int = 0
    including: tuple[Path, ...] = ()

    def place(self, line: int) -> Place:
        return Place(self.source.path, line)

    def report(self, line: int, message: str, words: str = "") -> None:
        self.page.findings.append(Finding(self.place(line), message, words=words))

    def refuse(self, line: int, message: str) -> None:
        """Say that something is left out: a note at the `marked` level, and else a finding."""
        told = self.page.notes if self.page.lenient else self.page.findings
        told.append(Finding(self.place(line), message))

    def new_unit(self, name: str, line: int) -> Unit:
        unit = Unit(name, self.place(line), self.page.game, self.game_files, self.modules)
        self.page.units.append(unit)
        return unit

    def note_rule(self, line: int, lines: int) -> None:
        """Note that some lines hold the latest rule to the code."""
        for each in range(line, line + lines) if self.cursor.under_rule else ():
            self.page.rule_at[self.place(each)] = self.page.rules[-1]

    def unit_for(self, line: int, *, code: bool = False, lines: int = 1) -> Unit:
        """The unit that a claim or a block of code at this line belongs to."""
        self.note_rule(line, lines)
        name = PAGE_CODE if code else PAGE_CLAIMS
        if self.example:
            return self.example
        for unit in self.page.units:
            if unit.name == name:
                return unit
        return self.new_unit(name, line)

    def placed(self, claim: Claim) -> Claim:
        """A claim, with the game, the edition, the headings and the rule that it stands under."""
        rule = self.page.rules[-1] if self.in_rule else None
        return replace(
            claim, game=self.game, edition=self.edition, headings=self.headings, rule=rule
        )

    @property
    def editions(self) -> list[str]:
        games = [
            game for name, game in self.game_files.games.items() if self.page.game in (name, None)
        ]
        return [edition for game in games for edition in game.editions]

    def edition_named(self, title: str) -> str:
        """The one edition that a title names, if it names just one."""
        named = []
        for edition in self.editions:
            name = re.escape(edition)
            if re.search(rf"^{name}$|\b{name} (edition|rules|version)|\({name}\)", title, re.I):
                named.append(edition)
        return named[0] if len(named) == 1 else ""
