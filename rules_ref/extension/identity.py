"""Whose book it is: its games and their editions, and what a shared link says of a page."""

import json
from textwrap import shorten

from docutils import nodes
from sphinx.application import Sphinx

from rules_ref.extension.accents import accents_css
from rules_ref.extension.navigation import book_title
from rules_ref.extension.site import site_of
from rules_ref.game import Game
from rules_ref.pages.book import Book
from rules_ref.pages.model import Page

DESCRIPTION_LENGTH = 160


def is_about(page: Page, game: str) -> bool:
    return page.game == game or any(f"{game}." in text for text in page.saved.values())


def games_of(book: Book) -> list[Game]:
    """A book's own games, or those of the bundled ones that its pages use."""
    games = list(book.games.values())
    if not book.shelf.is_bundled:
        return games
    return [game for game in games if any(is_about(page, game.name) for page in book.pages)]


def editions_on(page: Page | None, games: list[Game]) -> dict[str, str]:
    """The game whose edition a tab's `:sync:` name chooses. A page with no game may show any."""
    owners = {}
    for game in games:
        if not page or page.game in (None, game.name):
            owners.update(dict.fromkeys(game.editions, game.name))
    return owners


def note_description(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The page's first words, unless its front matter has a description."""
    if not site_of(app).writes:
        return
    sentences = []
    for paragraph in doctree.findall(nodes.paragraph):
        if not paragraph["classes"] and not isinstance(paragraph.parent, nodes.entry):
            texts = paragraph.findall(nodes.Text)
            sentences.append(
                "".join(each for each in texts if not isinstance(each.parent, nodes.raw))
            )
    words = app.env.metadata[docname].get("description") or " ".join(sentences)
    doctree["description"] = shorten(words, DESCRIPTION_LENGTH, placeholder="…")


class Identity:
    """Finding the book's games reads every page, so it is done once for all of them."""

    def __init__(self) -> None:
        self.games: list[Game] = []

    def find_games(self, app: Sphinx, env: object) -> None:
        self.games = games_of(site_of(app).book)
        app.config.project = book_title(app.env)  # Sphinx's inventory of anchors is named for it.

    def fill_context(
        self,
        app: Sphinx,
        name: str,
        template: str,
        context: dict[str, object],
        doctree: nodes.document | None,
    ) -> None:
        context["description"] = book_title(app.env)
        if doctree and doctree.get("description"):
            context["description"] = doctree["description"]
        context["accents"] = accents_css(self.games)
        context["editions"] = json.dumps(editions_on(site_of(app).pages.get(name), self.games))
        context["unofficial"] = any(game.unofficial for game in self.games)


def setup(app: Sphinx) -> None:
    identity = Identity()
    app.connect("env-updated", identity.find_games)
    app.connect("doctree-resolved", note_description)
    app.connect("html-page-context", identity.fill_context)
