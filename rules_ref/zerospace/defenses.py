"""Which defense applies to which attack, and why one does not."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from rules_ref.model.guards import Checked, checked
from rules_ref.model.sums import Sum
from rules_ref.zerospace import values
from rules_ref.zerospace.character import NONE, Attribute, Character
from rules_ref.zerospace.values import Edition

Kind = Literal["close", "ranged", "blast", "dissonance"]
DefenseName = Literal["armor", "energy shield", "Ward"]

BARE = "bare attribute"
ARMOR: DefenseName = "armor"
SHIELD: DefenseName = "energy shield"
WARD: DefenseName = "Ward"

#: The attack that Harmony makes you immune to.
HARMONY_STOPS: Kind = "dissonance"


@dataclass(frozen=True)
class Defense(Checked):
    """One way for a target to meet an attack."""

    name: str
    #: Its DV, or None if it does not apply.
    value: Sum | None = None
    #: Why it does not apply.
    why_not: str = ""

    @property
    def applies(self) -> bool:
        return self.value is not None

    def __repr__(self) -> str:
        return f"DV {self.value}" if self.applies else f"does not apply: {self.why_not}"


@checked
def defends_with(attack: Kind) -> Attribute:
    """The target's defense attribute."""
    if attack == "dissonance":
        return "Willpower"
    if attack == "close":
        return "Brawn"
    return "Agility"


@checked
def applies(*, attack: Kind, defense: DefenseName) -> bool:
    """Whether a kind of defense can meet a kind of attack at all."""
    return not (attack == "dissonance" and defense in (ARMOR, SHIELD, WARD))


@checked
def affects(*, attack: Kind, has_harmony: bool) -> bool:
    """Whether the attack can do anything to the target."""
    return not (attack == HARMONY_STOPS and has_harmony)


def better(first: Defense, second: Defense) -> Defense:
    """Defenses never stack: of two that apply, only the higher counts."""
    applying = [each for each in (first, second) if each.applies]
    if not applying:
        return first
    return max(applying, key=attrgetter("value"))


def bare(attack: Kind, target: Character, edition: Edition) -> Defense:
    """What the target has when no defense applies."""
    if attack == "dissonance":
        value = values.dissonance_dv(
            target_willpower=target.rank_in("Willpower"),
            target_power=target.rank_in("Power"),
            edition=edition,
        )
    else:
        value = Sum({defends_with(attack): target.rank_in(defends_with(attack))})
    return Defense(BARE, value)


def armor(attack: Kind, target: Character, edition: Edition) -> Defense:
    if not applies(attack=attack, defense=ARMOR):
        return Defense(ARMOR, why_not=f"{attack.title()} ignores it")
    if target.armor == NONE:
        return Defense(ARMOR, why_not="the target wears none")
    using = defends_with(attack)
    value = values.armor_dv(
        defense_attribute=target.rank_in(using), armor=target.armor, edition=edition, using=using
    )
    return Defense(ARMOR, value)


def shield(attack: Kind, target: Character, edition: Edition) -> Defense:
    if not applies(attack=attack, defense=SHIELD):
        return Defense(SHIELD, why_not=f"{attack.title()} ignores it")
    if target.shield == NONE:
        return Defense(SHIELD, why_not="the target has none")
    using = defends_with(attack)
    value = values.shield_dv(
        defense_attribute=target.rank_in(using), shield=target.shield, edition=edition, using=using
    )
    return Defense(SHIELD, value)


def ward(attack: Kind, target: Character, edition: Edition, area: bool) -> Defense:
    if not applies(attack=attack, defense=WARD):
        return Defense(WARD, why_not=f"{attack.title()} ignores it")
    if not target.has_ward:
        return Defense(WARD, why_not="the target lacks the advantage")
    if target.psi_weapon == NONE:
        return Defense(WARD, why_not="the target has no psiblade or psistaff")
    if not target.alert:
        return Defense(WARD, why_not="the target is not alert")
    if area:
        return Defense(WARD, why_not="an area attack is not aimed at the target")
    using = defends_with(attack)
    value = values.ward_dv(
        defense_attribute=target.rank_in(using),
        psi_weapon=target.psi_weapon,
        edition=edition,
        using=using,
    )
    return Defense(WARD, value)
