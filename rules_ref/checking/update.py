"""Writing the rules' results over stale ones."""

import difflib
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rules_ref.errors import RulesError
from rules_ref.pages.findings import Edit, Finding, edited, shown
from rules_ref.pages.model import Page, Rule


@dataclass(frozen=True)
class Rewrite:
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
        """All of the new file replaces the old one, or none of it does."""
        real = self.path.resolve()
        try:
            with tempfile.TemporaryDirectory(prefix=".update-", dir=real.parent) as scratch:
                draft = Path(scratch, real.name)
                draft.write_bytes(self.new.encode())
                shutil.copymode(real, draft)
                if not os.access(real, os.W_OK):
                    raise PermissionError(0, "it is read-only")
                if real.read_bytes() != self.old.encode():
                    raise OSError(0, "it was saved again while update ran; run update once more")
                draft.replace(real)
        except OSError as error:
            raise RulesError(f"{shown(self.path)}: cannot write: {error.strerror}") from error


def rewrites(findings: list[Finding], saved: Mapping[Path, str]) -> list[Rewrite]:
    edits: dict[Path, list[Edit]] = defaultdict(list)
    for finding in findings:
        edits[finding.place.path] += finding.edits
    stale = sorted(path for path in edits if edits[path])
    return [Rewrite(path, saved[path], edited(saved[path], edits[path])) for path in stale]


def touched_source_rules(pages: list[Page], findings: list[Finding]) -> list[Rule]:
    """The rules that are marked as the source's, though what they give has moved."""
    places = {finding.place for finding in findings}
    touched = {
        rule.place: rule
        for page in pages
        for place, rule in page.rule_at.items()
        if place in places and rule.status == "source"
    }
    return [touched[place] for place in sorted(touched)]
