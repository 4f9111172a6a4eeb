"""The argument that several directives share."""

from sphinx.util.docutils import SphinxDirective

from rules_ref.locations import GAMES


def game_of(directive: SphinxDirective) -> str:
    if (game := directive.arguments[0]) not in GAMES:
        raise directive.error(f"the game must be {' or '.join(GAMES)}")
    return game
