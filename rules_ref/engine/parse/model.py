"""What the checker knows of a page."""

from dataclasses import dataclass, field
from pathlib import Path

from rules_ref.engine.loader import GameFiles
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.markup import (
    CLAIM_ROLES,
    DICE,
    MARKED,
    NUMBERS,
    WORDING,
    claim_key,
    has_prompt,
)

PAGE_CODE = "page-code"
PAGE_CLAIMS = "page-claims"
PROPERTY = "property"


@dataclass(frozen=True)
class Claim:
    """Marked words, or a die's name, to be judged against the rules."""

    place: Place
    role: str
    text: str
    target: str = ""
    #: Where the text starts in the file.
    start: int = 0
    #: The edition of the tab, row or column that it stands in, if any.
    edition: str = ""
    #: The game of the glossary that it stands in, if any.
    game: str = ""
    #: The text on each side of it, as the reader sees it.
    before: str = ""
    after: str = ""
    #: In a table, its row's label and its column's heading. In a glossary, its term.
    headings: tuple[str, str] = ("", "")
    #: The rule that it stands in.
    rule: "Rule | None" = field(default=None, compare=False, repr=False)

    @property
    def key(self) -> tuple[str, ...]:
        """What is the same here and in Sphinx's doctree."""
        return claim_key(self.role, self.text, self.target)


@dataclass(frozen=True)
class Code:
    """A block of Python. Its place is its first line."""

    place: Place
    text: str
    #: Where each of its lines ends in the file.
    ends: tuple[int, ...]

    @property
    def is_doctest(self) -> bool:
        return has_prompt(self.text)


@dataclass(frozen=True)
class Property:
    """A function in a rule's Python, which must pass in every case."""

    name: str
    place: Place
    source: str
    #: Its rule's title, and all of that rule's Python.
    title: str
    code: tuple[Code, ...]


@dataclass(frozen=True)
class Facts:
    """A table that the author wrote. Its first row is its heading."""

    place: Place
    target: str
    rows: tuple[tuple[Claim, ...], ...]
    edition: str = ""


@dataclass
class Unit:
    """What is run together, in one namespace: an example, a property or a page's loose parts."""

    name: str
    place: Place
    game: str | None
    game_files: GameFiles
    #: The Python files that hold a house's own rules.
    modules: tuple[Path, ...] = ()
    #: False if some of its Python was refused, so that running the rest would only mislead.
    runnable: bool = True
    code: list[Code] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    tables: list[Facts] = field(default_factory=list)
    stated: Property | None = None

    @property
    def is_example(self) -> bool:
        return self.name not in (PAGE_CODE, PAGE_CLAIMS) and not self.stated

    @property
    def python(self) -> str:
        """All that it runs: its blocks, its targets, and any property's blocks."""
        blocks = [*self.code, *(self.stated.code if self.stated else ())]
        targets = [claim.target for claim in self.claims] + [each.target for each in self.tables]
        return "\n".join([code.text for code in blocks] + targets)

    @property
    def asserts(self) -> bool:
        """Whether the author has marked a claim, a table or a property in it."""
        is_claimed = any(claim.role in CLAIM_ROLES for claim in self.claims)
        return is_claimed or bool(self.tables or self.stated)


@dataclass(eq=False)
class Rule:
    """A `rule` directive."""

    place: Place
    title: str
    status: str
    id: str = ""
    #: The id of each rule that it is an exception to, and where it says so.
    overrides: dict[str, Place] = field(default_factory=dict)
    exceptions: list["Rule"] = field(default_factory=list, repr=False)
    #: The blocks of Python that have its properties.
    code: list[Code] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    has_example: bool = False


@dataclass
class Page:
    """A file of the book, with all that it includes."""

    path: Path
    game: str | None = None
    level: str = NUMBERS
    #: Its front matter.
    settings: dict[object, object] = field(default_factory=dict)
    #: Whether it is one of the few pages, such as the credits, that state no rules.
    opts_out: bool = False
    in_manual: bool = False
    #: The status of a rule that gives none.
    usual_status: str = ""
    readable: bool = True
    has_toctree: bool = False
    flavor: int = 0
    units: list[Unit] = field(default_factory=list)
    #: The rule that each line with a claim or code falls under.
    rule_at: dict[Place, Rule] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    #: The text of the page and of each file that it includes, as it was read.
    saved: dict[Path, str] = field(default_factory=dict)
    includes: list[Path] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    #: Each use of an earlier release's markup, with the unit that it stands in.
    withdrawn: list[tuple[Unit, Claim]] = field(default_factory=list)

    @property
    def asserts(self) -> bool:
        """Whether anything on it is held to the rules."""
        for unit in self.units:
            if unit.asserts or unit.code or any(claim.role == DICE for claim in unit.claims):
                return True
        return False

    @property
    def lenient(self) -> bool:
        """Whether only a marked claim or a doctest can be a finding."""
        return self.level == MARKED

    @property
    def strict(self) -> bool:
        """Whether unmarked numbers are findings."""
        return self.level != MARKED and not self.opts_out

    @property
    def holds_wording(self) -> bool:
        """Whether its passages are held by review."""
        return self.level == WORDING and not (self.opts_out and self.in_manual)
