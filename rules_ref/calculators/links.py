"""An example's attack as a calculator's address."""

from operator import attrgetter
from urllib.parse import urlencode

from rules_ref.calculators.model import calculator_for
from rules_ref.locations import GAMES

#: The version of the address and of saved values. The page's script holds the same number.
FORMAT = 1


def spelled(value: object) -> str:
    return f"{value:d}" if isinstance(value, int) else str(value)


def link_for(value: object) -> tuple[str, str] | None:
    """The game and the query for an Attack, unless it is beyond the calculator's ranges."""
    game = next(
        (name for name in GAMES if type(value).__module__ == f"rules_ref.{name}.attack"), None
    )
    if not game or not isinstance(value, (calculator := calculator_for(game)).attack):
        return None
    query: dict[str, object] = {"v": FORMAT}
    extras = calculator.link_extras(value)
    for field in calculator.fields:
        if field.path.startswith("ui."):
            setting = extras.get(field.name, field.default)
        else:
            setting = attrgetter(field.path)(value)
        if setting != field.default:
            if setting not in field.values:
                return None
            query[field.name] = spelled(setting)
    return game, urlencode(query)
