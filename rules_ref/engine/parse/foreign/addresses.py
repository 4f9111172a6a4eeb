"""Finding the file that a link means, however the tool that it was written for spelled it."""

import os
import re
import unicodedata
from collections import defaultdict
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".myst")
#: What other tools call the page that opens a folder, likeliest first.
OPENING_NAMES = ("index", "readme", "_index", "home")

#: A path's parts, with the differences that tools disregard taken out.
_Key = tuple[str, ...]


def is_page(file: Path) -> bool:
    return file.suffix.lower() in PAGE_SUFFIXES


def split_address(address: str) -> tuple[str, str]:
    """A link's path and its anchor. Docsify writes `#/page?id=anchor`."""
    path, _, anchor = re.sub(r"\?(?:[^#]*&)?id=", "#", re.sub("^#/", "/", address)).partition("#")
    return unquote(path.partition("?")[0]), unquote(anchor)


def _key_of(path: str) -> _Key:
    text = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").strip("/ ")
    for suffix in (*PAGE_SUFFIXES, ".html"):
        text = text.removesuffix(suffix)
    parts = [part for part in PurePosixPath(text).parts if part != ".."]
    if parts and parts[-1] in OPENING_NAMES:
        parts.pop()
    return tuple(re.sub(r"[\s_-]+", "-", part) for part in parts)


class Addresses:
    """A book's files, by each address that may mean one."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.by_last_part: dict[_Key, list[tuple[_Key, Path]]] = defaultdict(list)

    def add(self, address: str, file: Path) -> None:
        key = _key_of(address)
        self.by_last_part[key[-1:]].append((key, file))

    def find(self, address: str, page: Path, *, exact: bool = False) -> Path | None:
        """The file at an address as seen from a page, or else the nearest whose path ends so."""
        root = self.root
        folder = root if address.startswith("/") else page.parent
        literal = Path(os.path.normpath(folder / address.lstrip("/")))
        if os.path.isfile(literal):  # noqa: PTH113 (pathlib raises on a name that is too long)
            return literal
        if exact:
            return None
        if literal.is_relative_to(root):
            beside = _key_of(literal.relative_to(root).as_posix())
            for key, file in self.by_last_part[beside[-1:]]:
                if key == beside:
                    return file
        wanted = _key_of(address)
        nearness = {}
        for key, file in self.by_last_part[wanted[-1:]]:
            shared = min(len(key), len(wanted))
            if shared and key[-shared:] == wanted[-shared:]:
                nearness[file] = shared, len(os.path.commonpath([file, page]))
        return max(nearness, key=nearness.__getitem__, default=None)
