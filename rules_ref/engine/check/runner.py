"""Running one unit: its Python first, wherever that stands, and then its claims."""

import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from rules_ref.engine.check import proof, verdicts
from rules_ref.engine.check.claims import judge_claim, judge_facts
from rules_ref.engine.check.doctests import run_code
from rules_ref.engine.check.events import CheckResult, Event, Judged, Step
from rules_ref.engine.check.failures import explain, explain_with_origin, origin
from rules_ref.engine.check.formulas.reading import grammar
from rules_ref.engine.check.house import house_modules
from rules_ref.engine.check.properties import judge_property
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.targets import note_targets
from rules_ref.engine.check.values import unproved
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place, Problem
from rules_ref.engine.parse.model import Claim, Property, Unit
from rules_ref.engine.process import Child, ChildError, before_forking
from rules_ref.engine.tabulate import results
from rules_ref.engine.tabulate.links import example_links
from rules_ref.model.games import Game
from rules_ref.model.sums import Sum


def run_in_child(unit: Unit, book: Book, names: dict[str, Any]) -> CheckResult:
    """In a process of its own, a unit cannot change another, hang the check or end it."""
    used = set(re.findall(r"\w+", unit.python))
    names = {name: value for name, value in names.items() if name in used}
    if not names and (known := verdicts.recall(unit)):
        return known
    warm_up([unit])
    outcome = CheckResult()
    place = unit.place
    # What a set-up provides may be anything, and only a fork can hand on anything.
    with Child(run_unit, unit, names, method="fork" if names else "") as child:
        try:
            for event in child:
                if isinstance(event, Step):
                    place = event.place
                outcome.add(event)
        except ChildError as error:
            named = f"the property {unit.stated.name}: " if unit.stated else ""
            outcome.add(Finding(place, f"{named}{error}"))
    if not names:
        verdicts.keep(unit, outcome, child.reads)
    return outcome


def warm_up(units: Iterable[Unit]) -> None:
    """Do once here what each of these units' processes would otherwise do for itself."""
    for unit in units:
        if any(claim.role == "formula" for claim in unit.claims):
            grammar()
        # House rules change the games, and only in a child.
        if unit.stated and unit.game and not unit.game_files.house_files:
            _work_out_stages(unit.game, *unit.game_files.games.values())


@cache
def _work_out_stages(name: str, *games: Game) -> None:
    scope = Scope(name, {game.name: game for game in games}, {})
    before_forking(lambda: proof.warm_up(scope.vocabulary()))


def run_unit(unit: Unit, names: dict[str, Any] | None = None) -> Iterator[Event]:
    """Run a unit in this process. `names` are what a Sybil's set-up and fixtures provide."""
    if not unit.runnable:
        return
    yield Step(unit.place)
    try:
        scope = Scope(unit.game, unit.game_files.load(), house_modules(unit), dict(names or {}))
    except (Exception, SystemExit) as error:
        place = origin(error, unit.modules + unit.game_files.modules)
        yield Finding(place or unit.place, explain(error))
        return
    for code in unit.code:
        if not (yield from run_code(code, scope, unit.modules)):
            return
    if unit.stated:
        yield _judge_property(unit.stated, unit, scope)
    note_targets(unit.claims, scope)
    yield from _judge_claims(unit, scope)
    for number, table in enumerate(unit.tables):
        yield Step(table.place)
        try:
            findings = list(judge_facts(table, scope))
        except (Exception, SystemExit) as error:
            findings = [_finding(table.place, error, unit, scope)]
        yield from findings
        yield Judged(("facts", str(number), table.target), table.place, not findings)
    if unit.is_example:
        yield from _scenes_of(unit, scope)


def _scenes_of(unit: Unit, scope: Scope) -> Iterator[Event]:
    """The fingerprint of an example's scenes, and their links to the calculator."""
    is_shared = yield from _is_true_in_every_edition(unit, scope)
    yield Step(unit.place)
    editions = {claim.edition for claim in unit.claims} - {""}
    yield Judged((), unit.place, True, value=results.cases_in(scope.names, editions))
    try:
        yield from example_links(unit, scope.names, scope.games.values(), in_any_edition=is_shared)
    except Exception as error:
        yield Finding(unit.place, f"cannot make a link to the calculator: {explain(error)}")


def _is_true_in_every_edition(unit: Unit, scope: Scope) -> Generator[Step, None, bool]:
    """Whether an example's numbers outside any edition's tab would be as right in each tab."""
    shared = [claim for claim in unit.claims if claim.role == "n" and not claim.edition]
    for claim, edition in product(shared, scope.vocabulary().editions):
        yield Step(claim.place)  # Each has the time limit to itself.
        try:
            judge_claim(replace(claim, edition=edition), scope)
        except Exception:
            return False
    return True


def _judge_property(stated: Property, unit: Unit, scope: Scope) -> Event:
    try:
        return judge_property(stated, scope)
    except (Exception, SystemExit) as error:
        finding = _finding(stated.place, error, unit, scope)
        return replace(finding, message=f"in the rule '{stated.title}', {finding.message}")


def _judge_claims(unit: Unit, scope: Scope) -> Iterator[Event]:
    seen: Counter[tuple[str, ...]] = Counter()
    for claim in unit.claims:
        seen[claim.key] += 1
        key = (*claim.key, str(seen[claim.key]))
        scope.game = claim.game or unit.game
        yield Step(claim.place)
        try:
            answer = judge_claim(claim, scope)
        except (Exception, SystemExit) as error:
            yield Judged(key, claim.place, False)
            yield _finding(claim.place, error, unit, scope)
        else:
            yield _passed(claim, key, answer)


def _passed(claim: Claim, key: tuple[str, ...], answer: object) -> Judged:
    """`answer` is a number's value, or a formula's proof."""
    if isinstance(answer, proof.Proof):
        return answer.judged(key, claim.place)
    if claim.role != "n":
        return Judged(key, claim.place, True)
    working = f"{answer:d} = {answer.working}" if isinstance(answer, Sum) and answer.working else ""
    value = results.as_json(answer) + unproved(claim.text)
    return Judged(key, claim.place, True, working, value=value)


def _finding(place: Place, error: BaseException, unit: Unit, scope: Scope) -> Finding:
    if isinstance(error, Problem):
        return Finding(error.place or place, str(error), error.edits, kind=error.kind)
    return Finding(place, explain_with_origin(error, scope.names, unit.modules))
