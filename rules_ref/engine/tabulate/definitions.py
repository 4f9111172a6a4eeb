"""The rules' Python as definitions, for all that cannot be compared by its results."""

import ast
import sys
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType

from rules_ref.engine.loader import syntax_of
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.opened import INSTALLED
from rules_ref.engine.tabulate.results import digest

#: What calls one of these says how the rules are shown, and the tables have the ranges.
_DECLARATIONS = {"Game", "Input", "Result", "Outcome", "Calculator", "Stage"}
_FUNCTIONS = ast.FunctionDef | ast.AsyncFunctionDef
_INSTALLED = (str(PACKAGE), *INSTALLED)


@dataclass(eq=False)
class Definition:
    """A function, a value, an import, a class, or a member of a scene. Or a file's other code."""

    file: Path
    #: As in `Attack.roll`.
    name: str
    nodes: list[ast.AST] = field(default_factory=list)

    @property
    def word(self) -> str:
        return self.name.rpartition(".")[2]

    def walk(self) -> Iterator[ast.AST]:
        for node in self.nodes:
            yield from ast.walk(node)

    @property
    def fingerprint(self) -> str:
        """`ast.dump` would differ between versions of Python."""
        parts = []
        for node in self.walk():
            parts.append(type(node).__name__)
            for name, value in ast.iter_fields(node):
                if isinstance(value, list) and value:
                    parts.append(f"{name} {[isinstance(each, str) and each for each in value]}")
                elif value not in (None, [], ""):
                    parts.append(name if isinstance(value, ast.AST) else f"{name} {value!r}")
        return digest(*parts)

    @property
    def source(self) -> str:
        return "\n".join(map(ast.unparse, self.nodes))

    @property
    def is_import(self) -> bool:
        return {type(node) for node in self.nodes} in ({ast.Import}, {ast.ImportFrom})

    @property
    def has_defaults(self) -> bool:
        lists = [node.args for node in self.nodes if isinstance(node, _FUNCTIONS)]
        return any(each.defaults or any(each.kw_defaults) for each in lists)


def _named(body: list[ast.stmt], scenes: Container[str]) -> Iterator[tuple[str, ast.AST]]:
    for node in body:
        calls = [ast.unparse(each.func) for each in ast.walk(node) if isinstance(each, ast.Call)]
        match node:
            case ast.Assign([ast.Name("__all__")]):
                pass
            case ast.Assign() | ast.AnnAssign() if _DECLARATIONS.intersection(calls):
                yield from (("", each) for each in ast.walk(node) if isinstance(each, ast.Lambda))
            case ast.ClassDef(name) if name in scenes:
                yield from ((f"{name}.{own}", each) for own, each in _named(node.body, ()))
                node.body = []
                yield name, node
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                yield name, node
            case ast.AnnAssign(ast.Name(name)):
                yield name, node
            case ast.Import():
                for each in node.names:
                    yield each.asname or each.name, ast.Import([each])
            case ast.ImportFrom(module, names, level):
                for each in names:
                    yield each.asname or each.name, ast.ImportFrom(module, [each], level)
            case _:
                yield "", node


def _is_a_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def definitions_in(file: Path, scenes: Container[str]) -> list[Definition]:
    """Less comments and layout. Only the classes named in `scenes` are taken apart."""
    tree = syntax_of(file, otherwise="half_edited")
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | _FUNCTIONS):
            node.body = [each for each in node.body if not _is_a_docstring(each)]
    found = {"": Definition(file, "")}  # Always there, since a new statement may change old names.
    for name, node in _named(tree.body, scenes):
        found.setdefault(name, Definition(file, name)).nodes.append(node)
    return list(found.values())


def with_helpers(some: list[Definition], others: list[Definition]) -> list[Definition]:
    """Some definitions, and each of the others that they name, however indirectly."""
    found = list(some)
    for definition in found:
        names = set()
        for node in definition.walk():
            match node:
                case ast.Name(name, ast.Load()) | ast.Attribute(_, name) | ast.alias(name):
                    names.add(name)
        for each in others:
            is_in_sight = each.file == definition.file or not each.is_import
            if each.word in names and is_in_sight and each not in found:
                found.append(each)
    return found


def imported_by(modules: Iterable[ModuleType]) -> dict[Path, ModuleType]:
    """Some modules and all that they import, by file, but for what is installed elsewhere."""
    found = list(dict.fromkeys(modules))
    for module in found:
        names = []
        for node in ast.walk(syntax_of(Path(str(module.__file__)))):
            if isinstance(node, ast.Import):
                names += [each.name for each in node.names]
            elif isinstance(node, ast.ImportFrom):
                with suppress(ImportError):
                    top = resolve_name("." * node.level + (node.module or ""), module.__package__)
                    names += [top, *(f"{top}.{each.name}" for each in node.names)]
        for other in filter(None, map(sys.modules.get, names)):
            file = vars(other).get("__file__") or ""
            is_beside = Path(file).parent == Path(str(module.__file__)).parent
            if file.endswith(".py") and other not in found:
                found += [other] if is_beside or not file.startswith(_INSTALLED) else []
    return {Path(str(module.__file__)): module for module in found}
