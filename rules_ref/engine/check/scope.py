"""The names that a unit sees, and which of them come from the rules."""

import ast
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any

import rules_ref
from rules_ref.engine.check import editions
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.model.games import Game

vocabulary_of = cache(Vocabulary)


@cache
def names_in(tree: ast.AST) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


def unpacked(statement: ast.AST) -> list[ast.Assign]:
    """`a, b = x, y` as `a = x` and `b = y`, since one may be an input and the other a result."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            if len(names) == len(values):
                return [ast.Assign([a], x) for a, x in zip(names, values, strict=True)]
    return []


def names_bound_by(statement: ast.AST) -> set[str]:
    bound = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, ast.FunctionDef):
            bound.add(node.name)
    return bound


def names_read_by(statement: ast.AST) -> frozenset[str]:
    if isinstance(statement, ast.Assign):
        return names_in(statement.value)
    return names_in(statement)


@dataclass
class Scope:
    game: str | None
    games: dict[str, Game]
    house: dict[str, ModuleType]
    names: dict[str, Any] = field(default_factory=dict)
    #: Names whose values came out of the rules.
    results: set[str] = field(default_factory=set)
    #: Names and keywords whose values went into the rules: the example's inputs.
    given: set[str] = field(default_factory=set)
    #: The example's assignments, in order.
    history: list[ast.Assign] = field(default_factory=list)
    lent: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.results.update(self.names, self.games, self.house)
        for name, game in self.games.items():
            self.names[name] = game.rules
        self.names.update(self.house, __name__="example")

    def note(self, statement: ast.AST) -> None:
        """Learn from a statement or a target what goes into the rules and what comes out."""
        if isinstance(statement, ast.Import | ast.ImportFrom):
            self.note_import(statement)
            return
        parts: Sequence[ast.AST] = unpacked(statement) or (statement,)
        for part in parts:
            if isinstance(part, ast.Assign):
                self.history.append(part)
            if names_read_by(part) & self.results:
                self.results |= names_bound_by(part)
                self.note_inputs(part)
            elif isinstance(part, ast.Assign):
                self.results -= names_bound_by(part)

    def note_import(self, statement: ast.Import | ast.ImportFrom) -> None:
        """Python's own modules, and the parts that a game is made of, know no rules."""
        module = getattr(statement, "module", None)
        for each in statement.names:
            is_a_part = module and module.startswith("rules_ref") and each.name in rules_ref.__all__
            if not is_a_part and (module or each.name).split(".")[0] not in sys.stdlib_module_names:
                self.results.add((each.asname or each.name).split(".")[0])

    def note_inputs(self, statement: ast.AST) -> None:
        for node in ast.walk(statement):
            if isinstance(node, ast.Call):
                self.given.update(names_in(node) - self.results)
                self.given.update(f".{each.arg}" for each in node.keywords)

    def lend_names(self, target: ast.expr) -> None:
        """On a game's page, a rule's name will do without the game's before it."""
        if self.game is None:
            return
        rules = self.games[self.game].rules
        for name in names_in(target) - (set(self.names) - self.lent):
            if hasattr(rules, name) and not name.startswith("_"):
                self.names[name] = getattr(rules, name)
                self.results.add(name)
                self.lent.add(name)

    def asks_the_rules(self, target: ast.expr) -> bool:
        return bool(names_in(target) & self.results) or self.is_input(target)

    def is_input(self, target: ast.expr) -> bool:
        if isinstance(target, ast.Attribute):
            return f".{target.attr}" in self.given and self.holds(target)
        return isinstance(target, ast.Name) and target.id in self.given - self.results

    def holds(self, target: ast.Attribute) -> bool:
        """Whether an attribute is a value that its owner was made with, and not a worked one."""
        return target.attr in getattr(self.evaluate(target.value), "__dataclass_fields__", ())

    def evaluate(self, target: ast.expr, edition: str = "") -> Any:
        if edition:
            return editions.evaluate(target, edition, self.history, self.names)
        return eval(compile(ast.Expression(target), "<target>", "eval"), self.names)

    def defined(self, target: ast.expr) -> ast.expr:
        """What a name was last set to, if the target is a name."""
        for statement in reversed(self.history):
            named = statement.targets[0]
            if isinstance(target, ast.Name) and getattr(named, "id", None) == target.id:
                target = statement.value
        return target

    def vocabulary(self, target: ast.expr | None = None) -> Vocabulary:
        """The words of the game that a target names, or else of the page's, or else of all."""
        named: frozenset[str] = frozenset()
        if target:
            named = names_in(target) & set(self.games)
        spoken = sorted(named or self.games.keys() & {self.game} or self.games)
        games = tuple(self.games[name] for name in spoken)
        return vocabulary_of(tuple(self.house.values()), games, tuple(self.games.values()))
