"""An example's scene as a calculator's address."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from urllib.parse import urlencode

from rules_ref.engine.tabulate.fields import FORMAT_NAME, calculator_fields, scene_fields, spelled
from rules_ref.model.games import Game

#: The version of links and of saved values.
FORMAT = 2


def link_for(
    scene: object, games: Iterable[Game], text: str, cast: Mapping[str, object]
) -> tuple[str, str] | None:
    """The game and the query for a scene, unless it is beyond the calculator's ranges.

    `text` is the example's targets and Python, for a game that has more than one roll.
    `cast` has the characters that its story names.
    """
    game = next((each for each in games if type(scene) is each.scene), None)
    if not game:
        return None
    values = {field.input.name: attrgetter(field.path)(scene) for field in scene_fields(game)}
    if game.calculator.link:
        values.update(game.calculator.link(scene, text))
    query = {FORMAT_NAME: str(FORMAT)}
    for field in calculator_fields(game):
        value = values.get(field.input.name, field.default)
        if value not in field.values:
            return None
        if value != field.default:
            query[field.name] = spelled(value)
    for side in game.sides:
        for name, character in cast.items():
            if character is getattr(scene, side, None):
                query[f"{side}.name"] = name.capitalize()
    return game.name, urlencode(query)
