"""A book's passages and rules as they are at a git revision."""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from rules_ref.engine.check.review.rules import rules_of
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.parse.book import Book, read_book
from rules_ref.engine.parse.passages import Passage, passages_of
from rules_ref.engine.process import Child
from rules_ref.engine.tabulate.survey import Content, Revision, Rules, survey
from rules_ref.errors import RulesError


def _git(folder: Path, *arguments: str, otherwise: str = "git failed", **settings: str) -> str:
    try:
        done = subprocess.check_output(
            ["git", *arguments], cwd=folder, env=os.environ | settings, stderr=subprocess.DEVNULL
        )
    except FileNotFoundError as error:
        raise RulesError("this needs git, which is not installed") from error
    except subprocess.CalledProcessError as error:
        raise RulesError(otherwise) from error
    return os.fsdecode(done).strip()


def _check_out(top: Path, revision: str, tree: Path) -> None:
    """With an index of its own, so that nothing of the user's is touched."""
    unknown = f"git knows no revision {revision!r}; name a commit, a branch or a tag"
    if _git(top, "rev-parse", "--is-shallow-repository") == "true":
        unknown = f"this is a shallow clone, without {revision!r}; run `git fetch --unshallow`"
    index = f"{tree}.index"
    _git(top, "read-tree", "--end-of-options", revision, otherwise=unknown, GIT_INDEX_FILE=index)
    _git(top, "checkout-index", "--all", f"--prefix={tree}/", GIT_INDEX_FILE=index)
    for link in [each for each in tree.rglob("*") if each.is_symlink()]:
        target = Path(os.path.normpath(top / link.parent.relative_to(tree) / link.readlink()))
        link.unlink()  # It must lead to that revision's file, or else out of the repository.
        link.symlink_to(tree / target.relative_to(top) if top in target.parents else target)


def _old_folder(book: Book, top: Path, tree: Path) -> Path | None:
    """If the book has moved: the folder that had most of its pages, and no longer has them."""
    pages = [page.path.relative_to(book.root) for page in book.all_pages]
    counts: Counter[Path] = Counter()
    for folder in [each.relative_to(tree) for each in (tree, *tree.rglob("*/"))]:
        for page in pages:
            is_elsewhere = top / folder != book.root and (top / folder / page).exists()
            counts[folder] += (tree / folder / page).exists() and not is_elsewhere
    if counts[book.root.relative_to(top)]:
        return tree / book.root.relative_to(top)
    return next((tree / folder for folder, count in counts.most_common(1) if count), None)


def rules_to_compare(book: Book) -> Rules:
    """A checkout's game may have no pages yet."""
    rules = rules_of(book)
    return rules._replace(games=tuple(book.games)) if PACKAGE.parent in book.root.parents else rules


def parts_of_snapshot(root: Path, checks: str, _with_rules: bool) -> Iterator[Any]:
    """Other revisions call this and read what it yields, so keep its name and its shapes."""
    yield {}
    for name, each in survey(rules_to_compare(read_book(root, checks=checks))).items():
        contents = {key: tuple(content) for key, content in each.contents.items()}
        yield name, each.tables, each.values, each.defaults, contents


def _read(tree: Path, root: Path, checks: str) -> Iterator[Any]:
    """A checkout of this project holds the bundled games, and they need the code of their day."""
    book = read_book(root, checks=checks)
    yield [
        each for page in book.all_pages if not page.in_manual for each in passages_of(page, book)
    ]
    if (tree / PACKAGE.name / "__init__.py").is_file():
        if not (tree / PACKAGE.name / Path(__file__).resolve().relative_to(PACKAGE)).is_file():
            raise RulesError("it is older than this way of tabulating them; name a later one")
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE.name]:
            del sys.modules[name]
        sys.path.insert(0, str(tree))
    yield from import_module(__name__).parts_of_snapshot(root, checks, True)


def book_at(revision: str, book: Book) -> tuple[list[Passage], dict[str, Revision]]:
    """Nothing, if the book is newer than the revision."""
    outside = "this is not a git repository; run this in one that holds the book"
    top = Path(_git(book.root, "rev-parse", "--show-toplevel", otherwise=outside)).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch).resolve() / "tree"
        (tree / ".git").mkdir(parents=True)  # No book reaches above that.
        _check_out(top, revision, tree)
        root = _old_folder(book, top, tree)
        if not root:
            return [], {}
        try:
            with Child(_read, tree, root, book.checks, method="spawn") as child:
                passages, _, *parts = child
        except RulesError as error:
            raise RulesError(f"the rules of {revision} do not run: {error}") from error
    rules = {name: Revision(*rest) for name, *rest in parts}
    for each in rules.values():
        each.contents = {key: Content(*content) for key, content in each.contents.items()}
    return passages, rules
