"""The order and nesting of a book's pages, where no toctree gives them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from rules_ref.engine.parse.addresses import OPENING_NAMES
from rules_ref.engine.parse.book import FRONT_PAGE, Book, opening_page
from rules_ref.engine.parse.model import Page

#: The pages in which GitBook, mdBook, Docsify and GitHub's wikis list a book's contents.
CONTENTS_NAMES = ("summary", "_sidebar")
ORDER_SETTINGS = ("nav_order", "sidebar_position", "weight", "order")
FIRST = re.compile(r"\b(intro(duction)?|overview|preface|foreword|welcome|getting.started)\b")
LAST = re.compile(r"(appendi|glossary|credits|licen[cs]e|legal|changelog|contributing|summary|_)")
LISTED_LINK = re.compile(
    r"^(?P<indent>[ \t]*)(?:[-*+|]|\d+[.)]|#+)?[ \t*_]*\["
    r"(?:\[(?P<wiki>[^]|#\n]+)|[^\n]*?\]\(<?(?P<address>(?:[^()#>\n]|\([^()\n]*\))+))",
    re.MULTILINE,
)


def title_from(name: str) -> str:
    """A file's or a folder's name as a title: `02-magic_items` gives Magic items."""
    words = re.sub(r"^\d{1,3}[._-][\s._-]*(?=\D)|^0\d+\s[\s-]*(?=\D)", "", name)
    if " " not in words:
        words = re.sub(r"[_-]+", " ", words).strip() or name
    return words[:1].upper() + words[1:]


def natural(name: str) -> list[str | int]:
    """Sorts chapter 2 before chapter 10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if part.isdecimal() else part for part in parts]


class Outline:
    """A tree of docnames under the front page. A folder with no page of its own is given one."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.pages = {book.docname(page): page for page in book.site_pages if page.readable}
        self.children: dict[str, list[str]] = defaultdict(list)
        #: The title of each page that stands for a folder and has no file.
        self.made: dict[str, str] = {}
        self.parents = {FRONT_PAGE: ""}
        self.heads = {book.site_root: FRONT_PAGE}
        self.by_title: dict[str, list[str]] = defaultdict(list)
        for name, page in self.pages.items():
            self.by_title[str(page.settings.get("title"))].append(name)
        self.follow_contents_page()
        self.unlisted = [name for name in self.pages if name not in self.parents]
        for name in self.unlisted:
            self.place(name, self.named_parent(name) or self.folder_parent(name))
        for parent in self.children:
            self.sort_under(parent)

    def place(self, name: str, parent: str) -> None:
        above = parent
        while above and above != name:
            above = self.parents.get(above, "")
        if above:  # Pages that name each other as parents would be lost.
            parent = FRONT_PAGE
        self.parents[name] = parent
        self.children[parent].append(name)

    def listed_in(self, page: Page) -> Iterator[tuple[int, str]]:
        """The pages whose links start lines of this one, each with its line's indent."""
        for link in LISTED_LINK.finditer(page.saved[page.path]):
            file = self.book.addresses.find(unquote(link["wiki"] or link["address"]), page.path)
            if file and self.book.docnames.get(file) in self.pages:
                yield len(link["indent"].expandtabs(4)), self.book.docnames[file]

    def follow_contents_page(self) -> None:
        for page in self.pages.values():
            if page.path.stem.casefold() not in CONTENTS_NAMES:
                continue
            open_items: list[tuple[int, str]] = []
            for indent, name in self.listed_in(page):
                open_items = [item for item in open_items if item[0] < indent]
                if name not in self.parents:
                    self.place(name, open_items[-1][1] if open_items else FRONT_PAGE)
                    open_items.append((indent, name))

    def named_parent(self, name: str) -> str | None:
        """Jekyll's themes name a page's parent, and its grandparent, by title."""
        own = self.pages[name].settings
        if not own.get("parent"):
            return None
        for other in self.by_title[str(own["parent"])]:
            above = self.pages[other].settings.get("parent")
            if other != name and own.get("grand_parent", above) == above:
                return other
        return None

    def folder_parent(self, name: str) -> str:
        folder = self.pages[name].path.parent
        head = self.head_of(folder)
        return self.head_of(folder.parent) if head == name else head

    def head_of(self, folder: Path) -> str:
        """The page that opens a folder: its index, or one of its name inside or beside it."""
        if folder not in self.heads:
            self.heads[folder] = self.find_head(folder)
        return self.heads[folder]

    def find_head(self, folder: Path) -> str:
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
            return self.head_of(folder.parent)  # Such as docs/, which holds the whole book.
        name = f"{folder.relative_to(self.book.site_root).as_posix()}/{FRONT_PAGE}"
        self.made[name] = title_from(folder.name)
        self.place(name, self.head_of(folder.parent))
        return name

    def sort_under(self, parent: str) -> None:
        """What a contents page lists stays as listed, and comes first."""
        unlisted = {*self.unlisted, *self.made}
        linked: dict[str, int] = {}
        if parent in self.pages:
            for _, name in self.listed_in(self.pages[parent]):
                linked.setdefault(name, len(linked))

        def rank(name: str) -> tuple[object, ...]:
            if name not in unlisted:
                return (-math.inf,)
            stem = stem_of(name)
            position = linked.get(name, math.inf)
            if stem[:1].isdecimal():
                position = -1
            end = bool(LAST.match(stem)) - bool(FIRST.match(stem))
            return self.stated_order(name), position, end, natural(stem)

        self.children[parent].sort(key=rank)

    def stated_order(self, name: str) -> float:
        settings = self.pages[name].settings if name in self.pages else {}
        for setting in ORDER_SETTINGS:
            if re.fullmatch(r"-?\d+(\.\d+)?", str(settings.get(setting))):
                return float(str(settings[setting]))
        return math.inf


def stem_of(docname: str) -> str:
    """The name that a page is sorted by: its folder's, if it opens one."""
    parts = docname.casefold().split("/")
    return parts[-2] if parts[-1] in OPENING_NAMES and len(parts) > 1 else parts[-1]
