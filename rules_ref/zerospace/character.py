"""Anyone or anything that attacks or is attacked."""

from dataclasses import dataclass
from typing import Literal

from rules_ref.model.guards import Checked, Count

Rank = Count
Attribute = Literal["Brawn", "Agility", "Willpower", "Power"]

USUAL_LOWEST = 1
USUAL_HIGHEST = 10

#: The rank or rating of something that you do not have.
NONE = 0


@dataclass(frozen=True, kw_only=True)
class Character(Checked):
    """Attributes, gear and circumstances. In the rating edition, gear's numbers are ratings."""

    brawn: Rank = NONE
    agility: Rank = NONE
    willpower: Rank = NONE
    power: Rank = NONE
    weapon: Rank = NONE
    armor: Rank = NONE
    #: An energy shield.
    shield: Rank = NONE
    #: A psiblade or a psistaff, in hand.
    psi_weapon: Rank = NONE
    has_ward: bool = False
    has_harmony: bool = False
    alert: bool = True
    #: Running or sprinting.
    running: bool = False
    inanimate: bool = False
    #: How many things help this side.
    bonuses: Count = NONE
    #: How many things hinder this side.
    penalties: Count = NONE

    @property
    def defense_bonuses(self) -> int:
        """How many things help a defense. Running or sprinting is one."""
        if self.running:
            return self.bonuses + 1
        return self.bonuses

    def rank_in(self, attribute: Attribute) -> int:
        """An attribute's rank. An inanimate object has no Willpower and no Power."""
        if attribute in ("Willpower", "Power") and self.inanimate:
            return NONE
        return int(getattr(self, attribute.lower()))
