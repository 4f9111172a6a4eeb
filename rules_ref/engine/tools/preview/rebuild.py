"""One Sphinx, kept running. A saved page is written at once, and then all the others again.

Any page may show something of any other, such as a term or a rule's status, so none is spared.
"""

from collections.abc import Container, Iterator
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.parallel import SerialTasks

from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.sphinxext.run import Warnings, unreported
from rules_ref.engine.sphinxext.site import Site, configure, site_of
from rules_ref.engine.tools.preview.outline import outline

#: How many pages are read between one look for a saved file and the next.
_BATCH = 4


def remove_pages(out: Path, keep: Container[str] = ()) -> None:
    """A page that cannot be built must not go on showing its old numbers."""
    for file in out.rglob("*.html"):
        if file.relative_to(out).with_suffix("").as_posix() not in keep:
            file.unlink()


class Rebuilder:
    def __init__(self, app: Sphinx, warnings: Warnings) -> None:
        assert isinstance(app.builder, StandaloneHTMLBuilder)
        self.app = app
        self.builder = app.builder
        self.warnings = warnings
        self.site = site_of(app)
        self.reading: list[str] = []
        self.parser_notes: list[Finding] = []
        self.builder.finish_tasks = SerialTasks()
        self.builder.parallel_ok = False
        app.connect("env-before-read-docs", self._choose_pages, priority=100)
        app.connect("doctree-resolved", self._outline_findings, priority=550)  # Before popovers.

    def can_take(self, site: Site) -> bool:
        """Not if a page has come, gone or moved."""
        same_addresses = site.book.docnames == self.site.book.docnames
        return same_addresses and site.pages.keys() == self.site.pages.keys()

    def start(self, site: Site, first: list[str]) -> None:
        """Write these pages. They must include each that has changed."""
        site.jobs, self.site = self.site.jobs, site
        configure(self.app.config, site)
        self.warnings.findings = []
        self.parser_notes = list(site.book.notes)
        if self.app.env.all_docs:
            self._read(first)
        else:
            self._read(sorted(site.pages))
            self.builder.prepare_writing(set(site.pages))
            self.builder.copy_assets()
        for docname in first:
            self._write(docname)

    def finish(self) -> Iterator[None]:
        """Build the whole site, a little at each step."""
        self.warnings.findings = []
        self.site.book.notes[:] = self.parser_notes
        docnames = sorted(self.site.pages)
        # Each writing of a page must follow a reading, or Sphinx uses the first that it made.
        for start in range(0, len(docnames), _BATCH):
            yield
            self._read(docnames[start : start + _BATCH])
        for docname in docnames:
            yield
            self._write(docname)
        self.app.env.check_consistency()
        self.builder.finish()
        self.app.events.emit("build-finished", None)

    def findings(self) -> list[Finding]:
        """The check's, and Sphinx's warnings since the last save."""
        report = self.site.get_report()
        return report.findings + unreported(self.warnings.findings, report)

    def _read(self, docnames: list[str]) -> None:
        self.reading = docnames
        self.builder.read()
        list(self.app.env.check_dependents(self.app, set()))  # This numbers sections and figures.
        self.builder.relations = self.app.env.collect_relations()

    def _choose_pages(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        docnames[:] = self.reading

    def _write(self, docname: str) -> None:
        self.builder.images.clear()
        self.builder.write_documents({docname})
        self.builder.copy_image_files()
        self.builder.copy_download_files()

    def _outline_findings(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        page = self.site.pages[docname]
        outline(doctree, [each for each in self.findings() if each.place.path in page.saved], page)
