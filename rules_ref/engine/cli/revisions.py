"""A book's words and results as they are at a git revision, for `review` and `impact`."""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from rules_ref.engine.check.review import rules_of
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.parse.passages import passages_of
from rules_ref.engine.process import Child
from rules_ref.engine.tabulate.impact import Revision
from rules_ref.engine.tabulate.results import digest, tables_of
from rules_ref.errors import RulesError


class Snapshot(NamedTuple):
    """A book at one revision."""

    #: Each passage's text, by the fingerprint of its words.
    texts: dict[str, str]
    #: By the name of a game or of a file of house rules.
    rules: dict[str, Revision]


def git(folder: Path, *arguments: str, otherwise: str = "git failed") -> bytes:
    """What a git command prints."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True)
    except FileNotFoundError as error:
        raise RulesError("this needs git, which is not installed") from error
    except subprocess.CalledProcessError as error:
        raise RulesError(otherwise) from error
    return done.stdout


def _top_of(folder: Path) -> Path:
    """The top of the repository that a folder is in."""
    outside = "this is not a git repository; run this in one that holds the book"
    top = git(folder, "rev-parse", "--show-toplevel", otherwise=outside)
    return Path(top.decode().strip()).resolve()


def parts_of_snapshot(root: Path, checks: str, with_rules: bool) -> Iterator[Any]:
    """Later revisions call this and read what it yields, so keep its name and its shapes."""
    book = read_book(root, checks=checks)
    pages = [page for page in book.all_pages if page.holds_wording]
    yield {digest(each.words): each.text for page in pages for each in passages_of(page, book)}
    if with_rules:
        game_files, games, house = rules_of(book)
        if root.is_relative_to(PACKAGE.parent):  # A checkout's game may have no pages yet.
            games = tuple(game_files.load())
        for each in tables_of(game_files, games, house):
            yield each.name, each.tables, {name: list(each.values[name]) for name in each.values}


def _with_its_own_code(tree: Path, *arguments: Any) -> Iterator[Any]:
    """A checkout of this project holds the bundled games, and they need the code of their day."""
    if (tree / PACKAGE.name / "__init__.py").is_file():
        if not (tree / PACKAGE.name / Path(__file__).resolve().relative_to(PACKAGE)).is_file():
            raise RulesError("it is older than this way of tabulating them; name a later one")
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE.name]:
            del sys.modules[name]
        sys.path.insert(0, str(tree))
    yield from import_module(__name__).parts_of_snapshot(*arguments)


def snapshot(root: Path, checks: str, revision: str = "", *, with_rules: bool = True) -> Snapshot:
    """The book at `root`, at a revision or else as it is now."""
    tree = top = _top_of(root)
    with tempfile.TemporaryDirectory() as scratch:
        if revision:
            unknown = f"git knows no revision {revision!r}; name a commit, a branch or a tag"
            archive = git(top, "archive", "--format=zip", "--", revision, otherwise=unknown)
            tree = Path(scratch).resolve()
            zipfile.ZipFile(io.BytesIO(archive)).extractall(tree)
        folder = tree / root.relative_to(top)
        if not folder.is_dir():
            return Snapshot({}, {})
        try:
            with Child(
                _with_its_own_code, tree, folder, checks, with_rules, method="spawn"
            ) as child:
                texts, *rules = child
        except RulesError as error:
            where = revision or "the working tree"
            raise RulesError(f"the rules of {where} do not run: {error}") from error
    return Snapshot(texts, {name: Revision(tables, values) for name, tables, values in rules})
