"""Judging one claim or one table: its target is worked out, and its text is held against that."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from numbers import Real
from string import digits

from rules_ref.dice import Dice, Verdict
from rules_ref.engine.check.answers import parse_answer
from rules_ref.engine.check.editions import edition_of
from rules_ref.engine.check.facts import judge_table
from rules_ref.engine.check.formulas.judging import judge_formula
from rules_ref.engine.check.labels import check_label, check_unit, sentence_of, sure_label
from rules_ref.engine.check.outcomes import refuse_unknown_outcomes
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.targets import checked_target, objects_in, source_of, value_by_label
from rules_ref.engine.check.values import Disagreement, is_value, judge
from rules_ref.engine.check.vocabulary import key, names_of
from rules_ref.engine.parse import limits, numerals
from rules_ref.engine.parse.findings import Finding, Problem
from rules_ref.engine.parse.markup import DICE
from rules_ref.engine.parse.model import Claim, Facts
from rules_ref.engine.parse.typography import tidy
from rules_ref.engine.tabulate.rolled import rolled_by


def judge_claim(claim: Claim, scope: Scope) -> object:
    """Raise a Problem if the claim is wrong. Gives an {n}'s value, or a formula's proof."""
    if len(tidy(claim.text) + claim.target) > limits.CLAIM_CHARACTERS:
        raise Problem(f"the claim is over the limit of {limits.CLAIM_CHARACTERS} characters")
    if claim.role == "n":
        return _judge_value(claim, scope)
    if claim.role == DICE:
        _judge_dice_name(claim, scope)
    elif claim.role == "wrong":
        _judge_erratum(claim, scope)
    else:
        return judge_formula(claim, scope)
    return None


def judge_facts(table: Facts, scope: Scope) -> Iterator[Finding]:
    tree = checked_target(table.target, scope)
    target = scope.evaluate(tree, table.edition)
    return judge_table(table, target, source_of(tree, scope), scope.vocabulary(tree))


def _judge_value(claim: Claim, scope: Scope) -> object:
    target = tidy(claim.target or value_by_label(claim, scope))
    tree = asked = checked_target(target, scope)
    vocabulary, text = scope.vocabulary(tree), claim.text
    refuse_unknown_outcomes(scope.defined(tree), vocabulary)
    answer = parse_answer(text, vocabulary)
    if answer:
        text = _with_words_before(claim)
    if answer and isinstance(tree, ast.Attribute):
        owner = scope.evaluate(tree.value)
        if isinstance(owner, Verdict) and hasattr(owner, answer.verb.outcome.name):
            asked = tree.value  # "Is hit" asks the verdict, even if aimed at `verdict.success`.
    value, edition = scope.evaluate(asked), edition_of(claim, vocabulary.editions)
    if edition and not _compares_editions(asked, value, edition, scope):
        as_written, value = value, scope.evaluate(asked, edition)
        if repr(value) != repr(as_written):
            target += f" in the {edition} edition"
    try:
        judge(text, target, value, source_of(asked, scope), vocabulary)
    except Disagreement as wrong:
        if scope.is_input(tree):
            raise Disagreement(f"{wrong}, an input of the example; make the two agree") from wrong
        guessed = "" if claim.target else " (taken from its label)"
        edits = [edit.shifted(claim.start) for edit in wrong.edits]
        raise Disagreement(f"{wrong}{guessed}", edits) from wrong
    if isinstance(value, Real) and not isinstance(value, bool):
        check_unit(claim, source_of(asked, scope), vocabulary)
        _check_label(claim, asked, value, edition, scope)
    return value


def _check_label(claim: Claim, target: ast.expr, value: object, edition: str, scope: Scope) -> None:
    """Pass a sentence that is true of something in the example, whatever it is aimed at."""
    label = sure_label(claim, scope.vocabulary(target))
    if not label:
        return
    names = [name for term in label.terms for name in names_of(term)]
    for thing in objects_in(scope, edition).values():
        if any(getattr(thing, name, None) == value for name in names):
            return
    check_label(claim, [source_of(target, scope)], scope.vocabulary(target))
    if isinstance(target, ast.Attribute):  # Such as `ann.blade`, where `ann` has a Might too.
        owner = scope.evaluate(target.value, edition)
        own = next((name for name in names if hasattr(owner, name)), "")
        if own and not any(name in target.attr for name in names):  # As in `boosted_might`.
            said = f"{ast.unparse(target.value)}.{own} is {getattr(owner, own)}"
            raise Disagreement(f"the text calls this {label.words}, but {said}")


def _compares_editions(target: ast.expr, value: object, edition: str, scope: Scope) -> bool:
    """Whether no one edition gives the value, as none gives that of `now.av - then.av`."""
    editions = [edition, *scope.vocabulary(target).editions]
    return isinstance(value, Real) and all(scope.evaluate(target, e) != value for e in editions)


def _with_words_before(claim: Claim) -> str:
    """An outcome word, with any "never" or "is" that stands just outside the claim."""
    before, text = sentence_of(claim.before).lower(), claim.text
    if key(text) == "hit" and re.search(
        r"\b(?:is|are|was|were|be|gets?)(?: not|n't| never)? $", before
    ):
        text = f"is {text}"
    if re.search(r"(?:\b(?:never|not|cannot|no longer)|n't)(?: is| gets?| be)? $", before):
        text = f"not {text}"
    return text


def _judge_erratum(claim: Claim, scope: Scope) -> None:
    alone = replace(claim, before="", after="")  # A wrong label is not what is quoted.
    try:
        if claim.target and is_value(claim.text, scope.vocabulary()):
            _judge_value(alone, scope)
        else:
            judge_formula(alone, scope)
    except Disagreement:
        return
    raise Problem(f"{tidy(claim.text)} is marked as wrong, but the rules agree with it")


def _names_of(dice: Iterable[Dice]) -> list[str]:
    """The dice names within these dice's own names."""
    return list(dict.fromkeys(name for each in dice for name in numerals.DICE.findall(str(each))))


def _is_among(written: str, names: list[str]) -> bool:
    """Where 2d20 is rolled, a page may speak of a d20. And a d20 is 1d20."""
    spellings = {f"1{name}" if name[0] in "dD" else name.lstrip(digits) for name in names}
    return written.lower() in map(str.lower, [*names, *spellings])


def _judge_dice_name(claim: Claim, scope: Scope) -> None:
    games = scope.vocabulary().games
    if any(_is_among(claim.text, _names_of(game.dice)) for game in games):
        return
    rolls = []
    for game in games:
        names = _names_of([*game.dice, *rolled_by(game)])
        if _is_among(claim.text, names):
            return
        said = " or ".join(names[:8]) + " …" * (len(names) > 8)
        rolls.append(f"{game.title} rolls {said or 'no dice with such a name'}")
    raise Problem(
        f"the text says {claim.text}, but {' and '.join(rolls)}; if no rule rolls it, write"
        f" {{flavor}}`{claim.text}`"
    )
