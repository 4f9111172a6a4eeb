from fractions import Fraction

import pytest

from rules_ref.model.chances import percent


@pytest.mark.parametrize(
    ("chance", "places", "written"),
    [
        ("1/16", 1, "6.3%"),
        ("9/16", 1, "56.3%"),
        ("1/8", 0, "13%"),
        ("1/800", 2, "0.13%"),
        ("7/12", 1, "58.3%"),
        ("1/2", 1, "50%"),
        ("1", 1, "100%"),
        ("0", 1, "0%"),
    ],
)
def test_halves_round_up(chance, places, written):
    assert percent(Fraction(chance), places) == written
