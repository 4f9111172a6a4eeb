"""Judging a statement, a formula or a property, which is held over every case that it covers."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from rules_ref.engine.check import labels
from rules_ref.engine.check.editions import edition_of
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.statements.propositions import BEYOND, FAILS
from rules_ref.engine.check.statements.scanner import Unreadable, gist_of, grammar, parse
from rules_ref.engine.check.statements.scenes import SceneWorld
from rules_ref.engine.check.statements.sentences import Sense, Sentence, cases_of, scope_of
from rules_ref.engine.check.statements.verdicts import conclude, fault_in, in_cases
from rules_ref.engine.check.statements.world import Target
from rules_ref.engine.check.targets import checked_target, source_of
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Vocabulary, arguments, key
from rules_ref.engine.parse.findings import Problem, nearest
from rules_ref.engine.parse.model import Claim, Rule
from rules_ref.engine.parse.rules import OVERRIDES, WHEN
from rules_ref.model.inputs import EDITION

_OTHER_WAYS = "Reword it, aim it at a property in its rule, or leave it as plain prose for review"


class Proof(NamedTuple):
    """What review must know of a sentence that holds."""

    #: The names of the rules that it asks.
    asks: frozenset[str] = frozenset()
    #: What it is about, and how it is hedged.
    gist: str = ""


def judge_sweep(claim: Claim, scope: Scope, items: Sequence[Claim] = ()) -> Proof:
    """Raise a Problem unless the claim is true.

    `items` are the conditions listed under a statement.
    """
    if claim.role == WHEN:
        return _judge_scope(claim, scope)
    if claim.role == OVERRIDES:
        return _judge_exception(claim, scope)
    asked: set[str] = set()
    try:
        for senses in _senses_of(claim, items, scope):
            if not any(sense.asked for sense in senses):
                raise Unreadable("", "it speaks only of inputs, and so asks the rules nothing")
            conclude(senses, [_fault_in(sense, claim, scope) for sense in senses])
            asked.update(*(sense.asked for sense in senses))
    except Unreadable as refusal:
        refusal.args = (f"{refusal}. {_OTHER_WAYS}",)
        raise
    vocabulary = _vocabulary_for(claim, scope)
    read = [] if claim.property_of else [claim, *items]
    parts = [part for each in read for part in each.text.split("**")]  # Bold groups words.
    return Proof(frozenset(asked), "; ".join(gist_of(part, vocabulary) for part in parts))


def _fault_in(sense: Sense, claim: Claim, scope: Scope) -> Problem | None:
    exceptions = [each for rule in claim.speaks_for for each in rule.exceptions]
    cases = []
    for exception in dict.fromkeys(exceptions) if sense.proposition.is_plain else ():
        cases.append(cases_of(exception, sense, _names_in(scope)))
    try:
        fault = fault_in(sense, [each for each in cases if each])
    except Unreadable as refusal:
        return refusal
    if isinstance(fault, Disagreement) and sense.proposition.is_plain:
        for exception in exceptions:
            if not _can_be_read(exception, scope):
                why = f"this cannot be judged until its exception '{exception.title}' can be read"
                return Problem(why)
        fault.args = (f"{fault}{_how_to_excuse(claim)}",)
    return fault


def _can_be_read(rule: Rule, scope: Scope) -> bool:
    """Where there is a target only the words are tried: it may be a name on the rule's own page."""
    try:
        if rule.when:
            parse(rule.when, "scope", scope.vocabulary())
        for claim in rule.claims:
            items = claim.items_among(rule.claims)
            if claim.lead is not None or claim.property_of:
                continue
            if claim.target:
                Sentence(claim, items, scope.vocabulary(), {})
            else:
                _senses_of(claim, items, scope)
    except Problem:
        return False
    return True


def _how_to_excuse(claim: Claim) -> str:
    if ids := [rule.id for rule in claim.speaks_for if rule.id]:
        return f". If another rule says so, give that `:overrides: {ids[0]}`"
    hint = nearest(claim.text, claim.may_repeat)
    return hint and f". A rule's exceptions excuse only its own words{hint}"


def _names_in(scope: Scope) -> dict[str, Any]:
    """What a property's Python sees. On a game's page, its rules need no prefix."""
    own = vars(scope.games[scope.game].rules) if scope.game else {}
    return {name: own[name] for name in own if not name.startswith("_")} | scope.names


def _senses_of(
    claim: Claim, items: Sequence[Claim], scope: Scope, *, varies_all: bool = False
) -> list[list[Sense]]:
    """For each subject, every way to understand it. A page with no game may mean any game."""
    by_subject: dict[int, dict[str, Sense]] = {}
    refusals: list[Problem] = []
    for vocabulary in _vocabulary_for(claim, scope).for_each_game():
        try:
            sentence = Sentence(claim, items, vocabulary, _names_in(scope))
            world = sentence.world(_target_of(claim, scope, vocabulary), varies_all=varies_all)
            for index, senses in enumerate(sentence.senses(world)):
                by_subject.setdefault(index, {}).update({sense.words: sense for sense in senses})
        except Unreadable as refusal:
            refusals.append(refusal)
    if not by_subject:
        raise max(refusals, key=lambda refusal: getattr(refusal, "progress", 0))
    return [list(senses.values()) for senses in by_subject.values()]


