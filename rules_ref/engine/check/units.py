"""Running one unit: its Python first, wherever that stands, and then its claims."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from types import ModuleType
from typing import Any

from rules_ref.engine.check.doctests import run_code
from rules_ref.engine.check.expressions import note_targets, things_in
from rules_ref.engine.check.failures import explain, explain_with_origin, origin
from rules_ref.engine.check.outcome import Event, Judged, Link, Step
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.statements.statement import WrongItem
from rules_ref.engine.check.targets import judge_claim, judge_facts
from rules_ref.engine.loader import load_file, module_name
from rules_ref.engine.parse.findings import Finding, Place, Problem
from rules_ref.engine.parse.model import Unit
from rules_ref.engine.tabulate.links import link_for
from rules_ref.model.inputs import EDITION

DECLARES_WORDS = re.compile(rb"^(?:INPUTS|RESULTS|OUTCOMES)\b", re.MULTILINE)


def house_modules(unit: Unit) -> dict[str, ModuleType]:
    """The Python files beside the page that the unit names, or whose words it may be using."""
    texts = [code.text for code in unit.code] + [claim.target for claim in unit.claims]
    texts += [table.target for table in unit.tables]
    words = set(re.findall(r"\w+", " ".join(texts)))
    speaks = bool(unit.claims)
    sys.path += {str(path.parent) for path in unit.modules}  # An example may import one.
    modules: dict[str, ModuleType] = {}
    for path in unit.modules:
        name = module_name(path)
        if name in modules or name in unit.shelf.load():
            continue
        lends_words = unit.shelf.is_bundled and speaks and DECLARES_WORDS.search(path.read_bytes())
        if name in words or lends_words:
            modules[name] = load_file(path)
    return modules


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
        if claim.lead is None:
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
