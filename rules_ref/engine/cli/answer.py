"""rules-ref NAME: one roll of any game, with an option for each of its inputs."""

import argparse
import json
import re
from contextlib import suppress
from dataclasses import MISSING
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from rules_ref.dice import AnyDice, runs
from rules_ref.engine.cases import parts_of
from rules_ref.engine.tabulate.fields import (
    Field,
    calculator_fields,
    scene_fields,
    scene_from,
    scene_of,
    spelled,
)
from rules_ref.engine.tabulate.replies import calculator_reply
from rules_ref.errors import RulesError
from rules_ref.model.games import Game
from rules_ref.model.guards import field_guards
from rules_ref.model.reply import Reply


def game_named(name: str) -> Game | None:
    """A bundled game, or one in or just below this folder. The search for that is imported late."""
    package = f"rules_ref.{name}"
    spec = name.isidentifier() and find_spec(package)
    if spec and spec.submodule_search_locations and find_spec(f"{package}.game"):
        game: Game = import_module(f"{package}.game").GAME
        return game
    from pathlib import Path

    from rules_ref.engine.loader import declares_a_game, game_in

    quoted = re.compile(b"[\"']%s[\"']" % re.escape(name.encode(errors="replace")))
    for pattern in ("*.py", "[!.]*/*.py", "[!.]*/[!.]*/*.py"):
        for file in sorted(Path.cwd().glob(pattern)):
            # A mistyped command must not run whatever games lie about.
            names_it = file.is_file() and quoted.search(file.read_bytes())
            if names_it and declares_a_game(file) and game_in(file).name == name:
                return game_in(file)
    return None


def _whole(text: str) -> int:
    try:
        return int(text.replace("\u2212", "-").replace("\u2013", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number") from None


def _asked_for(game: Game) -> list[Field]:
    """Numbers first, and then flags."""
    fields = scene_fields(game) if game.command else calculator_fields(game)
    return sorted((each for each in fields if each.input.option is not None), key=_is_flag)


def _is_flag(field: Field) -> bool:
    return isinstance(field.default, bool)


def _option_of(field: Field) -> str:
    dashes = "--not-" if field.default is True else "--"
    return field.input.option or dashes + field.input.name.replace("_", "-")


def _about(field: Field) -> str:
    words = field.input.about or field.label
    if _is_flag(field):
        words = field.labels.get(not field.default, words)
    if field.input.unit:
        words += f", in {field.input.unit}"
    if field.input.owner:
        words = f"{field.input.owner}: {words}"
    if field.default and not _is_flag(field):
        words += f" (default: {spelled(field.default)})"
    return words.replace("%", "%%")


def _add_field(parser: argparse.ArgumentParser, field: Field) -> None:
    shared: dict[str, Any] = {"default": field.default, "help": _about(field)}
    option, path = _option_of(field), field.path
    if _is_flag(field):
        parser.add_argument(
            option, dest=path, action="store_const", const=not field.default, **shared
        )
    elif field.is_number:
        parser.add_argument(option, dest=path, type=_whole, metavar="N", **shared)
    elif field.usual in (None, MISSING) and field.input.default is None and not field.input.owner:
        parser.add_argument(path, choices=list(map(spelled, field.values)), help=field.label)
    else:
        shared["default"] = spelled(field.default)
        parser.add_argument(option, dest=path, choices=list(map(spelled, field.values)), **shared)


def _values_from(options: argparse.Namespace, game: Game) -> dict[str, Any]:
    values = {field.path: field.default for field in calculator_fields(game)}
    for field in _asked_for(game):
        value = vars(options)[field.path]
        if isinstance(value, str):
            value = next(each for each in field.values if spelled(each) == value)
        # Here, so that a refusal says whose number it is.
        owner = parts_of(scene_of(game)).get(field.input.owner, scene_of(game))
        if guard := field_guards(owner).get(field.attribute):
            guard(_option_of(field)[2:].replace("-", " "), value)
        values[field.path] = value
    return values


def _throw(text: str | None, game: Game, values: dict[str, Any]) -> Any:
    """A throw as the rules take it. Whoever judges it refuses one that the dice cannot show."""
    if text is None:
        return None
    throws = _reply_for(game, values, None).roll.dice.totals
    by_name = {spelled(each).casefold(): each for each in throws}
    with suppress(argparse.ArgumentTypeError):
        return by_name.get(text, _whole(text))
    return by_name.get(text.casefold(), text)


def _refuse_large_pools(game: Game, values: dict[str, Any]) -> None:
    """The odds of a pool beyond the declared ranges may take hours."""
    beyond = [each for each in _asked_for(game) if values[each.path] not in each.values]
    dice = None
    if beyond:
        with suppress(ValueError):  # The rules refuse the usual values.
            dice = _reply_for(game, values | {e.path: e.default for e in beyond}, None).roll.dice
    if isinstance(dice, AnyDice):
        raise RulesError(f"{_option_of(beyond[0])} takes only {runs(beyond[0].values)}")


def _reply_for(game: Game, values: dict[str, Any], die: int | None) -> Reply:
    if game.command:
        return game.command(scene_from(scene_of(game), values), die)
    return calculator_reply(game, values, die)


def _idle_options(game: Game, values: dict[str, Any], die: int | None, reply: Reply) -> list[str]:
    """The options that could all be left out for the same answer."""
    idle = []
    for field in _asked_for(game):
        if values[field.path] == field.default or not (_is_flag(field) or field.is_number):
            continue
        without = {**values, field.path: field.default}
        try:
            same = _reply_for(game, without, die).data == reply.data
        except ValueError:  # The rules refuse what is left.
            same = False
        if same:
            values = without
            idle.append(_option_of(field))
    return idle


def run(game: Game, arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog=f"rules-ref {game.name}",
        description=f"answer one roll of {game.title}",
        allow_abbrev=False,
        formatter_class=partial(argparse.HelpFormatter, width=79),  # Asking the terminal is slow.
        conflict_handler="resolve",  # A game may have an input named help. That leaves -h.
    )
    for field in _asked_for(game):
        _add_field(parser, field)
    parser.add_argument("--roll", dest="(roll)", metavar="N", help="what the dice show")
    parser.add_argument("--json", action="store_true", dest="(json)", help="answer in JSON")
    options = parser.parse_args(arguments)
    values = _values_from(options, game)
    _refuse_large_pools(game, values)
    die = _throw(vars(options)["(roll)"], game, values)
    reply = _reply_for(game, values, die)
    lines, data = list(reply.lines), {**reply.data, **reply.remarks}
    idle = _idle_options(game, values, die, reply)
    if idle:
        lines.append(f"Made no difference: {', '.join(idle)}")
        data["no_difference"] = idle
    if die is not None:
        verdict = reply.roll.of(die)
        total = f", for {reply.roll.total(die)}" if reply.roll.bonus.terms else ""
        lines += [f"Rolled {spelled(die)}{total}. {verdict.why}", *reply.after]
        data["success"] = verdict.success
        if verdict.outcome:
            data["outcome"] = verdict.outcome
    print(json.dumps(data, default=spelled) if vars(options)["(json)"] else "\n".join(lines))
    return 0
