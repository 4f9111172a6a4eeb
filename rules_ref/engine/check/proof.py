"""Holding a formula or a property to every case, and finding the plainest that disproves it."""

import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import MISSING, dataclass
from functools import cache, cached_property, partial
from math import prod
from numbers import Number
from operator import attrgetter
from typing import Any, NamedTuple

from rules_ref.engine.cases import MissingInput, Read, Refused, defaults_in, lazy_class
from rules_ref.engine.check.events import Judged
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.parse.findings import Place, Problem
from rules_ref.engine.tabulate.fields import scene_from
from rules_ref.engine.tabulate.search import Search, Values
from rules_ref.errors import RulesError
from rules_ref.model.inputs import Input

#: A calculator may take values beyond an input's own. Up to so many cases, all of those are tried.
_OFFERED_CASES = 20_000
#: How many seeded cases are tried on real scenes, and how many of those in every way.
_SAMPLE, _COMPARED = 300, 30


class Disproved(Disagreement):
    """A formula or a property is false in the case in hand."""

    #: The throw, in words, if the test went through them itself.
    throw = ""


@dataclass
class Test:
    """What must be so in every case."""

    #: Given what makes the scene and what reads an input, it raises Disproved or says what it did.
    run: Callable[[Callable[[], Any], Read], Hashable]
    #: The values that its latest run compared.
    seen: list[Any]
    #: The only value to try, for some of the scene's fields. None if it needs no scene.
    held: Mapping[str, Any] | None


class Proof(NamedTuple):
    #: Each different thing that the test gave.
    results: list[Any]
    #: The inputs that it rests on, in the game's words.
    reads: tuple[str, ...]
    #: Whether some values that a calculator takes were only sampled.
    is_sampled: bool
    #: The names in the code of the rules that it asks.
    asks: frozenset[str]

    def judged(self, key: tuple[str, ...], place: Place) -> Judged:
        return Judged(key, place, True, "", self.asks, "", self.reads, self.is_sampled)


@dataclass
class _NoScene:
    """For a test that needs none."""


def loose(name: str) -> str:
    """What a case calls an input that is given straight to a function. No field has this path."""
    return f"({name})"


class _Cases:
    """All the cases of one game's inputs."""

    def __init__(self, vocabulary: Vocabulary, held: tuple[tuple[str, Any], ...] | None) -> None:
        self.scene: type = _NoScene
        self.inputs = {loose(name): each for name, each in vocabulary.inputs.items()}
        stages = {}
        if held is not None:
            self.scene = vocabulary.scene
            for stage in vocabulary.games[0].calculator.stages:
                if isinstance(vocabulary.member(stage.path), property | cached_property):
                    stages[stage.path] = attrgetter(stage.path)
        self.defaults = defaults_in(self.scene)
        for each in vocabulary.inputs.values():
            if each.path in self.defaults:
                self.inputs.setdefault(each.path, each)
        self.held = {path: [value] for path, value in held or ()}
        self.own = Search(self.scene, self._ranges(offered=False), stages)
        self.offered = Search(self.scene, self._ranges(offered=True), stages)
        chance = random.Random(0)
        self.sample = [self._any_case(chance) for _ in range(_SAMPLE)]

    def _ranges(self, *, offered: bool) -> dict[str, Sequence[Any]]:
        """Each input's values, with the plainest first."""
        ranges: dict[str, Sequence[Any]] = {}
        for path, declared in self.inputs.items():
            values = dict.fromkeys([*declared.values, *(declared.offered if offered else ())])
            ranges[path] = sorted(values, key=partial(self._oddness, path))
        return ranges | self.held

    def _oddness(self, path: str, value: Any) -> tuple[bool, int]:
        default = self.defaults.get(path, MISSING)
        usual = default if type(default) is int else self.inputs[path].typical
        return value != default, abs(value - usual) if type(value) is int else 0

    def _any_case(self, chance: random.Random) -> Values:
        """Many rules turn on having none of something, so the plainest value comes up often."""
        return {
            path: values[0] if chance.random() < 0.25 else chance.choice(values)
            for path, values in self.offered.ranges.items()
            if values
        }

    def real_scene(self, values: Values) -> Any:
        try:
            return scene_from(self.scene, values)
        except (ValueError, AssertionError) as error:
            raise Refused(str(error)) from error

    def outcome(self, test: Test, values: Values, *, lazily: Read | None = None) -> Any:
        """What a test gives or raises in one case. The scene is real, unless it is read lazily."""
        make = lazy_class(self.scene, lazily) if lazily else partial(self.real_scene, values)
        try:
            return test.run(make, lazily or values.__getitem__)
        except Exception as error:
            return error

    def reads(self, test: Test, values: Values) -> tuple[Any, Values]:
        """What a test gives on a lazy scene, and the values that it reads."""
        read: Values = {}

        def noting(path: str) -> Any:
            if path not in values:
                raise MissingInput(path)
            return read.setdefault(path, values[path])

        return self.outcome(test, values, lazily=noting), read

    def words_for(self, values: Values, *more: str) -> str:
        """A case in the game's words. What a scene has anyway is left out."""
        said = [
            spoken(self.inputs[path], value)
            for path, value in values.items()
            if self.defaults.get(path, MISSING) != value
        ]
        said += filter(None, more)
        said[-2:] = [" and ".join(said[-2:])]
        return f"with {', '.join(said)}" if any(said) else "in the plainest case"


