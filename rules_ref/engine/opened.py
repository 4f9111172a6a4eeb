"""Which files an author's code reads, so that what rests on the code can rest on them too."""

import os
import site
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

#: What was opened while `recording`, here or before this process was forked. It may be missing.
files: set[Path] = set()
#: The folders that were listed, some of them by `import`.
folders: set[Path] = set()
#: What was asked about without being opened, as by `Path.exists`.
sought: set[Path] = set()

_EVENTS = {"open": files, "sqlite3.connect": files, "os.listdir": folders, "os.scandir": folders}
#: Python and its libraries count by their versions.
_INSTALLED = (str(Path(os.__file__).parent), *site.getsitepackages(), site.getusersitepackages())
_depth = 0


@contextmanager
def recording() -> Iterator[None]:
    """Add to `files`, `folders` and `sought`. The loader does so while it imports the rules."""
    global _depth
    _listen()
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1


def _note(kept: set[Path], given: Any) -> None:
    if not _depth or isinstance(given, int):
        return
    with suppress(TypeError, ValueError):  # Whatever was given it will say so.
        path = str(Path(os.fsdecode(given or ".")).absolute())
        if not path.startswith(_INSTALLED):
            kept.add(Path(source_from_cache(path) if path.endswith(".pyc") else path))


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS and not (event == "open" and arguments[2] & os.O_WRONLY):
        _note(_EVENTS[event], arguments[0])


def _noting(ask: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(ask)
    def noted(path: Any, *arguments: Any, **keywords: Any) -> Any:
        _note(sought, path)
        return ask(path, *arguments, **keywords)

    return noted


@cache
def _listen() -> None:
    sys.addaudithook(_hear)
    for name in ("stat", "lstat", "access"):  # Python has no audit event for these.
        setattr(os, name, _noting(getattr(os, name)))
