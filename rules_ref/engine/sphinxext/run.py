"""The whole check of a book: its examples, and Sphinx with its warnings as findings."""

import io
import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ExtensionError, SphinxError
from sphinx.util.docutils import docutils_namespace, patch_docutils
from sphinx.util.logging import NAMESPACE, WarningLogRecordTranslator, WarningSuppressor

from rules_ref.engine import opened
from rules_ref.engine.check.report import Report, check_book
from rules_ref.engine.locations import CONF
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.process import Child
from rules_ref.engine.sphinxext.site import Site


class _Warnings(logging.Handler):
    """Keeps each warning as a finding. Sphinx may tell it of one twice."""

    def __init__(self, app: Sphinx, findings: list[Finding]) -> None:
        super().__init__(logging.WARNING)
        self.addFilter(WarningSuppressor(app))
        self.addFilter(WarningLogRecordTranslator(app))  # It makes any location `path:line`.
        self.root = Path(app.srcdir)
        self.findings = findings

    def place_of(self, record: logging.LogRecord) -> Place:
        location = getattr(record, "location", None) or str(self.root)
        path, _, line = location.rpartition(":")
        if line.isdigit():
            return Place(Path(path), int(line) or 1)
        return Place(Path(location.rstrip(":")), 1)

    def emit(self, record: logging.LogRecord) -> None:
        message = logging.LogRecord.getMessage(record)  # Sphinx's own adds the place and level.
        first_paragraph = " ".join(message.strip().split("\n\n")[0].split())
        self.findings.append(Finding(self.place_of(record), first_paragraph))


@contextmanager
def _sphinx_for(site: Site, out: Path | None) -> Iterator[Sphinx]:
    """A Sphinx that has read nothing yet. With no `out`, it writes no pages."""
    with ExitStack() as stack:
        scratch = stack.enter_context(opened.scratch(out.parent if out else None))
        stack.enter_context(patch_docutils(CONF))
        stack.enter_context(docutils_namespace())
        stack.callback(site.close_jobs)
        at_start = io.StringIO()
        app = Sphinx(
            srcdir=site.book.site_root,
            confdir=CONF,
            outdir=out or scratch / "out",
            doctreedir=scratch / "doctrees",
            buildername="html" if out else "dummy",
            confoverrides={"rules_ref_site": lambda: site, "show_warning_types": False},
            status=None,
            warning=at_start,
        )
        if at_start.getvalue():  # Before any page is read, only the settings can be at fault.
            raise SphinxError(at_start.getvalue().strip())
        warnings = _Warnings(app, site.warnings)
        logger = logging.getLogger(NAMESPACE)
        logger.addHandler(warnings)
        stack.callback(logger.removeHandler, warnings)
        yield app


def run_sphinx(
    book: Book,
    get_report: Callable[[], Report],
    out: Path | None = None,
    *,
    pdf: bool = False,
    preview: Callable[[Sphinx], None] | None = None,
) -> list[Finding]:
    """Read the book as Sphinx does, and give its warnings. With `out`, write the site there."""
    site = Site(book, get_report, preview=bool(preview), writes=bool(out), pdf=pdf)
    if not site.pages or not site.rules_load:
        return []
    try:
        with _sphinx_for(site, out) as app:
            if preview:
                preview(app)
            app.build()
    except (SphinxError, RecursionError) as error:
        if isinstance(error, ExtensionError) and isinstance(error.orig_exc, OSError):
            raise error.orig_exc from error  # Such as a full disk, which is no page's fault.
        site.warnings.append(Finding(Place(book.path, 1), f"Sphinx stopped: {error}"))
    return site.unreported()


def check_fully(book: Book, out: Path | None = None, **options: Any) -> Report:
    """Run the book's examples while Sphinx reads it. The options are those of `run_sphinx`."""
    with Child(check_book, book, limited=False) as checking:
        warnings = run_sphinx(book, lambda: checking.result, out, **options)
        report: Report = checking.result
    return replace(report, book=book, findings=report.findings + warnings)
