"""Noticing saved files. Looking at them in turn works on every disk, and misses nothing."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

#: The share of its time that a watch may spend looking.
DUTY = 0.04
#: An editor may save in several steps.
SETTLE_SECONDS = 0.015


class Watch:
    def __init__(self, find_files: Callable[[], Iterable[Path]]) -> None:
        self.find_files = find_files
        self.stamps = self.look()

    def look(self) -> dict[Path, tuple[int, ...]]:
        started = time.thread_time()
        stamps: dict[Path, tuple[int, ...]] = {}
        for file in self.find_files():
            with suppress(OSError):
                found = file.stat()
                stamps[file] = found.st_mtime_ns, found.st_ctime_ns, found.st_size
        self.due = time.monotonic() + min((time.thread_time() - started) / DUTY, 2)
        return stamps

    def changes(self) -> set[Path]:
        """The files that were saved, added or removed since the last answer."""
        if time.monotonic() < self.due or self.look() == self.stamps:
            return set()
        time.sleep(SETTLE_SECONDS)
        earlier, self.stamps = self.stamps, self.look()
        return {file for file, _ in earlier.items() ^ self.stamps.items()}
