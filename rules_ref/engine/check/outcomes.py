"""The names of outcomes in a page's Python. Of a misspelt one, any roll would say "never"."""

import ast
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.loader import syntax_of
from rules_ref.engine.parse.findings import Problem, nearest
from rules_ref.engine.tabulate.definitions import imported_by
from rules_ref.engine.tabulate.rolled import outcomes_of


def _texts_in(*nodes: ast.AST) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.Tuple | ast.List | ast.Set):
            yield from _texts_in(*node.elts)


def _outcomes_named_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="chance_of"), given):
                yield from _texts_in(*given)
            case ast.Compare(left, _, others):
                if any(getattr(e, "attr", "") in ("outcome", "outcomes") for e in (left, *others)):
                    yield from _texts_in(left, *others)


@cache
def _texts_of(*modules: ModuleType) -> set[str]:
    return {text for file in imported_by(modules) for text in _texts_in(*ast.walk(syntax_of(file)))}


def refuse_unknown_outcomes(tree: ast.AST, vocabulary: Vocabulary) -> None:
    """A name that the rules do not spell out may yet be worked out, so they are then rolled."""
    modules = [*vocabulary.house, *(game.rules for game in vocabulary.games if game.rules)]
    for name in filter(None, _outcomes_named_in(tree)):
        if name not in _texts_of(*modules):
            rolled = {each for game in vocabulary.games for each in outcomes_of(game)}
            if rolled and name not in rolled:
                raise Problem(f"no roll has an outcome named {name!r}{nearest(name, rolled)}")
