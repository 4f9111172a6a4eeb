"""The odds of the defense check."""

from rules_ref import Cell, Figure, odds_table, swn
from rules_ref.swn import inputs


def roll_lookup() -> Figure:
    rolls = []
    for attack in inputs.ATTACK_VALUES:
        for defense in inputs.DEFENSE_VALUES:
            roll = swn.defense_check(defense_value=defense, attack_value=attack)
            rolls.append((attack - defense, roll))
    by = "Attack Value − Defense Value"
    return odds_table("The defense check", by, rolls, columns=("You need", "You defend"))


def combat_lookup() -> Figure:
    defender = swn.Defender()
    rolls = []
    for bonus in inputs.TOTAL_BONUSES:
        attacker = swn.Attacker(attack_bonus=bonus - defender.armor_class)
        attack = swn.Attack(attacker=attacker, defender=defender)
        rolls.append((attack.total_bonus, attack.combat_roll))
    columns = "Attacker needs", "Attacker hits"
    return odds_table("The combat roll", "Total bonus", rolls, columns=columns)


def grid() -> Figure:
    defenses = inputs.DEFENSE_VALUES[2:12]
    rows = []
    for attack in inputs.ATTACK_VALUES[4:20]:
        rolls = [swn.defense_check(defense_value=each, attack_value=attack) for each in defenses]
        rows.append((str(attack), [Cell(str(roll.needs), roll.chance) for roll in rolls]))
    caption = (
        "The roll you need, with Defense Value across the top."
        " The stronger the shade, the likelier you are to defend."
    )
    return Figure(caption, ["Attack Value", *(str(each) for each in defenses)], rows)


def three_ways() -> Figure:
    defender = swn.Defender(armor_ac=4, dexterity_modifier=1)
    rows = []
    for bonus in inputs.ATTACK_BONUSES[::2]:
        attack = swn.Attack(attacker=swn.Attacker(attack_bonus=bonus), defender=defender)
        matched = attack.but(attacker=attack.attacker.but(matched_odds=True))
        rolls = attack.combat_roll, attack.defense_check, matched.defense_check
        rows.append((f"{bonus:+d}", [Cell.of(roll.hit_chance) for roll in rolls]))
    caption = f"Your chance of being hit, at Armor Class {defender.armor_class:d}"
    heading = ["Attack bonus", "Combat roll", "Defense check", "Matched odds"]
    return Figure(caption, heading, rows, chart=True)


FIGURES = {
    "lookup": roll_lookup,
    "combat-lookup": combat_lookup,
    "grid": grid,
    "three-ways": three_ways,
}
