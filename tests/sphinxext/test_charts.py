from itertools import pairwise
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from rules_ref.engine.sphinxext import charts

NAMES = ["With a very long name indeed, & more", "b", "c", "d", "e"]


@pytest.mark.parametrize("labels", [["0"], ["0", "20 or more"], [f"+{n}" for n in range(40)]])
def test_no_label_is_cut_or_overlaps_another(labels):
    cells = [SimpleNamespace(chance=0.5)] * len(NAMES)
    figure = SimpleNamespace(heading=["Skill", *NAMES], rows=[(each, cells) for each in labels])
    chart = BeautifulSoup(charts.chart_html(figure), "html.parser")
    edges = [0]
    for label in chart.select("text[text-anchor=middle]"):
        half = len(label.get_text()) * 0.65 * charts.FONT_SIZE / 2
        edges += [float(label["x"]) - half, float(label["x"]) + half]
    assert len(edges) > 1
    assert all(left <= right for left, right in pairwise([*edges, charts.WIDTH]))
    assert [each.get_text(strip=True) for each in chart.select("span")] == NAMES
