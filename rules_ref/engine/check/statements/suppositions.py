"""Whether what a phrase supposes is so: "against a Blast", "with no weapon", "beyond 10 m"."""

import operator

from lark import Token

from rules_ref.engine.check import measures
from rules_ref.engine.check.statements.arithmetic import COMPARISONS, bounded, value_of
from rules_ref.engine.check.statements.getters import (
    Getter,
    all_of,
    any_of,
    applied,
    constant,
    negated,
)
from rules_ref.engine.check.statements.names import TOTAL, Names
from rules_ref.engine.check.statements.scanner import Phrase
from rules_ref.engine.check.statements.sentences import Node
from rules_ref.engine.check.vocabulary import Term, key
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.inputs import Input

#: The grammar's names for such phrases.
SUPPOSITIONS = ("setting", "either", "state", "amount", "lack", "threshold")


def supposed(node: Node, names: Names, *, as_result: bool = False) -> Getter:
    first, *rest = node.children
    if node.data == "setting":
        return all_of([supposed(each, names) for each in node.children])
    if node.data == "either":
        return any_of([supposed(each, names) for each in node.children])
    if node.data in ("state", "name"):
        return state(first.value, names, as_result=as_result)
    if node.data == "lack":
        return negated(state(first.value, names, as_result=as_result))
    if node.data == "amount":
        quantity = names.value(first.value, as_result=as_result)
        return bounded(quantity, value_of(rest[0], names), *rest[1:])
    if node.data == "threshold" and first.type == "NUMBER":
        return bounded(measured(first, names), value_of(first, names), rest[0])
    if node.data == "threshold":
        return applied(COMPARISONS[first.type], measured(rest[0], names), value_of(rest[0], names))
    raise Problem("cannot tell what this says of its arithmetic; start it with 'when'")


def is_a_kind(term: Term) -> bool:
    """Whether it is a word such as "attack", which names no one kind of attack."""
    declared = term.declared
    return (
        term.value is None and isinstance(declared, Input) and isinstance(declared.values[0], str)
    )


def state(phrase: Phrase, names: Names, *, as_result: bool) -> Getter:
    term = names.term(phrase, as_result=as_result, as_state=True)
    is_a_roll = names.vocabulary.is_a_roll(term)
    if is_a_roll and not names.is_label(phrase):
        names.refuse_label(phrase)
    if is_a_roll or is_a_kind(term):
        return constant(True)
    getter = names.getter(phrase, term)
    if term.value is None:
        return applied(bool, getter)
    return applied(operator.eq, getter, constant(term.value))


def measured(number: Token, names: Names) -> Getter:
    """What a bare number is a number of: what has its unit, or else the roll's total."""
    unit = measures.usual(number.value.unit)
    for each in names.vocabulary.inputs.values():
        if unit and measures.usual(each.unit) == unit:
            return names.value(Phrase(key(each.name)))
    return names.value(Phrase(TOTAL))


def draws_a_line(setting: Node) -> bool:
    return any(setting.find_data("threshold")) or any(setting.find_data("bound"))
