"""The judges of claims.py, as units.py calls them."""

from collections.abc import Sequence

from rules_ref.engine.check import claims
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.parse.model import Claim
from rules_ref.model.sums import Sum

judge_facts = claims.judge_facts


def judge_claim(claim: Claim, scope: Scope, items: Sequence[Claim] = ()) -> str:
    value = claims.judge_claim(claim, scope, items)
    return f"{value:d} = {value.working}" if isinstance(value, Sum) and value.working else ""
