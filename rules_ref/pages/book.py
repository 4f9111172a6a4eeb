"""Finding the pages of a book."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rules_ref.errors import RulesError
from rules_ref.locations import SITE_MARKER
from rules_ref.pages.findings import Finding, Place, nearest, shown
from rules_ref.pages.model import Page
from rules_ref.pages.page import read_page

#: Endings that say "page" to a person, and that no build picks up.
LOOKALIKES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".myst", ".rst", ".md.txt")


@dataclass
class Book:
    #: The file or folder that was asked for.
    path: Path
    root: Path
    pages: list[Page]
    #: What is wrong with files that are not pages.
    findings: list[Finding]

    @property
    def is_whole(self) -> bool:
        """Whether every page is here, so that links between pages can be judged."""
        return self.path == self.root and all(page.readable for page in self.pages)

    def docname(self, page: Page) -> str:
        return page.path.relative_to(self.root).with_suffix("").as_posix()


def root_of(path: Path) -> Path:
    """A book reaches up as far as folders have an index.md."""
    folder = path if path.is_dir() else path.parent
    while folder != folder.parent and (folder.parent / "index.md").is_file():
        folder = folder.parent
    return folder


def files_under(folder: Path) -> Iterator[Path]:
    seen = set()
    for name, folders, files in os.walk(folder, followlinks=True):
        here = Path(name)
        if here.resolve() in seen or SITE_MARKER in files or "pyvenv.cfg" in files:
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = sorted(each for each in folders if not each.startswith("."))
        yield from (here / each for each in sorted(files) if not each.startswith("."))


def read_book(given: Path, *, root: Path | None = None) -> Book:
    if not given.exists():
        others = [each.name for each in given.parent.glob("*")]
        raise RulesError(f"{given}: there is no such file or folder{nearest(given.name, others)}")
    path = given.resolve() if given.is_dir() else given.parent.resolve() / given.name
    root = root or root_of(path)
    files = list(files_under(path)) if path.is_dir() else [path]
    if path.is_file() and not path.name.lower().endswith(LOOKALIKES):
        raise RulesError(f"{shown(path)}: this is not a page; name a .md file or a folder")
    pages = [read_page(file, root) for file in files if file.suffix == ".md"]
    parts = {part for page in pages for part in page.includes}
    # An unreadable part stays, or a loop of includes would drop every page in it unseen.
    pages = [page for page in pages if page.path.resolve() not in parts or not page.readable]
    findings = [
        Finding(
            Place(file, 1), f"no build picks up this file; rename it {file.name.split('.')[0]}.md"
        )
        for file in files
        if file.suffix != ".md"
        and file.name.lower().endswith(LOOKALIKES)
        and file.resolve() not in parts
    ]
    return Book(path, root, pages, findings)
