"""A rule's scope, exceptions and properties, and the links between the rules of a book."""

import re
from collections import defaultdict
from dataclasses import replace

from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.fences import Fence
from rules_ref.engine.parse.model import Claim, Page, Rule
from rules_ref.engine.parse.typography import tidy

#: A rule's options that are judged as its claims are. Each is the role of such a claim.
WHEN, OVERRIDES = "when", "overrides"

_FUNCTION = re.compile(r"^def (\w+)(.*?)(?=^def |\Z)", re.MULTILINE | re.DOTALL)


def read_options(rule: Rule, fence: Fence, at: Context) -> None:
    """Read what a rule says of itself, once its body has been read."""
    rule.id = fence.option("id")
    if WHEN in fence.options:
        rule.when, line = fence.options[WHEN]
        at.unit_for(line).claims.append(Claim(at.place(line), WHEN, rule.when, rule=rule))
    if OVERRIDES in fence.options:
        names, line = fence.options[OVERRIDES]
        rule.overrides = [name.lstrip("#") for name in names.replace(",", " ").split()]
        for name in rule.overrides:
            at.unit_for(line).claims.append(Claim(at.place(line), OVERRIDES, name, rule=rule))
    _refuse_idle_properties(rule, at)


def _refuse_idle_properties(rule: Rule, at: Context) -> None:
    aimed_at = {claim.target for claim in rule.claims}
    for code in rule.code:
        for function in _FUNCTION.finditer(code.text):
            name = function[1]
            is_called = at.source.text.count(f"{name}(") > 1
            if "assert " in function[2] and name not in aimed_at and not is_called:
                line = code.place.line + code.text.count("\n", 0, function.start())
                at.report(line, f"no sentence is aimed at this; write {{says}}`words <{name}>`")


def _has_property(rule: Rule, name: str) -> bool:
    return any(name == each[1] for code in rule.code for each in _FUNCTION.finditer(code.text))


def _words_of(claim: Claim) -> str:
    """What two claims have in common if one repeats the other."""
    words = re.sub(r"\*|\b(?:the|an?)\b", " ", claim.text.lower())
    return f"{tidy(words)} <{claim.target}>"


def link_rules(pages: list[Page]) -> None:
    """Tell each rule its exceptions, and each claim the rules that it speaks for."""
    for in_manual in (False, True):  # The manual's rules only show the markup.
        _link([page for page in pages if page.in_manual == in_manual])


def _link(pages: list[Page]) -> None:
    rules = [rule for page in pages for rule in page.rules]
    stated: dict[tuple[str | None, str], list[Rule]] = {}
    general: dict[str | None, tuple[str, ...]] = defaultdict(tuple)
    for page in pages:
        for rule in page.rules:
            rule.exceptions = [each for each in rules if rule.id in each.overrides]
            rule.overridden = [each for each in rules if each.id in rule.overrides]
            for claim in rule.claims:
                stated.setdefault((page.game, _words_of(claim)), []).append(rule)
                if rule.exceptions:
                    general[page.game] += (claim.text,)
    for page in pages:
        for unit in page.units:
            for index, claim in enumerate(unit.claims):
                if claim.role in ("says", "formula"):
                    game = claim.game or page.game
                    linked = _linked(claim, stated.get((game, _words_of(claim)), []))
                    may_repeat = () if linked.speaks_for else general[game]
                    unit.claims[index] = replace(linked, may_repeat=may_repeat)
    for rule in rules:
        rule.claims = [_linked(claim, [rule]) for claim in rule.claims]


def _linked(claim: Claim, same_words: list[Rule]) -> Claim:
    """A property is that of the claim's own rule, or of a rule that the claim repeats."""
    rules = [claim.rule] if claim.rule else []
    rules += [rule for rule in same_words if rule not in rules]
    having = [rule for rule in rules if claim.role == "says" and _has_property(rule, claim.target)]
    return replace(claim, speaks_for=tuple(rules), property_of=next(iter(having), None))
