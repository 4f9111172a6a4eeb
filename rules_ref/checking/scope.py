"""The names that a unit sees, and which of them come from the rules."""

import ast
import importlib
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from rules_ref.claims.vocabulary import Vocabulary
from rules_ref.locations import GAMES
from rules_ref.pages.model import Unit


def games() -> dict[str, ModuleType]:
    """Imported on use, so that broken rules code is a finding and not a crash."""
    return {name: importlib.import_module(f"rules_ref.{name}") for name in GAMES}


def module_name(path: Path) -> str:
    return re.sub(r"\W", "_", path.stem)


def house_modules(unit: Unit) -> dict[str, ModuleType]:
    """The Python files beside the page that the unit names. Others are never run."""
    texts = [code.text for code in unit.code] + [claim.target for claim in unit.claims]
    texts += [table.target for table in unit.tables]
    words = set(re.findall(r"\w+", " ".join(texts))) - set(GAMES)
    sys.path += {str(path.parent) for path in unit.modules}  # One house file may import another.
    modules: dict[str, ModuleType] = {}
    for path in unit.modules:
        name = module_name(path)
        if name in words and name not in modules:
            modules[name] = load(name, path)
    return modules


def load(name: str, path: Path) -> ModuleType:
    module = ModuleType(name)
    module.__file__ = str(path)
    sys.modules[name] = module
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def unpacked(statement: ast.AST) -> list[ast.Assign]:
    """`a, b = x, y` as `a = x` and `b = y`, since one may be an input and the other a result."""
    match statement:
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
            if len(names) == len(values):
                return [ast.Assign([a], x) for a, x in zip(names, values, strict=True)]
    return []


@dataclass
class Scope:
    game: str | None
    house: dict[str, ModuleType]
    names: dict[str, Any] = field(default_factory=dict)
    #: Names whose values came out of the rules.
    results: set[str] = field(default_factory=set)
    #: Names and keywords whose values went into the rules: the example's inputs.
    given: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.names.update(games(), **self.house, __name__="example")
        self.results.update(GAMES, self.house)

    def note(self, statement: ast.AST) -> None:
        """Learn from a statement or a target what goes into the rules and what comes out."""
        nodes = list(ast.walk(statement))
        if isinstance(statement, ast.Import | ast.ImportFrom):
            self.results.update(
                (each.asname or each.name).split(".")[0] for each in statement.names
            )
        elif parts := unpacked(statement):
            for part in parts:
                self.note(part)
        elif names_in(statement) & self.results:
            self.results.update(
                node.id
                for node in nodes
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            )
            self.results.update(node.name for node in nodes if isinstance(node, ast.FunctionDef))
            for call in (node for node in nodes if isinstance(node, ast.Call)):
                self.given.update(names_in(call) - self.results)
                self.given.update(f".{each.arg}" for each in call.keywords)

    def asks_the_rules(self, target: ast.expr) -> bool:
        return bool(names_in(target) & self.results) or self.is_input(target)

    def is_input(self, target: ast.expr) -> bool:
        if isinstance(target, ast.Attribute):
            return f".{target.attr}" in self.given and self.holds(target)
        return isinstance(target, ast.Name) and target.id in self.given - self.results

    def holds(self, target: ast.Attribute) -> bool:
        """Whether an attribute is a value that its owner was made with, and not a worked one."""
        return target.attr in getattr(self.evaluate(target.value), "__dataclass_fields__", ())

    def evaluate(self, target: ast.expr) -> Any:
        return eval(compile(ast.Expression(target), "<target>", "eval"), self.names)

    def vocabulary(self, target: ast.expr | None) -> Vocabulary:
        named = names_in(target) & set(GAMES) if target else set()
        spoken = named or ({self.game} if self.game else set(GAMES))
        return Vocabulary([*self.house.values(), *(games()[name] for name in sorted(spoken))])
