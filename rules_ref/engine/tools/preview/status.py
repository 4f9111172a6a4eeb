"""What the preview has to say of the book, and the list in which a page shows it."""

import zlib
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote

from rules_ref.engine.parse.findings import Finding, Place

#: A browser labors under thousands. The terminal has them all.
_MOST_SHOWN = 100


def anchor_for(place: Place) -> str:
    """The id of a finding's line. No author's anchor has a colon."""
    return f"rr:finding-{zlib.crc32(bytes(place.path)):x}-{place.line}"


@dataclass(frozen=True)
class Status:
    findings: set[Finding] = field(default_factory=set)
    #: What is worth knowing, and fails nothing.
    notes: set[Finding] = field(default_factory=set)
    #: The address of the page that shows each file.
    addresses: dict[Path, str] = field(default_factory=dict)
    #: Whether something is still being checked or written.
    busy: bool = False

    @property
    def verdict(self) -> str:
        count = len(self.findings)
        return f"{count or 'No'} finding{'' if count == 1 else 's'}"

    def items_html(self, address: str) -> str:
        """The findings as a list, those of the page at this address first. Then its notes."""
        here = {file for file in self.addresses if self.addresses[file] == address}
        findings = sorted(self.findings, key=lambda each: (each.place.path not in here, each))
        items = []
        for finding in findings[:_MOST_SHOWN]:
            place = escape(str(finding.place))
            if page := self.addresses.get(finding.place.path):
                place = f'<a href="/{quote(page)}#{anchor_for(finding.place)}">{place}</a>'
            items.append(f"<li>{place}: {escape(finding.message)}</li>")
        if len(findings) > _MOST_SHOWN:
            items.append("<li>The terminal lists the rest.</li>")
        for note in sorted(each for each in self.notes if each.place.path in here):
            words = escape(f"{note.place}: note: {note.message}")
            items.append(f'<li class="preview-note">{words}</li>')
        return "".join(items)
