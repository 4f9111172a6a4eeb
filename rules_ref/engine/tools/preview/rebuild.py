"""One Sphinx, kept running. A saved page is written at once, and what follows from it after."""

from dataclasses import dataclass, field
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.parallel import SerialTasks

from rules_ref.engine.check.report import book_findings
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import Page
from rules_ref.engine.sphinxext.gathering import shares
from rules_ref.engine.sphinxext.run import Warnings, unreported
from rules_ref.engine.sphinxext.site import Site, configure, site_of
from rules_ref.engine.tools.preview.outline import outline

#: How many pages are read between one look for a saved file and the next.
BATCH = 4


def offered_by(env: BuildEnvironment, docname: str) -> list[object]:
    """All that another page may take from this one."""
    if docname not in env.all_docs:
        return []
    share = shares(env)[docname]
    labels = env.domains.standard_domain
    targets = [*labels.labels.items(), *labels.anonlabels.items()]
    metadata = env.metadata[docname]
    return [
        [each.pformat() for each in [env.titles[docname], env.tocs[docname], *share.rulings]],
        sorted(target for target in targets if target[1][0] == docname),
        sorted(metadata.get("myst_slugs", ())),
        {name: metadata[name] for name in metadata.keys() - {"myst_slugs", "wordcount"}},
        share.calculators,
        share.terms,
    ]


def layout_of(site: Site) -> list[object]:
    """What any page may depend on, in the book as a whole."""
    settings = {docname: page.settings for docname, page in site.pages.items()}
    return [settings, site.contents, site.book.is_whole, site.book.is_adopted]


@dataclass
class Remarks:
    """What was said in reading or in writing one page."""

    warnings: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)


class Rebuilder:
    def __init__(self, app: Sphinx, warnings: Warnings) -> None:
        assert isinstance(app.builder, StandaloneHTMLBuilder)
        self.app = app
        self.builder = app.builder
        self.warnings = warnings
        #: Sphinx speaks of a page only as it reads or writes it, so what it last said is kept.
        self.when_read: dict[str, Remarks] = {}
        self.when_written: dict[str, Remarks] = {}
        self.of_the_book = Remarks()
        self.notes_on_files = self.site.book.notes
        self.reading: list[str] = []
        self.to_read: list[str] = []
        self.to_write: list[str] = []
        self.busy = True
        self.builder.finish_tasks = SerialTasks()
        self.builder.parallel_ok = False
        app.connect("env-before-read-docs", self.choose_pages, priority=100)
        app.connect("env-purge-doc", self.begin_page)
        app.connect("doctree-resolved", self.outline_findings, priority=550)  # Before popovers.

    @property
    def site(self) -> Site:
        return site_of(self.app)

    def start(self, first: str) -> None:
        """Read the whole book, and write this page of it."""
        self.read(sorted(self.site.pages))
        self.builder.prepare_writing(set(self.site.pages))
        self.builder.copy_assets()
        self.remove_other_pages()
        self.to_write = sorted(self.site.pages)
        if first in self.to_write:
            self.to_write.remove(first)
            self.write(first)

    def can_take(self, site: Site) -> bool:
        """Not if a page has a new address, as a README does when an index comes."""
        earlier = self.site.book.docnames
        moved = any(earlier.get(path, name) != name for path, name in site.book.docnames.items())
        return site.root_doc == self.site.root_doc and not moved

    def refresh(self, site: Site, fresh: list[Page]) -> None:
        """Write the pages that were checked again, and queue the others if they may be touched."""
        earlier = self.site
        self.notes_on_files = site.book.notes
        site.jobs = earlier.jobs
        configure(self.app.config, site)
        if site.pages.keys() != earlier.pages.keys():
            self.remove_other_pages()
        docnames = [site.book.docname(page) for page in fresh if page.readable]
        # A warning such as "duplicate label" is about two pages, and may now belong to the other.
        had_warnings = any(self.when_read.get(name, Remarks()).warnings for name in docnames)
        offered = [offered_by(self.app.env, docname) for docname in docnames]
        self.read(docnames)
        same_offer = offered == [offered_by(self.app.env, docname) for docname in docnames]
        if had_warnings or not same_offer or layout_of(site) != layout_of(earlier):
            self.to_read = sorted(site.pages)
            self.to_write = sorted(site.pages)
        for docname in docnames:
            self.write(docname)
        self.busy = True

    def listen(self) -> Remarks:
        """Gather what is said from now on."""
        remarks = Remarks()
        self.warnings.findings = remarks.warnings
        self.site.book.notes = remarks.notes
        return remarks

    def step(self) -> None:
        """Do a little of the work that is left."""
        if self.to_read:
            self.read(self.to_read[:BATCH])
            del self.to_read[:BATCH]
        elif self.to_write:
            self.write(self.to_write.pop(0))
        else:
            self.of_the_book = self.listen()
            self.app.env.check_consistency()
            self.builder.finish()
            self.app.events.emit("build-finished", None)
            self.busy = False

    def read(self, docnames: list[str]) -> None:
        self.reading = docnames
        self.listen()
        self.builder.read()
        list(self.app.env.check_dependents(self.app, set()))  # This numbers sections and figures.
        self.builder.relations = self.app.env.collect_relations()

    def choose_pages(self, app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        docnames[:] = [docname for docname in self.reading if docname in env.found_docs]

    def begin_page(self, app: Sphinx, env: BuildEnvironment, docname: str) -> None:
        self.when_read[docname] = self.listen()
        self.when_written.pop(docname, None)
        env._pickled_doctree_cache.pop(docname, None)  # Sphinx expects to read a page only once.

    def write(self, docname: str) -> None:
        self.when_written[docname] = self.listen()
        self.builder.images.clear()
        self.builder.write_documents({docname})
        self.builder.copy_image_files()
        self.builder.copy_download_files()

    def remove_other_pages(self) -> None:
        """A page that cannot be built must not go on showing its old numbers."""
        out = Path(self.app.outdir)
        for file in out.rglob("*.html"):
            if file.relative_to(out).with_suffix("").as_posix() not in self.site.pages:
                file.unlink()

    def remarks(self) -> Remarks:
        kept = [self.of_the_book, *self.when_read.values(), *self.when_written.values()]
        together = Remarks(notes=list(self.notes_on_files))
        for remarks in kept:
            together.warnings += remarks.warnings
            together.notes += remarks.notes
        together.warnings = unreported(together.warnings, self.site.get_report())
        return together

    def outline_findings(self, app: Sphinx, doctree: nodes.document, docname: str) -> None:
        page = self.site.pages[docname]
        report = self.site.get_report()
        warned = self.when_read[docname].warnings + self.when_written[docname].warnings
        # What is said of the whole book can end with a save elsewhere, and stands on no one line.
        findings = {*report.findings, *unreported(warned, report)} - set(book_findings(report.book))
        outline(doctree, [each for each in findings if each.place.path in page.saved], page)
