"""Finding the pages of a book."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rules_ref.engine.loader import Shelf, declares_a_game, shelf_for
from rules_ref.engine.locations import SITE_MARKER
from rules_ref.engine.parse import front_matter
from rules_ref.engine.parse.addresses import OPENING_NAMES, PAGE_SUFFIXES, Addresses
from rules_ref.engine.parse.findings import Finding, Place, nearest, shown
from rules_ref.engine.parse.markup import MARKED, NUMBERS
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.page import read_page
from rules_ref.engine.parse.rules import link_rules
from rules_ref.engine.parse.settings import stated_level
from rules_ref.errors import RulesError
from rules_ref.model.games import Game

#: Endings that say "page" to a person, and that no build picks up.
LOOKALIKES = (".rst", ".md.txt")
OTHER_TOOLS_FOLDERS = ("node_modules", "__pycache__", "_site")
FRONT_PAGE = "index"


@dataclass
class Book:
    """Every page under one root, and which of them were asked for."""

    #: The file or folder that was asked for.
    path: Path
    root: Path
    #: The folder that the site is made of: the root, unless a part is published alone.
    site_root: Path
    #: The pages that were asked for. Only they get findings.
    pages: list[Page]
    all_pages: list[Page]
    shelf: Shelf
    #: The level of pages that do not say.
    checks: str
    #: Every file under the root, pictures included.
    files: list[Path]
    #: What is wrong with files that are not pages.
    findings: list[Finding] = field(default_factory=list)
    #: What an author should know, though nothing fails: a link that leads nowhere, say.
    notes: list[Finding] = field(default_factory=list)

    @property
    def games(self) -> dict[str, Game]:
        """By name. None if the rules code is broken, which `broken_rules` reports."""
        return self.shelf.games

    @cached_property
    def site_pages(self) -> list[Page]:
        """The pages that Sphinx reads."""
        return [page for page in self.all_pages if page.path.is_relative_to(self.site_root)]

    def asks_about(self, file: Path) -> bool:
        """Whether what is said of a file concerns the part that was asked for."""
        if self.path == self.site_root or file.is_relative_to(self.path):
            return True
        return any(file in page.saved for page in self.pages)

    @cached_property
    def games_in_use(self) -> list[Game]:
        """A book's own games, or those of the bundled ones that its pages use."""
        games = list(self.games.values())
        if not self.shelf.is_bundled:
            return games
        pages = self.site_pages
        return [game for game in games if any(is_about(page, game.name) for page in pages)]

    @cached_property
    def is_whole(self) -> bool:
        """Whether every page is here, so that links between pages can be judged."""
        return self.path == self.site_root and self.is_readable

    @cached_property
    def is_readable(self) -> bool:
        """Whether Sphinx can read every page, so that links between pages can be judged."""
        return all(page.readable for page in self.site_pages)

    @cached_property
    def is_adopted(self) -> bool:
        """Whether it may have been written for another tool, whose ways are then understood.

        It is said of the whole book, so that a page looks the same after it is tightened.
        """
        return self.checks == MARKED or any(page.lenient for page in self.site_pages)

    def docname(self, page: Page) -> str:
        """A page's address in the site, less `.html`."""
        return self.docnames[page.path]

    @cached_property
    def docnames(self) -> dict[Path, str]:
        names: dict[Path, str] = {}
        taken = set()
        for page in sorted(self.site_pages, key=has_a_rare_suffix):
            name = page.path.relative_to(self.site_root).with_suffix("").as_posix()
            if name in taken:
                name += page.path.suffix.replace(".", "-")
            names[page.path] = name
            taken.add(name)
        if self.is_adopted and FRONT_PAGE not in taken:
            front = opening_page(self.site_root, list(names))
            if len(names) == 1:
                front = self.site_pages[0].path
            if front:
                names[front] = FRONT_PAGE
        return names

    @cached_property
    def addresses(self) -> Addresses:
        addresses = Addresses(self.site_root)
        for file in self.files:
            if file.is_relative_to(self.site_root):
                addresses.add(file.relative_to(self.site_root).as_posix(), file)
        for page in self.site_pages:
            for setting in ("permalink", "slug", "aliases"):
                for address in front_matter.listed(page.settings.get(setting)):
                    addresses.add(address, page.path)
        return addresses


def is_about(page: Page, game: str) -> bool:
    return page.game == game or any(f"{game}." in text for text in page.saved.values())


