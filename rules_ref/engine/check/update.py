"""Writing the rules' results over stale ones."""

import difflib
import os
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from rules_ref.engine.parse.findings import Edit, Finding, edited, shown
from rules_ref.engine.parse.model import Page, Rule
from rules_ref.engine.saving import locked, replace_content

_DISPUTED = (
    "the places that include this file need different results here, so it was left as it is;"
    " give each its own sentence"
)


@dataclass(frozen=True)
class Rewrite:
    """A file's text as it was read, and as it should be."""

    path: Path
    old: str
    new: str

    def diff(self) -> str:
        name = shown(self.path)
        lines = difflib.unified_diff(
            self.old.splitlines(), self.new.splitlines(), name, name, n=0, lineterm=""
        )
        return "\n".join(lines)

    def write(self) -> None:
        """Raises OSError."""
        old, new = self.old.encode(), self.new.encode()
        if not self.path.stat().st_mode & 0o222 or not os.access(self.path, os.W_OK):
            raise OSError(0, "it is read-only; allow writing, and run update again")
        with locked(self.path):
            found = self.path.read_bytes()
            if found.endswith(old):
                replace_content(
                    self.path, found.removesuffix(old) + new
                )  # Keeps a byte order mark.
            elif not found.endswith(new):  # Another of its names may just have been rewritten.
                raise OSError(0, "it was saved again while update ran; run update once more")


def disputes(findings: list[Finding], pages: list[Page]) -> list[Finding]:
    """Stale results in an included file, where not every place that includes it wants the same."""
    readings = Counter(page.path for page in pages)
    votes: Counter[tuple[Path, Edit]] = Counter()
    for page in pages:
        readings.update(page.includes)
    for finding in findings:
        votes.update((finding.place.path, edit) for edit in finding.edits)
    disputed = []
    for finding in findings:
        path = finding.place.path
        if any(votes[path, edit] < readings[path] for edit in finding.edits):
            disputed.append(Finding(finding.place, _DISPUTED))
    return disputed


def rewrites(findings: list[Finding], pages: list[Page]) -> list[Rewrite]:
    saved: dict[Path, str] = {}
    for page in pages:
        saved.update(page.saved)
    edits: dict[Path, list[Edit]] = defaultdict(list)
    for finding in findings:
        edits[finding.place.path] += finding.edits
    stale = sorted(path for path in edits if edits[path])
    return [Rewrite(path, saved[path], edited(saved[path], edits[path])) for path in stale]


def touched_source_rules(pages: list[Page], findings: list[Finding]) -> list[Rule]:
    """The rules that are marked as the source's, though what they give has moved."""
    places = {each.place for each in findings if not each.kind}
    touched = {}
    for page in pages:
        for place, rule in page.rule_at.items():
            if place in places and rule.status == "source":
                touched[rule.place] = rule
    return [touched[place] for place in sorted(touched)]
