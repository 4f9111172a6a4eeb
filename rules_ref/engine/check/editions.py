"""Working out a target in one edition, whichever edition the example's Python used."""

import ast
import copy
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from inspect import signature
from typing import Any

from rules_ref.engine.check.labels import clause_of, edition_after, edition_pattern
from rules_ref.engine.parse.model import Claim
from rules_ref.model.inputs import EDITION

CALL = "__call_in_edition__"
#: Words that may set a claim apart from the edition that was named before it.
CONTRAST = re.compile(r"\b(?:now|today|nowadays|since|later|earlier|formerly|than|unlike|but)\b")
#: Words that surely set a claim apart from the edition of its tab.
ANOTHER_TIME = re.compile(r"\b(?:today|nowadays|these days|formerly|used to)\b")


class RouteCalls(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        return ast.Call(ast.Name(CALL, ast.Load()), [node.func, *node.args], node.keywords)


def evaluate(
    target: ast.expr, edition: str, history: list[ast.Assign], names: dict[str, Any]
) -> Any:
    """Make the example's assignments again, with this edition given to all that takes one."""

    def call(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        parameters: list[str] = []
        with suppress(TypeError, ValueError):  # Some built-in functions have no signature.
            parameters = list(signature(function).parameters)
        if EDITION in keywords or EDITION in parameters[len(arguments) :]:
            keywords[EDITION] = edition
        return function(*arguments, **keywords)

    result = ast.Assign([ast.Name("__result__", ast.Store())], target)
    module = RouteCalls().visit(copy.deepcopy(ast.Module([*history, result], [])))
    again = {**names, CALL: call}
    exec(compile(ast.fix_missing_locations(module), "<target>", "exec"), again)
    return again["__result__"]


def edition_of(claim: Claim, editions: Sequence[str]) -> str:
    """The edition that is named right beside a claim, or else that of its tab, row or column."""
    if not editions:
        return ""
    after = edition_after(claim.after, editions)
    if after:
        return after
    named = edition_pattern(editions)
    clause = clause_of(claim.before).lower()
    before = re.search(rf"(?:^|\b(?:in|under) )the {named}((?:\W+\w+){{0,5}}\W*)$", clause)
    if before and not CONTRAST.search(before[2]) and not clause.startswith("unlike"):
        return before[1]
    if claim.role == "n" and ANOTHER_TIME.search(clause):
        return ""
    return claim.edition
