"""One Sphinx, kept running. A saved page is written at once, and what follows from it after."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.parallel import SerialTasks

from rules_ref.engine.check.report import book_findings
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.sphinxext.page_data import page_data
from rules_ref.engine.sphinxext.run import Warnings, unreported
from rules_ref.engine.sphinxext.site import Site, configure, site_of
from rules_ref.engine.tools.preview.outline import outline

#: How many pages are read between one look for a saved file and the next.
_BATCH = 4


class _Messages(NamedTuple):
    warnings: list[Finding]
    notes: list[Finding]


def remove_pages(out: Path, keep: Container[str] = ()) -> None:
    """A page that cannot be built must not go on showing its old numbers."""
    for file in out.rglob("*.html"):
        if file.relative_to(out).with_suffix("").as_posix() not in keep:
            file.unlink()


def _shared(env: BuildEnvironment, docname: str) -> list[object]:
    """All that Sphinx keeps of a page for other pages to show."""
    if docname not in env.all_docs:
        return []
    data = page_data(env)[docname]
    labels = env.domains.standard_domain
    targets = [*labels.labels.items(), *labels.anonlabels.items()]
    return [
        [each.pformat() for each in [env.titles[docname], env.tocs[docname], *data.rulings]],
        sorted(target for target in targets if target[1][0] == docname),
        sorted(env.metadata[docname].get("myst_slugs", ())),
        replace(data, rulings=[], search=[]),
    ]


def _layout(site: Site) -> list[object]:
    """What any page may depend on, in the book as a whole. A calculator shows rules' statuses."""
    pages = {
        docname: (page.settings, [rule.status for rule in page.rules])
        for docname, page in site.pages.items()
    }
    return [pages, site.contents, site.book.is_readable, site.book.is_adopted]


class Rebuilder:
    def __init__(self, app: Sphinx, warnings: Warnings) -> None:
        assert isinstance(app.builder, StandaloneHTMLBuilder)
        self.app = app
        self.builder = app.builder
        self.warnings = warnings
        self.site = site_of(app)
        #: Sphinx speaks of a page only as it reads or writes it, so what it last said is kept.
        self.said = {("parsing", ""): _Messages([], self.site.book.notes)}
        self.reading: list[str] = []
        self.to_read: list[str] = []
        self.to_write: list[str] = []
        self.busy = True
        self.builder.finish_tasks = SerialTasks()
        self.builder.parallel_ok = False
        app.connect("env-before-read-docs", self._choose_pages, priority=100)
        app.connect("env-purge-doc", self._begin_page)
        app.connect("env-updated", lambda *_: self._listen("updating"), priority=100)
        app.connect("doctree-resolved", self._outline_findings, priority=550)  # Before popovers.

    def start(self, first: str) -> None:
        """Read the whole book, and write this page of it."""
        self._read(sorted(self.site.pages))
        self.builder.prepare_writing(set(self.site.pages))
        self.builder.copy_assets()
        remove_pages(Path(self.app.outdir), keep=self.site.pages)
        self.to_write = sorted(self.site.pages.keys() - {first})
        if first in self.site.pages:
            self._write(first)

    def can_take(self, site: Site) -> bool:
        """Not if a page has a new address, as a README does when an index comes."""
        earlier = self.site.book.docnames
        moved = any(earlier.get(path, name) != name for path, name in site.book.docnames.items())
        return site.root_doc == self.site.root_doc and not moved

    def refresh(self, site: Site, same: set[Path]) -> None:
        """Write the pages that have changed, and queue the others if they may be touched."""
        earlier, self.site = self.site, site
        self.said["parsing", ""] = _Messages([], site.book.notes)
        site.jobs = earlier.jobs
        configure(self.app.config, site)
        if site.pages.keys() != earlier.pages.keys():
            remove_pages(Path(self.app.outdir), keep=site.pages)
        # A page that is the same may have other findings, as when it is accepted in review.
        moved = set(site.get_report().findings) ^ set(earlier.get_report().findings)
        docnames = [
            docname
            for docname, page in site.pages.items()
            if page.path not in same or any(each.place.path in page.saved for each in moved)
        ]
        # A warning such as "duplicate label" is about two pages, and may now belong to the other.
        warned = any(self._warnings_in("reading", docname) for docname in docnames)
        shared = [_shared(self.app.env, docname) for docname in docnames]
        self._read(docnames)
        shares_same = shared == [_shared(self.app.env, docname) for docname in docnames]
        if warned or not shares_same or _layout(site) != _layout(earlier):
            self.to_read = sorted(site.pages)
            self.to_write = sorted(site.pages)
        for docname in docnames:
            self._write(docname)
        self.busy = True

    def step(self) -> None:
        """Do a little of the work that is left."""
        if self.to_read:
            self._read(self.to_read[:_BATCH])
            del self.to_read[:_BATCH]
        elif self.to_write:
            self._write(self.to_write.pop(0))
        else:
            self._listen("finishing")
            self.app.env.check_consistency()
            self.builder.finish()
            self.app.events.emit("build-finished", None)
            self.busy = False

    def messages(self) -> _Messages:
        """Sphinx's warnings and the book's notes, as they now stand."""
        warnings = [each for said in self.said.values() for each in said.warnings]
        notes = [each for said in self.said.values() for each in said.notes]
        return _Messages(unreported(warnings, self.site.get_report()), notes)

    def _listen(self, phase: str, docname: str = "") -> None:
        """Gather what is said from now on, in place of what was said the last time."""
        said = self.said[phase, docname] = _Messages([], [])
        self.warnings.findings, self.site.book.notes = said

    def _warnings_in(self, phase: str, docname: str) -> list[Finding]:
        return self.said.get((phase, docname), _Messages([], [])).warnings

    def _read(self, docnames: list[str]) -> None:
        self.reading = docnames
        self._listen("starting")
        self.builder.read()
        list(self.app.env.check_dependents(self.app, set()))  # This numbers sections and figures.
        self.builder.relations = self.app.env.collect_relations()

    def _choose_pages(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        docnames[:] = [docname for docname in self.reading if docname in env.found_docs]

    def _begin_page(self, app: Sphinx, env: BuildEnvironment, docname: str) -> None:
        self._listen("reading", docname)
        self.said.pop(("writing", docname), None)

    def _write(self, docname: str) -> None:
        if ("writing", docname) in self.said:
            self._read([docname])  # For a second writing, Sphinx would use its oldest reading.
        self._listen("writing", docname)
        self.builder.images.clear()
        self.builder.write_documents({docname})
        self.builder.copy_image_files()
        self.builder.copy_download_files()

    def _outline_findings(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        page = self.site.pages[docname]
        report = self.site.get_report()
        warned = self._warnings_in("reading", docname) + self._warnings_in("writing", docname)
        # What is said of the whole book can end with a save elsewhere, and stands on no one line.
        findings = {*report.findings, *unreported(warned, report)} - set(book_findings(report.book))
        outline(doctree, [each for each in findings if each.place.path in page.saved], page)
