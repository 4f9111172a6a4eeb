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


def _questions_in(tree: ast.AST) -> Iterator[tuple[ast.expr, list[ast.expr]]]:
    """Each roll or verdict that is asked about outcomes, with what names them."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(asked, "chance_of"), names):
                yield asked, names
            case ast.Compare(ast.Attribute(asked, "outcome"), _, names):
                yield asked, names
            case ast.Compare(name, _, [ast.Attribute(asked, "outcomes")]):
                yield asked, [name]


def _is_a_scenes_roll(node: ast.expr, tree: ast.AST) -> bool:
    """Or a verdict of it. Any other roll may have outcomes of which nothing is known here."""
    match node:
        case ast.Call(ast.Attribute(roll, "of")):
            return _is_a_scenes_roll(roll, tree)
        case ast.Name(name):
            given = [each for each in ast.walk(tree) if isinstance(each, ast.Assign)]
            values = [each.value for each in given if ast.unparse(each.targets[0]) == name]
            return bool(values) and all(_is_a_scenes_roll(each, each) for each in values)
    return isinstance(node, ast.Attribute) and node.attr == "roll"


@cache
def _texts_of(*modules: ModuleType) -> set[str]:
    return {text for file in imported_by(modules) for text in _texts_in(*ast.walk(syntax_of(file)))}


def refuse_unknown_outcomes(tree: ast.AST, vocabulary: Vocabulary) -> None:
    """A name that the rules do not spell out may yet be worked out, so they are then rolled."""
    modules = [*vocabulary.house, *(game.rules for game in vocabulary.games if game.rules)]
    for asked, names in _questions_in(tree):
        for name in filter(None, _texts_in(*names)):
            if _is_a_scenes_roll(asked, tree) and name not in _texts_of(*modules):
                rolled = {each for game in vocabulary.games for each in outcomes_of(game)}
                if rolled and name not in rolled:
                    raise Problem(f"no roll has an outcome named {name!r}{nearest(name, rolled)}")
