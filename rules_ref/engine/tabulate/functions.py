"""Each function of some rules, tabulated over its inputs. It shows `impact` what no scene uses."""

import inspect
from collections.abc import Callable, Sequence
from math import prod
from types import ModuleType
from typing import Any

from rules_ref.dice import Roll
from rules_ref.engine.cases import Case
from rules_ref.engine.tabulate.fields import Field, capitalized
from rules_ref.engine.tabulate.tabulate import CASES, Table, case_over, field_data, key_text
from rules_ref.model.chances import spread
from rules_ref.model.inputs import Input
from rules_ref.model.stages import Stage


def functions_of(rules: ModuleType) -> dict[str, Callable[..., Any]]:
    found = {}
    for name, member in vars(rules).items():
        is_own = inspect.isfunction(member) and member.__module__.startswith(rules.__name__)
        if is_own and not name.startswith("_"):
            found[name] = member
    return found


def outcome(rule: Callable[..., Any], arguments: dict[str, Any]) -> str:
    try:
        result = rule(**arguments)
        if isinstance(result, Roll):
            return ", ".join([repr(result), *spread(result)])
    except Exception as error:  # It need not take every value that its inputs can have.
        return type(error).__name__
    if isinstance(result, bool):
        return "yes" if result else "no"
    return key_text(result)


def function_table(name: str, rule: Callable[..., Any], inputs: dict[str, Input]) -> Table | None:
    """None unless every argument that it needs has a range."""
    parameters = inspect.signature(rule).parameters.values()
    if any(each.default is each.empty and each.name not in inputs for each in parameters):
        return None
    names = [each.name for each in parameters if each.name in inputs]
    if not names or prod(len(inputs[each].values) for each in names) > CASES:
        return None

    def work(case: Case) -> str:
        return outcome(rule, {each: case[each] for each in names})

    table = Table(Stage(name, capitalized(name), shown=False, work=work))
    case = case_over({each: inputs[each].values for each in names})
    table.fill(case, case)
    return table


def function_tables(rules: ModuleType, inputs: Sequence[Input]) -> dict[str, Any]:
    by_name: dict[str, Input] = {}
    for each in inputs:
        by_name.setdefault(each.name, Input(each.name, each.values, typical=each.typical))
    tables = [function_table(name, rule, by_name) for name, rule in functions_of(rules).items()]
    return {
        "fields": [field_data(Field(each)) for each in by_name.values()],
        "stages": [table.as_data() for table in tables if table],
    }
