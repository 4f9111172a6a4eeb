"""Running one unit: its Python first, wherever that stands, and then its claims."""

from collections.abc import Iterator

from rules_ref.calculators.links import link_for
from rules_ref.checking.doctests import run_code
from rules_ref.checking.failures import explain, explain_with_origin, origin
from rules_ref.checking.outcome import Event, Judged, Link, Step
from rules_ref.checking.scope import Scope, house_modules
from rules_ref.checking.targets import judge_claim, judge_facts, note_targets
from rules_ref.pages import limits
from rules_ref.pages.findings import Finding, Place, Problem
from rules_ref.pages.model import Unit


def run_unit(unit: Unit) -> Iterator[Event]:
    if not unit.runnable:
        return
    try:
        scope = Scope(unit.game, house_modules(unit))
    except (Exception, SystemExit) as error:
        yield Finding(origin(error, unit.modules) or unit.place, explain(error, {}))
        return

    def finding(place: Place, error: BaseException) -> Finding:
        if isinstance(error, Problem):
            return Finding(place, str(error), error.edits)
        return Finding(place, explain_with_origin(error, scope.names, unit.modules))

    for code in unit.code:
        if not (yield from run_code(code, scope, unit.modules)):
            return
    note_targets(unit.claims, scope)
    for claim in unit.claims:
        yield (
            Step(claim.place, limits.FORMULA_SECONDS)
            if claim.role == "formula"
            else Step(claim.place)
        )
        try:
            yield Judged(claim.key, True, judge_claim(claim, scope))
        except (Exception, SystemExit) as error:
            yield Judged(claim.key, False)
            yield finding(claim.place, error)
    for table in unit.tables:
        yield Step(table.place)
        try:
            yield from judge_facts(table, scope)
        except (Exception, SystemExit) as error:
            yield finding(table.place, error)
    try:
        for name, value in scope.names.items() if unit.is_example else ():
            if link := link_for(value):
                yield Link(link[0], name, link[1])
    except Exception as error:
        yield Finding(unit.place, f"cannot make a link to the calculator: {explain(error, {})}")
