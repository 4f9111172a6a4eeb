"""Whether what a phrase supposes is so: "against a Blast", "with no weapon", "beyond 10 m"."""

from collections.abc import Sequence
from itertools import pairwise

from lark import Token

from rules_ref.engine.check import units_of_measure
from rules_ref.engine.check.statements.arithmetic import compared, last_word, value_of
from rules_ref.engine.check.statements.reading import (
    Meaning,
    Named,
    Reading,
    all_of,
    any_of,
    as_number,
    combined,
    negated,
)
from rules_ref.engine.check.statements.scanner import Node, Unreadable
from rules_ref.engine.check.vocabulary import Term


def setting(node: Node, reading: Reading) -> Meaning:
    """A phrase that starts with a preposition, which says whose each thing in it is."""
    word, rest = node.children
    if node.data == "distance":
        return compared(_measured(rest, reading, word), word, value_of(rest, reading))
    if word.type == "WITHOUT":
        return negated(fact(rest, reading, reading.side))
    if word.type == "AGAINST":
        return opposing(rest, reading, word.value)
    if word.type == "WITH":
        return fact(rest, reading, reading.side)
    return fact(rest, reading, None)


def refuse_stray_with(phrases: Sequence[Node], reading: Reading) -> None:
    """In "against a target with no armor", the "with" can only be about that target."""
    for before, phrase in pairwise(phrases):
        if phrase.data != "setting" or phrase.children[0].type not in ("WITH", "WITHOUT"):
            continue
        words = list(before.scan_values(lambda each: isinstance(each, Token)))
        is_owned = any(map(reading.owner_of, reading.vocabulary.meanings(words[-1])))
        is_someone = any(each.data == "described" for each in before.iter_subtrees())
        if is_someone or (words[0].type == "AGAINST" and is_owned):
            raise Unreadable(phrase.children[0].value, "here it is about whoever stands before it")


def opposing(node: Node, reading: Reading, word: object) -> Meaning:
    """Something of the other side's."""
    if len(reading.sides) < 2:
        return fact(node, reading, None)
    return fact(node, reading, reading.other_than(reading.side, word))


def fact(node: Node, reading: Reading, side: str | None) -> Meaning:
    """Something that `side` has. With None it is a circumstance, which is no side's own."""
    children = node.children
    if node.data == "all_facts":
        return all_of([fact(each, reading, side) for each in children])
    if node.data == "any_fact":
        kinds = [each.data for each in children]
        if "lack" in kinds and kinds[-1] != "lack":
            raise Unreadable("no", "it may cover the whole list; use 'neither' and 'nor'")
        return any_of([fact(each, reading, side) for each in children])
    if node.data in ("lack", "neither"):
        return all_of([negated(fact(each, reading, side)) for each in children])
    if node.data == "described":
        return _described(node, reading, side)
    if node.data in ("throw", "rolled"):
        return _throw(node, reading, side)
    if node.data == "amount":
        name, _, number, bound = children
        named = _had(name, reading, side, "quantity")
        return compared(as_number(named.meaning, last_word(name)), bound, value_of(number, reading))
    named = _had(node, reading, side, "state")
    is_owned = named.side and not reading.is_a_roll(named.term)
    if side is None and (is_owned or named.term.is_a_number):
        raise Unreadable(last_word(node), "say whose it is, with 'with' or 'against'")
    return reading.state_of(named)


def _had(name: Node, reading: Reading, side: str | None, wanted: str) -> Named:
    named = reading.name(name, wanted, side)
    if side is not None:
        reading.require(named.side or reading.holder_of(named.term), side, last_word(name))
    return named


def _described(node: Node, reading: Reading, side: str | None) -> Meaning:
    """Someone, such as "a running target" or "a target with Harmony"."""
    person, had = node.children
    outer, reading.supposed = reading.supposed, []
    is_anyone = person.children[-1].type == "ANYONE" and side
    topic, reading.topic = reading.topic, side if is_anyone and side else reading.topic
    who = reading.person(person)
    reading.topic = topic
    if side is None or who != side or (side == reading.side and reading.sides):
        raise Unreadable(last_word(person), "only the other side can stand here")
    parts, reading.supposed = reading.supposed, outer
    if had:
        word, facts = had.children
        has = fact(facts, reading, who)
        parts.append(negated(has) if word.type == "WITHOUT" else has)
    return all_of(parts)


def _throw(node: Node, reading: Reading, side: str | None) -> Meaning:
    """A bare number is the roll's total, or if it has a unit, what is measured in that."""
    first, *rest = [each for each in node.children if not isinstance(each, Token)]
    quantity = rolled(reading) if node.data == "rolled" else _measured(first, reading, None)
    if not first.children[1]:
        reading.require(reading.roller, side or "", last_word(first))
    low = value_of(first, reading)
    if rest and rest[0] and rest[0].data == "number":
        high = value_of(rest[0], reading)
        return combined(lambda a, b, c: a <= b <= c, "{} ≤ {} ≤ {}", low, quantity, high)
    return compared(quantity, rest[0] if rest else Token("OR_MORE", "+"), low)


def rolled(reading: Reading) -> Meaning:
    """What "you roll", where the words do not say if that is the dice or the total."""

    def both(die: int, total: int) -> int:
        if die != total:
            why = "something is added to this roll, so say 'a natural …' or 'your total is …'"
            raise Unreadable("roll", why)
        return die

    return combined(both, "{}", reading.die(), reading.total())


def _measured(number: Node, reading: Reading, word: Token | None) -> Meaning:
    unit = number.children[1]
    if not unit and not word:
        return reading.total()
    terms = [Term(each) for each in reading.vocabulary.inputs.values()]
    terms = [term for term in terms if unit and reading.world.rank(term)]
    terms = [
        term
        for term in terms
        if units_of_measure.usual(term.declared.unit) == units_of_measure.usual(unit)
    ]
    if len(terms) != 1:
        raise Unreadable(last_word(number), "it needs the unit of just one of the inputs")
    return as_number(reading.use(terms[0]).meaning, last_word(number))


def draws_a_line(node: Node) -> bool:
    """Whether a phrase is one such as "on 20 or more"."""
    return any(each.data in ("distance", "throw", "bound") for each in node.iter_subtrees())
