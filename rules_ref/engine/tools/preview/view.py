"""What the preview has to say of the book, and the box in which a page shows it."""

import zlib
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote

from rules_ref.engine.parse.findings import Finding, Place

#: A browser labors under thousands. The terminal has them all.
MOST_SHOWN = 100


def anchor_for(place: Place) -> str:
    return f"finding-{zlib.crc32(bytes(place.path)):x}-{place.line}"


@dataclass(frozen=True)
class View:
    #: Each finding, with the address of the page that shows it, or "".
    findings: dict[Finding, str] = field(default_factory=dict)
    #: In the same way, what is worth knowing and fails nothing.
    notes: dict[Finding, str] = field(default_factory=dict)
    #: Whether something is still being checked or written.
    busy: bool = False
    #: The files that pages include, which may lie outside the book.
    includes: frozenset[Path] = frozenset()

    @property
    def verdict(self) -> str:
        count = len(self.findings)
        return f"{count or 'No'} finding{'' if count == 1 else 's'}"

    def items_html(self, address: str) -> str:
        """The findings as a list, those of the page at this address first. Then its notes."""
        here = [each for each in self.findings if self.findings[each] == address]
        elsewhere = [each for each in self.findings if self.findings[each] != address]
        items = []
        for finding in [*sorted(here), *sorted(elsewhere)][:MOST_SHOWN]:
            place = escape(str(finding.place))
            if self.findings[finding]:
                link = f"/{quote(self.findings[finding])}#{anchor_for(finding.place)}"
                place = f'<a href="{link}">{place}</a>'
            items.append(f"<li>{place}: {escape(finding.message)}</li>")
        if len(self.findings) > MOST_SHOWN:
            items.append("<li>The terminal lists the rest.</li>")
        for note in sorted(each for each in self.notes if self.notes[each] == address):
            words = escape(f"{note.place}: note: {note.message}")
            items.append(f'<li class="preview-note">{words}</li>')
        return "".join(items)
