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
from rules_ref.engine.check.vocabulary import Vocabulary, vocabulary_of
from rules_ref.model.games import Game


@cache
def _names_used(tree: ast.AST) -> frozenset[str]:
    return frozenset(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))


def _unpacked(statement: ast.AST) -> list[ast.Assign]:
    """`a, b = x, y` as `a = x` and `b = y`, since one may be an input and the other a result."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            if len(names) == len(values):
                return [ast.Assign([a], x) for a, x in zip(names, values, strict=True)]
    return []


def _names_bound_by(statement: ast.AST) -> set[str]:
    bound = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
        elif isinstance(node, ast.FunctionDef):
            bound.add(node.name)
    return bound


@dataclass
class Scope:
    """The namespace of one example, or of a page's loose claims."""

    game: str | None
    games: dict[str, Game]
    house: dict[str, ModuleType]
    names: dict[str, Any] = field(default_factory=dict)
    #: Names whose values came out of the rules.
    results: set[str] = field(default_factory=set)
    #: Names whose values went into the rules.
    given: set[str] = field(default_factory=set)
    #: Every keyword that the rules were given.
    keywords: set[str] = field(default_factory=set)
    #: Names of the page's game that a target uses without the game's name.
    lent: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.results.update(self.names, self.games, self.house)
        for name, game in self.games.items():
            self.names[name] = game.rules
        self.names.update(self.house, __name__="example")
        self._starting_names = dict(self.names)
        self._statements: list[ast.stmt] = []
        self._assignments: list[ast.Assign] = []
        self._editions: dict[str, dict[str, Any]] = {}

    def note(self, statement: ast.AST) -> None:
        """Learn from a statement or a target what goes into the rules and what comes out."""
        if isinstance(statement, ast.stmt):
            self._statements.append(statement)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            self._note_import(statement)
            return
        parts: Sequence[ast.AST] = _unpacked(statement) or (statement,)
        for part in parts:
            if isinstance(part, ast.Assign):
                self._assignments.append(part)
            if _names_used(part.value if isinstance(part, ast.Assign) else part) & self.results:
                self.results |= _names_bound_by(part)
                self._note_inputs(part)
            elif isinstance(part, ast.Assign):
                self.results -= _names_bound_by(part)

    def _note_import(self, statement: ast.Import | ast.ImportFrom) -> None:
        """Python's own modules, and the parts that a game is made of, know no rules."""
        module = getattr(statement, "module", None)
        for each in statement.names:
            is_a_part = module and module.startswith("rules_ref") and each.name in rules_ref.__all__
            if not is_a_part and (module or each.name).split(".")[0] not in sys.stdlib_module_names:
                self.results.add((each.asname or each.name).split(".")[0])

    def _note_inputs(self, statement: ast.AST) -> None:
        for node in ast.walk(statement):
            if isinstance(node, ast.Call):
                self.given |= _names_used(node) - self.results
                self.keywords.update(str(each.arg) for each in node.keywords)

    def lend_names(self, target: ast.expr) -> None:
        """On a game's page, a rule's name will do without the game's before it."""
        if self.game is None:
            return
        rules = self.games[self.game].rules
        for name in _names_used(target) - (set(self.names) - self.lent):
            if hasattr(rules, name) and not name.startswith("_"):
                self.names[name] = getattr(rules, name)
                self.results.add(name)
                self.lent.add(name)

    def asks_the_rules(self, target: ast.expr) -> bool:
        return bool(_names_used(target) & self.results) or self.is_input(target)

    def is_input(self, target: ast.expr) -> bool:
        """Whether a target is a value that the example gave the rules, and not a worked one."""
        if isinstance(target, ast.Attribute) and target.attr in self.keywords:
            return target.attr in getattr(self.evaluate(target.value), "__dataclass_fields__", ())
        return isinstance(target, ast.Name) and target.id in self.given - self.results

    def names_in(self, edition: str) -> dict[str, Any]:
        """The names as they are once the example's Python has been run again in an edition."""
        if not edition:
            return self.names
        if edition not in self._editions:
            names = self.names | self._starting_names
            editions.run(self._statements, edition, names)
            self._editions[edition] = names
        self._editions[edition].update({name: self.names[name] for name in self.lent})
        return self._editions[edition]

    def evaluate(self, target: ast.expr, edition: str = "") -> Any:
        if edition:
            return editions.evaluate(target, edition, self.names_in(edition))
        return eval(compile(ast.Expression(target), "<target>", "eval"), self.names)

    def defined(self, target: ast.expr) -> ast.expr:
        """What a name was last set to, if the target is a name."""
        for statement in reversed(self._assignments):
            named = statement.targets[0]
            if isinstance(target, ast.Name) and getattr(named, "id", None) == target.id:
                if target.id in _names_used(statement.value):
                    break  # Its earlier value is gone, so this cannot be worked out again.
                target = statement.value
        return target

    def vocabulary(self, target: ast.expr | None = None) -> Vocabulary:
        """The words of the game that a target names, or else of the page's, or else of all."""
        named: frozenset[str] = frozenset()
        if target:
            named = _names_used(target) & set(self.games)
        spoken = sorted(named or self.games.keys() & {self.game} or self.games)
        games = tuple(self.games[name] for name in spoken)
        return vocabulary_of(tuple(self.house.values()), games, tuple(self.games.values()))
