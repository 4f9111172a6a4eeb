"""Running one unit: its Python first, wherever that stands, and then its claims."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules_ref.engine.check.aims import note_targets
from rules_ref.engine.check.beside import things_in
from rules_ref.engine.check.doctests import run_code
from rules_ref.engine.check.failures import explain, explain_with_origin, origin
from rules_ref.engine.check.guard import guard_prose
from rules_ref.engine.check.outcome import Event, Judged, Link, Step
from rules_ref.engine.check.scope import Scope, house_modules
from rules_ref.engine.check.statements.statement import WrongItem
from rules_ref.engine.check.targets import judge_claim, judge_facts
from rules_ref.engine.parse.findings import Finding, Place, Problem
from rules_ref.engine.parse.markup import PROSE
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.tabulate.links import link_for
from rules_ref.model.inputs import EDITION


def run_unit(unit: Unit, names: dict[str, Any] | None = None) -> Iterator[Event]:
    """`names` are what a Sybil's set-up and fixtures provide."""
    if not unit.runnable:
        return
    yield Step(unit.place)
    try:
        scope = Scope(unit.game, unit.shelf.load(), house_modules(unit), dict(names or {}))
    except (Exception, SystemExit) as error:
        yield Finding(origin(error, unit.modules) or unit.place, explain(error))
        return

    def finding(place: Place, error: BaseException) -> Finding:
        if isinstance(error, Problem):
            return Finding(place, str(error), error.edits)
        return Finding(place, explain_with_origin(error, scope.names, unit.modules))

    for code in unit.code:
        if not (yield from run_code(code, scope, unit.modules)):
            return
    note_targets(unit.claims, scope)
    seen: Counter[tuple[str, ...]] = Counter()
    for claim in unit.claims:
        seen[claim.key] += 1
        scope.game = claim.game or unit.game
        if claim.role == PROSE:
            yield from guard_prose(claim, scope.vocabulary())
        elif claim.lead is None:
            yield Step(claim.place, sweeps=claim.role in ("formula", "says", "wrong"))
            items = [each for each in unit.claims if each.lead == claim.start]
            try:
                working = judge_claim(claim, scope, items)
            except (Exception, SystemExit) as error:
                at_fault = claim
                if isinstance(error, WrongItem):
                    at_fault = items[error.index]
                yield Judged((*at_fault.key, str(max(seen[at_fault.key], 1))), False)
                yield finding(at_fault.place, error)
            else:
                yield Judged((*claim.key, str(seen[claim.key])), True, working)
    for table in unit.tables:
        yield Step(table.place)
        try:
            yield from judge_facts(table, scope)
        except (Exception, SystemExit) as error:
            yield finding(table.place, error)
    try:
        yield from links_in(unit, scope)
    except Exception as error:
        yield Finding(unit.place, f"cannot make a link to the calculator: {explain(error)}")


def links_in(unit: Unit, scope: Scope) -> Iterator[Link]:
    """Each scene that an example names, and the same in each edition that it has a tab for."""
    if not unit.is_example:
        return
    text = " ".join([*(claim.target for claim in unit.claims), *(code.text for code in unit.code)])
    editions = {claim.edition for claim in unit.claims} - {""}
    story = " ".join(f"{claim.before} {claim.after}" for claim in unit.claims)
    words = re.findall(r"\w+", story.lower())
    cast = {name: thing for name, thing in things_in(scope).items() if name in words}
    for scene in things_in(scope).values():
        versions = [scene]
        if hasattr(scene, EDITION):
            versions += [replace(scene, edition=edition) for edition in sorted(editions)]
        for version in versions:
            link = link_for(version, scope.games.values(), text, cast)
            if link:
                yield Link(*link)
