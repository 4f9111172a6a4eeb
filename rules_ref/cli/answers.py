"""What the two games' commands share."""

import argparse
import json
from collections.abc import Callable
from typing import Any

from rules_ref.calculators.wording import headline, percent
from rules_ref.dice import Roll, obstacle

Options = dict[str, Any]


def whole(text: str) -> int:
    try:
        return int(text.replace("\u2212", "-").replace("\u2013", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number") from None


def add_number(parser: argparse.ArgumentParser, name: str, about: str, default: int = 0) -> None:
    parser.add_argument(name, type=whole, default=default, metavar="N", help=about)


def add_output(parser: argparse.ArgumentParser, roll: str) -> None:
    parser.add_argument("--roll", type=whole, metavar="N", help=roll)
    parser.add_argument("--json", action="store_true", help="answer in JSON")


def roll_data(roll: Roll) -> dict[str, Any]:
    reason = {"reason": obstacle(roll)} if roll.needs is None else {}
    return {"needs": roll.needs, "chance": str(roll.chance), **reason}


def roll_words(roll: Roll, aim: str) -> str:
    said = headline(roll, roll.needs, roll.chance)
    if roll.chance in (0, 1):
        return said
    return f"{said} on {roll.dice}: {percent(roll.chance)} ({roll.chance}) to {aim}"


def idle_options(given: Options, defaults: Options, answer: Callable[[Options], Any]) -> list[str]:
    """The options that could all be left out for the same answer."""
    idle, kept, full = [], dict(given), answer(given)
    for name, default in defaults.items():
        if given[name] != default and answer({**kept, name: default}) == full:
            kept[name] = default
            idle.append("--" + name.replace("_", "-"))
    return idle


def respond(options: argparse.Namespace, data: Options, lines: list[str], roll: Roll) -> int:
    if options.roll is not None:
        verdict = roll.of(options.roll)
        data["success"] = verdict.success
        lines.append(f"Rolled {options.roll}, for {roll.total(options.roll)}. {verdict.why}")
    print(json.dumps(data) if options.json else "\n".join(lines))
    return 0
