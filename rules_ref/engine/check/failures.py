"""An exception, as a designer is told it."""

from collections.abc import Iterable
from pathlib import Path

from rules_ref.engine.loader import BUNDLED, module_name
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place, nearest
from rules_ref.engine.process import lines_of
from rules_ref.errors import RulesError


def origin(error: BaseException, house: tuple[Path, ...] = ()) -> Place | None:
    """The innermost line of rules code, a game's or a house's, that an error came through."""
    for name, line in reversed(lines_of(error)):
        if Path(name) in house or Path(name) in BUNDLED.modules:
            return Place(Path(name), line or 1)
    return None


def explain(error: BaseException, names: Iterable[str] = (), house: tuple[Path, ...] = ()) -> str:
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
    error: BaseException, names: Iterable[str] = (), house: tuple[Path, ...] = ()
) -> str:
    """With the line of the rules that it came from, and any note of the case in hand."""
    place = None if isinstance(error, RulesError) else origin(error, house)
    where = [f"in {place}"] if place else []
    where += getattr(error, "__notes__", [])
    said = explain(error, names, house)
    return f"{said} ({', '.join(where)})" if where else said


def broken_rules(book: Book) -> list[Finding]:
    """Why the book's games do not load, if they do not."""
    try:
        book.game_files.import_games()
    except (Exception, SystemExit) as error:
        first, *_ = book.game_files.house_files + book.game_files.files
        place = origin(error, book.game_files.modules) or Place(first, 1)
        return [Finding(place, explain(error))]
    return []
