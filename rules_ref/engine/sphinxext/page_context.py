"""The values that templates/page.html needs, beyond Sphinx's own and the navigation."""

import json
from textwrap import shorten
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from rules_ref.engine.sphinxext.accents import accents_css
from rules_ref.engine.sphinxext.navigation import book_title
from rules_ref.engine.sphinxext.offline import WORKER
from rules_ref.engine.sphinxext.pdf import PDF
from rules_ref.engine.sphinxext.search import search_page_name
from rules_ref.engine.sphinxext.site import site_of


def _description(env: BuildEnvironment, docname: str) -> str:
    """What a shared link says: the front matter's `description`, or the page's first words."""
    first_words = " ".join(entry["text"] for entry in site_of(env).search.get(docname, ()))
    return shorten(env.metadata[docname].get("description") or first_words, 160, placeholder="…")


def _fill(app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object) -> None:
    site = site_of(app)
    page, games = site.pages.get(name), site.book.games_in_use
    # A tab's `:sync:` name chooses an edition. A page with no game may show any game's.
    shown = [game for game in games if not page or page.game in (None, game.name)]
    context["editions"] = json.dumps({each: game.name for game in shown for each in game.editions})
    context["description"] = (page and _description(app.env, name)) or book_title(app.env)
    context["in_manual"] = page and page.in_manual
    context["accents"] = accents_css(games)
    context["unofficial"] = any(game.unofficial for game in games)
    context["search_page"] = search_page_name(app)
    context["pdf"] = PDF if site.pdf else None
    context["worker"] = None if site.preview else WORKER  # A kept copy would hide each save.


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _fill)
