"""rules-ref init"""

import argparse
import shlex
import shutil
from pathlib import Path

from rules_ref.engine.locations import CONF
from rules_ref.errors import RulesError

STARTER = CONF / "starter"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def _write_starter(folder: Path) -> None:
    for file in sorted(STARTER.rglob("*")):
        name = file.relative_to(STARTER)
        if file.is_file() and "__pycache__" not in name.parts:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)


def empty(folder: Path) -> None:
    for each in list(folder.glob("*")):
        if each.is_dir():
            shutil.rmtree(each)
        else:
            each.unlink()


def run(options: argparse.Namespace) -> int:
    folder: Path = options.folder
    if folder.is_file():
        raise RulesError(f"{folder} is a file; name a new or empty folder")
    if folder.is_dir() and any(folder.iterdir()):
        raise RulesError(f"{folder} has files in it; name a new or empty folder")
    try:
        _write_starter(folder)
    except BaseException:
        empty(folder)  # Or the next try would be refused.
        raise
    print(f"Wrote a small game in {folder}: its rules are rules.py, and its first page is dare.md.")
    print(f"See it with: rules-ref serve {shlex.quote(str(folder))}")
    return 0
