"""What some work reads, so that whatever rests on the work can rest on that too."""

import hashlib
import os
import pkgutil
import site
import stat
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, wraps
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from rules_ref.engine.locations import HANDBOOK, PACKAGE

#: The state in which each thing was found, by its kind and name, as in "file /book/gear.csv".
Reads = dict[str, str]
#: Among the reads of an author's code that went where it cannot be followed, or changed things.
UNKNOWN = "unknown "
#: Python and its libraries count by their versions.
INSTALLED = tuple(
    f"{folder}{os.sep}"
    for folder in (Path(os.__file__).parent, *site.getsitepackages(), site.getusersitepackages())
    if folder != sys.prefix
)
_SCRATCH = ".rules-ref-scratch-"
_UNFOLLOWED = {
    "ctypes.dlopen", "os.fork", "os.mkdir", "os.posix_spawn", "os.putenv", "os.remove", "os.rename",
    "os.system", "socket.__new__", "sqlite3.connect", "subprocess.Popen",
}  # fmt: skip

#: What an author's code has opened, here or before this process was forked. It may be missing.
files: set[Path] = set()
#: What importing the rules has read. All work in this process rests on it.
imported: Reads = {}
#: The reads of each piece of work in hand, and whether it is an author's code.
watchers: list[tuple[Reads, bool]] = []
_thread = threading.local()


@contextmanager
def recording(reads: Reads | None = None, *, authors: bool = True) -> Iterator[Reads]:
    """Gives what is read meanwhile, by children too. `authors` is False for our own code."""
    _listen()
    watchers.append((dict(imported) if reads is None else reads, authors))
    usual = sys.dont_write_bytecode
    sys.dont_write_bytecode = usual or authors  # Checking leaves nothing beside the pages.
    try:
        yield watchers[-1][0]
    finally:
        sys.dont_write_bytecode = usual
        watchers.pop()


@contextmanager
def paused() -> Iterator[None]:
    was_paused, _thread.paused = getattr(_thread, "paused", False), True
    try:
        yield
    finally:
        _thread.paused = was_paused


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """A temporary folder, on which nothing rests."""
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=parent) as folder:
        yield Path(folder)


def start_afresh() -> None:
    """In a forked child, which has none of its parent's work in hand."""
    watchers.clear()
    _thread.paused = False


def add(found: Reads) -> None:
    """Have the work in hand rest on these."""
    for reads, _ in watchers:
        for name, state in found.items():
            reads[name] = state if reads.get(name, state) == state else "changed meanwhile"


def states(names: Iterable[str]) -> Reads:
    """These things as they are now."""
    with paused():
        return {name: _state(*name.split(" ", 1)) for name in names}


def _state(kind: str, name: str) -> str:
    if kind in ("variable", "unknown"):
        return hashlib.sha256(ascii(name and os.environ.get(name)).encode()).hexdigest()
    try:
        if kind == "modules":
            return " ".join(sorted(module.name for module in pkgutil.iter_modules([name])))
        if kind == "folder":
            return "/".join(sorted(os.listdir(name)))  # noqa: PTH208
        found = os.stat(name)  # noqa: PTH116
        if kind == "path" or not stat.S_ISREG(found.st_mode):
            target = Path(name).is_symlink() and Path(name).resolve()
            return f"{stat.S_IFMT(found.st_mode)} {target}"
        # Some disks tell the time to two seconds, so only an older file is known by its times.
        times = found.st_mtime, found.st_ctime
        return _content(name, (found[:7], times) if time.time() - max(times) > 3 else object())
    except (OSError, ValueError) as error:
        return type(error).__name__


@lru_cache(maxsize=20_000)
def _content(name: str, _version: object) -> str:
    with Path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def _note(kind: str, given: Any) -> None:
    innermost = watchers[-1:]
    if not innermost or getattr(_thread, "paused", False) or isinstance(given, int):
        return
    ((reads, is_authors),) = innermost
    if kind in ("variable", "unknown"):
        add(states([f"{kind} {given}"] if is_authors else []))
        return
    with suppress(TypeError, ValueError):  # Whatever was given it will say so.
        path = str(Path(os.fsdecode(given or ".")).absolute())
        is_installed = f"{path}{os.sep}".startswith(INSTALLED) and str(HANDBOOK) not in path
        if is_installed or _SCRATCH in path:
            return
        if path.startswith(("/dev/random", "/dev/urandom", "/proc/")):
            _note("unknown", "")
            return
        if path.endswith(".pyc"):
            path = source_from_cache(path)
            if is_authors and not path.startswith(str(PACKAGE / "engine")):
                raise FileNotFoundError  # Bytecode is dated to the second, and edits are quicker.
        if is_authors and kind == "file":
            files.add(Path(path))
        name = f"{'file' if is_authors and kind == 'path' else kind} {path}"
        if name not in reads:
            add(states([name]))


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        if arguments[2] & (os.O_WRONLY | os.O_RDWR) and not isinstance(arguments[0], int):
            _note("unknown", "")
        if not arguments[2] & os.O_WRONLY:
            _note("file", arguments[0])
    elif event in ("os.listdir", "os.scandir"):
        is_import = "importlib" in sys._getframe(1).f_code.co_filename
        _note("modules" if is_import else "folder", arguments[0])
    elif event in _UNFOLLOWED:
        _note("unknown", "")


def _noting(kind: str, ask: Callable[..., Any], position: int = 0) -> Callable[..., Any]:
    @wraps(ask)
    def noted(*arguments: Any, **keywords: Any) -> Any:
        _note(kind, arguments[position] if arguments else keywords.get("path"))
        return ask(*arguments, **keywords)

    return noted


@cache
def _listen() -> None:
    sys.addaudithook(_hear)
    for name in ("stat", "lstat", "access"):  # Python has no audit event for these.
        ask = getattr(os, name)
        setattr(os, name, noted := _noting("path", ask))
        for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            able.update([noted] if ask in able else [])  # shutil asks these.
    variables: Any = type(os.environ)
    variables.__getitem__ = _noting("variable", variables.__getitem__, 1)
