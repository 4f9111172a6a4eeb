"""What running a unit tells as it goes, and what that comes to."""

from dataclasses import dataclass, field

from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.tabulate.links import Link


@dataclass(frozen=True)
class Step:
    """The place of what is about to run, so that a hang or an exit can be put there."""

    place: Place


@dataclass(frozen=True)
class Judged:
    """A claim's verdict, and the sum that a reader sees on tapping it."""

    key: tuple[str, ...]
    place: Place
    right: bool
    working: str = ""
    #: The rules that a formula or a property asked.
    asks: frozenset[str] = frozenset()
    #: The value that a number was held against, or an example's own cases.
    value: str = ""
    #: The inputs that a formula or a property rests on, in the game's words.
    reads: tuple[str, ...] = ()
    #: Whether some values that a calculator takes were only sampled.
    is_sampled: bool = False


Event = Step | Finding | Judged | Link


@dataclass
class CheckResult:
    """The result of one check: a unit, or a page's markup."""

    findings: list[Finding] = field(default_factory=list)
    judged: dict[tuple[str, ...], Judged] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)

    def add(self, event: Event) -> None:
        if isinstance(event, Finding):
            self.findings.append(event)
        elif isinstance(event, Judged):
            self.judged[event.key] = event
        elif isinstance(event, Link):
            self.links.append(event)
