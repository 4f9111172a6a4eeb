"""The odds tables and charts that a page can ask for by name."""

from collections.abc import Callable
from functools import cache

from rules_ref.calculators.figures import swn, zerospace
from rules_ref.calculators.figures.model import Figure

FIGURES: dict[str, Callable[[], Figure]] = {
    "swn-lookup": swn.roll_lookup,
    "swn-combat-lookup": swn.combat_lookup,
    "swn-grid": swn.grid,
    "swn-three-ways": swn.three_ways,
    "zerospace-lookup": zerospace.roll_lookup,
    "zerospace-grid": zerospace.grid,
    "zerospace-editions": zerospace.editions,
}


@cache
def figure(name: str) -> Figure:
    return FIGURES[name]()
