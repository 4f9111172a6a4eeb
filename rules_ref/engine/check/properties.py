"""A property: a function in a rule's Python, which must pass in every case."""

import ast
import re
import textwrap
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from rules_ref.engine.cases import Read, defaults_in
from rules_ref.engine.check.events import Judged
from rules_ref.engine.check.outcomes import refuse_unknown_outcomes
from rules_ref.engine.check.proof import Disproved, Test, loose, prove, spoken
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.vocabulary import Vocabulary, arguments
from rules_ref.engine.check.watching import Watch
from rules_ref.engine.parse.findings import Problem
from rules_ref.engine.parse.model import PROPERTY, Property
from rules_ref.model.inputs import DIE, Input

Getter = Callable[[Any, Read], Any]


def scene_argument(vocabulary: Vocabulary) -> str:
    """What a property calls the scene: `attack` for Attack, and `saving_throw` for SavingThrow."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", getattr(vocabulary.scene, "__name__", "")).lower()


def _getter(name: str, takes_the_scene: bool, vocabulary: Vocabulary) -> Getter:
    """An input that the scene has is the scene's, so that the two agree."""
    scene = scene_argument(vocabulary)
    if name == scene:
        return lambda scene, read: scene
    if name not in vocabulary.inputs:
        choices = f"`{scene}` for the scene, `{DIE}` for a throw, or " if scene else ""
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


def _test_of(function: Callable[..., Any], watch: Watch, vocabulary: Vocabulary) -> Test:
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
    vocabulary, watch = scope.vocabulary(), Watch()
    trees = [ast.parse(textwrap.dedent(code.text)) for code in stated.code]
    asks = _mentions(stated.name, trees, set()) & vocabulary.askable
    own = vars(scope.games[scope.game].rules) if scope.game else {}
    names = {name: own[name] for name in own if not name.startswith("_")} | scope.names
    for code, tree in zip(stated.code, trees, strict=True):
        refuse_unknown_outcomes(tree, vocabulary)
        watch.run(tree, code.place, names)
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
