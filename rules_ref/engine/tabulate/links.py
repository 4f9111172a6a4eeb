"""An example's scenes as "Try it" links to the calculator."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import attrgetter
from textwrap import shorten
from typing import Any, NamedTuple
from urllib.parse import urlencode

from rules_ref.dice import Roll
from rules_ref.engine.cases import lazy_class
from rules_ref.engine.parse.markup import CLAIM_END, CLAIM_START
from rules_ref.engine.parse.model import Claim, Unit
from rules_ref.engine.tabulate import fields
from rules_ref.engine.tabulate.replies import calculator_reply
from rules_ref.engine.tabulate.throws import Verdicts
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.inputs import EDITION

#: The version of links. conf/scripts/state/formats.js has it too, and reads the earlier ones.
FORMAT = 4
#: A link that does not end with this was cut short.
END = {"v.end": "1"}
_LONGEST_LABEL = 44


class Link(NamedTuple):
    """A scene that an example made, as a calculator's address."""

    game: str
    query: str
    #: The story's first words about it.
    label: str
    #: The edition whose tab alone tells of it, if one does.
    tab: str


def example_links(
    unit: Unit, names: dict[str, Any], games: Iterable[Game], *, in_any_edition: bool
) -> list[Link]:
    """A link for each scene that an example tells of, unless it is beyond the calculator's ranges.

    If the example is true `in_any_edition`, a link to a scene of the usual one names none, and so
    opens in the reader's. Of scenes that differ only in that, the first is then offered.
    """
    targets = [claim.target for claim in unit.claims]
    text = "\n".join([*targets, *(code.text for code in unit.code)])
    cast = _cast(unit, names, text)
    links: dict[object, Link] = {}
    for game in games:
        for name, scene in names.items():
            values = _values_in(scene, game, text) if type(scene) is game.scene else None
            told = _claims_about(name, unit, names, text) if values else []
            if not values or not told:
                continue
            query = {fields.FORMAT_NAME: str(FORMAT)}
            for field in fields.calculator_fields(game):
                is_pinned = field.name == EDITION and not in_any_edition
                if is_pinned or values[field.path] != field.default:
                    query[field.name] = fields.spelled(values[field.path])
            alike = query | {EDITION: ""} if in_any_edition else query
            matchup = game.name, frozenset(alike.items())
            for side in game.sides:
                character = getattr(scene, side, None)
                for word, each, is_copy in cast:
                    if each is character or (is_copy and each == character):
                        query.setdefault(f"{side}.name", word)
            roll = calculator_reply(game, values).roll
            if _odds(roll) != _odds(_own_roll(scene, game, values) or roll):
                raise RulesError(
                    f"for {name}, it gives another roll than the rules do; give each field of"
                    " the scene an Input, and let no Stage's `work` leave one out"
                )
            for die in _throws(targets, names, scene, roll):
                query.setdefault(fields.DIE_NAME, fields.spelled(die))
            tab = told[0].edition if len({claim.edition for claim in told}) == 1 else ""
            label = _label(told[0], [link.label for link in links.values()])
            links.setdefault(matchup, Link(game.name, urlencode(query | END), label, tab))
    return list(links.values())


def _claims_about(name: str, unit: Unit, names: dict[str, Any], text: str) -> list[Claim]:
    """Those aimed at a scene or at its results, and with no other scene, those with no target."""
    others = [each for each in names if each != name and type(names[each]) is type(names[name])]
    results = re.findall(r"\w+", " ".join(re.findall(rf"(.*?) = .*\b{name}\.", text)))
    aimed = re.compile(rf"(?<![\w.])({'|'.join({name, *results} - {*others})})\b(?!=)")
    claims = [claim for claim in unit.claims if claim.role == "n"]
    return [claim for claim in claims if aimed.search(claim.target) or not (claim.target or others)]


def _cast(unit: Unit, names: dict[str, Any], text: str) -> list[tuple[str, Any, bool]]:
    """What the story names, and then each changed copy of that, as in `ilo.but(alert=False)`."""
    story = " ".join(f"{claim.before} {claim.after}" for claim in unit.claims)
    named = {
        name: name.replace("_", " ").capitalize()
        for name in names
        if re.search(rf"\b{name.replace('_', ' ')}\b", story, re.IGNORECASE)
    }
    cast = [(word, names[name], False) for name, word in named.items()]
    for copy in re.finditer(r"(\w+)\.but\([^()]*\)", text):
        with suppress(Exception):
            cast.append((named[copy[1]], eval(copy[0], names), True))
    return cast


def _label(claim: Claim, taken: list[str]) -> str:
    """The clause that opens a claim's sentence, or the first that tells it from those `taken`."""
    before = re.split(r"[.!?] ", claim.before)[-1]
    sentence = re.split(r"[.!?](?!\w)", f"{before}{CLAIM_START}{claim.text}{claim.after}")[0]
    clauses = re.split(r"[,;:] ", sentence)
    for clause in (*clauses, claim.text):
        if claim.edition:  # A tab's numbers are not the other tab's.
            clause = re.sub(f"{CLAIM_START}.*", "…", clause).replace(" …", "…")
        words = re.sub(f"[{CLAIM_START}{CLAIM_END}]", "", clause)
        label = shorten(words, _LONGEST_LABEL, placeholder="…")
        if label not in taken:
            break
    return label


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


def _throws(targets: list[str], names: dict[str, Any], scene: object, roll: Roll) -> Iterator[Any]:
    """The dice that the claims hand to a scene or its roll, as in `shot.roll.of(8)`."""
    for target in targets:
        with suppress(Exception):  # A target that fails is a finding at its own claim.
            match ast.parse(target.strip(), mode="eval").body:
                case ast.Call(ast.Attribute(owner), [argument]):
                    thrown, die = (eval(ast.unparse(each), names) for each in (owner, argument))
                    is_ours = thrown is scene or _odds(thrown) == _odds(roll)
                    if is_ours and die in roll.dice.totals:
                        yield die


def _odds(roll: Roll) -> object:
    return Verdicts.of(roll), roll.bonus, roll.against
