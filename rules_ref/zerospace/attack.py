"""One attack, from the two characters to the roll."""

from dataclasses import dataclass
from typing import cast

from rules_ref.dice import Roll, Verdict
from rules_ref.errors import RulesError
from rules_ref.model.guards import Checked, Count
from rules_ref.model.sums import Sum
from rules_ref.zerospace import damage, defenses, rolls, values
from rules_ref.zerospace.character import Attribute, Character
from rules_ref.zerospace.defenses import Defense, Kind
from rules_ref.zerospace.values import Edition


@dataclass(frozen=True, kw_only=True)
class Attack(Checked):
    """An attacker against a target."""

    kind: Kind
    attacker: Character
    target: Character
    edition: Edition = "rank"
    #: The attribute behind a close attack.
    using: Attribute = "Brawn"
    #: Whether the attack covers an area, and so is aimed at nobody.
    area: bool = False
    #: In meters.
    distance: Count = 0
    #: Whether the table plays the optional rule, borrowed damage.
    borrowed_damage: bool = False

    @property
    def attack_value(self) -> Sum:
        """The AV, before any bonus or penalty."""
        you, edition = self.attacker, self.edition
        if self.kind == "close":
            rank = you.rank_in(self.using)
            return values.close_av(brawn=rank, weapon=you.weapon, edition=edition, using=self.using)
        if self.kind == "ranged":
            return values.ranged_av(agility=you.agility, weapon=you.weapon, edition=edition)
        willpower, power = you.rank_in("Willpower"), you.rank_in("Power")
        if self.kind == "blast":
            return values.blast_av(
                willpower=willpower, power=power, agility=you.agility, edition=edition
            )
        if self.kind == "dissonance":
            return values.dissonance_av(willpower=willpower, power=power, edition=edition)
        raise RulesError(f"a {self.kind} attack has no AV; give it one in Attack.attack_value")

    @property
    def bare(self) -> Defense:
        return defenses.bare(self.kind, self.target, self.edition)

    @property
    def armor(self) -> Defense:
        return defenses.armor(self.kind, self.target, self.edition)

    @property
    def shield(self) -> Defense:
        return defenses.shield(self.kind, self.target, self.edition)

    @property
    def ward(self) -> Defense:
        return defenses.ward(self.kind, self.target, self.edition, self.area)

    @property
    def protection(self) -> Defense:
        """The better of armor and an energy shield."""
        return defenses.better(self.armor, self.shield)

    @property
    def defense(self) -> Defense:
        """The defense that counts: the highest of those that apply."""
        best = defenses.better(self.protection, self.ward)
        return best if best.applies else self.bare

    @property
    def defense_value(self) -> Sum:
        """The DV, before any bonus or penalty."""
        return cast(Sum, self.defense.value)

    @property
    def action(self) -> Sum:
        """The AV with the attacker's bonus or penalty: what is added to the dice."""
        extra = rolls.modifier(bonuses=self.attacker.bonuses, penalties=self.attacker.penalties)
        return Sum({"AV": self.attack_value, **extra.terms})

    @property
    def difficulty(self) -> Sum:
        """The DV with the target's bonus or penalty."""
        extra = rolls.modifier(bonuses=self.target.defense_bonuses, penalties=self.target.penalties)
        return Sum({"DV": self.defense_value, **extra.terms})

    @property
    def target_number(self) -> Sum:
        """What the total must reach."""
        return Sum({"base": rolls.BASE_TARGET, **self.difficulty.terms})

    @property
    def in_range(self) -> bool:
        return self.kind != "blast" or self.distance <= values.BLAST_RANGE

    @property
    def affected(self) -> bool:
        return defenses.affects(attack=self.kind, has_harmony=self.target.has_harmony)

    @property
    def roll(self) -> Roll:
        """The attacker's roll."""
        action, difficulty = self.action, self.difficulty

        def judge(die: int) -> Verdict:
            if not self.affected:
                return rolls.UNAFFECTED
            if not self.in_range:
                return rolls.OUT_OF_RANGE
            if rolls.succeeds(die=die, action_value=action, difficulty_value=difficulty):
                return rolls.HIT
            return rolls.MISS

        return Roll(
            dice=rolls.DICE,
            bonus=action,
            judge=judge,
            against=rolls.BASE_TARGET + difficulty,
            aim="hit",
        )

    def margin(self, die: int) -> int | None:
        """The margin when the dice show this total, or None if that is no hit."""
        if not self.roll.of(die).hit:
            return None
        return rolls.margin(die=die, action_value=self.action, difficulty_value=self.difficulty)

    def endurance_lost(self, die: int) -> int | None:
        """The levels that a hit costs under borrowed damage. None for a miss, or with that off."""
        margin = self.margin(die)
        if margin is None or not self.borrowed_damage:
            return None
        return damage.endurance_lost(margin=margin)
