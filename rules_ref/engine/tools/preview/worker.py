"""The preview's process that checks and builds. It knows one version of the rules code."""

import gc
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from operator import attrgetter
from pathlib import Path

from rules_ref.engine.check.report import CheckResults, check_book
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.model import Page
from rules_ref.engine.process import parent_pipe
from rules_ref.engine.sphinxext.run import sphinx_for
from rules_ref.engine.sphinxext.site import Site
from rules_ref.engine.tools.preview.rebuild import Rebuilder, remove_pages
from rules_ref.engine.tools.preview.status import Status


class Worker:
    def __init__(self, path: Path, checks: str, out: Path) -> None:
        self.path = path
        self.checks = checks
        self.out = out
        self.sphinx = ExitStack()
        self.rebuilder: Rebuilder | None = None
        self.outcomes: CheckResults = {}
        #: Each page as it was when it was last checked.
        self.checked: dict[Path, Page] = {}

    def refresh(self, open_page: str) -> Iterator[Status | None]:
        """Check what has changed, and rebuild. None marks a point at which it may be left."""
        # First the pages whose text was saved. Then those whose pickle differs: it has all that
        # their check is given, with their level and the rules elsewhere that they depend on.
        for version_of in (attrgetter("saved"), pickle.dumps):
            site = self._check(version_of, open_page)
            if not self.rebuilder:
                yield _status(site, site.get_report().findings)
                return
            yield _status(site, self.rebuilder.findings(), busy=True)
        assert self.rebuilder
        yield from self.rebuilder.finish()
        yield _status(site, self.rebuilder.findings())

    def _check(self, version_of: Callable[[Page], object], open_page: str) -> Site:
        """Check and write the pages that have a new version."""
        book = read_book(self.path, checks=self.checks, publish=True)
        known = {
            page.path: self.outcomes[page.path]
            for page in book.pages
            if page.path in self.outcomes
            and version_of(page) == version_of(self.checked[page.path])
        }
        report = check_book(book, known)
        self.outcomes = report.outcomes
        self.checked.update({page.path: page for page in book.pages if page.path not in known})
        site = Site.previewing(report)
        first = {open_page, *(name for name, page in site.pages.items() if page.path not in known)}
        if not site.pages or not site.rules_load:
            self.rebuilder = None
            remove_pages(self.out)
            return site
        if not (self.rebuilder and self.rebuilder.can_take(site)):
            self.sphinx.close()
            remove_pages(self.out, keep=site.pages)
            # The worker ends by being killed, so its scratch files go where the server clears up.
            sphinx = sphinx_for(site, self.out, scratch=self.out.parent)
            self.rebuilder = Rebuilder(*self.sphinx.enter_context(sphinx))
            first = first if known else {open_page}
        self.rebuilder.start(site, sorted(first & site.pages.keys()))
        return site


def _status(site: Site, findings: list[Finding], *, busy: bool = False) -> Status:
    addresses = {}
    for page in site.book.pages:
        for file in (page.path, *page.includes):
            addresses[file] = f"{site.book.docname(page)}.html"
    return Status(set(findings), set(site.book.notes), addresses, busy)


def work(path: Path, checks: str, out: Path, open_page: str) -> Iterator[Status]:
    """The worker's life. At each save the parent sends the page that a browser has open."""
    gc.set_threshold(100_000)  # Collect seldom, but unlike the other commands this runs for hours.
    sys.dont_write_bytecode = True  # Bytecode is dated to the second, and edits can be quicker.
    saves = parent_pipe()
    worker = Worker(path, checks, out)
    while True:
        for status in worker.refresh(open_page):
            if saves.poll():
                break
            if status:
                yield status
        open_page = saves.recv()
        while saves.poll():
            open_page = saves.recv()
