"""An exception, as a designer is told it."""

import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules_ref.checking.scope import module_name
from rules_ref.errors import RulesError
from rules_ref.locations import GAMES, PACKAGE
from rules_ref.pages.findings import Place, nearest


def is_of(game: str, path: Path) -> bool:
    return path.parent == PACKAGE / game or path == PACKAGE / "calculators" / f"{game}.py"


def origin(error: BaseException, house: tuple[Path, ...] = ()) -> Place | None:
    """The innermost line of rules code, a game's or a house's, that an error came through."""
    lines = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        lines.append((error.filename, error.lineno))
    for name, line in reversed(lines):
        if Path(name) in house or any(is_of(game, Path(name)) for game in GAMES):
            return Place(Path(name), line or 1)
    return None


def explain(error: BaseException, names: Mapping[str, Any], house: tuple[Path, ...] = ()) -> str:
    if isinstance(error, NameError) and error.name:
        known = [*names, *map(module_name, house)]
        return f"nothing here is named {error.name}{nearest(error.name, known)}"
    if isinstance(error, AttributeError) and error.name:
        owner = getattr(error.obj, "__name__", type(error.obj).__name__).removeprefix("rules_ref.")
        return f"{owner} has no {error.name}{nearest(error.name, dir(error.obj))}"
    if isinstance(error, SystemExit):
        return "this exits; an example must run to its end"
    if isinstance(error, SyntaxError):
        return f"this is not valid Python: {error.msg}"
    if isinstance(error, AssertionError) and not error.args:
        return "this assert is false"
    if isinstance(error, RulesError | EOFError):
        return str(error)
    return f"this raises {type(error).__name__}: {str(error)[:300]}"


def explain_with_origin(
    error: BaseException, names: Mapping[str, Any], house: tuple[Path, ...]
) -> str:
    place = None if isinstance(error, RulesError) else origin(error, house)
    return explain(error, names, house) + (f" (in {place})" if place else "")
