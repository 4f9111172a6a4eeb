"""Judging a formula or a statement, which is held over the whole range of the rules' inputs."""

from collections.abc import Sequence
from dataclasses import replace

from rules_ref.engine.check import beside
from rules_ref.engine.check.aims import aim, rule_by_label
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.statements.formulas import judge_formula
from rules_ref.engine.check.statements.shapes import judge_statement
from rules_ref.engine.parse.model import Claim


def judge_sweep(claim: Claim, scope: Scope, items: Sequence[Claim] = ()) -> None:
    """Raise a Disagreement if the words are false, or a Problem if they cannot be read.

    Any role but `says` is read as a formula. `items` are the conditions listed under a statement.
    """
    target, vocabulary = aim(claim, scope)
    if claim.role == "says":
        judge_statement(claim.text, target, vocabulary, [item.text for item in items])
        return
    if not target.name and "=" not in claim.text:
        target = replace(rule_by_label(claim, vocabulary), fixed=target.fixed)
    if target.name:
        is_declared = not target.rule or vocabulary.is_the_games(target.rule)
        is_yours = beside.hold_formula(claim, target.name, is_declared, vocabulary)
        target = replace(target, is_yours=is_yours)
    judge_formula(claim.text, target, vocabulary)
