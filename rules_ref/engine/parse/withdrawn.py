"""Markup that only earlier releases had. Each use is a finding, and `update` migrates it."""

from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.findings import WITHDRAWN, Finding
from rules_ref.engine.parse.model import Claim

SAYS = "says"
ROLES = SAYS, "unchecked"
WHEN = "when"


def report(old: Claim, at: Context) -> None:
    markup = f":{WHEN}:" if old.role == WHEN else f"{{{old.role}}}"
    message = f"{markup} is no longer read; run `rules-ref update`, which keeps its words"
    at.page.findings.append(Finding(old.place, message, kind=WITHDRAWN))
    at.page.withdrawn.append((at.unit_for(old.place.line), at.placed(old)))
