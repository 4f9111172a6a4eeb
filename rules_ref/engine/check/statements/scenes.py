"""The world of a sentence with no target, or one aimed at the scene: the game's whole roll."""

from collections.abc import Collection, Sequence
from dataclasses import MISSING
from functools import cache, partial
from inspect import isfunction
from operator import attrgetter
from typing import Any

from rules_ref.dice import Roll
from rules_ref.engine.cases import (
    MissingInput,
    Read,
    defaults_in,
    lazy_class,
    parts_of,
    without_terms,
)
from rules_ref.engine.check.statements.search import Step
from rules_ref.engine.check.statements.world import Getter, Target, World
from rules_ref.engine.check.vocabulary import Term, Vocabulary, arguments
from rules_ref.engine.parse import limits
from rules_ref.model.games import Game, Result
from rules_ref.model.inputs import DIE, EDITION, Input

#: A scene with no more cases than this is taken whole, so that its sums keep their terms.
_FEW_CASES = 20_000


def _member_at(scene: type, path: str) -> Any:
    """The property or method at a path of a scene. None for a field, and MISSING for nothing."""
    if path in defaults_in(scene):
        return None
    *owners, name = path.split(".")
    for owner in owners:
        if owner not in parts_of(scene):
            return MISSING
        scene = parts_of(scene)[owner]
    return getattr(scene, name, MISSING) if name and name != "but" else MISSING


def _stage_step(game: Game, path: str, others: Collection[str]) -> Step:
    reads: list[Read] = []
    make = lazy_class(game.scene or object, lambda other: reads[0](other), stages=others)

    def work(read: Read) -> Any:
        reads[:] = [read]
        return without_terms(attrgetter(path)(make()), path.rpartition(".")[2])

    return Step(work)


@cache
def _stages_of(game: Game, given: frozenset[str]) -> dict[str, Step]:
    """The calculator's stages that are properties of the scene. They keep what they learn."""
    assert game.scene
    cases = 1
    for path in defaults_in(game.scene):
        cases *= next((len(each.values) for each in game.inputs if each.path == path), 1)
    if cases <= _FEW_CASES:
        return {}
    paths = {each.path for each in game.calculator.stages}
    paths = {path for path in paths if _member_at(game.scene, path) not in (None, MISSING)}
    return {path: _stage_step(game, path, (paths | given) - {path}) for path in paths - given}


