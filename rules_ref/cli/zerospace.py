"""rules-ref zerospace"""

import argparse
from typing import get_args

from rules_ref.calculators.wording import standing
from rules_ref.cli import answers
from rules_ref.cli.answers import Options, add_number
from rules_ref.guards import whole_number
from rules_ref.zerospace import Attack, Character
from rules_ref.zerospace.defenses import Kind
from rules_ref.zerospace.values import Edition

BOTH_SIDES = ("brawn", "agility", "willpower", "power", "bonuses", "penalties")
NUMBERS = {
    **dict.fromkeys(BOTH_SIDES, "the attacker's"),
    **{f"target_{name}": "the target's" for name in BOTH_SIDES},
    "weapon": "the attacker's weapon",
    "armor": "the target's armor",
    "shield": "the target's energy shield",
    "ward": "the target has Ward, and a psiblade or psistaff of this rank",
    "distance": "in meters",
}
FLAGS = {
    "not_alert": "the target is not alert",
    "harmony": "the target has Harmony",
    "area": "the attack covers an area",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("attack", choices=get_args(Kind))
    parser.add_argument("--edition", choices=get_args(Edition), default="rank")
    for name, about in NUMBERS.items():
        add_number(parser, "--" + name.replace("_", "-"), about)
    for name, about in FLAGS.items():
        parser.add_argument("--" + name.replace("_", "-"), action="store_true", help=about)
    answers.add_output(parser, "what the dice show, together")


def attack_from(given: Options) -> Attack:
    return Attack(
        kind=given["attack"],
        edition=given["edition"],
        area=given["area"],
        distance=given["distance"],
        attacker=Character(weapon=given["weapon"], **{name: given[name] for name in BOTH_SIDES}),
        target=Character(
            armor=given["armor"],
            shield=given["shield"],
            psi_weapon=given["ward"],
            has_ward=bool(given["ward"]),
            has_harmony=given["harmony"],
            alert=not given["not_alert"],
            **{name: given[f"target_{name}"] for name in BOTH_SIDES},
        ),
    )


def data_from(given: Options) -> Options:
    attack = attack_from(given)
    return {
        "attack_value": attack.attack_value,
        "defense_value": attack.defense_value,
        "added": attack.action,
        "target_number": attack.target_number,
        **answers.roll_data(attack.roll),
    }


def run(options: argparse.Namespace) -> int:
    given = vars(options)
    for name in NUMBERS:
        whole_number(0)(name, given[name])  # Here, so that a refusal says whose number it is.
    attack = attack_from(given)
    defaults = {**dict.fromkeys(NUMBERS, 0), **dict.fromkeys(FLAGS, False)}
    idle = answers.idle_options(given, defaults, data_from)
    lines = [f"AV {attack.attack_value}", f"DV {attack.defense_value}"]
    for name in ("armor", "shield", "ward"):
        if given[name]:
            defense = getattr(attack, name)
            said = "; ".join(filter(None, [repr(defense), standing(defense, attack.defense)]))
            lines.append(f"  {defense.name.capitalize()}: {said}")
    lines.append(f"Add {attack.action} to the dice, against {attack.target_number}")
    lines.append(answers.roll_words(attack.roll, "hit"))
    lines += [f"Made no difference: {', '.join(idle)}"] if idle else []
    data = {**data_from(given), "defense": attack.defense.name, "no_difference": idle}
    return answers.respond(options, data, lines, attack.roll)
