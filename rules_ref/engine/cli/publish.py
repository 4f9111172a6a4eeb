"""Putting a built site in its folder: the whole of the new one, or the old one as it was."""

import json
import os
import shutil
import signal
from contextlib import ExitStack, suppress
from operator import attrgetter
from pathlib import Path

from rules_ref.engine.locations import SITE_MARKER
from rules_ref.engine.saving import locked
from rules_ref.errors import RulesError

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
    real = out.resolve()
    return [file for file in files if file.is_file() and file.resolve().is_relative_to(real)]


def publish(built: Path, out: Path) -> None:
    """Replace the earlier build's files. Anything else there, such as a CNAME, stays."""
    site = out.resolve()
    with locked(site), ExitStack() as after:
        for number in (signal.SIGINT, signal.SIGTERM):
            after.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        new, old = (site.with_name(f"{_STAGE}-{site.name}-{age}") for age in ("new", "old"))
        _tidy(site, new, old)  # The last build may have been killed.
        after.callback(_tidy, site, new, old)
        earlier = earlier_files(out)
        if out / _NO_JEKYLL in earlier or not (out / _NO_JEKYLL).exists():
            (built / _NO_JEKYLL).touch()
        files = sorted(each for each in built.rglob("*") if each.is_file())
        names = [file.relative_to(built).as_posix() for file in files]
        _refuse_to_overwrite([out / name for name in names], earlier)
        try:
            site.mkdir(parents=True, exist_ok=True)
            if not old.exists() and _can_take_the_place(new, site):
                shutil.copytree(site, new, symlinks=True, dirs_exist_ok=True)
                _fill(new, built, names)
                site.rename(old)
                new.rename(site)
            else:
                _fill(site, built, names)
        except OSError as error:
            raise RulesError(f"cannot write to {out}: {error.strerror or error}") from error


def _refuse_to_overwrite(targets: list[Path], earlier: list[Path]) -> None:
    """Files are compared, not names, since a file system may ignore letter case."""
    for target in set(targets) - set(earlier):
        if target.is_file() and not any(map(target.samefile, earlier)):
            raise RulesError(f"{target} is not from a build, and would be lost; move it away")


def _can_take_the_place(new: Path, site: Path) -> bool:
    """Not that of a mount, of another owner's folder, or of the one that the shell is in."""
    if not os.access(site.parent, os.W_OK) or Path.cwd().is_relative_to(site):
        return False
    new.mkdir(exist_ok=True)
    home = attrgetter("st_dev", "st_uid", "st_gid")
    return home(new.stat()) == home(site.stat())


def _fill(folder: Path, built: Path, names: list[str]) -> None:
    """All is copied in before anything is replaced. The marker lists what is there at any time."""
    earlier = [file.relative_to(folder).as_posix() for file in earlier_files(folder)]
    stage = folder / _STAGE
    stage.mkdir()
    for number, name in enumerate(names):
        shutil.copyfile(built / name, stage / str(number))
    (stage / "during").write_text(json.dumps(earlier + names))
    (stage / "after").write_text(json.dumps(names))
    (stage / "during").replace(folder / SITE_MARKER)
    for name in set(earlier) - set(names):
        (folder / name).unlink()
        with suppress(OSError):
            os.removedirs((folder / name).parent)  # It may come back in other letter case.
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (stage / str(number)).replace(folder / name)
    (stage / "after").replace(folder / SITE_MARKER)


def _tidy(site: Path, new: Path, old: Path) -> None:
    if new.exists() and old.exists():
        old.rename(site)
    for folder in (new, old, site / _STAGE):
        shutil.rmtree(folder, ignore_errors=True)
