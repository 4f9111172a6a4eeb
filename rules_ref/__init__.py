"""Reference rules for two tabletop combat systems: `rules_ref.swn` and `rules_ref.zerospace`.

Those two packages and the names below are the public Python interface. The rest is tooling.
"""

from rules_ref.errors import RulesError
from rules_ref.inputs import Input
from rules_ref.sums import Sum

__all__ = ["Input", "RulesError", "Sum"]
