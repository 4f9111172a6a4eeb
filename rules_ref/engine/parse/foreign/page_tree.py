"""The order and nesting of a book's pages, where no toctree gives them."""

import math
import re
from collections import defaultdict
from pathlib import Path

from rules_ref.engine.parse.book import FRONT_PAGE, Book, opening_page
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.foreign.addresses import OPENING_NAMES, split_address
from rules_ref.engine.parse.foreign.contents_page import ContentsEntry, entries_in
from rules_ref.engine.parse.foreign.titles import settings_files, title_from
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.source import read_or_empty

_ORDER_SETTINGS = ("nav_order", "sidebar_position", "weight", "order")
#: The files in which other tools may keep an order, and how one starts there.
_ORDER_FILES = (
    "mkdocs.yml",
    "mkdocs.yaml",
    "_toc.yml",
    "_quarto.yml",
    "sidebars.js",
    "sidebars.ts",
)
_ORDER_START = re.compile(r"^ *(nav|pages|chapters|parts):|^.*\bsidebars\b|^module", re.MULTILINE)
_FIRST = re.compile(r"\b(intro(duction)?|overview|preface|foreword|welcome|getting.started)\b")
_LAST = re.compile(r"(appendi|glossary|credits|licen[cs]e|legal|changelog|contributing|summary|_)")


def _natural(name: str) -> list[str | int]:
    """Sorts chapter 2 before chapter 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if part.isdecimal() else part for part in parts]


class PageTree:
    """A tree of docnames under the front page. A folder with no page of its own is given one."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.pages = {book.docname(page): page for page in book.site_pages if page.readable}
        self.children: dict[str, list[str]] = defaultdict(list)
        #: The title of each page that stands for a folder or a heading, and has no file.
        self.made: dict[str, str] = {}
        self.parents = {FRONT_PAGE: ""}
        self.heads = {book.site_root: FRONT_PAGE}
        self.by_title: dict[str, list[str]] = defaultdict(list)
        for name, page in self.pages.items():
            self.by_title[str(page.settings.get("title"))].append(name)
        for page in book.contents_pages:
            self._follow_contents(page)
        self._note_unread_orders()
        self.listed = set(self.parents)
        self.unlisted = [name for name in self.pages if name not in self.parents]
        for name in self.unlisted:
            self._place(name, self._named_parent(name) or self._folder_parent(name))
        for parent in self.children:
            self._sort_under(parent)

    def _place(self, name: str, parent: str) -> None:
        above = parent
        while above and above != name:
            above = self.parents.get(above, "")
        if above:  # Pages that name each other as parents would be lost.
            parent = FRONT_PAGE
        self.parents[name] = parent
        self.children[parent].append(name)

    def _page_at(self, entry: ContentsEntry, page: Page) -> str | None:
        path = split_address(entry.address)[0]
        file = self.book.addresses.find(path, page.path) if path and "://" not in path else None
        name = self.book.docnames.get(file) if file else None
        return name if name in self.pages else None

    def _follow_contents(self, page: Page) -> None:
        """An entry with no file is a heading for those under it."""
        above: list[tuple[int, str]] = []
        headings = {}
        for entry in entries_in(page):
            above = [item for item in above if item[0] < entry.depth]
            name = self._page_at(entry, page)
            if entry.words and not entry.address:
                name = f"_contents/{len(self.parents)}"
                self.made[name], headings[name] = entry.words, entry.place
            if name and name not in self.parents:
                self._place(name, above[-1][1] if above else FRONT_PAGE)
                above.append((entry.depth, name))
            elif entry.address and not name:
                self.book.notes.append(Finding(entry.place, f"no page is at {entry.address}"))
        for name in reversed(headings):
            if not self.children.get(name):
                self.children[self.parents[name]].remove(name)
                message = f"'{self.made.pop(name)}' has no page, and none under it; it is left out"
                self.book.notes.append(Finding(headings[name], message))

    def _note_unread_orders(self) -> None:
        for file in settings_files(self.book.site_root, *_ORDER_FILES):
            order = _ORDER_START.search(read_or_empty(file))
            if order:
                place = Place(file, order.string.count("\n", 0, order.start()) + 1)
                message = "this order is not followed; list the pages in SUMMARY.md"
                self.book.notes.append(Finding(place, message))

    def _named_parent(self, name: str) -> str | None:
        """Jekyll's themes name a page's parent, and its grandparent, by title."""
        own = self.pages[name].settings
        if not own.get("parent"):
            return None
        for other in self.by_title[str(own["parent"])]:
            above = self.pages[other].settings.get("parent")
            if other != name and own.get("grand_parent", above) == above:
                return other
        return None

    def _folder_parent(self, name: str) -> str:
        folder = self.pages[name].path.parent
        head = self._head_of(folder)
        return self._head_of(folder.parent) if head == name else head

    def _head_of(self, folder: Path) -> str:
        """The page that opens a folder: its index, or one of its name inside or beside it."""
        if folder not in self.heads:
            self.heads[folder] = self._find_head(folder)
        return self.heads[folder]

    def _find_head(self, folder: Path) -> str:
        paths = [page.path for page in self.pages.values()]
        head = opening_page(folder, paths)
        for path in paths:
            is_near = path.parent in (folder, folder.parent)
            if not head and is_near and path.stem.casefold() == folder.name.casefold():
                head = path
        if head:
            return self.book.docnames[head]
        others = [self.pages[name].path for name in self.unlisted]
        if all(path.is_relative_to(folder) for path in others):
            return self._head_of(folder.parent)  # Such as docs/, which holds the whole book.
        name = f"{folder.relative_to(self.book.site_root).as_posix()}/{FRONT_PAGE}"
        self.made[name] = title_from(folder.name)
        self._place(name, self._head_of(folder.parent))
        return name

    def _sort_under(self, parent: str) -> None:
        """What a contents page lists stays as listed, and comes first."""
        page = self.pages.get(parent)
        names = [self._page_at(entry, page) for entry in entries_in(page)] if page else []
        linked = {name: position for position, name in enumerate(dict.fromkeys(names))}

        def rank(name: str) -> tuple[object, ...]:
            if name in self.listed:
                return (-math.inf,)
            stem = _stem_of(name)
            position = linked.get(name, math.inf)
            if stem[:1].isdecimal():
                position = -1
            end = bool(_LAST.match(stem)) - bool(_FIRST.match(stem))
            return self._stated_order(name), position, end, _natural(stem)

        self.children[parent].sort(key=rank)

    def _stated_order(self, name: str) -> float:
        settings = self.pages[name].settings if name in self.pages else {}
        for setting in _ORDER_SETTINGS:
            if re.fullmatch(r"-?\d+(\.\d+)?", str(settings.get(setting))):
                return float(str(settings[setting]))
        return math.inf


def _stem_of(docname: str) -> str:
    """The name that a page is sorted by: its folder's, if it opens one."""
    parts = docname.casefold().split("/")
    return parts[-2] if parts[-1] in OPENING_NAMES and len(parts) > 1 else parts[-1]
