"""The world of a sentence that is aimed at a function, or that names only functions."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from inspect import signature
from math import prod
from typing import Any

from rules_ref.dice import Roll
from rules_ref.engine.check.statements.search import Values
from rules_ref.engine.check.statements.world import Getter, Target, World
from rules_ref.engine.check.vocabulary import Function, Term, Vocabulary, arguments
from rules_ref.engine.parse import limits
from rules_ref.model.inputs import DIE, EDITION, Input
from rules_ref.model.sums import Sum

_TARGET = "<target>"


@cache
def _as_sum(label: str, value: int) -> Sum:
    return Sum({label: value})


class FunctionWorld(World):
    def __init__(
        self, vocabulary: Vocabulary, target: Target, terms: Sequence[Term], varied: Collection[str]
    ) -> None:
        """`terms` are all that the sentence might name. Some optional inputs are `varied`."""
        super().__init__(vocabulary, target, limits.FORMULA_CASES)
        self.varied = {*varied, *target.fixed}
        self.held = {name: [value] for name, value in target.fixed.items()}
        #: What each thing that the sentence names is worked out from. An input has nothing.
        self.sources = {_TARGET: self._sources_of(target.function)}
        for term in terms:
            if not term.labels(target.name) or term.name in self.sources[_TARGET]:
                self.sources[term.name] = self._sources_of(vocabulary.rules.get(term.name))

    @property
    def takes_an_edition(self) -> bool:  # type: ignore[override]
        return EDITION in self.sources[_TARGET]

    def _arguments_of(self, function: Function) -> list[str]:
        """Those that need a value. The others keep their defaults."""
        names = []
        for name, argument in arguments(function).items():
            declared = self.vocabulary.inputs.get(name)
            is_varied = name in self.varied or (declared and not declared.optional)
            if is_varied or argument.default is argument.empty:
                names.append(name)
        return names

    def _sources_of(self, function: Function | None) -> set[str]:
        """A function's arguments, and theirs."""
        found: set[str] = set()
        waiting = [function] if function else []
        while waiting:
            fresh = set(self._arguments_of(waiting.pop())) - found
            found |= fresh
            waiting += [self.vocabulary.rules[name] for name in fresh & set(self.vocabulary.rules)]
        return found

    def _is_argument(self, name: str) -> bool:
        return any(name in sources for sources in self.sources.values())

    def _is_worked_out(self, name: str) -> bool:
        """A name may be both an input and a function. It is an input when that loses no link."""
        own = self._sources_of(self.vocabulary.rules.get(name))
        if name not in self.vocabulary.rules or name in self.held or name in own:
            return False
        if name not in self.vocabulary.inputs or not self._is_argument(name):
            return True
        for other, sources in self.sources.items():
            if name != other and name not in sources and own & {other, *sources}:
                return True
        return False

    def survey(self, judge: Getter) -> Iterator[tuple[Any, Values]]:
        """A function reads all of its arguments, so too many cases are known at once."""
        varied = {name: self.values_of(name) for name in self.inputs}
        if prod(map(len, varied.values())) > self.most_cases:
            raise self.too_many(varied)
        return super().survey(judge)

    def key_of(self, declared: Input) -> str:
        return declared.name

    def rank(self, term: Term) -> int:
        """An argument comes first, then the target itself, and then any other function."""
        if self._is_argument(term.name) or term.name in (DIE, EDITION):
            return 4 if term.is_input else 3
        if self.target.function and term.labels(self.target.name):
            return 2
        return int(term.name in self.vocabulary.rules or term.name in self.vocabulary.constants)

    def is_given(self, term: Term) -> bool:
        return self.rank(term) > 2 and not self._is_worked_out(term.name)

    def getter(self, term: Term) -> Getter:
        if self.rank(term) == 2:
            return self.aim() or self._quantity(term.name)
        if term.name in self.vocabulary.constants:
            return partial(self.vocabulary.constants.get, term.name)
        return self._quantity(term.name)

    def named(self, name: str) -> Getter | None:
        function = self.vocabulary.rules.get(name)
        return self._caller(function) if function else None

    def aim(self) -> Getter | None:
        return self._caller(self.target.function) if self.target.function else None

    def _quantity(self, name: str) -> Getter:
        if self._is_worked_out(name):
            return self._caller(self.vocabulary.rules[name])
        if name in self.held and name != DIE:
            return lambda: self.read(name)
        return self.input_getter(replace(self.vocabulary.range_of(name), name=name))

    def _caller(self, function: Function) -> Getter:
        getters = {name: self._quantity(name) for name in self._arguments_of(function)}
        sums = [name for name in getters if arguments(function)[name].annotation is Sum]
        if signature(function).return_annotation is Roll:
            function = lru_cache(function)  # One roll serves every throw of the dice.

        def call() -> Any:
            given = {name: get() for name, get in getters.items()}
            for name in sums:
                given[name] = _as_sum(name, given[name])
            return function(**given)

        return call
