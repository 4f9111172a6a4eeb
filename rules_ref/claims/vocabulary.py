"""What the words of a formula stand for: an input with a range, or a rule that gives a value."""

import inspect
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from rules_ref.claims.formula_parser import key
from rules_ref.inputs import Input
from rules_ref.pages.findings import Problem, nearest

Rule = Callable[..., Any]


def arguments(rule: Rule) -> dict[str, inspect.Parameter]:
    return dict(inspect.signature(rule).parameters)


class Vocabulary:
    """The inputs and rules of some modules. The first module to use a word has it."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        self.inputs: dict[str, Input] = {}
        self.rules: dict[str, Rule] = {}
        self.words: dict[str, str] = {}
        for module in modules:
            inputs = getattr(module, "INPUTS", ())
            for each in [inputs] if isinstance(inputs, Input) else inputs:
                for words in (*each.words, each.name.replace("_", " ")):
                    self.inputs.setdefault(key(words), each)
                    self.words.setdefault(key(words), words)
            for name, member in vars(module).items():
                if inspect.isfunction(member):
                    self.rules.setdefault(name, member)
                    self.words.setdefault(key(name), name.replace("_", " "))

    def name_of(self, words: str) -> str:
        """The name in the code of the quantity that these words stand for."""
        if words in self.inputs:
            return self.inputs[words].name
        if words.replace(" ", "_") in self.rules:
            return words.replace(" ", "_")
        hint = nearest(words, self.words.values()) or "; use words from INPUTS, or add them there"
        raise Problem(f"no quantity is called {words!r}{hint}")

    def input_named(self, name: str) -> Input | None:
        return self.inputs.get(key(name))

    def range_of(self, name: str) -> Input:
        if found := self.input_named(name):
            return found
        raise Problem(
            f"no range is known for {name}; add Input({name!r}, range(…)) to INPUTS beside the rule"
        )

    def spoken(self, name: str) -> str:
        found = self.input_named(name)
        return found.words[0] if found and found.words else name.replace("_", " ")
