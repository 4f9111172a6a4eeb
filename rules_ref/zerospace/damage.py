"""Borrowed damage, an optional rule. It is Rough Magic's, and not known to be ZeroSpace's."""

from rules_ref.model.guards import Count, checked

#: The Endurance levels that any hit costs.
LEVELS_PER_HIT = 1
#: The margin that costs one level more.
MARGIN_PER_LEVEL = 3


@checked
def endurance_lost(*, margin: Count) -> int:
    """The Endurance levels that a hit with this margin costs."""
    return LEVELS_PER_HIT + margin // MARGIN_PER_LEVEL
