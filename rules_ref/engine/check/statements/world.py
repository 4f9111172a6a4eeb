"""Every case that a sentence speaks of, and what the real rules give in each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING
from functools import cache, lru_cache, partial
from inspect import isfunction, signature
from math import prod
from typing import Any

from rules_ref.dice import Roll
from rules_ref.engine.cases import Case, defaults_in, stand_in
from rules_ref.engine.check.statements.getters import Getter, applied, constant
from rules_ref.engine.check.vocabulary import Rule, Vocabulary, arguments
from rules_ref.engine.parse import limits
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.games import Result
from rules_ref.model.inputs import DIE, Input
from rules_ref.model.sums import Sum


@cache
def as_sum(label: str, value: int) -> Sum:
    return Sum({label: value})


class World:
    def __init__(self, vocabulary: Vocabulary, fixed: Mapping[str, Any]) -> None:
        self.vocabulary = vocabulary
        self.fixed = dict(fixed)
        self.case = Case(cache(self.values_of))
        #: Every name that the sentence might mean. An optional input is varied only if it is here.
        self.mentioned: set[str] = set(fixed)
        #: What each function that the sentence calls on is worked out from.
        self.sources: dict[str, set[str]] = {}
        self.free: dict[str, Input] = {}
        #: Properties of the scene that are varied and not worked out, by path.
        self.given: dict[str, Input] = {}
        self.scene: Any = None
        self.asks_the_rules = False
        #: A statement about a direction tries each case at every value of one input.
        self.runs_per_case = 1

    def arguments_of(self, rule: Rule) -> list[str]:
        """Those that need a value. The others keep their defaults."""
        names = []
        for name, argument in arguments(rule).items():
            declared = self.vocabulary.inputs.get(name)
            is_varied = declared and (not declared.optional or name in self.mentioned)
            if is_varied or name in self.fixed or argument.default is argument.empty:
                names.append(name)
        return names

    def sources_of(self, rule: Rule) -> set[str]:
        """A function's arguments, and theirs."""
        found: set[str] = set()
        waiting = [rule]
        while waiting:
            fresh = set(self.arguments_of(waiting.pop())) - found
            found |= fresh
            waiting += [self.vocabulary.rules[name] for name in fresh & set(self.vocabulary.rules)]
        return found

    def use(self, name: str, rule: Rule | None = None) -> None:
        """Say, before any getter is made, that the sentence names this."""
        rule = rule or self.vocabulary.rules.get(name)
        self.sources[name] = set()
        if rule:
            self.sources[name] = self.sources_of(rule)

    def is_argument(self, name: str) -> bool:
        return any(name in sources for sources in self.sources.values())

    def is_worked_out(self, name: str) -> bool:
        """A name may be both an input and a function. It is an input when that loses no link."""
        rule = self.vocabulary.rules.get(name)
        if not rule or name in self.fixed or name in self.sources_of(rule):
            return False
        if name not in self.vocabulary.inputs or not self.is_argument(name):
            return True
        own = self.sources_of(rule)
        for other, sources in self.sources.items():
            if name != other and name not in sources and own & {other, *sources}:
                return True
        return False

    def quantity(self, name: str) -> Getter:
        if self.is_worked_out(name):
            return self.caller(self.vocabulary.rules[name])
        if name not in self.fixed and name not in self.free:
            self.free[name] = self.vocabulary.range_of(name)
        return partial(self.case.__getitem__, name)

    def caller(self, rule: Rule) -> Getter:
        self.asks_the_rules = True
        getters = {}
        for name in self.arguments_of(rule):
            getters[name] = self.quantity(name)
            if arguments(rule)[name].annotation is Sum:
                getters[name] = applied(partial(as_sum, name), getters[name])
        if signature(rule).return_annotation is Roll:
            rule = lru_cache(rule)  # One roll serves every throw of the dice.
        pairs = getters.items()

        def call() -> Any:
            return rule(**{name: getter() for name, getter in pairs})

        return call

    def result(self, result: Result) -> Getter:
        if result.read:
            scene = self.the_scene(result.name)
            return self.caller(partial(result.read, scene))
        if result.name in self.vocabulary.constants:
            self.asks_the_rules = True
            return constant(self.vocabulary.constants[result.name])
        if result.name in self.vocabulary.rules or self.is_argument(result.name):
            return self.quantity(result.name)
        scene = self.the_scene(result.name)
        if isfunction(getattr(self.vocabulary.scene, result.name, None)):
            return self.caller(getattr(scene, result.name))
        self.asks_the_rules = True
        return partial(getattr, scene, result.name)

    def is_in_scene(self, declared: Input) -> bool:
        scene = self.vocabulary.scene
        is_given = any(each.name == declared.name for each in self.given.values())
        return is_given or (scene is not None and declared.path in defaults_in(scene))

    def the_scene(self, wanted: str) -> Any:
        if not self.vocabulary.scene:
            raise Problem(
                f"no function is named {wanted}; end with a target, or say the page's `game:`"
            )
        if self.scene is None:
            reader = cache(self.scene_reader)

            def read(path: str) -> Any:
                return reader(path)()

            self.scene = stand_in(self.vocabulary.scene, read, self.given)
        return self.scene

    def scene_reader(self, path: str) -> Getter:
        if path in self.given:
            declared = self.free.setdefault(self.given[path].name, self.given[path])
            getter: Getter = partial(self.case.__getitem__, declared.name)
            is_number = type(declared.values[0]) is int
            if is_number:
                return applied(partial(as_sum, declared.name), getter)
            return getter
        default = defaults_in(self.vocabulary.scene)[path]
        for declared in self.vocabulary.inputs.values():
            if declared.path != path:
                continue
            if declared.optional and declared.name not in self.mentioned and default is not MISSING:
                return constant(default)
            self.free.setdefault(declared.name, declared)
            return partial(self.case.__getitem__, declared.name)
        raise Problem(f"the rules read {path}, which has no range; declare an Input for it")

    def values_of(self, name: str) -> Sequence[Any]:
        return typical_first(self.free[name])

    def restart(self) -> None:
        self.case.clear()
        self.case.untried.clear()
        self.case.update(self.fixed)

    def sample(self, getter: Getter) -> Any:
        """The value in an everyday case, which tells what kind of thing it is."""
        self.restart()
        return getter()

    def cases(self, kind: str = "statement") -> Iterator[Case]:
        most = limits.FORMULA_CASES
        if self.scene is not None:
            most = limits.SCENE_CASES
        too_many = f"the {kind} is over the limit of {most:,} cases"
        sizes = [len(each.values) for each in self.free.values()]
        if self.scene is None and prod(sizes) > most:
            raise Problem(f"{too_many}; state it in steps, or fix an argument in the target")
        self.restart()
        for _ in range(most // self.runs_per_case):
            yield self.case
            if not self.case.advance():
                return
        raise Problem(f"{too_many}; {self.way_to_fewer_cases()}")

    def way_to_fewer_cases(self) -> str:
        inputs = [each for each in self.free.values() if each.name != DIE]
        widest = max(inputs or self.free.values(), key=lambda each: len(each.values))
        return (
            "say it of the one rule that decides it, and not of the whole roll. Or change the game:"
            f" {widest.name} has {len(widest.values)} values to try, so give its Input fewer, with"
            " offered= for the calculator's, or declare a Result with given="
        )


def typical_first(declared: Input) -> list[Any]:
    """So that a counterexample is an everyday one."""

    def distance(value: Any) -> int:
        if isinstance(value, int):
            return abs(value - declared.typical)
        return 0

    return sorted(declared.values, key=distance)
