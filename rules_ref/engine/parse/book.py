"""Finding the pages of a book."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rules_ref.engine.loader import GameFiles, declares_a_game, game_files_in
from rules_ref.engine.locations import SITE_MARKER
from rules_ref.engine.parse import front_matter
from rules_ref.engine.parse.findings import Finding, Place, nearest, shown
from rules_ref.engine.parse.foreign.addresses import (
    OPENING_NAMES,
    PAGE_SUFFIXES,
    Addresses,
    is_page,
)
from rules_ref.engine.parse.foreign.contents_page import is_no_chapter, lists_the_contents
from rules_ref.engine.parse.markup import MARKED, NUMBERS
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.page import read_page
from rules_ref.engine.parse.privacy import DRAFT, OUTSIDE, is_in_drafts, why_private
from rules_ref.engine.parse.rules import link_rules
from rules_ref.engine.parse.settings import inherited_level, stated_level
from rules_ref.errors import RulesError
from rules_ref.model.games import Game

#: Endings that say "page" to a person, and that no build picks up.
_LOOKALIKES = (".rst", ".md.txt")
_OTHER_TOOLS_FOLDERS = ("node_modules", "__pycache__", "_site")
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
    game_files: GameFiles
    #: The level of pages that do not say.
    checks: str
    #: Every file under the root, pictures included.
    files: list[Path]
    #: The pages that list the contents. Most are not among the others.
    contents_pages: list[Page] = field(default_factory=list)
    #: What is wrong with files that are not pages.
    findings: list[Finding] = field(default_factory=list)
    #: What an author should know, though nothing fails: a link that leads nowhere, say.
    notes: list[Finding] = field(default_factory=list)

    @property
    def games(self) -> dict[str, Game]:
        """By name. None if the rules code is broken, which `broken_rules` reports."""
        return self.game_files.games

    @cached_property
    def site_pages(self) -> list[Page]:
        """The pages that Sphinx reads."""
        return [page for page in self.all_pages if page.path.is_relative_to(self.site_root)]

    def asks_about(self, file: Path) -> bool:
        """Whether what is said of a file concerns the part that was asked for."""
        if self.path == self.site_root or file.is_relative_to(self.path):
            return True
        return any(file in page.saved for page in self.pages)

    @property
    def games_in_use(self) -> list[Game]:
        """A book's own games, or those of the bundled ones that its pages use."""
        games = list(self.games.values())
        if not self.game_files.is_bundled:
            return games
        pages = self.site_pages
        return [game for game in games if any(is_about(page, game.name) for page in pages)]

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
        for page in sorted(self.site_pages, key=_has_a_rare_suffix):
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


def _has_a_rare_suffix(page: Page) -> bool:
    return page.path.suffix != ".md"


def looks_like_a_page(file: Path) -> bool:
    return file.name.lower().endswith(PAGE_SUFFIXES + _LOOKALIKES)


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
        if (folder / ".git").exists() or _is_passed_over(folder.name) or parent in shared:
            return
        yield parent
        folder = parent


def _opens_a_book(folder: Path) -> bool:
    if (folder / "index.md").is_file() or (folder / "reviewed.txt").is_file():
        return True
    has_front_page = opening_page(folder, list(folder.glob("*.md")))
    return bool(has_front_page) and any(map(declares_a_game, folder.glob("*.py")))


def _is_passed_over(name: str) -> bool:
    return name.startswith(".") or name.casefold() in _OTHER_TOOLS_FOLDERS


def files_under(folder: Path) -> Iterator[Path]:
    """The files that may be part of a book. A link to a folder is given, and not followed."""
    for name, folders, files in os.walk(folder):
        if SITE_MARKER in files or "pyvenv.cfg" in files:
            folders.clear()
            continue
        folders[:] = sorted(each for each in folders if not _is_passed_over(each))
        files += [each for each in folders if Path(name, each).is_symlink()]
        yield from (Path(name, each) for each in sorted(files) if not _is_passed_over(each))


def _full_path(given: Path) -> Path:
    if not given.exists():
        others = [each.name for each in given.parent.glob("*")]
        raise RulesError(f"{given}: there is no such file or folder{nearest(given.name, others)}")
    if given.is_dir():
        return given.resolve()
    path = page_path(given)
    if not looks_like_a_page(path):
        raise RulesError(f"{shown(path)}: this is not a page; name a .md file or a folder")
    return path


def read_book(given: Path, *, checks: str = NUMBERS, publish: bool = False) -> Book:
    """Read the whole of the book that a page or a folder is in.

    With `publish`, the folder is to be a site by itself, and may take no file from outside it.
    """
    path = _full_path(given)
    root = root_of(path)
    site_root = path if publish else root
    files = list(files_under(root))
    if path.is_file() and path not in files:
        files.append(path)
    game_files = game_files_in(file for file in files if not is_in_drafts(file, root))
    book = Book(path, root, site_root, [], [], game_files, checks, files)
    book.all_pages = _set_contents_aside(book, _read_pages(book))
    link_rules(book.all_pages)
    for page in book.all_pages:
        if page.path.is_relative_to(path) or path in page.includes:
            book.pages.append(page)
            book.notes += page.notes
    return book


def _read_pages(book: Book) -> list[Page]:
    """Those that may be published, and that no other includes."""
    pages: list[Page] = []
    drafts: list[Page] = []
    strays = []
    for file in book.files:
        if not looks_like_a_page(file) and not file.is_dir():
            continue
        top = book.site_root if file.is_relative_to(book.site_root) else book.root
        reason = why_private(file, top)
        if reason == OUTSIDE:
            _leave_out(
                book, file, "this link leads outside the book; move its files in, or remove it"
            )
        elif is_page(file):
            page = read_page(file, book.root, top, book.game_files, book.checks)
            (drafts if reason == DRAFT else pages).append(page)
        elif not reason and not file.is_dir():
            strays.append(file)
    parts = {part for page in pages for part in page.includes}
    draft_parts = {part for page in drafts for part in page.includes} - parts
    for file in {page.path for page in drafts} | draft_parts:
        if file.is_relative_to(book.path):
            kind = "part of a draft" if file in draft_parts else "a draft"
            book.notes.append(Finding(Place(file, 1), f"this is {kind}, so it is left out"))
    for file in strays:
        if file.resolve() not in parts | draft_parts:
            name = file.name.split(".")[0]
            _leave_out(book, file, f"no build picks up this file; rename it {name}.md")
    # An unreadable part stays, or a loop of includes would drop every page in it unseen.
    parts = (parts - {page.path for page in pages if not page.readable}) | draft_parts
    return [page for page in pages if page.path.resolve() not in parts]


def _leave_out(book: Book, file: Path, message: str) -> None:
    """Give a note at the `marked` level, and else a finding."""
    if file.is_relative_to(book.path):
        is_marked = (inherited_level(file, book.root) or book.checks) == MARKED
        (book.notes if is_marked else book.findings).append(Finding(Place(file, 1), message))


def _set_contents_aside(book: Book, pages: list[Page]) -> list[Page]:
    """The pages, less those that only give the contents."""
    in_site = [page for page in pages if page.path.is_relative_to(book.site_root)]
    if len(in_site) > 1 and not any(page.has_toctree for page in in_site):
        book.contents_pages = list(filter(lists_the_contents, in_site))
    aside = {page.path for page in book.contents_pages if is_no_chapter(page)}
    return [page for page in pages if page.path not in aside]
