"""Whose book it is: its games and their editions, and what a shared link says of a page."""

import json
from textwrap import shorten

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from rules_ref.engine.parse.model import Page
from rules_ref.engine.sphinxext.accents import accents_css
from rules_ref.engine.sphinxext.navigation import book_title
from rules_ref.engine.sphinxext.site import site_of
from rules_ref.model.games import Game

DESCRIPTION_LENGTH = 160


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


def name_project(app: Sphinx, env: BuildEnvironment) -> None:
    app.config.project = book_title(env)  # Sphinx's inventory of anchors is named for it.


def fill_context(
    app: Sphinx,
    name: str,
    template: str,
    context: dict[str, object],
    doctree: nodes.document | None,
) -> None:
    site = site_of(app)
    games = site.book.games_in_use
    context["description"] = book_title(app.env)
    if doctree and doctree.get("description"):
        context["description"] = doctree["description"]
    context["accents"] = accents_css(games)
    context["editions"] = json.dumps(editions_on(site.pages.get(name), games))
    context["unofficial"] = any(game.unofficial for game in games)


def setup(app: Sphinx) -> None:
    app.connect("env-updated", name_project)
    app.connect("doctree-resolved", note_description)
    app.connect("html-page-context", fill_context)
