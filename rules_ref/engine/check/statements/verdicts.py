"""Judging a sentence on every case, and saying what was found."""

from collections.abc import Sequence

from rules_ref.engine.check.statements.propositions import BEYOND, EXCEPTED, FAILS, HOLDS
from rules_ref.engine.check.statements.reading import Meaning, all_of, any_of
from rules_ref.engine.check.statements.scanner import Unreadable
from rules_ref.engine.check.statements.search import Values
from rules_ref.engine.check.statements.sentences import Sense
from rules_ref.engine.check.statements.world import Getter
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.parse.findings import Problem


class _WrongItem(Disagreement):
    """One of the listed conditions is at fault, and not the statement that leads to them."""

    def __init__(self, message: str, item: int) -> None:
        super().__init__(message)
        self.item = item


def in_cases(sense: Sense, allowed: Sequence[Getter], work: Getter) -> Getter:
    """Some work, done only in the cases that a sense covers."""
    conditions = list(allowed)
    if sense.scope or sense.proposition.supposed:
        conditions.append(
            sense.world.staged(all_of([*sense.scope, *sense.proposition.supposed]).get)
        )

    def judge() -> object:
        for condition in conditions:
            if not condition():
                return None
        return work()

    return judge


def fault_in(sense: Sense, exceptions: Sequence[Meaning]) -> Problem | None:
    """What is wrong with one way to understand a sentence, if anything is."""
    world, proposition = sense.world, sense.proposition
    allowed: list[Getter] = []
    if exceptions:
        is_excused = world.staged(any_of(exceptions).get)
        allowed.append(lambda: not is_excused())
    judge = in_cases(sense, allowed, proposition.test)
    found: dict[str, Values] = {}
    for result, values in world.survey(judge):
        found[result] = values
        if result == FAILS and (HOLDS in found or not proposition.is_bare):
            break
        if result == HOLDS and (FAILS in found or proposition.is_possibility):
            break
    if FAILS in found:
        return _wrong_item(sense, allowed) or _disproof(sense, judge, found)
    if BEYOND in found and HOLDS in found:
        case = _counterexample(sense, judge, found, BEYOND)
        return Unreadable(
            "",
            f"it holds one way, but a closing condition is read both ways, and {case}. It was read"
            f" as: {sense.words}. For one way, put the condition first",
        )
    if not found and exceptions:  # It may only restate an exception, and so need no excuse.
        fault = fault_in(sense, [])
        if isinstance(fault, Disagreement) or (proposition.is_bare and fault):
            return Problem("the exceptions to this leave it no case; narrow them with `:when:`")
        return fault
    for result, message in proposition.needs.items():
        if result not in found and (found or not sense.scope + proposition.supposed):
            return Disagreement(f"{message}. It was read as: {sense.words}")
    if not found.keys() & {HOLDS, EXCEPTED}:
        why = f"within the inputs' ranges, no case is as it supposes: {sense.words}"
        if unnamed := [path for path in world.held if path not in world.target.fixed]:
            why += f". It does not name {' or '.join(unnamed)}, so those keep their defaults"
        return Unreadable("", why)
    return None


def _counterexample(sense: Sense, judge: Getter, found: dict[str, Values], result: str) -> str:
    world = sense.world
    values = world.smallest(found[result], lambda: judge() == result)
    if world.gives(values, judge) != result:
        raise Unreadable("", "it turns on the terms of a Stage's sum, and only the total is kept")
    return f"{world.describe(values)}, {world.at(values, sense.proposition.explain)}"


def _disproof(sense: Sense, judge: Getter, found: dict[str, Values]) -> Problem:
    message = f"{_counterexample(sense, judge, found, FAILS)}. It was read as: {sense.words}"
    if sense.proposition.is_bare and HOLDS in found:
        return Unreadable("", f"it is so in some cases, but {message}. Say when, or say 'can'")
    return Disagreement(message)


def _wrong_item(sense: Sense, allowed: Sequence[Getter]) -> Problem | None:
    """If no listed condition is wrong, one is missing. If each is, the word that joins them is."""
    proposition, faults = sense.proposition, []
    for index in range(len(proposition.listed)):

        def blames(index: int = index) -> str | None:
            return FAILS if proposition.blames and proposition.blames(index) else None

        judge = in_cases(sense, allowed, blames)
        for result, values in sense.world.survey(judge):
            faults.append(_WrongItem(str(_disproof(sense, judge, {result: values})), index))
            break
    return faults[0] if 0 < len(faults) < len(proposition.listed) else None


def conclude(senses: Sequence[Sense], faults: Sequence[Problem | None]) -> None:
    """A sentence is true if every way to understand it is, and false if none is."""
    found = [fault for fault in faults if fault]
    if len(found) == len(faults) and all(isinstance(fault, Disagreement) for fault in found):
        raise found[0]
    if len(found) == len(faults):
        raise next(fault for fault in found if not isinstance(fault, Disagreement))
    if found:
        true, false = senses[faults.index(None)], senses[faults.index(found[0])]
        raise Unreadable("", f"it may mean '{true.words}', which holds, or '{false.words}'")
