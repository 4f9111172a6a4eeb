"""What the checker knows of a page."""

from dataclasses import dataclass, field
from pathlib import Path

from rules_ref.pages.findings import Finding, Place
from rules_ref.pages.markup import claim_key, has_prompt

PAGE_CODE = "page-code"
PAGE_CLAIMS = "page-claims"


@dataclass(frozen=True)
class Claim:
    place: Place
    role: str
    text: str
    target: str = ""
    #: Where the text starts in the file.
    start: int = 0
    #: The edition of the tab that it stands in, if any.
    edition: str = ""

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
class Facts:
    """A table that the author wrote. Its first row is its heading."""

    place: Place
    target: str
    rows: tuple[tuple[Claim, ...], ...]


@dataclass
class Unit:
    """What is run together, in one namespace: a worked example, or a page's loose parts."""

    name: str
    place: Place
    game: str | None
    #: The Python files that hold a house's own rules.
    modules: tuple[Path, ...] = ()
    #: False if some of its Python was refused, so that running the rest would only mislead.
    runnable: bool = True
    code: list[Code] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    tables: list[Facts] = field(default_factory=list)

    @property
    def is_example(self) -> bool:
        return self.name not in (PAGE_CODE, PAGE_CLAIMS)


@dataclass
class Rule:
    place: Place
    title: str
    status: str
    has_example: bool = False
    #: The lines of its own statement that claim something, as against its examples'.
    stated: set[Place] = field(default_factory=set)


@dataclass
class Page:
    path: Path
    game: str | None = None
    #: Whether unmarked numbers are findings.
    strict: bool = True
    in_manual: bool = False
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
