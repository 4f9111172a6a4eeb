"""One title for each page of an adopted book, however many it was written with."""

import re
from pathlib import Path

from markdown_it.token import Token

from rules_ref.engine.parse.addresses import OPENING_NAMES
from rules_ref.engine.parse.book import FRONT_PAGE, Book
from rules_ref.engine.parse.lenient import heading_tokens
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.outline import title_from
from rules_ref.engine.parse.typography import slug

#: Folders whose names say nothing of the book.
NAMELESS = ("book", "content", "doc", "docs", "markdown", "pages", "source", "src")
STATED_TITLE = re.compile(r"""^(?:title|site_name)\s*[:=]\s*["']?([^"\n]*[^"'\s])""", re.MULTILINE)


def stated_title(root: Path) -> str | None:
    """The book's title in the settings of Jekyll, mdBook or MkDocs."""
    files = [root / "_config.yml", root / "book.toml", root / "mkdocs.yml"]
    if root.name in NAMELESS:
        files += [root.parent / file.name for file in files]
    for file in filter(Path.is_file, files):
        title = STATED_TITLE.search(file.read_text(encoding="utf-8-sig", errors="replace"))
        if title:
            return title[1]
    return None


def folder_title(folder: Path) -> str:
    return title_from(folder.parent.name if folder.name in NAMELESS else folder.name)


def name_of(page: Page) -> str:
    if page.settings.get("title"):
        return str(page.settings["title"])
    if page.path.stem.casefold() in OPENING_NAMES:
        return folder_title(page.path.parent)
    return title_from(page.path.stem)


def give_one_title(tokens: list[Token], page: Page, book: Book) -> None:
    """Keep the first heading as the title if it is one, or else add one. Put the rest under it."""
    headings = [token for token in tokens if token.type == "heading_open" and token.level == 0]
    name = name_of(page)
    if headings and is_the_title(tokens, headings, page, book):
        title = headings.pop(0)
        title.tag = "h1"
    else:
        start = 1 if tokens and tokens[0].type == "front_matter" else 0
        title, text, end = heading_tokens(name, level=1, line=0)
        title.meta["added"] = True
        text.children = [Token("text", "", 0, content=name)]
        tokens[start:start] = [title, text, end]
    if any(heading.tag == "h1" for heading in headings):
        for heading in headings:
            heading.tag = f"h{int(heading.tag[1]) + 1}"


def is_the_title(tokens: list[Token], headings: list[Token], page: Page, book: Book) -> bool:
    first = headings[0]
    words = tokens[tokens.index(first) + 1].content
    if slug(words) == slug(name_of(page)):
        return True
    if first.tag != "h1" or not words:
        return False
    if not any(heading.tag == "h1" for heading in headings[1:]):
        return True
    # The first of several is a chapter's title, if the whole book is in this file.
    is_the_book = book.docname(page) == FRONT_PAGE and page.path.stem.lower() not in OPENING_NAMES
    return not is_the_book and "title" not in page.settings
