"""Every entry of the tables, as the page's own script reads it, against the real classes."""

import json
from dataclasses import fields
from functools import cache
from types import SimpleNamespace

import pytest

from rules_ref.calculators.model import calculator_for
from rules_ref.locations import GAMES

EVERY_ENTRY = """() => {
  const tables = new Tables(JSON.parse(document.querySelector('.calculator script').textContent));
  const walk = (stage, node, state) => Array.isArray(node)
    ? tables.domains.get(node[0]).flatMap((value) => {
        const next = { ...state, [node[0]]: value };
        return walk(stage, tables.follow(stage, node, next), next);
      })
    : [[state, node]];
  return JSON.stringify(tables.data.stages.map((stage) => walk(stage, stage.nodes.at(-1), {})));
}"""


@cache
def overriding(kind, names):
    return type(kind.__name__, (kind,), dict.fromkeys(names))


def real(kind, values, prefix=""):
    """A real instance, with any earlier stage's value standing in for its property."""
    own = {path[len(prefix) :]: value for path, value in values.items() if path.startswith(prefix)}
    arguments = {}
    for field in fields(kind):
        if hasattr(field.type, "__dataclass_fields__"):
            arguments[field.name] = real(field.type, values, f"{field.name}.")
        elif field.name in own:
            arguments[field.name] = own.pop(field.name)
    staged = {name: value for name, value in own.items() if "." not in name}
    made = overriding(kind, tuple(staged))(**arguments)
    vars(made).update(staged)
    return made


@pytest.mark.parametrize("game", GAMES)
def test_every_tabulated_value_is_what_the_rules_give(open_page, game):
    calculator = calculator_for(game)
    tabulated = json.loads(open_page(f"{game}/calculator.html").evaluate(EVERY_ENTRY))
    usual = {field.path: field.values[-1] for field in calculator.fields}
    carried = {}
    for stage, entries in zip(calculator.stages, tabulated, strict=True):
        carries = {}
        for inputs, shown in entries:
            # What a stage was not asked about takes any value, and must make no difference.
            values = {
                **usual,
                **{path: next(iter(each.values())) for path, each in carried.items()},
            }
            values.update({p: carried[p][v] if p in carried else v for p, v in inputs.items()})
            attack = real(calculator.attack, values)
            vars(attack)["ui"] = SimpleNamespace(
                **{p[3:]: v for p, v in values.items() if p[:3] == "ui."}
            )
            result = stage.work_out(attack)
            assert shown == {"key": result.key, **result.text}, (stage.path, inputs)
            carries[result.key] = result.carried
        carried[stage.path] = carries
    assert sum(map(len, tabulated)) > 10_000
