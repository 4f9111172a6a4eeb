"""A figure's columns as lines. The table beneath it is its text equivalent.

Only the axes' numbers are drawn. Words stand beneath as ordinary text, which can wrap.
"""

from html import escape
from itertools import cycle
from math import ceil

from rules_ref.model.figure import Figure

WIDTH, HEIGHT = 340, 212
LEFT, TOP, BOTTOM = 42, 10, 190
FONT_SIZE = 11
#: Enough for a digit in any usual font.
CHARACTER_WIDTH = 0.7 * FONT_SIZE

GRID = 'stroke="#8a8a8a" stroke-width="0.4"'
#: Lines differ in dash and width as well as colour, so that they survive print and overlap.
PENS = (
    'stroke="#c2571a" stroke-width="5"',
    'stroke="#1f8a8f" stroke-width="2.5"',
    'stroke="currentColor" stroke-width="1.8" stroke-dasharray="4 4"',
    'stroke="#8f6bd6" stroke-width="3" stroke-dasharray="1 4"',
)


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def _line(points: list[tuple[float, float]], pen: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke-linejoin="round" {pen}/>'


def _height_of(chance: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * chance


def _label_width(labels: list[str]) -> float:
    return CHARACTER_WIDTH * (max(map(len, labels)) + 1)


def _positions(labels: list[str]) -> list[float]:
    """Where each row stands, with room at both ends for half a label."""
    margin = min(_label_width(labels) / 2, WIDTH / 3)
    left, right = max(LEFT, margin), WIDTH - margin
    step = (right - left) / max(len(labels) - 1, 1)
    return [left + step * index for index in range(len(labels))]


def _axes(labels: list[str], xs: list[float]) -> list[str]:
    parts = []
    for level in (0, 0.25, 0.5, 0.75, 1):
        y = _height_of(level)
        parts.append(_line([(LEFT, y), (xs[-1], y)], GRID))
        parts.append(_text(LEFT - 6, y + 4, f"{level:.0%}", anchor="end"))
    # Labels that would overlap are thinned out.
    every = 1
    if len(xs) > 1:
        every = ceil(_label_width(labels) / (xs[1] - xs[0]))
    for x, label in zip(xs[::every], labels[::every], strict=True):
        parts.append(_text(x, BOTTOM + 16, label))
    return parts


def chart_html(figure: Figure) -> str:
    across, *series = figure.heading
    labels = [label for label, _ in figure.rows]
    xs = _positions(labels)
    parts = _axes(labels, xs)
    legend = []
    for column, (name, pen) in enumerate(zip(series, cycle(PENS))):
        ys = [_height_of(float(cells[column].chance or 0)) for _, cells in figure.rows]
        parts.append(_line(list(zip(xs, ys, strict=True)), pen))
        sample = _line([(0, 4), (24, 4)], pen)
        legend.append(f'<span><svg width="24" height="8">{sample}</svg> {escape(name)}</span>')
    description = escape(f"A chart of the table below: {', '.join(series)}, by {across.lower()}")
    return (
        f'<div class="chart" role="img" aria-label="{description}">'
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" font-size="{FONT_SIZE}" font-family="sans-serif"'
        f' fill="currentColor">{"".join(parts)}</svg>'
        f"<div>{escape(across)}</div><div>{' '.join(legend)}</div></div>"
    )
