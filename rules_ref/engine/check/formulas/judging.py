"""Judging a formula: finding what it is about, and holding each reading of it to that."""

import ast
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from lark import Token

from rules_ref.engine.cases import Read
from rules_ref.engine.check import labels, units_of_measure
from rules_ref.engine.check.editions import edition_of
from rules_ref.engine.check.formulas.arithmetic import Quantity, value_of
from rules_ref.engine.check.formulas.reading import Node, trees_of
from rules_ref.engine.check.formulas.subjects import FunctionSubject, SceneSubject, Subject
from rules_ref.engine.check.numbers import as_number
from rules_ref.engine.check.proof import Disproved, Proof, Test, prove, short
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.targets import checked_target, source_of
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Term, Vocabulary, key
from rules_ref.engine.parse.findings import Problem, Unreadable
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain
from rules_ref.model.games import Result
from rules_ref.model.inputs import EDITION, Input


class _Absent(Exception):
    """Something that the formula names does not exist in this case, as a miss has no margin."""


def judge_formula(claim: Claim, scope: Scope) -> Proof:
    """Raise a Problem unless it is true."""
    refusals = []
    for vocabulary in _vocabulary_for(claim, scope).for_each_game():
        try:
            trees = trees_of(claim.text, vocabulary)
            return _judge_readings(trees, _subject_of(claim, trees[0], scope, vocabulary))
        except Unreadable as refusal:  # On a page with no game, it may be in another's words.
            refusals.append(refusal)
    raise refusals[0]


def _target_in(claim: Claim) -> tuple[ast.expr, list[ast.keyword]]:
    tree = ast.parse(plain(claim.target).strip(), "<target>", "eval").body
    return (
        (tree.func, tree.keywords) if isinstance(tree, ast.Call) and not tree.args else (tree, [])
    )


def _vocabulary_for(claim: Claim, scope: Scope) -> Vocabulary:
    return scope.vocabulary(_target_in(claim)[0] if claim.target else None)


def _subject_of(claim: Claim, tree: Node, scope: Scope, vocabulary: Vocabulary) -> Subject:
    edition = edition_of(claim, vocabulary.editions)
    fixed = {EDITION: edition} if edition else {}
    if not claim.target:
        return _subject_by_label(claim, tree, fixed, vocabulary)
    function, keywords = _target_in(claim)
    fixed |= {str(each.arg): scope.evaluate(each.value) for each in keywords}
    if edition and fixed[EDITION] != edition:
        raise Problem(f"this stands in the {edition} edition's tab; remove the other edition")
    name = source_of(function, scope) or "the target"
    is_bare = isinstance(function, ast.Name) and function.id not in scope.names.keys() - scope.lent
    rule = vocabulary.rules.get(name) if is_bare else None
    if is_bare and not rule and (name in vocabulary.results or vocabulary.member(name)):
        return SceneSubject(name, fixed, vocabulary)
    if not rule:
        rule = scope.evaluate(checked_target(ast.unparse(function), scope))
    if not callable(rule):
        raise Problem("a formula's target is a rule, such as <the_rule>; for a value, use {n}")
    labels.check_label(claim, [name], vocabulary)
    return FunctionSubject(name, rule, fixed, vocabulary)


def _subject_by_label(
    claim: Claim, tree: Node, fixed: dict[str, str], vocabulary: Vocabulary
) -> Subject:
    """An equation is about its first result. Else its label, or its row and column, name one."""
    is_an_equation = tree.data == "equation" and len(tree.children) > 1
    label = labels.label_before(claim.before, vocabulary)
    row, column = (re.sub(r"(?i)(.*)\bagainst (.+)", r"\2 \1", each) for each in claim.headings)
    names = [label.words if label else "", f"{row} {column}", f"{column} {row}", row, column]
    for words in _tokens(tree, "NAME") if is_an_equation else names:
        for term in vocabulary.terms.get(key(words), []):
            if not isinstance(term, Result):
                continue
            of_the_scene = SceneSubject(term.name, fixed, vocabulary)
            is_in_the_scene = vocabulary.scene and of_the_scene.quantity(term)
            if term.name in vocabulary.rules and not (is_an_equation and is_in_the_scene):
                return FunctionSubject(term.name, vocabulary.rules[term.name], fixed, vocabulary)
            if is_in_the_scene:
                return of_the_scene
    raise Unreadable("", "nothing says what it is about; end it with a target, such as <the_rule>")


