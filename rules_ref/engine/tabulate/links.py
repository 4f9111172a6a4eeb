"""An example's scenes as "Try it" links to the calculator."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple
from urllib.parse import urlencode

from rules_ref.dice import Roll
from rules_ref.engine.cases import lazy_class
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.tabulate import fields
from rules_ref.engine.tabulate.replies import calculator_reply
from rules_ref.engine.tabulate.throws import Verdicts
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.inputs import EDITION

#: The version of links. conf/static/formats.js has it too, and reads the earlier ones.
FORMAT = 3


class Link(NamedTuple):
    """A scene that an example made, as a calculator's address."""

    game: str
    query: str
    #: What the example calls the scene.
    label: str


def example_links(
    unit: Unit, names: dict[str, Any], games: Iterable[Game], *, in_any_edition: bool
) -> list[Link]:
    """A link for each scene among an example's names, unless it is beyond the calculator's ranges.

    If the example is true `in_any_edition`, a link to a scene of the usual one names none, and so
    opens in the reader's. Of scenes that differ only in that, the first is then offered.
    """
    targets = [claim.target for claim in unit.claims]
    text = " ".join([*targets, *(code.text for code in unit.code)])
    story = re.findall(r"\w+", " ".join(f"{c.before} {c.after}" for c in unit.claims).lower())
    links: dict[object, Link] = {}
    for game in games:
        for name, scene in names.items():
            values = _values_in(scene, game, text) if type(scene) is game.scene else None
            if values is None:
                continue
            query = {fields.FORMAT_NAME: str(FORMAT)}
            for field in fields.calculator_fields(game):
                is_pinned = field.name == EDITION and not in_any_edition
                if is_pinned or values[field.path] != field.default:
                    query[field.name] = fields.spelled(values[field.path])
            alike = query | {EDITION: ""} if in_any_edition else query
            matchup = game.name, frozenset(alike.items())
            for side in game.sides:
                for word in story:
                    if word in names and names[word] is getattr(scene, side, None):
                        query[f"{side}.name"] = word.capitalize()
            roll = calculator_reply(game, values).roll
            if _odds(roll) != _odds(_own_roll(scene, game, values) or roll):
                raise RulesError(
                    f"for {name}, it gives another roll than the rules do; a Stage's `work` must"
                    " not leave out any field of the scene"
                )
            for die in _throws(targets, names, scene, roll):
                query.setdefault(fields.DIE_NAME, str(die))
            links.setdefault(matchup, Link(game.name, urlencode(query), name.replace("_", " ")))
    return list(links.values())


def _own_roll(scene: object, game: Game, values: dict[str, Any]) -> Roll | None:
    """A scene's roll with no stages in between. The calculator's own inputs may choose it."""
    own = {each.path for each in game.calculator.inputs}

    def read(path: str) -> Any:
        return values[path] if path in own else attrgetter(path)(scene)

    try:
        return game.calculator.roll_of(lazy_class(type(scene), read, own)())
    except (AttributeError, RulesError):
        return None  # Only its stages make a roll of it.


def _values_in(scene: object, game: Game, text: str) -> dict[str, Any] | None:
    """Each field's value by its path, or None if the calculator does not take one of them."""
    given = {field.input.name: attrgetter(field.path)(scene) for field in fields.scene_fields(game)}
    if game.calculator.link:
        given.update(game.calculator.link(scene, text))
    values = {}
    for field in fields.calculator_fields(game):
        value = given.get(field.input.name, field.default)
        if value not in field.values:
            return None
        values[field.path] = field.values[field.values.index(value)]
    return values


def _throws(targets: list[str], names: dict[str, Any], scene: object, roll: Roll) -> Iterator[int]:
    """The dice that the claims hand to a scene or its roll, as in `shot.roll.of(8)`."""
    for target in targets:
        with suppress(Exception):  # A target that fails is a finding at its own claim.
            match ast.parse(target.strip(), mode="eval").body:
                case ast.Call(ast.Attribute(owner), [ast.Constant() | ast.Name() as argument]):
                    thrown, die = (eval(ast.unparse(each), names) for each in (owner, argument))
                    is_ours = thrown is scene or _odds(thrown) == _odds(roll)
                    if is_ours and die in roll.dice.totals:
                        yield die


def _odds(roll: Roll) -> object:
    return Verdicts.of(roll), roll.bonus, roll.against
