"""Running Sphinx over a checked book, with its warnings as findings."""

import io
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import strip_colors
from sphinx.util.docutils import docutils_namespace, patch_docutils

from rules_ref.checking.report import Report
from rules_ref.extension.site import Site, handed_to_sphinx
from rules_ref.locations import CONF
from rules_ref.pages.book import Book
from rules_ref.pages.findings import Finding, Place

WARNING = re.compile(r"(?:(.+?):(\d*):? )?(?:WARNING|ERROR|CRITICAL): (.*?)(?: \[[\w.]+\])?$", re.S)


class Warnings(io.StringIO):
    """Sphinx writes each warning in one piece."""

    def __init__(self, root: Path) -> None:
        super().__init__()
        self.root = root
        self.findings: list[Finding] = []

    def write(self, text: str) -> int:
        if said := strip_colors(text).strip():
            match = WARNING.match(said)
            path, line, message = match.groups() if match else (None, None, said)
            place = Place(Path(path.rstrip(":")) if path else self.root, int(line or 1) or 1)
            self.findings.append(Finding(place, " ".join(message.split("\n\n")[0].split())))
        return len(text)


def run_sphinx(
    book: Book, get_report: Callable[[], Report], out: Path | None = None, *, pdf: bool = False
) -> list[Finding]:
    """Read the book as Sphinx does, always from cold. With `out`, write the site there."""
    site, root = Site(book, get_report, writes=bool(out), pdf=pdf), book.root
    if not site.pages or not site.rules_load:
        return []
    warnings = Warnings(root)
    with (
        tempfile.TemporaryDirectory() as scratch,
        handed_to_sphinx(site),
        patch_docutils(CONF),
        docutils_namespace(),
    ):
        try:
            builder = "html" if out else "dummy"
            where = out or Path(scratch, "out"), Path(scratch, "doctrees")
            Sphinx(root, CONF, *where, builder, status=None, warning=warnings).build()
        except (SphinxError, RecursionError) as error:
            warnings.write(f"Sphinx stopped: {error}")
    known = {finding.place for finding in get_report().findings}
    return [finding for finding in warnings.findings if finding.place not in known]
