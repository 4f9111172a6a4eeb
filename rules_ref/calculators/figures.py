"""The odds tables and charts that a page can ask for by name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import groupby

from rules_ref import swn, zerospace
from rules_ref.calculators.wording import percent
from rules_ref.dice import Roll
from rules_ref.errors import RulesError
from rules_ref.swn import inputs as swn_inputs
from rules_ref.zerospace import Character
from rules_ref.zerospace import inputs as zerospace_inputs


@dataclass(frozen=True)
class Cell:
    text: str
    #: What the cell is shaded by.
    chance: Fraction | None = None


@dataclass(frozen=True)
class Figure:
    caption: str
    heading: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    #: Whether each column is also drawn as a line.
    chart: bool = False


def chance_cell(chance: Fraction) -> Cell:
    return Cell(percent(chance), chance)


def lookup(caption: str, heading: Sequence[str], rolls: Iterable[tuple[int, Roll]]) -> Figure:
    """The roll needed and its chance by one number, with like rows at the ends run together."""
    odds: dict[int, tuple[int | None, Fraction]] = {}
    for number, roll in rolls:
        if odds.setdefault(number, found := (roll.needs, roll.chance)) != found:
            raise RulesError(f"the odds no longer follow from {heading[0]} alone; redo this table")
    rows = []
    for (needs, chance), run in groupby(sorted(odds), key=odds.__getitem__):
        low, *_, high = list(run) * 2
        label = str(low) if low == high else f"{low} to {high}"
        if low != high and (low == min(odds) or high == max(odds)):
            label = f"{high} or less" if low == min(odds) else f"{low} or more"
        needed = "Cannot hit" if needs is None else "Cannot miss" if chance == 1 else str(needs)
        rows.append((label, [Cell(needed), chance_cell(chance)]))
    return Figure(caption, heading, rows)


def swn_lookup() -> Figure:
    rolls = (
        (attack - defense, swn.defense_check(defense_value=defense, attack_value=attack))
        for attack in swn_inputs.ATTACK_VALUES
        for defense in swn_inputs.DEFENSE_VALUES
    )
    heading = ["Attack Value − Defense Value", "You need", "You defend"]
    return lookup("The defense check", heading, rolls)


def swn_combat_lookup() -> Figure:
    defender = swn.Defender()
    attacks = (
        swn.Attack(
            attacker=swn.Attacker(attack_bonus=bonus - defender.armor_class), defender=defender
        )
        for bonus in swn_inputs.TOTAL_BONUSES
    )
    rolls = ((int(attack.total_bonus), attack.combat_roll) for attack in attacks)
    return lookup("The combat roll", ["Total bonus", "Attacker needs", "Attacker hits"], rolls)


def swn_grid() -> Figure:
    defenses = swn_inputs.DEFENSE_VALUES[2:12]
    rows = []
    for attack in swn_inputs.ATTACK_VALUES[4:20]:
        rolls = [swn.defense_check(defense_value=each, attack_value=attack) for each in defenses]
        rows.append((str(attack), [Cell(str(roll.needs), roll.chance) for roll in rolls]))
    caption = (
        "The roll you need, with Defense Value across the top."
        " The stronger the shade, the likelier you are to defend."
    )
    return Figure(caption, ["Attack Value", *(str(each) for each in defenses)], rows)


def swn_three_ways() -> Figure:
    defender = swn.Defender(armor_ac=4, dexterity_modifier=1)
    rows = []
    for bonus in swn_inputs.ATTACK_BONUSES[::2]:
        attack = swn.Attack(attacker=swn.Attacker(attack_bonus=bonus), defender=defender)
        matched = attack.but(attacker=attack.attacker.but(matched_odds=True))
        rolls = attack.combat_roll, attack.defense_check, matched.defense_check
        rows.append((f"{bonus:+d}", [chance_cell(roll.hit_chance) for roll in rolls]))
    caption = f"Your chance of being hit, at Armor Class {defender.armor_class:d}"
    heading = ["Attack bonus", "Combat roll", "Defense check", "Matched odds"]
    return Figure(caption, heading, rows, chart=True)


def bare_handed(attack_value: int, defense_value: int) -> zerospace.Attack:
    return zerospace.Attack(
        kind="close", attacker=Character(brawn=attack_value), target=Character(brawn=defense_value)
    )


def zerospace_lookup() -> Figure:
    values = zerospace_inputs.VALUES
    attacks = (bare_handed(attack, defense) for attack in values[::4] for defense in values)
    rolls = ((attack.action - attack.difficulty, attack.roll) for attack in attacks)
    caption = "The roll. Count each side's bonus or penalty first."
    return lookup(caption, ["AV − DV", "You need", "You hit"], rolls)


def zerospace_grid() -> Figure:
    values = zerospace_inputs.RANKS[1:11]
    rows = []
    for attack in values:
        rolls = [bare_handed(attack, each).roll for each in values]
        rows.append((str(attack), [Cell(str(roll.needs or "–"), roll.chance) for roll in rolls]))
    caption = (
        "The roll you need, with DV across the top. The stronger the shade, the likelier the hit."
        " A dash cannot hit."
    )
    return Figure(caption, ["AV", *map(str, values)], rows)


def zerospace_editions() -> Figure:
    you, target = Character(brawn=3), Character(brawn=5)
    rows = []
    for weapon in zerospace_inputs.RANKS[:9]:
        attack = zerospace.Attack(kind="close", attacker=you.but(weapon=weapon), target=target)
        rolls = attack.roll, attack.but(edition="rating").roll
        rows.append((str(weapon), [chance_cell(roll.chance) for roll in rolls]))
    caption = f"The chance to hit in close combat: Brawn {you.brawn} against Brawn {target.brawn}"
    return Figure(caption, ["Weapon", "Rank edition", "Rating edition"], rows, chart=True)


FIGURES: dict[str, Callable[[], Figure]] = {
    "swn-lookup": swn_lookup,
    "swn-combat-lookup": swn_combat_lookup,
    "swn-grid": swn_grid,
    "swn-three-ways": swn_three_ways,
    "zerospace-lookup": zerospace_lookup,
    "zerospace-grid": zerospace_grid,
    "zerospace-editions": zerospace_editions,
}


@cache
def figure(name: str) -> Figure:
    return FIGURES[name]()
