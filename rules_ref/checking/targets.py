"""Judging one claim or one table: its target is worked out, and its text is held against that."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress

from rules_ref.checking.scope import Scope, games
from rules_ref.claims.facts import entries, judge_table
from rules_ref.claims.formulas import judge_formula
from rules_ref.claims.statements import Disagreement, is_statement, judge
from rules_ref.claims.vocabulary import arguments
from rules_ref.locations import GAMES
from rules_ref.pages import limits
from rules_ref.pages.findings import Finding, Problem, nearest
from rules_ref.pages.markup import DICE
from rules_ref.pages.model import Claim, Facts
from rules_ref.pages.typography import plain, tidy
from rules_ref.sums import Sum


def parse_target(target: str) -> ast.expr:
    return ast.parse(plain(target).strip(), "<target>", "eval").body


def note_targets(claims: list[Claim], scope: Scope) -> None:
    """A name that one claim gives to the rules is an input for all the others."""
    for claim in claims:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            scope.note(parse_target(claim.target))


def asking(target: str, scope: Scope) -> ast.expr:
    if not target:
        raise Problem("this claims nothing; end it with a target, as in `25 <enemy.attack_value>`")
    tree = parse_target(target)
    if not scope.asks_the_rules(tree):
        scope.evaluate(tree)  # An unknown name is the likelier mistake, and has its own message.
        raise Problem(f"<{target}> asks the rules nothing; aim at a value from swn or zerospace")
    return tree


def judge_claim(claim: Claim, scope: Scope) -> str:
    """Raise a Problem if the claim is wrong. Otherwise give the sum behind it, if any."""
    if len(tidy(claim.text) + claim.target) > limits.CLAIM_CHARACTERS:
        raise Problem(f"the claim is over the limit of {limits.CLAIM_CHARACTERS} characters")
    if claim.role == "n":
        return judge_value(claim, scope)
    if claim.role == DICE:
        judge_dice(claim.text, scope.game)
    elif claim.role == "formula":
        judge_words(claim, scope)
    else:
        judge_erratum(claim, scope)
    return ""


def judge_value(claim: Claim, scope: Scope) -> str:
    tree = asking(claim.target, scope)
    value = scope.evaluate(tree)
    try:
        judge(claim.text, tidy(claim.target), value)
    except Disagreement as wrong:
        if scope.is_input(tree):
            raise Disagreement(f"{wrong}, an input of the example; make the two agree") from wrong
        raise Disagreement(str(wrong), (e.shifted(claim.start) for e in wrong.edits)) from wrong
    return f"{value:d} = {value.working}" if isinstance(value, Sum) and value.working else ""


def judge_words(claim: Claim, scope: Scope) -> None:
    tree = asking(claim.target, scope) if claim.target else None
    rule, fixed = None, {}
    if isinstance(tree, ast.Call) and not tree.args:
        rule = scope.evaluate(tree.func)
        fixed = {str(each.arg): scope.evaluate(each.value) for each in tree.keywords}
    elif tree:
        rule = scope.evaluate(tree)
    if tree and not callable(rule):
        raise Problem("a formula's target is a rule, such as <swn.hits>; for a value, use {n}")
    if rule and (unknown := set(fixed) - set(arguments(rule))):
        name = min(unknown)
        raise Problem(f"the rule has no argument {name}{nearest(name, arguments(rule))}")
    in_tab = rule and claim.edition and "edition" in arguments(rule)
    if in_tab and fixed.setdefault("edition", claim.edition) != claim.edition:
        raise Problem(f"this stands in the {claim.edition} edition's tab; remove the other edition")
    judge_formula(claim.text, rule, fixed, scope.vocabulary(tree))


def judge_erratum(claim: Claim, scope: Scope) -> None:
    try:
        if claim.target and is_statement(claim.text):
            judge_value(claim, scope)
        else:
            judge_words(claim, scope)
    except Disagreement:
        return
    raise Problem(f"{tidy(claim.text)} is marked as wrong, but the rules agree with it")


def judge_dice(name: str, game: str | None) -> None:
    allowed = {each: games()[each].DICE for each in ([game] if game else GAMES)}
    count, sides = re.split("[dD]", name)
    if not any(sides == str(d.sides) and count in ("", str(d.count)) for d in allowed.values()):
        rolls = " and ".join(f"{GAMES[each]} rolls {dice}" for each, dice in allowed.items())
        raise Problem(f"the text says {name}, but {rolls}")


def judge_facts(table: Facts, scope: Scope) -> Iterator[Finding]:
    tree = asking(table.target, scope)
    return judge_table(table, entries(scope.evaluate(tree), scope.vocabulary(tree)))
