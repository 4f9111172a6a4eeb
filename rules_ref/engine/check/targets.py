"""A claim's target as a Python expression: reading it, and finding what it is about."""

import ast
import re
from contextlib import suppress
from dataclasses import is_dataclass
from itertools import product
from typing import Any

from rules_ref.engine.check import labels
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.vocabulary import names_of
from rules_ref.engine.parse.findings import Problem
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain


def _parse_target(target: str, scope: Scope) -> ast.expr:
    tree = ast.parse(plain(target).strip(), "<target>", "eval").body
    scope.lend_names(tree)
    return tree


def note_targets(claims: list[Claim], scope: Scope) -> None:
    """A name that one claim gives to the rules is an input for all the others."""
    for claim in claims:
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            scope.note(_parse_target(claim.target, scope))


def checked_target(target: str, scope: Scope) -> ast.expr:
    """A target's tree. One that asks the rules nothing is refused."""
    tree = _parse_target(target, scope)
    if not scope.asks_the_rules(tree):
        scope.evaluate(tree)  # An unknown name is the likelier mistake, and has its own message.
        games = " or ".join(scope.games)
        raise Problem(f"<{target}> asks the rules nothing; aim at a value from {games}")
    return tree


def value_by_label(claim: Claim, scope: Scope) -> str:
    """The target of a number that has none: what its label names, of whoever was named last."""
    vocabulary, things = scope.vocabulary(), objects_in(scope)
    label = labels.label_before(claim.before, vocabulary)
    named = re.findall(r"\w+", claim.before.lower())
    holders = [name for name in reversed(named) if name in things]
    for term in getattr(label, "terms", []):
        attribute, owner = names_of(term)[0], vocabulary.owner_of(term.name)
        having = [name for name, thing in things.items() if attribute in dir(thing)]
        for holder, name in product(holders, having):
            if name == holder or getattr(things[name], owner, None) is things[holder]:
                return f"{name}.{attribute}"
        if len(having) == 1:
            return f"{having[0]}.{attribute}"
    raise Problem("this claims nothing; end it with a target, as in `25 <enemy.attack_value>`")


def source_of(target: ast.expr, scope: Scope) -> str:
    """The name of the function, constant or attribute that a target ends in."""
    node = scope.defined(target)
    if isinstance(node, ast.Call):
        node = node.func
    elif isinstance(node, ast.Subscript):
        node = node.value
    return str(
        getattr(node, "attr", None) or getattr(node, "id", None) or getattr(target, "id", "")
    )


def objects_in(scope: Scope, edition: str = "") -> dict[str, Any]:
    """The characters and scenes that the example has named."""
    return {
        name: value
        for name, value in scope.names_in(edition).items()
        if is_dataclass(value) and not isinstance(value, type)
    }
