"""The preview's process that checks and builds. It knows one version of the rules code."""

import gc
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from rules_ref.engine.check.report import Outcomes, check_book
from rules_ref.engine.parse.book import read_book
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
        self.outcomes: Outcomes = {}
        self.pickles: dict[Path, bytes] = {}

    def refresh(self, open_page: str) -> Iterator[Status | None]:
        """Check what has changed, and rebuild. None marks a point at which it may be left."""
        book = read_book(self.path, checks=self.checks, publish=True)
        # A page's pickle has all that its check is given: its level, what it includes, and the
        # rules on other pages that it repeats or that override its own.
        earlier, self.pickles = self.pickles, {page.path: pickle.dumps(page) for page in book.pages}
        same = {path for path in self.outcomes if earlier[path] == self.pickles.get(path)}
        report = check_book(book, {path: self.outcomes[path] for path in same})
        self.outcomes = report.outcomes
        addresses = {
            file: f"{book.docname(page)}.html"
            for page in book.pages
            for file in (page.path, *page.includes)
        }
        site = Site.previewing(report)
        if not site.pages or not site.rules_load:
            remove_pages(self.out)
            yield Status(set(report.findings), set(book.notes), addresses)
            return
        if not (self.rebuilder and self.rebuilder.can_take(site)):
            self.sphinx.close()
            remove_pages(self.out, keep=site.pages)
            # The worker ends by being killed, so its scratch files go where the server clears up.
            sphinx = sphinx_for(site, self.out, scratch=self.out.parent)
            self.rebuilder = Rebuilder(*self.sphinx.enter_context(sphinx))
        first = [name for name, page in site.pages.items() if earlier and page.path not in same]
        self.rebuilder.start(site, sorted({open_page, *first} & site.pages.keys()))
        yield Status(set(self.rebuilder.findings()), set(book.notes), addresses, busy=True)
        yield from self.rebuilder.finish()
        yield Status(set(self.rebuilder.findings()), set(book.notes), addresses)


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
