"""Putting a built site in its folder: the whole of the new one, or the old one as it was."""

import json
import shutil
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rules_ref.engine.locations import SITE_MARKER
from rules_ref.errors import RulesError

#: Inside the site's folder, so that the swap is only renames, which need no room.
_STAGE = ".rules-ref-stage"
#: Without it, GitHub Pages leaves out `_static` when it publishes from a branch.
_NO_JEKYLL = ".nojekyll"


def earlier_files(out: Path) -> list[Path]:
    """What an earlier build put in `out`. Any other folder with something in it is refused."""
    if not out.exists() or (out.is_dir() and set(out.iterdir()) <= {out / _STAGE}):
        return []
    try:
        files = [out / name for name in json.loads((out / SITE_MARKER).read_bytes())]
    except (OSError, ValueError, TypeError) as error:
        raise RulesError(
            f"{out} exists, and rules-ref did not make it; name a new or empty folder with --out"
        ) from error
    files.append(out / SITE_MARKER)
    real = out.resolve()
    return [file for file in files if file.is_file() and file.resolve().is_relative_to(real)]


def publish(built: Path, out: Path) -> None:
    """Replace the earlier build's files. Anything else there, such as a CNAME, stays."""
    earlier = earlier_files(out)
    if out / _NO_JEKYLL in earlier or not (out / _NO_JEKYLL).exists():
        (built / _NO_JEKYLL).touch()
    files = sorted(each for each in built.rglob("*") if each.is_file())
    names = [file.relative_to(built).as_posix() for file in files]
    _refuse_to_overwrite([out / name for name in names], earlier)
    (built / SITE_MARKER).write_text(json.dumps(names), encoding="utf-8")
    try:
        # The marker goes out last and comes in first, so it lists what is there at every moment.
        _swap(built, [SITE_MARKER, *names], out, earlier)
    except OSError as error:
        raise RulesError(f"cannot write to {out}: {error.strerror}; it is as it was") from error


def _refuse_to_overwrite(targets: list[Path], earlier: list[Path]) -> None:
    """Files are compared, not names, since a file system may ignore letter case."""
    for target in set(targets) - set(earlier):
        if target.is_file() and not any(map(target.samefile, earlier)):
            raise RulesError(f"{target} is not from a build, and would be lost; move it away")


def _swap(built: Path, names: list[str], out: Path, earlier: list[Path]) -> None:
    stage = out / _STAGE
    shutil.rmtree(stage, ignore_errors=True)
    with ExitStack() as undo:
        _make_folder(stage, undo)
        undo.callback(shutil.rmtree, stage, ignore_errors=True)
        for number, name in enumerate(names):
            shutil.copyfile(built / name, stage / f"new-{number}")
        with _uninterrupted(), undo.pop_all() as undo_swap:
            for number, file in enumerate(earlier):
                _move(file, stage / f"old-{number}", undo_swap)
            _remove_empty_folders(earlier, out)  # One may come back in other letter case.
            for number, name in enumerate(names):
                _move(stage / f"new-{number}", out / name, undo_swap)
            undo_swap.pop_all()
            shutil.rmtree(stage, ignore_errors=True)


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(_remove_if_empty, folder)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    _make_folder(target.parent, undo)
    source.rename(target)
    undo.callback(target.rename, source)
    undo.callback(source.parent.mkdir, parents=True, exist_ok=True)


def _remove_empty_folders(files: list[Path], out: Path) -> None:
    for file in files:
        for folder in file.relative_to(out).parents[:-1]:
            _remove_if_empty(out / folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    with ExitStack() as restore:
        for number in (signal.SIGINT, signal.SIGTERM):
            restore.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
