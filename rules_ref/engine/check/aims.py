"""What a claim is aimed at: its target, or what its label names."""

import ast
import re
from contextlib import suppress
from dataclasses import replace
from itertools import product

from rules_ref.engine.check import labels
from rules_ref.engine.check.beside import attributes_of, source_of, things_in
from rules_ref.engine.check.editions import edition_of
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.statements.names import Target
from rules_ref.engine.check.vocabulary import Vocabulary, arguments, key
from rules_ref.engine.parse.findings import Problem, nearest
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain
from rules_ref.model.games import Result
from rules_ref.model.inputs import EDITION


def parse_target(target: str, scope: Scope) -> ast.expr:
    tree = ast.parse(plain(target).strip(), "<target>", "eval").body
    scope.lend_names(tree)
    return tree


def note_targets(claims: list[Claim], scope: Scope) -> None:
    """A name that one claim gives to the rules is an input for all the others."""
    for claim in claims:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            scope.note(parse_target(claim.target, scope))


def asking(target: str, scope: Scope) -> ast.expr:
    tree = parse_target(target, scope)
    if not scope.asks_the_rules(tree):
        scope.evaluate(tree)  # An unknown name is the likelier mistake, and has its own message.
        games = " or ".join(scope.games)
        raise Problem(f"<{target}> asks the rules nothing; aim at a value from {games}")
    return tree


def aim(claim: Claim, scope: Scope) -> tuple[Target, Vocabulary]:
    """What a formula or a statement is about: a function, a result of the scene, or a value."""
    vocabulary = scope.vocabulary()
    is_named = claim.target in vocabulary.results or hasattr(vocabulary.scene, claim.target or "?")
    if is_named and claim.target not in set(scope.names) - scope.lent:
        target = named_target(claim.target, vocabulary)
    elif claim.target:
        tree = asking(claim.target, scope)
        vocabulary = scope.vocabulary(tree)
        target = worked_target(claim, tree, scope)
    else:
        target = Target()
    edition = edition_of(claim, vocabulary.editions)
    if edition and target.fixed.get(EDITION, edition) != edition:
        raise Problem(f"this stands in the {edition} edition's tab; remove the other edition")
    if edition:
        target = replace(target, fixed={**target.fixed, EDITION: edition})
    return target, vocabulary


def named_target(name: str, vocabulary: Vocabulary) -> Target:
    if name in vocabulary.rules:
        return Target(name, rule=vocabulary.rules[name])
    return Target(name, result=vocabulary.results.get(name) or Result(name))


def worked_target(claim: Claim, tree: ast.expr, scope: Scope) -> Target:
    name, function, keywords = source_of(tree, scope), tree, []
    if isinstance(tree, ast.Call) and not tree.args:
        function, keywords = tree.func, tree.keywords
    rule = scope.evaluate(function)
    if callable(rule):
        fixed = {str(each.arg): scope.evaluate(each.value) for each in keywords}
        for unknown in sorted(set(fixed) - set(arguments(rule))):
            raise Problem(f"the rule has no argument {unknown}{nearest(unknown, arguments(rule))}")
        return Target(name or "the target", rule=rule, fixed=fixed)
    if claim.role != "says":
        raise Problem("a formula's target is a rule, such as <the_rule>; for a value, use {n}")

    def value(edition: str = "") -> object:
        return scope.evaluate(tree, edition)

    return Target(name or "the target", rule=value)


def rule_by_label(claim: Claim, vocabulary: Vocabulary) -> Target:
    """A formula with no target is about what its label, or its row and its column, name."""
    label = labels.label_before(claim.before, vocabulary)
    row, column = (re.sub(r"(?i)(.*)\bagainst (.+)", r"\2 \1", each) for each in claim.headings)
    namings = [f"{row} {column}", f"{column} {row}", row, column]
    if label:
        namings.insert(0, label.words)
    for words in namings:
        for term in vocabulary.terms.get(key(words), []):
            if not term.is_input and term.value is None:
                return named_target(term.name, vocabulary)
    return Target()


def value_by_label(claim: Claim, scope: Scope) -> str:
    """The target of a number that has none: what its label names, of whoever was named last."""
    vocabulary, things = scope.vocabulary(), things_in(scope)
    label = labels.label_before(claim.before, vocabulary)
    named = re.findall(r"\w+", claim.before.lower())
    holders = [name for name in reversed(named) if name in things]
    for term in getattr(label, "terms", []):
        attribute, owner = attributes_of(term)[0], vocabulary.owner_of(term.name)
        having = [name for name, thing in things.items() if attribute in dir(thing)]
        for holder, name in product(holders, having):
            if name == holder or getattr(things[name], owner, None) is things[holder]:
                return f"{name}.{attribute}"
        if len(having) == 1:
            return f"{having[0]}.{attribute}"
    raise Problem("this claims nothing; end it with a target, as in `25 <enemy.attack_value>`")
