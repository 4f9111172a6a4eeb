"""A property: a few lines of Python in a rule, which any words can be aimed at."""

import ast
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from rules_ref.engine.check.statements.propositions import FAILS, HOLDS, Proposition
from rules_ref.engine.check.statements.reading import Meaning
from rules_ref.engine.check.statements.world import World, short
from rules_ref.engine.check.vocabulary import Vocabulary, arguments
from rules_ref.engine.parse.findings import Problem
from rules_ref.engine.parse.model import Rule

#: What Python takes as true, whatever is in it.
_ALWAYS_TRUE = ast.Tuple, ast.List, ast.JoinedStr, ast.GeneratorExp, ast.Lambda


class _Reached(BaseException):
    """The property has come to an `assert`, which is all that was asked."""


class _WatchAsserts(ast.NodeTransformer):
    """Has each `assert` say that it was reached, and what it compares."""

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        if isinstance(node.test, _ALWAYS_TRUE) or (
            isinstance(node.test, ast.Constant) and node.test.value
        ):
            raise Problem(
                f"`assert {ast.unparse(node.test)}` can never fail; assert a comparison, with no"
                " brackets round it and its message"
            )
        reached = ast.Expr(_call("__reached__", ast.Constant(ast.unparse(node.test))))
        if isinstance(node.test, ast.Compare):
            node.test.left = _call("__compared__", node.test.left)
            node.test.comparators = [_call("__compared__", each) for each in node.test.comparators]
        return [ast.copy_location(reached, node), node]


def _call(name: str, argument: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [argument], [])


def scene_argument(vocabulary: Vocabulary) -> str:
    """What a property calls the scene: `attack` for Attack, and `saving_throw` for SavingThrow."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", getattr(vocabulary.scene, "__name__", "")).lower()


class Property:
    def __init__(self, rule: Rule, name: str, names: dict[str, Any]) -> None:
        """`names` are those that the rule's Python sees."""
        self.name = name
        self.module = ast.parse("\n".join(textwrap.dedent(code.text) for code in rule.code))
        #: Every name and attribute in the property, and in the rule's functions that it calls.
        self.mentions = set(self._mentions(name, set()))
        #: The last `assert` that was reached, and the values that it compared.
        self.last: list[Any] = []
        self.stops = False
        names = {**names, "__reached__": self._reached, "__compared__": self._compared}
        watched = ast.fix_missing_locations(_WatchAsserts().visit(self.module))
        exec(compile(watched, "<property>", "exec", optimize=0), names)
        self.function = names[name]

    def _mentions(self, name: str, seen: set[str]) -> Iterator[str]:
        seen.add(name)
        for function in self.module.body:
            for node in ast.walk(function) if getattr(function, "name", "") == name else ():
                word = getattr(node, "id", None) or getattr(node, "attr", None)
                if word and word not in seen:
                    yield word
                    yield from self._mentions(word, seen)

    def _reached(self, source: str) -> None:
        if self.stops:
            raise _Reached
        self.last = [source]

    def _compared(self, value: Any) -> Any:
        self.last.append(value)
        return value

    def proposition(self, world: World) -> Proposition:
        vocabulary, getters = world.vocabulary, {}
        for name in arguments(self.function):
            if name == scene_argument(vocabulary):
                getters[name] = world.scene
            elif name in vocabulary.inputs:
                getters[name] = world.input_getter(vocabulary.inputs[name])
            else:
                scene = f"`{scene_argument(vocabulary)}` for the scene, or " * bool(
                    vocabulary.scene
                )
                raise Problem(f"{self.name} takes {name}; name {scene}one of the game's inputs")

        def test() -> str | None:
            self.last = []
            try:
                self.function(**{name: get() for name, get in getters.items()})
            except AssertionError:
                if not self.last:
                    raise
                return FAILS
            return HOLDS if self.last else None

        def reaches_an_assert() -> bool:
            stopped, self.stops = self.stops, True
            try:
                test()
            except _Reached:
                return True
            finally:
                self.stops = stopped
            return False

        def explain() -> str:
            test()
            source, *values = self.last
            compared = f": it compares {' with '.join(map(short, values))}" if values else ""
            return f"`{source}` is false{compared}"

        found = Proposition(f"the property {self.name}", test, explain)
        found.conditions.append(Meaning(reaches_an_assert, f"{self.name} comes to an assert"))
        found.needs[HOLDS] = f"{self.name} never comes to an `assert` that could fail"
        return found
