"""The migration of the {unchecked} role, which pages in the second released format may have."""

import re

from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.findings import Edit, Finding, edited

ROLE = "unchecked"
MESSAGE = "{unchecked} is no longer a role; run `rules-ref update`, which leaves just its words"
#: What is plain text inside a role, and Markdown outside one.
_MARKUP = re.compile(r"[*_`[\]<&$~{]|\\(?!\|)|^[#>]|^[-+:%](?=\s)")


def report(role: re.Match[str], at: Context) -> None:
    """Add the finding whose edit strips the role. Its numbers stay unchecked, as flavor."""
    words = _MARKUP.sub(r"\\\g<0>", role["content"])
    if at.page.strict:
        numbers = numerals.unmarked_spans(words, in_rule=at.in_rule, in_example=bool(at.example))
        numbers += [dice.span() for dice in numerals.DICE.finditer(words)]
        words = edited(words, [Edit(a, b, f"{{flavor}}`{words[a:b]}`") for a, b in numbers])
    place = at.source.place_of(role.start())
    at.page.findings.append(Finding(place, MESSAGE, (Edit(*role.span(), words),)))
