"""A running preview. It compares contents, since file events and times can both miss a save."""

import shutil
import time
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from rules_ref.engine import opened, store
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.process import Child, ChildError
from rules_ref.engine.tools.preview.status import Status
from rules_ref.engine.tools.preview.worker import work

#: Between one look and the next. An editor may also take this long over the steps of a save.
_PAUSE_SECONDS = 0.04


class Session:
    def __init__(self, path: Path, checks: str, scratch: Path) -> None:
        self.path = path
        self.status = Status(busy=True)
        #: The page that a browser last asked about, which is written first.
        self.open_page = "index"
        #: The last whole site, and any begun since, oldest first.
        self.sites = [scratch / "none"]
        #: A checksum of the last whole site's pictures, styles and scripts.
        self.assets = 0
        self._arguments = path, checks, store.is_used()
        self._new_sites = (scratch / str(number) for number in count())
        self._reads: opened.Reads = {}
        self._versions = ""
        self._worker: Child | None = None
        self._spare: Child | None = None

    def run(self) -> None:
        """Follow each save, and print each verdict, until Ctrl-C."""
        self._start()
        before = self._reads
        while True:
            self._listen()
            started = time.process_time()
            now = opened.states(self._reads)
            if now == before != self._reads:
                self._reads = now
                self._start()
            # A long book is looked at less often, so that an idle preview costs little.
            rest = 50 * (time.process_time() - started) if now == self._reads else 0
            time.sleep(max(_PAUSE_SECONDS, rest))
            before = now

    def stop(self) -> None:
        for child in filter(None, (self._worker, self._spare)):
            child.close()

    def _new_worker(self) -> Child:
        with opened.recording(authors=False):
            return Child(work, *self._arguments, limited=False, method="spawn")

    def _start(self) -> None:
        if self._worker:
            self._worker.close()
        before, self._versions = self._versions, store.versions()
        if self._spare and before != self._versions:  # It has imported older code.
            self._spare.close()
            self._spare = None
        self._worker, self._spare = self._spare or self._new_worker(), None
        self.sites = [*self.sites, next(self._new_sites)]
        self.status = replace(self.status, busy=True)
        with suppress(OSError):  # The next look at the worker says why it is gone.
            self._worker.pipe.send((self.sites[-1], self.open_page))

    def _listen(self) -> None:
        while self._worker and self._worker.pipe.poll():
            try:
                status = next(self._worker)
            except ChildError as error:
                message = f"cannot build: {error}; mend it and save again"
                status = Status({Finding(Place(self.path, 1), message)})
            reads = self._worker.reads.items()
            found = {name: state for name, state in reads if not name.startswith("variable")}
            if opened.UNKNOWN in found:  # Code that writes files must not set off the next check.
                found = opened.states(found) | self._reads
            self._reads = self._reads | found
            self._spare = self._spare or self._new_worker()
            if not status.busy:
                self._finish(status)
            self.status = status

    def _finish(self, status: Status) -> None:
        assert self._worker
        self._worker.close()
        *older, site = self.sites
        self._worker, self.sites = None, [site]
        assets = [file for file in sorted(site.glob("_[is]*/*.*")) if "search-" not in file.name]
        self.assets = zlib.crc32(b"".join(file.read_bytes() for file in assets))
        for each in older:
            shutil.rmtree(each, ignore_errors=True)
        for finding in sorted(status.findings):
            print(finding)
        print(f"{time.strftime('%X')} {status.verdict}.", flush=True)
