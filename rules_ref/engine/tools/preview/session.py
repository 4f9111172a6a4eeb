"""A running preview: the worker hears of saved pages, and changed code gets a new worker."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import watchfiles

from rules_ref.engine.locations import CONF, PACKAGE
from rules_ref.engine.parse.book import files_under, looks_like_a_page, root_of
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.process import Child, ChildError
from rules_ref.engine.tools.preview.rebuild import remove_pages
from rules_ref.engine.tools.preview.status import Status
from rules_ref.engine.tools.preview.worker import work

#: Python, and the settings of other tools, which can give the book its title.
_CODE = (".py", ".yml", ".toml")
#: How long to wait for more of a save, which an editor may make in several steps.
_WAIT_MILLISECONDS = 20


class Session:
    def __init__(self, path: Path, checks: str, out: Path) -> None:
        self.path = path
        self.root = root_of(path)
        self.checks = checks
        self.out = out
        self.status = Status(busy=True)
        #: The page that a browser last asked about, which a new worker writes first.
        self.open_page = "index"
        #: The number of the newest worker, and of the last that wrote the whole book.
        self.started = self.finished = 0
        self.files: set[Path] = set()
        self.worker: Child | None = None

    def run(self) -> None:
        """Follow each save, and print each verdict, until Ctrl-C."""
        wait = _WAIT_MILLISECONDS
        for changes in watchfiles.watch(
            self.root,
            PACKAGE,
            CONF,
            watch_filter=None,
            step=wait,
            rust_timeout=wait,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            self._listen()
            if changes or not self.started:
                self._follow({Path(name) for _, name in changes})

    def stop(self) -> None:
        if self.worker:
            self.worker.close()
        self.worker = None

    def _follow(self, changed: set[Path]) -> None:
        earlier = self.files
        self.files = {*files_under(self.root), *files_under(CONF), *PACKAGE.rglob("*.py")}
        # Of a folder that is moved, only the folder is reported.
        changed = (changed & self.files) | (earlier ^ self.files)
        pages = {file for file in changed if looks_like_a_page(file) or file.name == "reviewed.txt"}
        if any(map(self._is_used, changed - pages)) or (pages and not self.worker):
            self.stop()
            arguments = self.path, self.checks, self.out, self.open_page
            self.worker = Child(work, *arguments, limited=False, method="spawn")
            self.started += 1
        elif pages and self.worker:
            with suppress(OSError):  # The next look at the worker says why it is gone.
                self.worker.pipe.send(self.open_page)
        else:
            return
        self.status = replace(self.status, busy=True)

    def _is_used(self, file: Path) -> bool:
        """Whether a file is code, or is named by a page or by code, as a picture or data may be."""
        if file.suffix in _CODE or file.is_relative_to(CONF):
            return True
        names = bytes(Path(file.name)), quote(bytes(Path(file.name))).encode()
        for user in self.files:
            if user.is_relative_to(self.root) and (looks_like_a_page(user) or user.suffix == ".py"):
                with suppress(OSError):
                    if any(name in user.read_bytes() for name in names):
                        return True
        return False

    def _listen(self) -> None:
        while self.worker and self.worker.pipe.poll():
            try:
                self.status = next(self.worker)
            except ChildError as error:
                self.stop()
                remove_pages(self.out)
                message = f"cannot build: {error}; mend it and save again"
                self.status = Status({Finding(Place(self.path, 1), message)})
            if not self.status.busy:
                self.finished = self.started
                for finding in sorted(self.status.findings):
                    print(finding)
                print(f"{time.strftime('%X')} {self.status.verdict}.", flush=True)