class SceneWorld(World):
    def __init__(
        self, vocabulary: Vocabulary, target: Target, terms: Sequence[Term], varied: Collection[str]
    ) -> None:
        """`terms` are all that the sentence might name. Some optional inputs are `varied`."""
        super().__init__(vocabulary, target, limits.SCENE_CASES)
        (game,) = vocabulary.games
        assert game.scene
        self.real: type = game.scene
        given: dict[str, Input] = {}
        for declared in [vocabulary.results.get(target.name), *(each.declared for each in terms)]:
            given.update({each.path: each for each in getattr(declared, "given", ())})
        self.stages = dict(_stages_of(game, frozenset(given)))
        self.inputs = dict(given)
        defaults = defaults_in(self.real)
        for each in vocabulary.inputs.values():
            if each.path in defaults and each.path not in self.inputs:
                self._add_input(each, defaults[each.path], each.name in varied)

        self.takes_an_edition = EDITION in self.inputs

        def read(path: str) -> Any:
            return self.read(path)

        self.make_whole = lazy_class(self.real, read, stages=given)
        self.make_staged = lazy_class(self.real, read, stages={*given, *self.stages})
        things = [name for name, result in vocabulary.results.items() if not result.is_number]
        self.rolls = [name for name in dict.fromkeys(["roll", *things]) if self._is_a_roll(name)]

    def _add_input(self, declared: Input, default: Any, is_varied: bool) -> None:
        self.inputs[declared.path] = declared
        self.defaults[declared.path] = default
        if declared.name in self.target.fixed:
            self.held[declared.path] = [self.target.fixed[declared.name]]
        elif declared.optional and not is_varied and default is not MISSING:
            self.held[declared.path] = [default]

    def _is_a_roll(self, name: str) -> bool:
        if _member_at(self.real, name) is MISSING:
            return False
        return name == "roll" or isinstance(self.sample(self._attribute(name)), Roll)

    def values_of(self, path: str) -> Sequence[Any]:
        if path not in self.inputs:
            raise MissingInput(
                f"the rules read {path}, which has no range; declare an Input for it"
            )
        return super().values_of(path)

    def throws(self) -> Sequence[int]:
        """Those of all the game's dice, since a scene may roll any of them."""
        totals = [total for dice in self.vocabulary.games[0].dice for total in dice.totals]
        return list(dict.fromkeys([*super().throws(), *totals]))

    def scene(self) -> Any:
        if "" not in self.known:
            self.known[""] = self.make_staged() if self.is_staged else self.make_whole()
        return self.known[""]

    def key_of(self, declared: Input) -> str:
        return declared.path

    def is_given(self, term: Term) -> bool:
        return term.name == DIE or self._path_of(term.declared) in defaults_in(self.real)

    def input_getter(self, declared: Input) -> Getter:
        term = Term(declared)
        return self.getter(term) if self.rank(term) else super().input_getter(declared)

    def warm_up(self) -> None:
        """Work out every result of the stages that the rolls rest on."""
        for name in self.rolls if self.stages else ():
            roll = self._attribute(name)
            list(self.survey(lambda roll=roll: roll() and None))  # type: ignore[misc]

    def _path_of(self, declared: Input | Result) -> str:
        paths = [declared.name, f"{declared.owner}.{declared.name}"]
        if isinstance(declared, Input):
            paths = [declared.path]
        return next((path for path in paths if _member_at(self.real, path) is not MISSING), "")

    def rank(self, term: Term) -> int:
        """What the rules work out comes before what they are given."""
        declared = term.declared
        if isinstance(declared, Input) and term.value is not None:
            return int(self.is_given(term))  # A property of its name need not have its values.
        if isinstance(declared, Input):
            return int(declared.name == DIE or bool(self._path_of(declared)))
        is_here = declared.read or self._path_of(declared) or term.name in self.vocabulary.constants
        return 2 if is_here else 0

    def getter(self, term: Term) -> Getter:
        declared = term.declared
        if isinstance(declared, Input) and declared.name == DIE:
            return self.die_getter()
        if isinstance(declared, Result) and declared.read:
            return self._caller(declared.read, self.scene)
        if term.name in self.vocabulary.constants:
            return partial(self.vocabulary.constants.get, term.name)
        path = self._path_of(declared)
        member = _member_at(self.real, path)
        if member is None and path in self.inputs:  # As it was given, whatever the scene makes it.
            return lambda: self.read(path)
        if isfunction(member):
            owner = path.rpartition(".")[0]
            return self._caller(member, self._attribute(owner) if owner else self.scene)
        return self._attribute(path)

    def named(self, name: str) -> Getter | None:
        term = Term(self.vocabulary.results.get(name) or Result(name))
        return self.getter(term) if name and self.rank(term) else None

    def _attribute(self, path: str) -> Getter:
        look_up = attrgetter(path)

        def get() -> Any:
            if path not in self.known:
                self.known[path] = look_up(self.scene())
            return self.known[path]

        return get

    def _caller(self, function: Any, first: Getter) -> Getter:
        """A method of the scene, or a Result's `read`. Its other arguments are inputs."""
        _, *names = arguments(function)
        getters = {}
        for name in names:
            if name == DIE or arguments(function)[name].default is arguments(function)[name].empty:
                getters[name] = self.getter(Term(self.vocabulary.range_of(name)))
        return lambda: function(first(), **{name: get() for name, get in getters.items()})
