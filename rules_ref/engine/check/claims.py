"""Judging one claim or one table: its target is worked out, and its text is held against that."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules_ref.dice import Verdict
from rules_ref.engine.check import beside, labels, throws
from rules_ref.engine.check.answers import parse_answer
from rules_ref.engine.check.editions import edition_of
from rules_ref.engine.check.entries import entries
from rules_ref.engine.check.expressions import asking, source_of, value_by_label
from rules_ref.engine.check.facts import judge_table
from rules_ref.engine.check.numbers import as_number
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.sweeps import judge_sweep
from rules_ref.engine.check.values import Disagreement, is_value, judge
from rules_ref.engine.check.vocabulary import key
from rules_ref.engine.parse import limits
from rules_ref.engine.parse.findings import Finding, Problem
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import Claim, Facts
from rules_ref.engine.parse.typography import plain, tidy


def judge_claim(claim: Claim, scope: Scope, items: Sequence[Claim] = ()) -> object:
    """Raise a Problem if the claim is wrong. Gives an {n}'s value, or what judge_sweep gives."""
    if len(tidy(claim.text) + claim.target) > limits.CLAIM_CHARACTERS:
        raise Problem(f"the claim is over the limit of {limits.CLAIM_CHARACTERS} characters")
    if claim.role == "n":
        return judge_value(claim, scope)
    if claim.role == DICE:
        judge_dice(claim, scope)
    elif claim.role == "wrong":
        judge_erratum(claim, scope)
    else:
        return judge_sweep(claim, scope, items)
    return None


def judge_value(claim: Claim, scope: Scope) -> object:
    target = tidy(claim.target or value_by_label(claim, scope))
    tree = asking(target, scope)
    vocabulary = scope.vocabulary(tree)
    text, asked = claim.text, tree
    answer = parse_answer(text, vocabulary)
    if answer:
        text = with_words_before(claim)
        if is_yes_or_no_of(tree, answer.verb.outcome.name, scope):
            asked = tree.value  # type: ignore[attr-defined]
    value = scope.evaluate(asked)
    edition = edition_of(claim, vocabulary.editions)
    if edition and not isinstance(tree, ast.BinOp | ast.Compare):  # Those may compare editions.
        usual, value = value, scope.evaluate(asked, edition)
        if repr(value) != repr(usual):
            target += f" in the {edition} edition"
    try:
        judge(text, target, value, source_of(asked, scope), vocabulary)
    except Disagreement as wrong:
        if scope.is_input(tree):
            raise Disagreement(f"{wrong}, an input of the example; make the two agree") from wrong
        raise Disagreement(str(wrong), (e.shifted(claim.start) for e in wrong.edits)) from wrong
    throws.hold_die(claim, tree, scope)
    if answer:
        beside.hold_doer(claim, text, tree, scope)
    elif as_number(value) is not None:
        beside.hold_label(claim, tree, value, scope)
        beside.hold_unit(claim, tree, scope)
        throws.hold_chance(claim, tree, value, scope)
        throws.hold_roller(claim, tree, scope)
        throws.hold_bound(claim, tree, scope)
        beside.hold_denial(claim, tree, value, scope)
        beside.hold_echo(claim, value)
    return value


def with_words_before(claim: Claim) -> str:
    """An outcome word, with any "never" or "is" that stands just outside the claim."""
    before = plain(claim.before)
    is_passive = re.search(r"\b(?:is|are|was|were|gets?)(?: not|n't| never)?\s+$", before)
    text = claim.text
    if is_passive and key(text) == "hit":
        text = f"is {text}"
    if labels.NEGATION.search(before):
        text = f"not {text}"
    return text


def is_yes_or_no_of(tree: ast.expr, question: str, scope: Scope) -> bool:
    """Whether a target such as `verdict.success` is of something that can be asked directly."""
    if not isinstance(tree, ast.Attribute) or tree.attr == question:
        return False
    owner = scope.evaluate(tree.value)
    return isinstance(getattr(owner, question, None), bool) and isinstance(owner, Verdict)


def judge_erratum(claim: Claim, scope: Scope) -> None:
    alone = replace(claim, before="", after="")  # A wrong label is not what is quoted.
    try:
        if claim.target and is_value(claim.text, scope.vocabulary()):
            judge_value(alone, scope)
        else:
            judge_sweep(alone, scope)
    except Disagreement:
        return
    raise Problem(f"{tidy(claim.text)} is marked as wrong, but the rules agree with it")


def judge_dice(claim: Claim, scope: Scope) -> None:
    games = scope.vocabulary().games
    count, sides = re.split("[dD]", claim.text)
    for game in games:
        for dice in game.dice:
            if sides == str(dice.sides) and count in ("", str(dice.count)):
                return
    rolls = [
        f"{game.title} rolls {' or '.join(map(str, game.dice)) or 'no dice'}" for game in games
    ]
    raise Problem(
        f"the text says {claim.text}, but {' and '.join(rolls)}; if no rule rolls it, write"
        f" {{flavor}}`{claim.text}`"
    )


def judge_facts(table: Facts, scope: Scope) -> Iterator[Finding]:
    tree = asking(table.target, scope)
    vocabulary, source = scope.vocabulary(tree), source_of(tree, scope)
    headings = [cell.text for cell in table.rows[0]]
    actual = entries(scope.evaluate(tree, table.edition), headings, table.edition, vocabulary)
    yield from judge_table(table, actual, source, vocabulary)
