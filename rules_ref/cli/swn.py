"""rules-ref swn"""

import argparse

from rules_ref import swn
from rules_ref.cli.answers import add_number, add_output, respond, roll_data, roll_words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_number(parser, "--armor-class", "your armor's own AC, before Dexterity", swn.NO_ARMOR)
    add_number(parser, "--dexterity-modifier", "yours")
    for name in ("--attack-bonus", "--combat-skill", "--attribute-modifier"):
        add_number(parser, name, "the enemy's")
    parser.add_argument("--matched-odds", action="store_true", help="play the optional rule")
    add_output(parser, "what your die shows in the defense check")


def run(options: argparse.Namespace) -> int:
    enemy = swn.Attacker(
        attack_bonus=options.attack_bonus,
        combat_skill=options.combat_skill,
        attribute_modifier=options.attribute_modifier,
        matched_odds=options.matched_odds,
    )
    you = swn.Defender(armor_ac=options.armor_class, dexterity_modifier=options.dexterity_modifier)
    attack = swn.Attack(attacker=enemy, defender=you)
    data = {
        "attack_value": enemy.attack_value,
        "defense_value": you.defense_value,
        "combat_roll": roll_data(attack.combat_roll),
        "defense_check": roll_data(attack.defense_check),
    }
    lines = [
        f"Attack Value {enemy.attack_value}",
        f"Defense Value {you.defense_value}",
        f"Defense check. {roll_words(attack.defense_check, 'defend')}",
        f"Combat roll, adding {attack.total_bonus}. {roll_words(attack.combat_roll, 'hit')}",
    ]
    return respond(options, data, lines, attack.defense_check)
