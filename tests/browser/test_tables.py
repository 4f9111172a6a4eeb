"""Every entry of the tables, as the page's own script reads it, against the real classes."""

import json
from dataclasses import fields
from functools import cache

import pytest

from rules_ref.engine.cases import parts_of
from rules_ref.engine.tabulate.tabulate import Tabulation
from tests.browser.state import GAMES, run_state


@cache
def overriding(kind, names):
    """An earlier stage's value stands in for its property, but not in a changed copy."""

    def but(self, **changes):
        return kind(**{**{each.name: getattr(self, each.name) for each in fields(kind)}, **changes})

    return type(kind.__name__, (kind,), {**dict.fromkeys(names), "but": but})


def real(kind, values, prefix=""):
    own = {path[len(prefix) :]: value for path, value in values.items() if path.startswith(prefix)}
    arguments = {name: real(part, values, f"{name}.") for name, part in parts_of(kind).items()}
    for field in fields(kind):
        if field.name in own:
            arguments[field.name] = own.pop(field.name)
    staged = {name: value for name, value in own.items() if "." not in name}
    made = overriding(kind, tuple(staged))(**arguments)
    vars(made).update(staged)
    return made


@pytest.mark.parametrize("name", GAMES)
def test_every_tabulated_value_is_what_the_rules_give(browser, name):
    tabulation = Tabulation(GAMES[name])
    on_the_page = run_state(browser, name, "everyEntry")
    domains = tabulation.domains
    # What a stage was not asked about takes any value, and must make no difference.
    others = {field.path: field.values[-1] for field in tabulation.fields}
    others["die"] = domains["die"][-1]
    for table, entries in zip(tabulation.tables.values(), on_the_page, strict=True):
        stage = table.stage
        for way, shown in entries:
            asked = {path: domains[path][place] for path, place in way.items()}
            scene = real(tabulation.scene, {**others, **asked})
            result = stage.result_in(scene)
            line = stage.line(scene, result)
            key = stage.key or (lambda same: same)
            assert key(table.results[shown.pop("result")]) == key(result), (stage.path, asked)
            expected = line._asdict() if line else {}
            assert shown == json.loads(json.dumps(expected)), (stage.path, asked)
        others[stage.path] = table.results[-1]
    assert sum(map(len, on_the_page)) > 10_000
