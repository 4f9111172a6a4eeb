"""What a formula is held to, a function or a result of the scene, and what its names then mean."""

from collections.abc import Mapping
from dataclasses import MISSING
from inspect import isfunction
from operator import attrgetter
from typing import Any

from rules_ref.engine.cases import Read, defaults_in
from rules_ref.engine.check.formulas.arithmetic import Quantity
from rules_ref.engine.check.proof import loose
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Function, Term, Vocabulary, arguments
from rules_ref.engine.parse.findings import Problem, nearest
from rules_ref.model.games import Result
from rules_ref.model.inputs import DIE, EDITION, Input
from rules_ref.model.sums import Sum


class Subject:
    """A function, or a result of the scene, with some of its inputs held still."""

    def __init__(self, name: str, fixed: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        self.name = name
        self.fixed = fixed
        self.vocabulary = vocabulary
        #: The scene's fields that have only one value to try, by path. None with no scene.
        self.held: dict[str, Any] | None = None

    def prepare(self, named: list[list[Term]]) -> Quantity:
        """Its own value, given what each name in the formula may mean."""
        raise NotImplementedError

    def quantity(self, term: Term) -> Quantity | None:
        """What a term comes to, if it has a place here."""
        raise NotImplementedError

    def lacks(self, words: str) -> Problem:
        return Disagreement(f"{words} has no part in {self.name}")

    def _constant(self, term: Term) -> Quantity | None:
        if term.name not in self.vocabulary.constants:
            return None
        return Quantity(lambda scene, read: self.vocabulary.constants[term.name], term.name)

    def _loose(self, name: str) -> Quantity:
        if name in self.fixed:
            return Quantity(lambda scene, read: self.fixed[name], name)
        path = loose(self.vocabulary.range_of(name).name)
        return Quantity(lambda scene, read: read(path), self.vocabulary.spoken(name))


class FunctionSubject(Subject):
    def __init__(
        self, name: str, function: Function, fixed: Mapping[str, Any], vocabulary: Vocabulary
    ) -> None:
        super().__init__(name, fixed, vocabulary)
        self.function = function
        for unknown in sorted(fixed.keys() - {EDITION, *arguments(function)}):
            raise Problem(
                f"{name} has no argument {unknown}{nearest(unknown, arguments(function))}"
            )
        self.named: set[str] = set()
        #: The arguments that are varied. Any other is worked out from these by its own function.
        self.varied: set[str] = set()

    def _needs(self, function: Function) -> list[str]:
        """The arguments to give it. The others keep their defaults."""
        names = []
        for name, argument in arguments(function).items():
            declared = self.vocabulary.inputs.get(name)
            is_wanted = name in self.fixed or name in self.named
            if (
                is_wanted
                or argument.default is argument.empty
                or (declared and not declared.optional)
            ):
                names.append(name)
        return names

    def prepare(self, named: list[list[Term]]) -> Quantity:
        self.named = {term.name for terms in named for term in terms}
        self.varied = set(self._needs(self.function))
        for terms in named:  # A formula may spell out an argument that is itself a rule.
            for name in sorted(self.varied & self.vocabulary.rules.keys() - self.fixed.keys()):
                parts = set(self._needs(self.vocabulary.rules[name]))
                if not any(map(self.quantity, terms)) and parts & {term.name for term in terms}:
                    self.varied = self.varied - {name} | parts
        return self._call(self.name, self.function)

    def _follows(self, name: str, within: tuple[str, ...] = ()) -> bool:
        """Whether something is given, or can be worked out from what is."""
        if name in self.varied or name in self.fixed:
            return True
        rule = None if name in within else self.vocabulary.rules.get(name)
        return bool(rule and all(self._follows(e, (*within, name)) for e in self._needs(rule)))

    def _value(self, name: str) -> Quantity:
        if name in self.varied or name in self.fixed:
            return self._loose(name)
        return self._call(name, self.vocabulary.rules[name])

    def _call(self, name: str, function: Function) -> Quantity:
        getters = {each: self._value(each).get for each in self._needs(function)}
        sums = [each for each in getters if arguments(function)[each].annotation is Sum]

        def call(scene: Any, read: Read) -> Any:
            given = {each: get(scene, read) for each, get in getters.items()}
            for each in sums:
                given[each] = Sum({each: given[each]})
            return function(**given)

        return Quantity(call, self.vocabulary.spoken(name))

    def quantity(self, term: Term) -> Quantity | None:
        return self._value(term.name) if self._follows(term.name) else self._constant(term)

    def lacks(self, words: str) -> Problem:
        taken = [self.vocabulary.spoken(each) for each in arguments(self.function)]
        return Disagreement(f"{super().lacks(words)}, which takes {', '.join(taken) or 'nothing'}")


class SceneSubject(Subject):
    def prepare(self, named: list[list[Term]]) -> Quantity:
        vocabulary, defaults = self.vocabulary, defaults_in(self.vocabulary.scene)
        mentioned = {term.name for terms in named for term in terms}
        paths = {path: path for path in defaults}
        self.held = {}
        for declared in vocabulary.inputs.values():
            if declared.path not in defaults:
                continue
            paths[declared.name] = declared.path
            is_usual = declared.optional and declared.name not in mentioned
            if is_usual and defaults[declared.path] is not MISSING:
                self.held[declared.path] = defaults[declared.path]
        for name, value in self.fixed.items():
            if name in paths:
                self.held[paths[name]] = value
            elif name not in (DIE, EDITION):
                raise Problem(f"the scene has no input {name}{nearest(name, paths)}")
        own = self.quantity(vocabulary.results.get(self.name) or Result(self.name))
        if not own:
            raise Problem(f"no function, and no result of the scene, is named {self.name}")
        return own

    def quantity(self, term: Term) -> Quantity | None:
        if term.name == DIE:
            return self._loose(DIE)
        words = self.vocabulary.spoken(term.name)
        if isinstance(term, Result) and term.read:
            return self._call(term.read, lambda scene: scene, words)
        paths = [term.path] if isinstance(term, Input) else [term.name, f"{term.owner}.{term.name}"]
        for path in paths:
            member, owner = self.vocabulary.member(path), path.rpartition(".")[0]
            if isfunction(member):
                return self._call(member, attrgetter(owner) if owner else lambda it: it, words)
            if member or path in defaults_in(self.vocabulary.scene):
                return self._call(attrgetter(path), lambda scene: scene, words)
        return self._constant(term)

    def _call(self, function: Function, holder: Function, words: str) -> Quantity:
        """The function is given a part of the scene first. Its other arguments are inputs."""
        _, *others = arguments(function).values() if isfunction(function) else [None]
        getters = {
            each.name: self._loose(each.name).get
            for each in others
            if each and (each.name == DIE or each.default is each.empty)
        }

        def call(scene: Any, read: Read) -> Any:
            return function(holder(scene), **{e: get(scene, read) for e, get in getters.items()})

        return Quantity(call, words)
