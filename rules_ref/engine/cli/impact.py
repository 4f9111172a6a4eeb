"""rules-ref impact"""

import argparse
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from rules_ref.engine.loader import declares_a_game
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.parse.book import files_under
from rules_ref.engine.tabulate.impact import compare
from rules_ref.engine.tabulate.lookup import from_format_1
from rules_ref.errors import RulesError

SECONDS = 120
HOUSE_RULES = re.compile(rb"^(?:\xef\xbb\xbf)?INPUTS\b|^def ", re.MULTILINE)
#: Runs a module of the package in a given folder, and not of any installed copy.
RUNNER = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1));"
    " runpy.run_module('rules_ref.engine.tabulate', run_name='__main__')"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("revision", metavar="REF", help="a git revision, such as HEAD or main")
    about = "a book with rules of its own (default: ./handbook, else this folder)"
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help=about)


def git(folder: Path, *arguments: str, otherwise: str) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    except FileNotFoundError as error:
        raise RulesError("impact needs git, which is not installed") from error
    except subprocess.CalledProcessError as error:
        raise RulesError(otherwise) from error
    return done.stdout


def rules_in(book: Path) -> list[Path]:
    """The files that declare a book's games, or else those that hold its house rules."""
    all_files = list(files_under(book))
    files = [file for file in all_files if file.suffix == ".py"]
    games = [file for file in files if declares_a_game(file)]
    if games:
        return games
    pages = b"".join(file.read_bytes() for file in all_files if file.suffix == ".md")
    house = []
    for file in files:  # A file that no page uses is never run.
        used = re.search(rb"\b%s\.(?!py\b)\w" % re.escape(file.stem.encode()), pages)
        if used and HOUSE_RULES.search(file.read_bytes()):
            house.append(file)
    return house


def tabulated(package: Path, tree: Path, files: list[Path], name: str) -> dict[str, Any]:
    command = [sys.executable, "-B", "-P", "-c", RUNNER, str(package.parent), *map(str, files)]
    same_order = {**os.environ, "PYTHONHASHSEED": "0"}
    try:
        done = subprocess.run(
            command, cwd=tree, env=same_order, capture_output=True, text=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired as error:
        raise RulesError(f"the rules of {name} were still running after {SECONDS} s") from error
    if done.returncode:
        lines = [line for line in done.stderr.strip().splitlines() if not line.startswith("at ")]
        cause = lines[-1] if lines else "they exit"
        raise RulesError(f"the rules of {name} do not run ({cause}); `rules-ref check` says where")
    found = json.loads(done.stdout)
    return {game: from_format_1(each) if "stages" in each else each for game, each in found.items()}


def tables_of(tree: Path, book: Path, name: str) -> dict[str, Any]:
    """A checkout of this project tabulates its games with its own code."""
    package = tree / PACKAGE.name
    is_checkout = (package / "engine/tabulate/__main__.py").is_file()
    files = rules_in(tree / book)
    tables = {}
    if is_checkout and not any(map(declares_a_game, files)):
        tables.update(tabulated(package, tree, [], name))
    if files:
        knows_books = (package / "engine/tabulate/functions.py").is_file()
        tables.update(tabulated(package if knows_books else PACKAGE, tree, files, name))
    return tables


def book_in(top: Path, given: Path | None) -> Path:
    """The book's folder, from the top of the repository."""
    if given:
        return given.resolve().relative_to(top)
    if (top / PACKAGE.name).is_dir():
        return Path("handbook")
    return Path("handbook" if Path("handbook").is_dir() else ".").resolve().relative_to(top)


def run(options: argparse.Namespace) -> int:
    revision, folder = options.revision, options.path or Path.cwd()
    if not folder.is_dir():
        raise RulesError(f"{folder}: there is no such folder; name the one that holds the pages")
    outside = "this is not a git repository; run impact in one that holds the book"
    top = Path(git(folder, "rev-parse", "--show-toplevel", otherwise=outside).decode().strip())
    top = top.resolve()
    unknown = f"git knows no revision {revision!r}; name a commit, a branch or a tag"
    verify = "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
    commit = git(top, *verify, otherwise=unknown).decode().strip()
    archive = git(top, "archive", "--format=zip", commit, otherwise=f"git cannot read {revision}")
    book = book_in(top, options.path)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(scratch)
        trees, names = [Path(scratch).resolve(), top], [revision, "the working tree"]
        old, new = pool.map(tables_of, trees, [book, book], names)
    if not new:
        raise RulesError(
            f"{top / book} has no rules of its own; name the folder of a book that has"
        )
    print(f"## The rules against `{revision}`")
    for name, tables in new.items():
        lines = compare(old[name], tables) if name in old else [f"New since `{revision}`."]
        print(f"\n### {tables['title']}\n\n" + ("\n".join(lines).strip() or "No change."))
    for name in sorted(old.keys() - new.keys()):
        print(f"\n### {old[name].get('title', name)}\n\nRemoved.")
    return 0
