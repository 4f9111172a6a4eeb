"""Running one unit: its Python first, wherever that stands, and then its claims."""

import re
from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from rules_ref.engine.check import sweeps
from rules_ref.engine.check.claims import judge_claim, judge_facts
from rules_ref.engine.check.doctests import run_code
from rules_ref.engine.check.events import CheckResult, Event, Judged, Step
from rules_ref.engine.check.failures import explain, explain_with_origin, origin
from rules_ref.engine.check.house import house_modules
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.targets import note_targets
from rules_ref.engine.check.values import unproved
from rules_ref.engine.loader import GameFiles
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place, Problem
from rules_ref.engine.parse.model import Claim, Unit
from rules_ref.engine.process import Child, ChildError, before_forking
from rules_ref.engine.tabulate import results
from rules_ref.engine.tabulate.links import example_links
from rules_ref.model.games import Game
from rules_ref.model.sums import Sum


def run_in_child(unit: Unit, book: Book, names: dict[str, Any]) -> CheckResult:
    """In a process of its own, a unit cannot change another, hang the check or end it."""
    texts = [code.text for code in unit.code] + [claim.target for claim in unit.claims]
    texts += [table.target for table in unit.tables]
    used = set(re.findall(r"\w+", " ".join(texts)))
    names = {name: value for name, value in names.items() if name in used}
    warm_up(book.game_files)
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
            outcome.add(Finding(place, str(error)))
    return outcome


def warm_up(game_files: GameFiles) -> None:
    """Fill the caches once here, so that each unit's process need not."""
    if not game_files.house_files:  # Those change the games, and only in a child.
        _warm_up(tuple(game_files.games.values()))


@cache
def _warm_up(games: tuple[Game, ...]) -> None:
    by_name = {game.name: game for game in games}

    def fill_caches() -> None:
        for name in by_name:
            sweeps.warm_up(Scope(name, by_name, {}).vocabulary())

    before_forking(fill_caches)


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
    note_targets(unit.claims, scope)
    yield from _judge_claims(unit, scope)
    for table in unit.tables:
        yield Step(table.place)
        try:
            yield from judge_facts(table, scope)
        except (Exception, SystemExit) as error:
            yield _finding(table.place, error, unit, scope)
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


def _judge_claims(unit: Unit, scope: Scope) -> Iterator[Event]:
    seen: Counter[tuple[str, ...]] = Counter()
    for claim in unit.claims:
        seen[claim.key] += 1
        if claim.lead is not None:  # It is judged with the statement that leads to it.
            continue
        scope.game = claim.game or unit.game
        yield Step(claim.place)
        items = claim.items_among(unit.claims)
        try:
            answer = judge_claim(claim, scope, items)
        except (Exception, SystemExit) as error:
            item = getattr(error, "item", None)
            at_fault = claim if item is None else items[item]
            yield Judged((*at_fault.key, str(max(seen[at_fault.key], 1))), at_fault.place, False)
            yield _finding(at_fault.place, error, unit, scope)
        else:
            yield _passed(claim, (*claim.key, str(seen[claim.key])), answer)


def _passed(claim: Claim, key: tuple[str, ...], answer: object) -> Judged:
    """`answer` is a number's value, or a sentence's proof."""
    if claim.role != "n":
        proof = answer if isinstance(answer, sweeps.Proof) else sweeps.Proof()
        return Judged(key, claim.place, True, asks=proof.asks, value=proof.gist)
    working = f"{answer:d} = {answer.working}" if isinstance(answer, Sum) and answer.working else ""
    value = results.spelled(answer) + unproved(claim.text)
    return Judged(key, claim.place, True, working, value=value)


def _finding(place: Place, error: BaseException, unit: Unit, scope: Scope) -> Finding:
    if isinstance(error, Problem):
        return Finding(place, str(error), error.edits)
    return Finding(place, explain_with_origin(error, scope.names, unit.modules))
