"""Every odds table, by a second route: icepool's dice and the rules' fixed numbers."""

import re

import pytest
from icepool import d6, d20

from rules_ref import RulesError, odds_table, swn, zerospace
from rules_ref.engine.loader import BUNDLED
from rules_ref.model.chances import percent

FIGURES = {
    f"{game.name}-{key}": make
    for game in BUNDLED.load().values()
    for key, make in game.figures.items()
}


def check(gap):
    """Whether a defense check succeeds, by how far the Attack Value is above the Defense Value."""
    return lambda die: die != swn.NATURAL_FAILURE and (die == swn.NATURAL_DEFENSE or die >= gap)


def combat(bonus):
    return lambda die: die + bonus >= swn.TO_HIT


def attack(lead):
    return lambda dice: dice + lead >= zerospace.BASE_TARGET


def chance(dice, succeeds):
    return dice.map(succeeds).probability(True)


def needs(dice, succeeds):
    return str(min(filter(succeeds, dice.outcomes()), default="–"))


def lookup_row(dice, rule):
    def row(number, heading):
        found = chance(dice, rule(number))
        words = {0: "Cannot hit", 1: "Cannot miss"}.get(found) or needs(dice, rule(number))
        return [words, found]

    return row


def three_ways(bonus, heading):
    you = swn.Defender(armor_ac=4, dexterity_modifier=1)
    checks = (
        check(base + bonus - you.defense_value)
        for base in (swn.BASE_ATTACK, swn.MATCHED_BASE_ATTACK)
    )
    return [
        chance(d20, combat(bonus + you.armor_class)),
        *(1 - chance(d20, each) for each in checks),
    ]


def editions(weapon, heading):
    leads = (
        zerospace.close_av(brawn=3, weapon=weapon, edition=edition) - 5
        for edition in ("rank", "rating")
    )
    return [chance(2 @ d6, attack(lead)) for lead in leads]


EXPECTED = {
    "swn-lookup": lookup_row(d20, check),
    "swn-combat-lookup": lookup_row(d20, combat),
    "swn-grid": lambda av, heading: [needs(d20, check(av - int(dv))) for dv in heading],
    "swn-three-ways": three_ways,
    "zerospace-lookup": lookup_row(2 @ d6, attack),
    "zerospace-grid": lambda av, heading: [needs(2 @ d6, attack(av - int(dv))) for dv in heading],
    "zerospace-editions": editions,
}


def numbers_in(label):
    first, *rest = map(int, re.findall(r"[+-]?\d+", label))
    if label.endswith("or less"):
        return range(first - 9, first + 1)
    return range(first, first + 9 if label.endswith("or more") else max([first, *rest]) + 1)


@pytest.mark.parametrize("name", FIGURES)
def test_every_cell_agrees_with_icepool(name):
    found = FIGURES[name]()
    assert len(found.rows) > 8
    for label, cells in found.rows:
        for number in numbers_in(label):
            for cell, expected in zip(
                cells, EXPECTED[name](number, found.heading[1:]), strict=True
            ):
                if isinstance(expected, str):
                    assert cell.text == expected
                else:
                    assert (cell.chance, cell.text) == (expected, percent(expected))


def test_a_table_by_a_number_that_does_not_decide_the_odds_is_refused():
    rolls = [swn.defense_check(defense_value=9, attack_value=each) for each in (20, 21)]
    with pytest.raises(RulesError, match="no longer follow from Luck alone"):
        odds_table("Odds", "Luck", [(1, roll) for roll in rolls])
