"""Remembered work: JSON files in the user's cache, each named by a hash of what the work was given.

An entry also lists all that the work read, and counts only while each of those is as it was.
"""

import hashlib
import json
import locale
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from rules_ref.engine import opened, plain
from rules_ref.engine.locations import CONF, PACKAGE
from rules_ref.engine.process import Child

MOST_BYTES = 100_000_000
#: The room that a disk gives the smallest file.
_BLOCK = 4096
#: Set while the store is in use, so that every child knows it.
_VERSIONS = "RULES_REF_STORE_VERSIONS"


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def versions() -> str:
    """A hash of what all work rests on. The clock cannot be watched, so the day is part of it."""
    files = [*PACKAGE.rglob("*.py"), *filter(Path.is_file, CONF.rglob("*"))]
    code = opened.states(sorted(f"file {file}" for file in files))
    opened.add(code)
    libraries = opened.states(f"folder {folder}" for folder in opened.INSTALLED)
    modules = opened.states(f"modules {each}" for each in sys.path)
    python = sys.version, sys.flags.optimize, locale.getpreferredencoding()
    return _hash(ascii([code, libraries, modules, python, Path.cwd(), date.today()]))


@contextmanager
def using(is_wanted: bool) -> Iterator[None]:
    """Outside this, nothing is recalled or kept."""
    os.environ[_VERSIONS] = versions() if is_wanted else ""
    try:
        # A child tells what it read only to a parent that is recording.
        with opened.recording(authors=False) if is_wanted else nullcontext():
            yield
    finally:
        if os.environ.pop(_VERSIONS):
            with opened.paused(), suppress(OSError):
                _drop_oldest()


def is_used() -> bool:
    return bool(os.environ.get(_VERSIONS))


def _drop_oldest() -> None:
    entries = [(file.stat(), file) for file in user_cache_path("rules-ref").glob("*.json")]
    room = MOST_BYTES
    for found, file in sorted(entries, key=lambda entry: -entry[0].st_mtime):
        room -= found.st_size + _BLOCK
        if room < 0:
            file.unlink(missing_ok=True)


def _file_for(key: object) -> Path:
    name = _hash(os.environ[_VERSIONS] + plain.dumps(key))
    return user_cache_path("rules-ref") / f"{name}.json"


def _sealed(file: Path, body: str) -> str:
    """With a checksum, so that a file that is damaged or half written is never believed."""
    return f'["{_hash(file.name + body)}",\n{body}\n]'


def recall(key: object) -> Any:
    """What was kept under a key, or None."""
    with opened.paused(), suppress(Exception):  # Whatever is wrong with it only costs time.
        if is_used():
            file = _file_for(key)
            text = file.read_text("ascii")
            _, reads, value, _ = text.split("\n")
            then = json.loads(reads.removesuffix(","))
            if text == _sealed(file, f"{reads}\n{value}") and opened.states(then) == then:
                found = plain.loads(value)
                opened.add(then)
                with suppress(OSError):
                    file.touch()
                return found
    return None


def keep(key: object, value: object, reads: opened.Reads) -> None:
    """Unless it rests on more than is known, or on what has changed since it was read."""
    with opened.paused(), suppress(OSError, TypeError, RecursionError):
        if is_used() and opened.UNKNOWN not in reads and opened.states(reads) == reads:
            file = _file_for(key)
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.write_bytes(_sealed(file, f"{json.dumps(reads)},\n{plain.dumps(value)}").encode())


class Job:
    """What a function returns: remembered, or else worked out by a child that starts at once."""

    def __init__(self, work: Callable[..., Any], *arguments: Any) -> None:
        self._key = work.__module__, work.__name__, arguments
        self._recalled = recall(self._key)
        self._child = Child(work, *arguments) if self._recalled is None else None

    @cached_property
    def result(self) -> Any:
        """Raises ChildError if it did not return. That is never remembered."""
        if not self._child:
            return self._recalled
        keep(self._key, self._child.result, self._child.reads)
        return self._child.result

    def close(self) -> None:
        if self._child:
            self._child.close()
