"""A property: a function in a rule's Python, which must pass in every case."""

import ast
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import is_dataclass
from operator import attrgetter
from typing import Any

from rules_ref.dice import Roll, Verdict
from rules_ref.engine.cases import Read, defaults_in
from rules_ref.engine.check.events import Judged
from rules_ref.engine.check.proof import Disproved, Test, loose, prove, short, spoken
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.vocabulary import Vocabulary, arguments
from rules_ref.engine.parse.findings import Place, Problem
from rules_ref.engine.parse.model import PROPERTY, Property
from rules_ref.model.inputs import DIE, Input

#: What Python takes as true, whatever is in it.
_ALWAYS_TRUE = ast.Tuple, ast.List, ast.JoinedStr, ast.GeneratorExp, ast.Lambda
_WATCH = "__watch__"

Getter = Callable[[Any, Read], Any]


def _watched(method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(
        ast.Attribute(ast.Name(_WATCH, ast.Load()), method, ast.Load()), [*arguments], []
    )


def _part_of(value: object) -> str:
    return "`.success`" if isinstance(value, Verdict) else "one of its parts"


class _Watch(ast.NodeTransformer):
    """Rewrites a rule's Python to report each `assert` and each test of truth, and hears them."""

    def __init__(self) -> None:
        self.top: Place
        self.in_assert = False
        #: The place and the text of each `assert`, and the numbers of those that have been reached.
        self.asserts: list[tuple[Place, str]] = []
        self.reached: set[int] = set()
        self.seen: list[Any] = []
        #: What the `assert` in hand has compared, and how deep the rewriting is in comparisons.
        self.sides: list[Any] = []
        self.depth = 0
        #: It is kept here, so that no `except` can hide it.
        self.fault: Problem | None = None

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        place, text = self.top.down(node.lineno - 1), ast.unparse(node)
        is_constant = isinstance(node.test, ast.Constant) and node.test.value
        if is_constant or isinstance(node.test, _ALWAYS_TRUE):
            raise Problem(
                f"`{text}` can never fail; assert a comparison, with no brackets round it and its"
                " message",
                place=place,
            )
        self.asserts.append((place, text))
        self.in_assert = True
        test = self._truth(self.visit(node.test))
        self.in_assert = False
        number = ast.Constant(len(self.asserts) - 1)
        return ast.copy_location(ast.Expr(_watched("asserted", number, test)), node)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        self.depth += isinstance(node, ast.Compare)
        super().generic_visit(node)
        self.depth -= isinstance(node, ast.Compare)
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
                node.args = [_watched("truths", values, ast.Constant(self.in_assert))]
            case ast.Compare() if self.in_assert:
                self._watch_constants(node)
                is_a_side = ast.Constant(not self.depth)
                node.left, *node.comparators = (
                    _watched("compared", each, is_a_side) for each in (node.left, *node.comparators)
                )
        return node

    def _watch_constants(self, node: ast.Compare) -> None:
        match node:
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                pass
            case ast.Compare(comparators=[ast.Constant() as constant]):
                node.left = _watched("beside", node.left, constant)
            case ast.Compare(left=ast.Constant() as constant, comparators=[other]):
                node.comparators = [_watched("beside", other, constant)]

    def _truth(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Compare):
            return node
        return _watched("truth", node, ast.Constant(self.in_assert))

    def _fail(self, fault: Problem) -> None:
        self.fault = self.fault or fault
        raise fault

    def truth(self, value: Any, in_assert: bool) -> Any:
        if value is None or hasattr(value, "__bool__") or hasattr(value, "__len__"):
            return value
        self._refuse_uncalled(value)
        if in_assert or isinstance(value, Verdict | Roll | Iterator):
            kind = type(value).__name__
            self._fail(Problem(f"to Python, any {kind} is true; test {_part_of(value)}"))
        return value

    def beside(self, value: Any, constant: object) -> Any:
        """What is compared with a constant. `roll.of(2) != False` would be true of any verdict."""
        is_a_yes_or_no = isinstance(constant, bool) and is_dataclass(value)
        if is_a_yes_or_no or (isinstance(value, Verdict | Roll) and constant is not None):
            kind = type(value).__name__
            self._fail(Problem(f"a {kind} never equals {constant!r}; compare {_part_of(value)}"))
        return value

    def truths(self, values: Iterable[Any], in_assert: bool) -> Iterator[Any]:
        return (self.truth(value, in_assert) for value in values)

    def compared(self, value: Any, is_a_side: bool) -> Any:
        self._refuse_uncalled(value)
        self.seen.append(value)
        if is_a_side:
            self.sides.append(value)
        return value

    def _refuse_uncalled(self, value: Any) -> None:
        if callable(value) and not isinstance(value, type):
            name = getattr(value, "__name__", "this")
            self._fail(Problem(f"{name} is a function, and is not called; write {name}(…)"))

    def asserted(self, number: int, is_so: Any) -> None:
        self.reached.add(number)
        values, self.sides = self.sides, []
        if not is_so:
            place, text = self.asserts[number]
            compared = f": it compares {' with '.join(map(short, values[-2:]))}" if values else ""
            self._fail(Disproved(f"`{text}` fails{compared}", place=place))


def scene_argument(vocabulary: Vocabulary) -> str:
    """What a property calls the scene: `attack` for Attack, and `saving_throw` for SavingThrow."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", getattr(vocabulary.scene, "__name__", "")).lower()


def _getter(name: str, takes_the_scene: bool, vocabulary: Vocabulary) -> Getter:
    """An input that the scene has is the scene's, so that the two agree."""
    scene = scene_argument(vocabulary)
    if name == scene:
        return lambda scene, read: scene
    if name not in vocabulary.inputs:
        choices = f"`{scene}` for the scene, or " if scene else ""
        raise Problem(f"a property cannot take {name}; name {choices}one of the game's inputs")
    path = vocabulary.inputs[name].path
    if takes_the_scene and (path in defaults_in(vocabulary.scene) or vocabulary.member(path)):
        return lambda scene, read: attrgetter(path)(scene)
    return lambda scene, read: read(loose(name))


def _throws(scene: Any, vocabulary: Vocabulary) -> Iterable[Any]:
    """A scene may choose its dice, unless the game has only one kind."""
    game = vocabulary.games[0]
    chooses = len(game.dice) != 1 and hasattr(type(scene), str(game.calculator.roll))
    if chooses or getattr(vocabulary.range_of(DIE).values, "rolled", None):
        return game.calculator.roll_of(scene).dice.totals
    return vocabulary.range_of(DIE).values


def _mentions(name: str, trees: list[ast.Module], found: set[str]) -> set[str]:
    """Every name and attribute in a function, and in the rule's other functions that it uses."""
    for function in (each for tree in trees for each in tree.body):
        for node in ast.walk(function) if getattr(function, "name", "") == name else ():
            word = getattr(node, "id", None) or getattr(node, "attr", None)
            if word and word not in found:
                found.add(word)
                _mentions(word, trees, found)
    return found


def _test_of(function: Callable[..., Any], watch: _Watch, vocabulary: Vocabulary) -> Test:
    names = list(arguments(function))
    takes_the_scene = scene_argument(vocabulary) in names
    takes_a_throw = takes_the_scene and DIE in names
    if takes_a_throw:  # One scene serves every throw.
        names.remove(DIE)
    getters = {name: _getter(name, takes_the_scene, vocabulary) for name in names}

    def call(given: dict[str, Any]) -> None:
        watch.fault = None
        result = function(**given)
        if watch.fault:
            raise watch.fault
        if result is not None:
            raise Problem("what a property returns is not looked at; `assert` it")

    def run(make_scene: Callable[[], Any], read: Read) -> frozenset[int]:
        watch.reached, watch.seen[:], watch.sides = set(), [], []
        scene = make_scene() if takes_the_scene else None
        given = {name: get(scene, read) for name, get in getters.items()}
        if not takes_a_throw:
            call(given)
        for die in _throws(scene, vocabulary) if takes_a_throw else ():
            try:
                call(given | {DIE: die})
            except Disproved as fault:
                fault.throw = spoken(Input(DIE, (), ("a throw of",)), die)
                raise
        return frozenset(watch.reached)

    return Test(run, watch.seen, {} if takes_the_scene else None)


def judge_property(stated: Property, scope: Scope) -> Judged:
    """Raise a Problem unless it passes in every case, and each of its asserts is reached in one."""
    vocabulary, watch = scope.vocabulary(), _Watch()
    trees = [ast.parse(textwrap.dedent(code.text)) for code in stated.code]
    asks = _mentions(stated.name, trees, set()) & vocabulary.askable
    own = vars(scope.games[scope.game].rules) if scope.game else {}
    names = {name: own[name] for name in own if not name.startswith("_")} | scope.names
    names[_WATCH] = watch
    for code, tree in zip(stated.code, trees, strict=True):
        watch.top = code.place
        exec(compile(ast.fix_missing_locations(watch.visit(tree)), "<property>", "exec"), names)
    if getattr(names[stated.name], "__name__", "") == "<lambda>":
        raise Problem(f"write {stated.name} with `def` and `assert`, or call it _{stated.name}")
    if not asks:
        raise Problem(f"{stated.name} asks the rules nothing; assert one of their results")
    proof = prove(_test_of(names[stated.name], watch, vocabulary), asks, vocabulary)
    reached = set().union(*proof.results)
    last = stated.place.down(stated.source.count("\n"))
    for number, (place, text) in enumerate(watch.asserts):
        if number not in reached and stated.place <= place <= last:
            raise Problem(f"no case comes to `{text}`; mend the `if` above it", place=place)
    if not reached:
        raise Problem(
            f"{stated.name} never comes to an `assert`; if it is only a helper, call it"
            f" _{stated.name}"
        )
    return proof.judged((PROPERTY, stated.name), stated.place)
