"""Working out one calculator or figure, in a process of its own."""

from rules_ref.engine.check.failures import explain, origin
from rules_ref.engine.check.numbers import as_number
from rules_ref.engine.loader import GameFiles
from rules_ref.engine.tabulate.form import Form, form_for
from rules_ref.errors import RulesError
from rules_ref.model.figure import Cell, Figure


def well_made(figure: object) -> Figure:
    """Refuse here what could not be drawn, since `check` draws nothing."""
    if not isinstance(figure, Figure) or not figure.rows:
        raise RulesError(f"its function gives {figure!r}; make it return a Figure with some rows")
    rows = []
    for label, cells in figure.rows:
        if len(cells) != len(figure.heading) - 1 or not all(isinstance(c, Cell) for c in cells):
            raise RulesError(f"row {label} needs one Cell for each heading after the first")
        if any(cell.chance is not None and as_number(cell.chance) is None for cell in cells):
            raise RulesError(f"row {label} has a Cell whose chance is no number; give it one")
        rows.append((str(label), [Cell(str(cell.text), as_number(cell.chance)) for cell in cells]))
    return Figure(str(figure.caption), list(map(str, figure.heading)), rows, figure.chart)


def computed(game_files: GameFiles, name: str, figure: str) -> Form | Figure:
    game = game_files.load()[name]
    try:
        if not figure:
            return form_for(game)
        return well_made(game.figures[figure]())
    except Exception as error:
        place = origin(error, game_files.modules)
        where = [f"in {place}"] if place else []
        where += getattr(error, "__notes__", [])
        said = explain(error)
        raise RulesError(f"{said} ({', '.join(where)})" if where else said) from error
