"""Comparing a rule in words with the rules code, over the whole range of their inputs."""

from collections.abc import Callable, Mapping
from itertools import product
from math import prod
from typing import Any

from rules_ref.claims.formula_parser import parse_formula
from rules_ref.claims.statements import Disagreement
from rules_ref.claims.vocabulary import Rule, Vocabulary, arguments
from rules_ref.inputs import Input
from rules_ref.pages import limits
from rules_ref.pages.findings import Problem

Case = dict[str, Any]


class Sweep:
    """The inputs to run over, and the quantities that the rules work out from them."""

    def __init__(self, vocabulary: Vocabulary, fixed: Mapping[str, Any]) -> None:
        self.vocabulary = vocabulary
        self.fixed = dict(fixed)
        self.free: dict[str, Input] = {}
        self.derived: dict[str, Callable[[Case], Any]] = {}

    def caller(self, rule: Rule, add: Callable[[str], None]) -> Callable[[Case], Any]:
        names = [
            name
            for name, argument in arguments(rule).items()
            if name in self.fixed
            or argument.default is argument.empty
            or self.vocabulary.input_named(name)
        ]
        for name in names:
            add(name)
        return lambda case: rule(**{name: case[name] for name in names})

    def add_input(self, name: str) -> None:
        if name not in self.fixed:
            self.free.setdefault(name, self.vocabulary.range_of(name))

    def add_quantity(self, name: str) -> None:
        if name in self.fixed or name in self.free or name in self.derived:
            return
        if rule := self.vocabulary.rules.get(name):
            self.derived[name] = self.caller(rule, self.add_quantity)
        else:
            self.add_input(name)

    def ranges(self) -> list[list[Any]]:
        """Each input's values, most typical first, so that a counterexample is an everyday one."""
        if prod(len(each.values) for each in self.free.values()) > limits.FORMULA_CASES:
            raise Problem(
                f"the formula is over the limit of {limits.FORMULA_CASES:,} cases; state it in"
                " steps, or fix an argument in the target"
            )
        return [
            sorted(each.values, key=lambda v: abs(v - each.typical) if isinstance(v, int) else 0)
            for each in self.free.values()
        ]


def judge_formula(
    text: str, rule: Rule | None, fixed: Mapping[str, Any], vocabulary: Vocabulary
) -> None:
    """Raise a Problem unless every side of the formula always gives what the rule gives."""
    formula = parse_formula(text)
    names = [vocabulary.name_of(words) for words in formula.quantities]
    sweep = Sweep(vocabulary, fixed)
    ask = sweep.caller(rule, sweep.add_input) if rule else None
    for words, name in zip(formula.quantities, names, strict=True):
        sweep.add_quantity(name)
        if name in sweep.free and words != name.replace("_", " "):
            sweep.free[name] = vocabulary.inputs[words]  # "Rating" has its own range.
    if not ask and not (len(formula.sides) > 1 and sweep.derived):
        raise Problem("the formula asks the rules nothing; end it with a target, as in <swn.hits>")
    # The parser wrote this code from its own tokens; no text of the author's is in it.
    parameters = ", ".join(f"q{index}" for index in range(len(names)))
    sides = eval(f"lambda {parameters}: [{', '.join(formula.sides)}]")
    for values in product(*sweep.ranges()):
        case = dict(zip(sweep.free, values, strict=True), **sweep.fixed)
        for name, work_out in sweep.derived.items():
            case[name] = work_out(case)
        said = sides(*[case[name] for name in names])
        actual = ask(case) if ask else said[0]
        for side in said:
            if side != actual or isinstance(side, bool) != isinstance(actual, bool):
                given = ", ".join(
                    f"{vocabulary.spoken(name)} {short(case[name])}"
                    for name in [*names[not ask :], *(n for n in sweep.free if n not in names)]
                )
                raise Disagreement(
                    f"the text says {' '.join(text.split())}, but {f'at {given} ' if given else ''}"
                    f"the text gives {short(side)} and the rules give {short(actual)}"
                )


def short(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:d}" if isinstance(value, int) else str(value)