def _is_a_bare_name(claim: Claim, scope: Scope) -> bool:
    """Whether the target is a word of the game's, and not something that the page's Python made."""
    vocabulary = scope.vocabulary()
    is_named = claim.target in vocabulary.results or hasattr(vocabulary.scene, claim.target or "?")
    return is_named and claim.target not in set(scope.names) - scope.lent


def _vocabulary_for(claim: Claim, scope: Scope) -> Vocabulary:
    if not claim.target or claim.property_of or _is_a_bare_name(claim, scope):
        return scope.vocabulary()
    return scope.vocabulary(checked_target(claim.target, scope))


def _target_of(claim: Claim, scope: Scope, vocabulary: Vocabulary) -> Target:
    if claim.property_of:
        target = Target()
    elif not claim.target:
        target = _target_by_label(claim, vocabulary)
    elif _is_a_bare_name(claim, scope):
        target = Target(claim.target, vocabulary.rules.get(claim.target))
    else:
        target = _evaluated_target(claim, checked_target(claim.target, scope), scope)
    edition = edition_of(claim, vocabulary.editions)
    if edition and target.fixed.get(EDITION, edition) != edition:
        raise Problem(f"this stands in the {edition} edition's tab; remove the other edition")
    if edition:
        target = replace(target, fixed={**target.fixed, EDITION: edition})
    if claim.role != "says" and target.name:
        is_declared = vocabulary.is_the_games(target.function)
        is_yours = labels.check_formula_label(claim, target.name, is_declared, vocabulary)
        target = replace(target, is_yours=is_yours)
    return target


def _evaluated_target(claim: Claim, tree: ast.expr, scope: Scope) -> Target:
    name, function, keywords = source_of(tree, scope) or "the target", tree, []
    if isinstance(tree, ast.Call) and not tree.args:
        function, keywords = tree.func, tree.keywords
    rule = scope.evaluate(function)
    if callable(rule):
        fixed = {str(each.arg): scope.evaluate(each.value) for each in keywords}
        for unknown in sorted(set(fixed) - set(arguments(rule))):
            raise Problem(f"the rule has no argument {unknown}{nearest(unknown, arguments(rule))}")
        return Target(name, rule, fixed)
    if claim.role != "says":
        raise Problem("a formula's target is a rule, such as <the_rule>; for a value, use {n}")

    def value(edition: str = "") -> object:
        return scope.evaluate(tree, edition)

    return Target(name, value)


def _target_by_label(claim: Claim, vocabulary: Vocabulary) -> Target:
    """A formula with no target is about what its label, or its row and its column, name."""
    if claim.role == "says" or "=" in claim.text:
        return Target()
    label = labels.label_before(claim.before, vocabulary)
    row, column = (re.sub(r"(?i)(.*)\bagainst (.+)", r"\2 \1", each) for each in claim.headings)
    for words in [label.words if label else "", f"{row} {column}", f"{column} {row}", row, column]:
        for term in vocabulary.terms.get(key(words), []):
            if not term.is_input and term.value is None:
                return Target(term.name, vocabulary.rules.get(term.name))
    return Target()


def _judge_scope(claim: Claim, scope: Scope) -> Proof:
    vocabulary = scope.vocabulary()
    if not vocabulary.scene or not claim.rule:
        raise Problem("`:when:` speaks of a game's scene; give the page a `game:` that has one")
    world = SceneWorld(vocabulary, Target(), [], vocabulary.inputs)
    is_in_scope = scope_of(claim.rule, world).get
    if not any(world.survey(lambda: is_in_scope() or None)):
        raise Problem("within the inputs' ranges, no case is as this `:when:` says")
    return Proof()


def _judge_exception(claim: Claim, scope: Scope) -> Proof:
    """An exception must excuse something: some sentence of the general rule fails in its cases."""
    exception = claim.rule
    assert exception
    general = next((rule for rule in exception.overridden if rule.id == claim.text), None)
    if not general or general is exception:
        raise Problem(f"no other rule has `:id: {claim.text}`; name the one that this overrides")
    for sentence in general.claims:
        if sentence.lead is None and _needs_excusing(sentence, general, exception, scope):
            return Proof()
    raise Problem(
        f"this exception changes nothing: in its cases, all that '{general.title}' says is true"
        f" or is not excused; take {claim.text} off this line, or give this rule a `:when:`"
    )


def _needs_excusing(claim: Claim, general: Rule, exception: Rule, scope: Scope) -> bool:
    items = claim.items_among(general.claims)
    with suppress(Problem):  # The sentence has a finding of its own.
        for senses in _senses_of(claim, items, scope, varies_all=True):
            for sense in senses:
                cases = sense.proposition.is_plain and cases_of(exception, sense, _names_in(scope))
                if not cases:
                    continue
                judge = in_cases(sense, [sense.world.staged(cases.get)], sense.proposition.test)
                if any(result in (FAILS, BEYOND) for result, _ in sense.world.survey(judge)):
                    return True
    return False


def warm_up(vocabulary: Vocabulary) -> None:
    """Fill the caches that every statement about a game uses."""
    grammar()
    if vocabulary.scene:
        world = SceneWorld(vocabulary, Target(), [], [EDITION])
        world.warm_up()
