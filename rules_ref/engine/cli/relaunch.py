"""Starting a command again, for settings that Python reads only as it starts."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from rules_ref.engine.locations import PACKAGE
from rules_ref.errors import RulesError


def with_fixed_hash_seed() -> None:
    """Then children can be forked, which is far quicker than starting each afresh."""
    if sys.platform == "linux":
        _relaunch_with(PYTHONHASHSEED="0")


def with_the_books_checkout(options: argparse.Namespace) -> None:
    """A handbook is held to the rules beside it, whichever copy of the package was started."""
    if options.command == "init":
        return
    paths = vars(options).get("paths") or [vars(options).get("path") or Path("handbook")]
    packages = set(filter(None, map(_package_beside, paths)))
    if len(packages) > 1:
        raise RulesError("these handbooks each have their own rules_ref; name one at a time")
    for package in packages - {PACKAGE}:
        _relaunch_with(PYTHONPATH=str(package.parent), PYTHONSAFEPATH="1")


def _package_beside(path: Path) -> Path | None:
    for folder in [path.resolve(), *path.resolve().parents]:
        if folder.name == "handbook" and (folder.parent / "rules_ref/__init__.py").is_file():
            return folder.parent / "rules_ref"
    return None


def _relaunch_with(**settings: str) -> None:
    if settings.items() <= os.environ.items():
        return
    command = [sys.executable, *sys.orig_argv[1:]]
    if sys.platform == "win32":
        sys.exit(subprocess.call(command, env=os.environ | settings))
    os.execve(sys.executable, command, os.environ | settings)
