"""Watching a book: saved pages go to the worker, and changed code gets a new worker."""

import gc
import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from urllib.parse import quote

from rules_ref.engine.check.failures import explain_with_origin
from rules_ref.engine.locations import CONF, PACKAGE
from rules_ref.engine.parse.book import files_under, looks_like_a_page
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.tools.preview.view import View
from rules_ref.engine.tools.preview.watch import Watch

#: Not a fork, which would keep the rules code that this process has already imported.
PROCESSES = multiprocessing.get_context("spawn")
STOP_SECONDS = 2
#: Python, and the settings of other tools, which can give the book its title.
CODE = (".py", ".yml", ".toml")


def work(pipe: Connection, root: Path, checks: str, out: Path, first: str) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # To end its examples as it goes.
    gc.set_threshold(100_000)
    sys.dont_write_bytecode = True  # Bytecode is dated to the second, and edits can be quicker.
    with suppress(KeyboardInterrupt, EOFError, ConnectionError):
        try:
            from rules_ref.engine.tools.preview.worker import Worker

            Worker(root, checks, out).run(pipe, first)
        except Exception as error:
            pipe.send(explain_with_origin(error))


def own_code() -> Iterator[Path]:
    yield from PACKAGE.rglob("*.py")
    yield from files_under(CONF)


class Session:
    def __init__(self, root: Path, checks: str, out: Path) -> None:
        self.root = root
        self.checks = checks
        self.out = out
        self.view = View(busy=True)
        #: The page that a browser last asked about, which a new worker writes first.
        self.open_page = "index"
        #: How many workers have written the whole book.
        self.finished_workers = 0
        self.book = Watch(self.book_files)
        self.code = Watch(own_code)
        self.start_worker()

    def book_files(self) -> list[Path]:
        return [*files_under(self.root), *self.view.includes]

    def start_worker(self) -> None:
        self.stopping = False
        self.pipe, theirs = PROCESSES.Pipe()
        arguments = theirs, self.root, self.checks, self.out, self.open_page
        self.process = PROCESSES.Process(target=work, args=arguments)
        self.process.start()
        theirs.close()
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def stop_worker(self) -> None:
        self.stopping = True
        self.process.terminate()
        self.process.join(STOP_SECONDS)
        self.process.kill()
        self.listener.join(STOP_SECONDS)

    def listen(self) -> None:
        """The worker sends views, and if it fails, the cause."""
        pipe = self.pipe
        cause = "Python itself ended"
        finished = False
        with suppress(EOFError, OSError):
            while pipe is self.pipe:
                said = pipe.recv()
                if isinstance(said, str):
                    cause = said
                    break
                if not finished and not said.busy:
                    finished = True
                    self.finished_workers += 1
                self.view = said
        if self.stopping or pipe is not self.pipe:
            return
        for file in self.out.rglob("*.html"):
            file.unlink()
        finding = Finding(Place(self.root, 1), f"cannot build: {cause}; mend it and save again")
        self.view = replace(self.view, findings={finding: ""}, busy=False)

    def is_used(self, file: Path) -> bool:
        """Whether a page or the book's Python names a file, as it may a picture or some data."""
        names = file.name.encode(errors="replace"), quote(bytes(Path(file.name))).encode()
        for user in self.book.stamps:
            if looks_like_a_page(user) or user.suffix == ".py":
                with suppress(OSError):
                    text = user.read_bytes()
                    if any(name in text for name in names):
                        return True
        return False

    def look(self) -> None:
        changed = self.book.changes()
        pages = {file for file in changed if looks_like_a_page(file)}
        others = [file for file in changed - pages if file.suffix in CODE or self.is_used(file)]
        if self.code.changes() or others or (pages and not self.listener.is_alive()):
            self.stop_worker()
            self.view = replace(self.view, busy=True)
            self.start_worker()
        elif pages:
            self.view = replace(self.view, busy=True)
            with suppress(OSError):  # The listener says why the worker is gone.
                self.pipe.send(pages)
