"""One attack: who makes it, who it is aimed at, and both ways to settle it."""

from dataclasses import dataclass

from rules_ref.dice import Roll
from rules_ref.model.guards import Checked
from rules_ref.model.sums import Sum
from rules_ref.swn import rolls, values


@dataclass(frozen=True, kw_only=True)
class Attacker(Checked):
    """An enemy, as read off its sheet."""

    attack_bonus: int = 0
    attribute_modifier: int = 0
    combat_skill: int = 0
    #: Whether the table plays the optional rule, matched odds.
    matched_odds: bool = False

    @property
    def attack_value(self) -> Sum:
        return values.attack_value(
            attack_bonus=self.attack_bonus,
            attribute_modifier=self.attribute_modifier,
            combat_skill=self.combat_skill,
            matched_odds=self.matched_odds,
        )


@dataclass(frozen=True, kw_only=True)
class Defender(Checked):
    """A player's character."""

    #: The armor's own AC, before Dexterity.
    armor_ac: int = values.NO_ARMOR
    dexterity_modifier: int = 0

    @property
    def armor_class(self) -> Sum:
        return values.armor_class(
            armor_ac=self.armor_ac, dexterity_modifier=self.dexterity_modifier
        )

    @property
    def armor_bonus(self) -> int:
        return values.armor_bonus(armor_ac=self.armor_ac)

    @property
    def defense_value(self) -> Sum:
        return values.defense_value(
            armor_ac=self.armor_ac, dexterity_modifier=self.dexterity_modifier
        )


@dataclass(frozen=True, kw_only=True)
class Attack(Checked):
    """An attacker against a defender."""

    attacker: Attacker
    defender: Defender

    @property
    def total_bonus(self) -> Sum:
        return values.total_bonus(
            attack_bonus=self.attacker.attack_bonus,
            armor_class=self.defender.armor_class,
            attribute_modifier=self.attacker.attribute_modifier,
            combat_skill=self.attacker.combat_skill,
        )

    @property
    def combat_roll(self) -> Roll:
        return rolls.combat_roll(total_bonus=self.total_bonus)

    @property
    def defense_check(self) -> Roll:
        return rolls.defense_check(
            defense_value=self.defender.defense_value, attack_value=self.attacker.attack_value
        )
