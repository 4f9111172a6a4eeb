"""The preview's process that checks and builds. It knows one version of the rules code."""

import gc
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from rules_ref.engine.check.report import Report, check_book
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
        self.report: Report | None = None
        self.pickles: dict[Path, bytes] = {}

    @property
    def busy(self) -> bool:
        return self.rebuilder is not None and self.rebuilder.busy

    def refresh(self, first: str = "") -> None:
        """Check and write what has changed. From cold, write only the page `first` for now."""
        book = read_book(self.path, checks=self.checks, publish=True)
        # A page's pickle has all that its check is given: its level, what it includes, and the
        # rules on other pages that it repeats or that override its own.
        earlier, self.pickles = self.pickles, {page.path: pickle.dumps(page) for page in book.pages}
        same = {path for path in earlier if earlier[path] == self.pickles.get(path)}
        outcomes = self.report.outcomes if self.report else {}
        self.report = check_book(book, {path: outcomes[path] for path in same & outcomes.keys()})
        site = Site.previewing(self.report)
        if not site.pages or not site.rules_load:
            self.rebuilder = None
            remove_pages(self.out)
        elif self.rebuilder and self.rebuilder.can_take(site):
            self.rebuilder.refresh(site, same)
        else:
            self.sphinx.close()
            # The worker ends by being killed, so its scratch files go where the server clears up.
            sphinx = sphinx_for(site, self.out, scratch=self.out.parent)
            self.rebuilder = Rebuilder(*self.sphinx.enter_context(sphinx))
            self.rebuilder.start(first)

    def status(self) -> Status:
        assert self.report
        book = self.report.book
        warnings, notes = self.rebuilder.messages() if self.rebuilder else ([], [])
        addresses = {}
        for page in book.pages:
            for file in (page.path, *page.includes):
                addresses[file] = f"{book.docname(page)}.html"
        return Status({*self.report.findings, *warnings}, set(notes), addresses, self.busy)


def work(path: Path, checks: str, out: Path, first: str) -> Iterator[Status]:
    """Answer each word of a save with a status, and with another when all is written."""
    gc.set_threshold(100_000)  # Collect seldom, but unlike the other commands this runs for hours.
    sys.dont_write_bytecode = True  # Bytecode is dated to the second, and edits can be quicker.
    saves = parent_pipe()
    worker = Worker(path, checks, out)
    while True:
        worker.refresh(first)
        yield worker.status()
        while worker.rebuilder and worker.busy and not saves.poll():
            worker.rebuilder.step()
            if not worker.busy:
                yield worker.status()
        first = saves.recv()
        while saves.poll():
            first = saves.recv()
