"""The process that checks and builds. It has no threads, so it can start examples cheaply."""

from contextlib import ExitStack
from multiprocessing.connection import Connection
from pathlib import Path

from rules_ref.engine.check.report import Report
from rules_ref.engine.sphinxext.run import sphinx_for
from rules_ref.engine.sphinxext.site import Site
from rules_ref.engine.tools.preview.rebuild import Rebuilder, Remarks
from rules_ref.engine.tools.preview.recheck import Rechecker
from rules_ref.engine.tools.preview.view import View


class Worker:
    def __init__(self, root: Path, checks: str, out: Path) -> None:
        self.out = out
        self.rechecker = Rechecker(root, checks)
        self.sphinx = ExitStack()
        self.rebuilder: Rebuilder | None = None
        self.report: Report

    @property
    def busy(self) -> bool:
        return self.rebuilder is not None and self.rebuilder.busy

    def take(self, changed: set[Path], first: str = "") -> None:
        """Check what these files touch, and write it. From cold, write the page `first`."""
        self.report, fresh = self.rechecker.recheck(changed)
        site = Site.previewing(self.report)
        if not site.pages or not site.rules_load:
            self.withdraw()
        elif self.rebuilder and self.rebuilder.can_take(site):
            self.rebuilder.refresh(site, fresh)
        else:
            self.sphinx.close()
            app, warnings = self.sphinx.enter_context(sphinx_for(site, self.out))
            self.rebuilder = Rebuilder(app, warnings)
            self.rebuilder.start(first)

    def step(self) -> None:
        if self.rebuilder:
            self.rebuilder.step()

    def withdraw(self) -> None:
        """With nothing to build from, no page may go on showing its old numbers."""
        self.rebuilder = None
        for file in self.out.rglob("*.html"):
            file.unlink()

    def view(self) -> View:
        book = self.report.book
        remarks = self.rebuilder.remarks() if self.rebuilder else Remarks()
        findings = self.report.findings + remarks.warnings
        addresses = {}
        includes = set()
        for page in book.pages:
            addresses.update(
                dict.fromkeys([page.path, *page.includes], f"{book.docname(page)}.html")
            )
            includes.update(page.includes)
        return View(
            findings={each: addresses.get(each.place.path, "") for each in findings},
            notes={each: addresses.get(each.place.path, "") for each in remarks.notes},
            busy=self.busy,
            includes=frozenset(includes),
        )

    def run(self, pipe: Connection, first: str) -> None:
        """Answer each set of saved files with a view, and with another when all is written."""
        with self.sphinx:
            self.take(set(), first)
            while True:
                pipe.send(self.view())
                was_busy = self.busy
                while self.busy and not pipe.poll():
                    self.step()
                if was_busy and not self.busy:
                    continue
                changed = pipe.recv()
                while pipe.poll():
                    changed |= pipe.recv()
                self.take(changed)
