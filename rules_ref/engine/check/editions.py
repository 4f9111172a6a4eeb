"""Which edition a claim stands in, and running an example's Python in that edition."""

import ast
import copy
import io
import re
from collections.abc import Callable, Sequence
from contextlib import nullcontext, redirect_stdout, suppress
from inspect import signature
from typing import Any

from rules_ref.engine.check.labels import sentence_of
from rules_ref.engine.parse.markup import CLAIM_END
from rules_ref.engine.parse.model import Claim
from rules_ref.model.inputs import EDITION

_BIND = "__with_edition__"
#: What ends the reach of "in the old edition".
_CLAUSE_BREAK = re.compile(rf"[;({CLAIM_END}]|\b(?:but|than|now|today)\b")


def edition_of(claim: Claim, editions: Sequence[str]) -> str:
    """The edition that is named right beside a claim, or else that of its tab, row or column."""
    name = rf"the ({'|'.join(map(re.escape, editions))}) (?:edition|rules)\b"
    clause = _CLAUSE_BREAK.split(sentence_of(claim.before).lower())[-1].strip()
    named = re.match(rf"\s*(?:in|under) {name}", claim.after.lower())
    named = named or re.match(rf"(?!unlike)(?:.*\b(?:in|under) )?{name}", clause)
    return named[1] if named else claim.edition


class _BindCalls(ast.NodeTransformer):
    """Rewrites `f(x)` as `bind(f)(x)`, and drops asserts, which are about another edition."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        has_keyword = ast.Constant(any(each.arg == EDITION for each in node.keywords))
        node.func = ast.Call(ast.Name(_BIND, ast.Load()), [node.func, has_keyword], [])
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.Pass:
        return ast.Pass()


def _eval(tree: ast.Module | ast.Expression, edition: str, names: dict[str, Any]) -> Any:
    """Run some code with this edition given to everything in it that takes one."""

    def bind(function: Callable[..., Any], has_keyword: bool) -> Callable[..., Any]:
        parameters: list[str] = []
        with suppress(TypeError, ValueError):  # Some built-in functions have no signature.
            parameters = list(signature(function).parameters)

        def call(*arguments: Any, **keywords: Any) -> Any:
            if EDITION not in parameters[: len(arguments)]:
                return function(*arguments, **{**keywords, EDITION: edition})
            at = parameters.index(EDITION)
            return function(*arguments[:at], edition, *arguments[at + 1 :], **keywords)

        return call if has_keyword or EDITION in parameters else function

    names[_BIND] = bind
    tree = ast.fix_missing_locations(_BindCalls().visit(copy.deepcopy(tree)))
    mode = "exec" if isinstance(tree, ast.Module) else "eval"
    with redirect_stdout(io.StringIO()):
        return eval(compile(tree, "<target>", mode), names)


def run(statements: list[ast.stmt], edition: str, names: dict[str, Any]) -> None:
    for statement in statements:
        # A line that only shows a value may ask what this edition does not have.
        with suppress(Exception) if isinstance(statement, ast.Expr) else nullcontext():
            _eval(ast.Module([statement], []), edition, names)


def evaluate(target: ast.expr, edition: str, names: dict[str, Any]) -> Any:
    return _eval(ast.Expression(target), edition, names)
