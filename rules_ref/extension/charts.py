"""A figure's columns as lines. The table beneath it is its text equivalent."""

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules_ref.calculators.figures.model import Figure

WIDTH, HEIGHT = 340, 250
LEFT, RIGHT, TOP, BOTTOM = 42, 326, 10, 190
#: Lines differ in dash and width as well as colour, so that they survive print and overlap.
LINES = (("#c2571a", 5, "none"), ("#1f8a8f", 2.5, "none"), ("currentColor", 1.8, "4 4"))


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def line(points: list[tuple[float, float]], style: tuple[str, float, str]) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    colour, width, dash = style
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"'
        f' stroke-dasharray="{dash}" stroke-linejoin="round"/>'
    )


def chart_html(figure: "Figure") -> str:
    across, *series = figure.heading
    xs = [LEFT + (RIGHT - LEFT) * n / (len(figure.rows) - 1) for n in range(len(figure.rows))]

    def y(chance: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * chance

    parts = []
    for level in (0, 0.25, 0.5, 0.75, 1):
        parts.append(line([(LEFT, y(level)), (RIGHT, y(level))], ("#8a8a8a", 0.4, "none")))
        parts.append(text(LEFT - 6, y(level) + 4, f"{level:.0%}", "end"))
    parts += [text(x, BOTTOM + 16, label) for x, (label, _) in zip(xs, figure.rows, strict=True)]
    parts.append(text((LEFT + RIGHT) / 2, BOTTOM + 33, across))
    for index, name in enumerate(series):
        ys = [y(float(cells[index].chance or 0)) for _, cells in figure.rows]
        parts.append(line(list(zip(xs, ys, strict=True)), LINES[index]))
        left = 4 + index * WIDTH / len(series)
        parts.append(line([(left, HEIGHT - 8), (left + 20, HEIGHT - 8)], LINES[index]))
        parts.append(text(left + 25, HEIGHT - 4, name, "start"))
    label = escape(f"A chart of the table below: {', '.join(series)}, by {across.lower()}")
    return (
        f'<svg class="chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{label}"'
        f' font-size="11" font-family="sans-serif" fill="currentColor">{"".join(parts)}</svg>'
    )
