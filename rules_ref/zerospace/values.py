"""Attack values (AV) and defense values (DV), each in both editions."""

from typing import Literal

from rules_ref.model.guards import checked
from rules_ref.model.sums import Sum, greater
from rules_ref.zerospace.character import NONE, Rank

Edition = Literal["rank", "rating"]

#: In the rating edition, the least that having any gear adds.
GEAR_BONUS = 1
#: In meters.
BLAST_RANGE = 10


def with_gear(attribute: tuple[str, int], gear: tuple[str, int], edition: Edition) -> Sum:
    """How an attribute and a weapon or defense combine. Each comes as its name and its number."""
    attribute_name, rank = attribute
    gear_name, number = gear
    if number == NONE:
        return Sum({attribute_name: rank})
    if edition == "rank":
        return Sum({attribute_name: rank, gear_name: number})
    return greater(
        Sum({attribute_name: rank, f"for the {gear_name}": GEAR_BONUS}),
        Sum({f"{gear_name} rating": number}),
    )


@checked
def close_av(*, brawn: Rank, weapon: Rank, edition: Edition = "rank", using: str = "Brawn") -> Sum:
    """A close attack. The GM may name another attribute to be used in place of Brawn."""
    return with_gear((using, brawn), ("weapon", weapon), edition)


@checked
def ranged_av(*, agility: Rank, weapon: Rank, edition: Edition = "rank") -> Sum:
    """An attack with a ranged weapon."""
    return with_gear(("Agility", agility), ("weapon", weapon), edition)


@checked
def blast_av(*, willpower: Rank, power: Rank, agility: Rank, edition: Edition = "rank") -> Sum:
    """A Blast. In the rating edition it is a ranged weapon whose rating is Willpower."""
    if edition == "rank":
        return Sum({"Willpower": willpower, "Power": power})
    return greater(
        Sum({"Agility": agility, "for the Blast": GEAR_BONUS}), Sum({"Willpower": willpower})
    )


@checked
def dissonance_av(*, willpower: Rank, power: Rank, edition: Edition = "rank") -> Sum:
    """An attack with Dissonance."""
    if edition == "rank":
        return Sum({"Willpower": willpower, "Power": power})
    return Sum({"Willpower": willpower})


@checked
def dissonance_dv(*, target_willpower: Rank, target_power: Rank, edition: Edition = "rank") -> Sum:
    """The DV against Dissonance."""
    if edition == "rank":
        return Sum({"Willpower": target_willpower, "Power": target_power})
    return Sum({"Willpower": target_willpower})


@checked
def armor_dv(
    *, defense_attribute: Rank, armor: Rank, edition: Edition = "rank", using: str = "attribute"
) -> Sum:
    """The DV from armor. `using` names the defense attribute."""
    return with_gear((using, defense_attribute), ("armor", armor), edition)


@checked
def shield_dv(
    *, defense_attribute: Rank, shield: Rank, edition: Edition = "rank", using: str = "attribute"
) -> Sum:
    """The DV from an energy shield."""
    return with_gear((using, defense_attribute), ("shield", shield), edition)


@checked
def ward_dv(
    *,
    defense_attribute: Rank,
    psi_weapon: Rank,
    edition: Edition = "rank",
    using: str = "attribute",
) -> Sum:
    """The DV from Ward, with a psiblade or a psistaff."""
    return with_gear((using, defense_attribute), ("psi weapon", psi_weapon), edition)
