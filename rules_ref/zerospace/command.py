"""What `rules-ref zerospace` says."""

from rules_ref import Reply
from rules_ref.model.reply import roll_data, roll_words
from rules_ref.zerospace import NONE, Attack
from rules_ref.zerospace.defenses import Defense


def _standing(defense: Defense, counting: Defense) -> str:
    said = f"  {defense.name.capitalize()}: {defense!r}"
    if not defense.applies:
        return said
    if defense.name == counting.name:
        return f"{said}; counts"
    return f"{said}; does not count: {counting.name} is at least as high, and they never stack"


def reply(attack: Attack, die: int | None) -> Reply:
    # --ward gives the psi weapon's rank, and says that the target has the advantage too.
    target = attack.target.but(has_ward=attack.target.psi_weapon != NONE)
    attack = attack.but(target=target)
    lines = [f"AV {attack.attack_value}", f"DV {attack.defense_value}"]
    for rank, defense in [
        (target.armor, attack.armor),
        (target.shield, attack.shield),
        (target.psi_weapon, attack.ward),
    ]:
        if rank != NONE:
            lines.append(_standing(defense, attack.defense))
    lines.append(f"Add {attack.action} to the dice, against {attack.target_number}")
    lines.append(roll_words(attack.roll))
    data = {
        "attack_value": attack.attack_value,
        "defense_value": attack.defense_value,
        "added": attack.action,
        "target_number": attack.target_number,
        **roll_data(attack.roll),
    }
    after = []
    if die is not None and attack.margin(die) is not None:
        data["margin"] = attack.margin(die)
        after.append(f"Margin {data['margin']}")
        if attack.borrowed_damage:
            data["endurance_lost"] = attack.endurance_lost(die)
            after.append(f"Endurance levels lost, by Rough Magic's rule: {data['endurance_lost']}")
    remarks = {"defense": attack.defense.name, "no_difference": []}
    return Reply(lines=lines, data=data, roll=attack.roll, remarks=remarks, after=after)
