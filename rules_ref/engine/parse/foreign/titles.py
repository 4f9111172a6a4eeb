"""One title for an adopted book and each of its pages, however many it was written with."""

import re
from pathlib import Path

from markdown_it.token import Token

from rules_ref.engine.parse.book import FRONT_PAGE, Book
from rules_ref.engine.parse.foreign.addresses import OPENING_NAMES
from rules_ref.engine.parse.foreign.github import heading_tokens
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.source import read_or_empty
from rules_ref.engine.parse.typography import slug

#: Folders whose names say nothing of the book.
_NAMELESS = ("book", "content", "doc", "docs", "markdown", "pages", "source", "src")
_STATED_TITLE = re.compile(r"""^(?:title|site_name)\s*[:=]\s*["']?([^"\n]*[^"'\s])""", re.MULTILINE)


def settings_files(root: Path, *names: str) -> list[Path]:
    """Where another tool would keep its settings for the book."""
    folders = [root, root.parent] if root.name in _NAMELESS else [root]
    return [folder / name for folder in folders for name in names]


def stated_title(root: Path) -> str | None:
    """The book's title in the settings of Jekyll, mdBook or MkDocs."""
    for file in settings_files(root, "_config.yml", "book.toml", "mkdocs.yml"):
        title = _STATED_TITLE.search(read_or_empty(file))
        if title:
            return title[1]
    return None


def title_from(name: str) -> str:
    """A file's or a folder's name as a title: `02-magic_items` gives Magic items."""
    words = re.sub(r"^\d{1,3}[._-][\s._-]*(?=\D)|^0\d+\s[\s-]*(?=\D)", "", name)
    if " " not in words:
        words = re.sub(r"[_-]+", " ", words).strip() or name
    return words[:1].upper() + words[1:]


def folder_title(folder: Path) -> str:
    return title_from(folder.parent.name if folder.name in _NAMELESS else folder.name)


def _name_of(page: Page) -> str:
    if page.settings.get("title"):
        return str(page.settings["title"])
    if page.path.stem.casefold() in OPENING_NAMES:
        return folder_title(page.path.parent)
    return title_from(page.path.stem)


def give_one_title(tokens: list[Token], page: Page, book: Book) -> None:
    """Keep the first heading as the title if it is one, or else add one. Put the rest under it."""
    headings = [token for token in tokens if token.type == "heading_open" and token.level == 0]
    name = _name_of(page)
    if headings and _is_the_title(tokens, headings, page, book):
        title = headings.pop(0)
        title.tag = "h1"
    else:
        title, text, end = heading_tokens(name, level=1, line=0)
        title.meta["added"] = True
        text.children = [Token("text", "", 0, content=name)]
        tokens[:0] = [title, text, end]
    if any(heading.tag == "h1" for heading in headings):
        for heading in headings:
            heading.tag = f"h{int(heading.tag[1]) + 1}"


def _is_the_title(tokens: list[Token], headings: list[Token], page: Page, book: Book) -> bool:
    first = headings[0]
    words = tokens[tokens.index(first) + 1].content
    if slug(words) == slug(_name_of(page)):
        return True
    if first.tag != "h1" or not words:
        return False
    if not any(heading.tag == "h1" for heading in headings[1:]):
        return True
    # The first of several is a chapter's title, if the whole book is in this file.
    is_the_book = book.docname(page) == FRONT_PAGE and page.path.stem.lower() not in OPENING_NAMES
    return not is_the_book and "title" not in page.settings
