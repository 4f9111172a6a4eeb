"""What `rules-ref swn` says."""

from rules_ref import Reply, swn
from rules_ref.model.reply import roll_data, roll_words


def reply(attack: swn.Attack, die: int | None) -> Reply:
    enemy, you = attack.attacker, attack.defender
    return Reply(
        lines=[
            f"Attack Value {enemy.attack_value}",
            f"Defense Value {you.defense_value}",
            f"Defense check. {roll_words(attack.defense_check)}",
            f"Combat roll, adding {attack.total_bonus}. {roll_words(attack.combat_roll)}",
        ],
        data={
            "attack_value": enemy.attack_value,
            "defense_value": you.defense_value,
            "combat_roll": roll_data(attack.combat_roll),
            "defense_check": roll_data(attack.defense_check),
        },
        roll=attack.defense_check,
    )