def has_a_rare_suffix(page: Page) -> bool:
    return page.path.suffix != ".md"


def is_page(file: Path) -> bool:
    return file.suffix.lower() in PAGE_SUFFIXES


def looks_like_a_page(file: Path) -> bool:
    return file.name.lower().endswith(PAGE_SUFFIXES + LOOKALIKES)


def page_path(given: Path) -> Path:
    """A linked page belongs where its link is."""
    return given.parent.resolve() / given.name


def opening_page(folder: Path, pages: list[Path]) -> Path | None:
    inside = {page.stem.casefold(): page for page in pages if page.parent == folder}
    for name in OPENING_NAMES:
        if name in inside:
            return inside[name]
    return None


def root_of(path: Path) -> Path:
    """The top folder of the book that a file or folder is in.

    It is the nearest folder that opens a book. An index.md higher up takes that in, if it is in
    the very next folder or sets a level.
    """
    root = path if path.is_dir() else path.parent
    for folder in _folders_above(root):
        index = folder / "index.md"
        takes_in = index.is_file() and (folder == root.parent or stated_level(index))
        if takes_in or (_opens_a_book(folder) and not _opens_a_book(root)):
            root = folder
    return root


def _folders_above(folder: Path) -> Iterator[Path]:
    """Those whose book could hold this one: within its repository, and short of shared folders."""
    shared = Path.home().resolve(), Path(tempfile.gettempdir()).resolve()
    for parent in folder.parents:
        if (folder / ".git").exists() or is_passed_over(folder.name) or parent in shared:
            return
        yield parent
        folder = parent


def _opens_a_book(folder: Path) -> bool:
    if (folder / "index.md").is_file() or (folder / "reviewed.txt").is_file():
        return True
    has_front_page = opening_page(folder, list(folder.glob("*.md")))
    return bool(has_front_page) and any(map(declares_a_game, folder.glob("*.py")))


def is_passed_over(name: str) -> bool:
    return name.startswith(".") or name in OTHER_TOOLS_FOLDERS


def files_under(folder: Path) -> Iterator[Path]:
    seen = set()
    for name, folders, files in os.walk(folder, followlinks=True):
        here = Path(name)
        if here.resolve() in seen or SITE_MARKER in files or "pyvenv.cfg" in files:
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = sorted(each for each in folders if not is_passed_over(each))
        yield from (here / each for each in sorted(files) if not is_passed_over(each))


def full_path(given: Path) -> Path:
    if not given.exists():
        others = [each.name for each in given.parent.glob("*")]
        raise RulesError(f"{given}: there is no such file or folder{nearest(given.name, others)}")
    if given.is_dir():
        return given.resolve()
    path = page_path(given)
    if not looks_like_a_page(path):
        raise RulesError(f"{shown(path)}: this is not a page; name a .md file or a folder")
    return path


def read_book(
    given: Path,
    *,
    root: Path | None = None,
    checks: str = NUMBERS,
    known: dict[Path, Page] | None = None,
    publish: bool = False,
) -> Book:
    """Read the whole of the book that a page or a folder is in.

    With `publish`, the folder is to be a site by itself, and may take no file from outside it.
    `known` holds pages that have not changed since they were read.
    """
    path = full_path(given)
    site_root = path if publish or root == path else root or root_of(path)
    root = root_of(site_root)
    files = list(files_under(root))
    if path.is_file() and path not in files:
        files.append(path)
    shelf = shelf_for(files)
    known = known or {}
    pages = [
        known.get(file) or read_page(file, root, shelf, checks) for file in filter(is_page, files)
    ]
    parts: set[Path] = set()
    for page in pages:
        parts.update(page.includes)
    # An unreadable part stays, or a loop of includes would drop every page in it unseen.
    pages = [page for page in pages if page.path.resolve() not in parts or not page.readable]
    link_rules(pages)
    asked = [page for page in pages if page.path.is_relative_to(path) or path in page.includes]
    book = Book(path, root, site_root, asked, pages, shelf, checks, files)
    for file in files:
        is_stray = file.name.lower().endswith(LOOKALIKES) and file.resolve() not in parts
        if is_stray and file.is_relative_to(path):
            message = f"no build picks up this file; rename it {file.name.split('.')[0]}.md"
            told = book.notes if checks == MARKED else book.findings
            told.append(Finding(Place(file, 1), message))
    return book