cases_of = cache(_Cases)


def prove(test: Test, asks: set[str], vocabulary: Vocabulary) -> Proof:
    """Raise Disproved, or whatever else the test raises, for the plainest case that fails."""
    cases = cases_of(vocabulary, None if test.held is None else tuple(test.held.items()))
    found, inputs = cases.own.outcomes(test.run)
    inputs &= cases.inputs.keys()
    own, offered = (prod(len(e.ranges[p]) for p in inputs) for e in (cases.own, cases.offered))
    if own < offered <= _OFFERED_CASES and not any(_is_a_fault(each) for each, _ in found):
        found, inputs = cases.offered.outcomes(test.run)
    plainest = {path: values[0] for path, values in cases.offered.ranges.items() if values}
    for result, values in found:
        if isinstance(result, MissingInput):
            raise result
        if _is_a_fault(result):
            raise _plainest_fault(test, cases, plainest | values)
    for number, values in enumerate(cases.sample):
        if _is_a_fault(cases.outcome(test, values)):
            raise _plainest_fault(test, cases, values)
        if number < _COMPARED:
            _compare(test, cases, values)
    reads = sorted({words_of(cases.inputs[path]) for path in inputs & cases.inputs.keys()})
    is_sampled = max(own, _OFFERED_CASES) < offered
    return Proof([each for each, _ in found], tuple(reads), is_sampled, frozenset(asks))


def _is_a_fault(outcome: object) -> bool:
    return isinstance(outcome, Exception) and not isinstance(outcome, Refused)


def _compare(test: Test, cases: _Cases, values: Values) -> None:
    """Hold a real scene against another, and against the lazy scene that the search uses."""

    def story(outcome: object) -> object:
        return repr(outcome), [each for each in test.seen if isinstance(each, Number | str)]

    real = cases.outcome(test, values)
    if isinstance(real, Refused):
        return
    first, second = story(real), story(cases.outcome(test, values))
    lazy, read = cases.reads(test, values)
    if first != second:
        raise _two_answers(cases.words_for(read))
    if first != story(lazy):
        raise _unlike_real(cases.words_for(read))


def _two_answers(case: str) -> Problem:
    return Problem(
        f"{case}, the rules give two answers; let them use nothing but their inputs, and take"
        " a throw of the dice as an argument"
    )


def _unlike_real(case: str) -> Problem:
    return Problem(
        f"{case}, the rules give another answer when the scene's fields are read one at a time, so"
        " this cannot be proved; let them read the fields by name, and use nothing else"
    )


def _plainest_fault(test: Test, cases: _Cases, values: Values) -> Exception:
    """Each value is moved as near to the usual one as it can go, on real scenes."""
    outcomes = [cases.outcome(test, values) for _ in range(_COMPARED)]
    if len(set(map(repr, outcomes))) > 1:
        return _two_answers(cases.words_for(cases.reads(test, values)[1]))
    fault = outcomes[0]
    if not _is_a_fault(fault):
        return _unlike_real(cases.words_for(cases.reads(test, values)[1]))
    for path in [*values, *values]:  # One may be free to move only once another has.
        for value in cases.offered.ranges[path]:
            if value == values[path]:
                break
            outcome = cases.outcome(test, values | {path: value})
            if type(outcome) is type(fault):
                fault, values = outcome, values | {path: value}
                break
    case = cases.words_for(cases.reads(test, values)[1], getattr(fault, "throw", ""))
    if isinstance(fault, Disproved):
        return Disproved(f"{case}, {fault}", place=fault.place)
    if isinstance(fault, RulesError):
        return Problem(f"{case}, the rules refuse it: {fault}")
    fault.add_note(case)
    return fault  # type: ignore[no-any-return]


def warm_up(vocabulary: Vocabulary) -> None:
    """Work out the stages, which every property of the game would otherwise do for itself."""
    search = cases_of(vocabulary, () if vocabulary.scene else None).own
    for stage in search.stages:
        with suppress(RulesError):
            search.outcomes(partial(lambda get, scene, read: get(scene()), attrgetter(stage)))


def short(value: object) -> str:
    """A value as a message has it. A Sum loses its terms."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:d}"
    return "nothing" if value is None else str(value)[:80]


def words_of(declared: Input) -> str:
    return declared.words[0] if declared.words else declared.name.replace("_", " ")


def spoken(declared: Input, value: Any) -> str:
    """An input at one value, as a page would say it."""
    if value in declared.phrases:
        return declared.phrases[value][0]
    if isinstance(value, bool):
        return words_of(declared) if value else f"not {words_of(declared)}"
    return f"{words_of(declared)} {getattr(value, 'name', short(value))} {declared.unit}".strip()