def _tokens(tree: Node, kind: str) -> list[Token]:
    return list(tree.scan_values(lambda each: getattr(each, "type", "") == kind))


def _meanings(name: Node, vocabulary: Vocabulary) -> list[Term]:
    """What a name can mean, on the side that it names, if it names one."""
    ((word,), sides) = _tokens(name, "NAME"), _tokens(name, "SIDE")
    owners = ["", *(vocabulary.sides[side] for side in sides)]
    return [term for term in vocabulary.meanings(word) if not sides or term.owner in owners]


def _named(subject: Subject, is_an_equation: bool, name: Node) -> Quantity:
    """What the rules work out comes before what they are given, and the subject's side first."""
    vocabulary, (word,) = subject.vocabulary, _tokens(name, "NAME")
    owner = vocabulary.owner_of(subject.name)
    terms = _meanings(name, vocabulary)
    if not is_an_equation:
        terms = [term for term in terms if term.name != subject.name]
    is_of_a_function = isinstance(subject, FunctionSubject)
    terms.sort(key=lambda e: (isinstance(e, Input) != is_of_a_function, e.owner not in (owner, "")))
    for term in terms:
        if found := subject.quantity(term):
            return Quantity(partial(_number, found, term, word, vocabulary), found.words)
    whose = "".join(f"the {side}'s " for side in _tokens(name, "SIDE"))
    raise subject.lacks(whose + word.value)


def _number(
    quantity: Quantity, term: Term, word: Token, vocabulary: Vocabulary, scene: Any, read: Read
) -> Any:
    """A second Input of one name, such as a rating, covers only its own values."""
    value = quantity.get(scene, read)
    if isinstance(term, Input) and term is not vocabulary.inputs[term.name]:
        is_left_out = value in vocabulary.inputs[term.name].values and value not in term.values
        if is_left_out and word != key(term.name):
            raise _Absent
    if type(value) is int:
        return value
    if value is None:
        raise _Absent
    if as_number(value) is None:
        raise Unreadable(word.value, "it is not a number")
    return as_number(value)


def _test_of(tree: Node, subject: Subject) -> tuple[Test, str]:
    """One reading as a test, and in words."""
    vocabulary = subject.vocabulary
    meanings = [_meanings(name, vocabulary) for name in tree.find_data("name")]
    rules = subject.prepare(meanings)
    sides = tree.children if tree.data == "equation" else [tree]
    said = [value_of(side, partial(_named, subject, len(sides) > 1)) for side in sides]
    if len(sides) > 1:
        rules = said.pop(0)
    terms = [term for terms in meanings for term in terms] + vocabulary.named_for(subject.name)
    for unit in _tokens(tree, "UNIT"):
        if units_of_measure.usual(unit) not in {units_of_measure.usual(e.unit) for e in terms}:
            raise Disagreement(f"nothing here is measured in {unit}")
    words = " = ".join(side.words for side in [rules, *said])
    seen: list[Any] = []

    def run(make_scene: Callable[[], Any], read: Read) -> bool:
        scene = make_scene() if subject.held is not None else None
        try:
            seen[:] = [side.get(scene, read) for side in [*said, rules]]
        except _Absent:
            seen[:] = [None]
        *values, actual = seen
        for value in values if actual is not None else ():
            is_same = value == actual or as_number(value) == as_number(actual) is not None
            if not is_same or isinstance(value, bool) != isinstance(actual, bool):
                raise Disproved(
                    f"the text gives {short(value)} and the rules give {short(actual)}."
                    f" It was read as: {words}"
                )
        return actual is not None

    return Test(run, seen, subject.held), words


def _judge_readings(trees: list[Node], subject: Subject) -> Proof:
    """A formula is true if every reading is, and false if none is."""
    proofs: dict[str, Proof] = {}
    faults: dict[str, Disagreement] = {}
    for tree in trees:
        test, words = _test_of(tree, subject)
        try:
            if words not in proofs and words not in faults:
                proofs[words] = prove(test, {subject.name}, subject.vocabulary)
        except Disagreement as fault:
            faults[words] = fault
    if proofs and faults:
        raise Unreadable(
            "", f"it may mean {min(proofs)}, which holds, or {min(faults)}; add brackets"
        )
    if faults:
        raise next(iter(faults.values()))
    proof = proofs.popitem()[1]
    if not any(proof.results):
        raise Problem(f"within the inputs' ranges, no case has a {subject.name} and these terms")
    return proof
