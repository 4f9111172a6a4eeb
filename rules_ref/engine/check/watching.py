"""Running a rule's Python so that no `assert` and no test of truth can pass by accident."""

import ast
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from rules_ref.dice import Dice, Roll, Verdict
from rules_ref.engine.check.numbers import as_number
from rules_ref.engine.check.proof import Disproved, short
from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.findings import Place, Problem

_WATCH = "__watch__"


def _watched(method: str, *arguments: ast.expr | bool | int) -> ast.expr:
    given = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(ast.Attribute(ast.Name(_WATCH, ast.Load()), method, ast.Load()), given, [])


def _is_always_true(node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return bool(node.value)
    if isinstance(node, ast.Tuple | ast.List):
        return bool(node.elts)
    return isinstance(node, ast.JoinedStr | ast.GeneratorExp | ast.Lambda)


def _refuse_idle_parts(tree: ast.Module, top: Place) -> None:
    """Refuse what decides nothing, whatever the case."""
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Compare()):
                message = f"put `assert` before `{ast.unparse(node)}`, or nothing looks at it"
            case ast.Assert(test) if _is_always_true(test):
                message = f"`{ast.unparse(node)}` can never fail; assert a comparison, with no"
                message += " brackets round it and its message"
            case ast.Assert(test) | ast.If(test) if idle := next(_idle_parts(test), None):
                message = f"Python always takes `{idle}` as true; compare it, as the rest is"
            case _:
                continue
        raise Problem(message, place=top.down(node.lineno - 1))


def _idle_parts(test: ast.expr) -> Iterator[str]:
    """Such as the 19 of `die == 18 or 19`."""
    for part in test.values if isinstance(test, ast.BoolOp) else ():
        yield from [ast.unparse(part)] if _is_always_true(part) else _idle_parts(part)


class _Rewriter(ast.NodeTransformer):
    """Makes a block tell its `Watch` of each `assert`, each comparison and each test of truth."""

    def __init__(self, top: Place, asserts: list[tuple[Place, str]]) -> None:
        self.top, self.asserts = top, asserts
        self.in_assert = self.in_comparison = False

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        self.asserts.append((self.top.down(node.lineno - 1), ast.unparse(node)))
        self.in_assert = True
        test = self._truth(self.visit(node.test))
        self.in_assert = False
        return ast.copy_location(ast.Expr(_watched("asserted", len(self.asserts) - 1, test)), node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        is_inner, self.in_comparison = self.in_comparison, True
        sides = [self.visit(each) for each in (node.left, *node.comparators)]
        self.in_comparison = is_inner
        constants = [each for each in sides if isinstance(each, ast.Constant)]
        kinds = {type(each) for each in node.ops}
        if not kinds & {ast.In, ast.NotIn} and (constants or not kinds & {ast.Is, ast.IsNot}):
            sides = [_watched("comparable", each, *constants[:1]) for each in sides]
        if self.in_assert:
            sides = [_watched("compared", each, not is_inner) for each in sides]
        node.left, *node.comparators = sides
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.If() | ast.IfExp() | ast.While():
                node.test = self._truth(node.test)
            case ast.BoolOp():
                node.values[:-1] = map(self._truth, node.values[:-1])
            case ast.UnaryOp(op=ast.Not()):
                node.operand = self._truth(node.operand)
            case ast.comprehension():
                node.ifs = list(map(self._truth, node.ifs))
            case ast.Call(func=ast.Name("bool")):
                node.args = list(map(self._truth, node.args))
            case ast.Call(func=ast.Name("all" | "any"), args=[values]):
                node.args = [_watched("truths", values, self.in_assert)]
        return node

    def _truth(self, node: ast.expr) -> ast.expr:
        return node if isinstance(node, ast.Compare) else _watched("truth", node, self.in_assert)


def _part_of(value: object, constant: object = None) -> str:
    if isinstance(value, Dice):
        return "its `str(…)`"
    if isinstance(value, Verdict):
        return "`.outcome`" if isinstance(constant, str) else "`.success`"
    return "one of its parts"


class _Chance(Fraction):
    """A fraction that takes a float beside it for what it means, as 0.05 means 1/20."""

    @classmethod
    def from_float(cls, f: float) -> Any:
        return as_number(f)


class Watch:
    """Hears what a rule's Python asserts, compares and tests."""

    def __init__(self) -> None:
        #: The place and the text of each `assert`, and the numbers of those that have been reached.
        self.asserts: list[tuple[Place, str]] = []
        self.reached: set[int] = set()
        #: What all of them have compared, and what the one in hand has.
        self.seen: list[Any] = []
        self.sides: list[Any] = []
        #: It is kept here, so that no `except` can hide it.
        self.fault: Problem | None = None

    def run(self, tree: ast.Module, top: Place, names: dict[str, Any]) -> None:
        """Run a block that starts at `top`, and add what it defines to `names`."""
        _refuse_idle_parts(tree, top)
        tree = ast.fix_missing_locations(_Rewriter(top, self.asserts).visit(tree))
        names[_WATCH] = self
        exec(compile(tree, "<property>", "exec"), names)

    def _fail(self, fault: Problem) -> None:
        self.fault = self.fault or fault
        raise fault

    def _refuse_uncalled(self, value: Any) -> None:
        if callable(value) and not isinstance(value, type):
            name = getattr(value, "__name__", "this")
            self._fail(Problem(f"{name} is a function, and is not called; write {name}(…)"))

    def truth(self, value: Any, in_assert: bool) -> Any:
        if in_assert and type(value) is list and {type(each) for each in value} == {bool}:
            self._fail(Problem("to Python, any list with something in it is true; use `all(…)`"))
        if value is None or hasattr(value, "__bool__") or hasattr(value, "__len__"):
            return value
        self._refuse_uncalled(value)
        if in_assert or isinstance(value, Verdict | Roll | Iterator):
            kind = type(value).__name__
            self._fail(Problem(f"to Python, any {kind} is true; test {_part_of(value)}"))
        return value

    def truths(self, values: Iterable[Any], in_assert: bool) -> Iterator[Any]:
        return (self.truth(value, in_assert) for value in values)

    def comparable(self, value: Any, constant: object = None) -> Any:
        """One side of a comparison, whose other may be a constant."""
        if isinstance(value, (int, str)):  # Most are, so this saves time.
            return value
        if constant is not None:
            self._refuse_uncalled(value)
            is_its_name = isinstance(value, Dice) and numerals.DICE.search(str(constant))
            if is_its_name or isinstance(value, Verdict | Roll):
                kind = "Dice" if is_its_name else type(value).__name__
                part = _part_of(value, constant)
                self._fail(Problem(f"a {kind} never equals {constant!r}; compare {part}"))
        return _Chance(value) if type(value) is Fraction else value

    def compared(self, value: Any, is_a_side: bool) -> Any:
        self._refuse_uncalled(value)
        self.seen.append(value)
        if is_a_side:
            self.sides.append(value)
        return value

    def asserted(self, number: int, is_so: Any) -> None:
        self.reached.add(number)
        values, self.sides = self.sides, []
        if not is_so:
            place, text = self.asserts[number]
            compared = f": it compares {' with '.join(map(short, values[-2:]))}" if values else ""
            self._fail(Disproved(f"`{text}` fails{compared}", place=place))
