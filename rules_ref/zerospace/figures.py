"""The odds of ZeroSpace."""

from rules_ref import Cell, Figure, odds_table, zerospace
from rules_ref.zerospace import Character, inputs


def bare_handed(attack_value: int, defense_value: int) -> zerospace.Attack:
    return zerospace.Attack(
        kind="close", attacker=Character(brawn=attack_value), target=Character(brawn=defense_value)
    )


def roll_lookup() -> Figure:
    rolls = []
    for attack_value in inputs.VALUES[::4]:
        for defense_value in inputs.VALUES:
            attack = bare_handed(attack_value, defense_value)
            rolls.append((attack.action - attack.difficulty, attack.roll))
    caption = "The roll. Add any bonus or penalty to the AV and the DV first."
    return odds_table(caption, "AV − DV", rolls, columns=("You need", "You hit"))


def grid() -> Figure:
    values = inputs.RANKS[1:11]
    rows = []
    for attack in values:
        rolls = [bare_handed(attack, each).roll for each in values]
        rows.append((str(attack), [Cell(str(roll.needs or "–"), roll.chance) for roll in rolls]))
    caption = (
        "The roll you need, with DV across the top. The stronger the shade, the likelier the hit."
        " Where there is no number, no roll hits."
    )
    return Figure(caption, ["AV", *map(str, values)], rows)


def editions() -> Figure:
    you, target = Character(brawn=3), Character(brawn=5)
    rows = []
    for weapon in inputs.RANKS[:9]:
        attack = zerospace.Attack(kind="close", attacker=you.but(weapon=weapon), target=target)
        rolls = attack.roll, attack.but(edition="rating").roll
        rows.append((str(weapon), [Cell.of(roll.chance) for roll in rolls]))
    caption = f"The chance to hit in close combat: Brawn {you.brawn} against Brawn {target.brawn}"
    return Figure(caption, ["Weapon", "Rank edition", "Rating edition"], rows, chart=True)


FIGURES = {"lookup": roll_lookup, "grid": grid, "editions": editions}
