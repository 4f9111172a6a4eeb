"""Whether a clause is true, case by case: "you are alert", "Ward applies", "your AV is 3"."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lark import Token, Tree

from rules_ref.dice import Roll
from rules_ref.engine.check import answers
from rules_ref.engine.check.statements import settings
from rules_ref.engine.check.statements.arithmetic import (
    compared,
    comparison,
    last_word,
    several,
    value_of,
)
from rules_ref.engine.check.statements.reading import (
    Meaning,
    Named,
    Reading,
    all_of,
    any_of,
    as_number,
    combined,
    constant,
    negated,
)
from rules_ref.engine.check.statements.scanner import Node, Unreadable
from rules_ref.engine.check.statements.world import short
from rules_ref.engine.check.vocabulary import Term, Verb, key
from rules_ref.model.inputs import DIE

_NAMES = ("name", "name_of")


def _they_differ() -> str:
    return "the rules say otherwise"


@dataclass
class Clause:
    holds: Meaning
    #: Says how the text and the rules differ in the case in hand.
    explain: Callable[[], str] = _they_differ
    #: Whether it gives a value, and not a yes or a no.
    is_value: bool = False
    is_an_outcome: bool = False
    #: ALWAYS, NEVER, NOT, CAN, NOT_ALWAYS, or nothing. `holds` has any "not" in it already.
    mood: str = ""
    #: What it supposes, such as "against a Blast".
    supposed: list[Meaning] = field(default_factory=list)
    #: Closing words such as "on 20 or more", which draw a line and so are read as a "when".
    thresholds: list[Meaning] = field(default_factory=list)


def _equation(rules: Meaning, text: Meaning) -> Clause:
    def explain() -> str:
        if text.get() == rules.get():
            return f"the rules do give {short(rules.get())} for {rules.words}"
        return f"the text gives {short(text.get())} and the rules give {short(rules.get())}"

    return Clause(compared(rules, None, text), explain, is_value=True)


def condition(node: Node | Token, reading: Reading) -> Meaning:
    """What follows "when", "unless" or a rule's `:when:`."""
    if isinstance(node, Token):
        raise Unreadable(node.value, "a list of conditions follows 'when', at the end")
    if node.data in ("all_clauses", "any_clause"):
        parts = [condition(each, reading) for each in node.children]
        return all_of(parts) if node.data == "all_clauses" else any_of(parts)
    if node.data in ("setting", "distance"):
        return settings.setting(node, reading)
    clause = ClauseReader(reading, is_main=False).read(node)
    if clause.mood not in ("", "NOT"):
        mood = next(each for each in node.iter_subtrees() if each.data == "mood")
        raise Unreadable(last_word(mood), "a condition is so or is not")
    return all_of([*clause.supposed, *clause.thresholds, clause.holds])


class ClauseReader:
    """Has a method for each predicate of the grammar."""

    def __init__(self, reading: Reading, *, is_main: bool) -> None:
        self.reading = reading
        self.world = reading.world
        self.is_main = is_main
        self.subject: Node | None = None
        self.mood = ""
        #: Whether it says how a roll comes out.
        self.is_a_deed = False

    def read(self, node: Node) -> Clause:
        reading = self.reading
        outer = reading.side, reading.supposed
        reading.side, reading.supposed = reading.topic, []
        *parts, closing = node.children
        opening: list[Node] = []
        if node.data == "clause":
            subject, between, predicate = parts
            self.subject = next(iter(subject.children), None)
            opening, parts, method = between.children, list(predicate.children), predicate.data
        elif node.data in ("active", "choice"):
            method = node.data
        else:
            raise Unreadable(last_word(node), "this must be a statement of its own")
        for mood in [each for each in parts if getattr(each, "data", "") == "mood"]:
            self.mood = "".join(word.type for word in mood.children)
            parts.remove(mood)
        clause: Clause = getattr(self, f"_{method}")(*parts)
        clause.mood = self.mood
        if self.mood in ("NEVER", "NOT", "NOT_ALWAYS"):
            clause.holds = negated(clause.holds)
        settings.refuse_stray_with(opening, reading)
        objects = [part for part in parts if isinstance(part, Tree)]
        settings.refuse_stray_with([*objects[-1:], *closing.children], reading)
        clause.supposed += [settings.setting(each, reading) for each in opening]
        for each in closing.children:
            if (
                self.is_a_deed
                and each.children[0].type == "WITH"
                and each.children[1].data == "name"
            ):
                raise Unreadable("with", "here it may mean 'using'; say 'if you have'")
            into = clause.thresholds if settings.draws_a_line(each) else clause.supposed
            into.append(settings.setting(each, reading))
        clause.supposed[:0] = reading.supposed
        reading.side, reading.supposed = outer
        return clause

    def _is_about(self, side: str, word: object) -> None:
        """Make the clause about a side. The main clause is about the reading's topic."""
        if self.is_main:
            self.reading.require(side, self.reading.topic, word)
        self.reading.side = side or self.reading.side

    def _someone(self) -> str:
        """The side of a subject such as "you", "an object" or "a natural 20". It is supposed."""
        reading, node = self.reading, self.subject
        if node is None:
            return reading.side_of(Token("YOU", "you")) if self.is_main else ""
        if node.data == "person":
            side = reading.person(node)
        elif node.data == "scene":
            side = reading.actor
        elif node.data in ("amount", "rolled"):
            reading.supposed.append(settings.fact(node, reading, None))
            side = reading.roller
            if node.data == "amount" and reading.used[-1].name != DIE:
                side = reading.holder_of(reading.used[-1])
        elif node.data in _NAMES:
            side = self._state_as_subject(reading.name(node, "state"))
        else:
            raise Unreadable(last_word(node), "it cannot be the subject of this")
        self._is_about(side, last_word(node))
        return side

    def _state_as_subject(self, named: Named) -> str:
        if named.term.is_a_number:
            raise Unreadable(named.meaning.words, "a quantity cannot be the subject of this")
        self.reading.supposed.append(self.reading.state_of(named))
        return self.reading.holder_of(named.term)

    def _quantity(self) -> Meaning:
        """The subject, as the left side of an equation or a comparison."""
        node = self.subject
        if node is None:
            raise Unreadable("", "say what this is about, as in 'your total is …'")
        if node.data not in _NAMES:
            return value_of(node, self.reading)
        named = self.reading.name(node)
        self._is_about(named.side, last_word(node))
        return named.meaning

    def _thing(self) -> Named | None:
        """The subject, if it is something such as a defense, of which an outcome is asked."""
        node = self.subject
        if node is not None and node.data == "lack":
            if self.mood:
                raise Unreadable("no", "the sentence is negative already")
            self.mood, (node,) = "NOT", node.children
            self.subject = node
        if node is None or node.data != "name":
            return None
        things = self.reading.candidates(node.children[-1], "thing")
        if not things or self.reading.is_a_roll(things[0]):
            return None
        named = self.reading.name(node, "thing")
        self._is_about(named.side, last_word(node))
        return named

    def _outcome(self, word: Token, other: Node | None) -> Clause:
        reading, verb = self.reading, self.reading.vocabulary.verbs[word]
        thing = self._thing()
        if thing:
            source, asked, side = thing.term.name, thing.meaning, thing.side
        else:
            side = self._someone()
            source, asked = self._source_of(verb, word)
        if verb.outcome.roll not in ("", source) and source in self.world.rolls:
            raise Unreadable(word.value, f"the rules say that of the {verb.outcome.roll}")
        owner = verb.outcome.owner if reading.sides else ""
        self.is_a_deed = source in self.world.rolls or bool(self.world.target.function)
        if isinstance(self.world.sample(asked.get), Roll):
            owner = owner or reading.vocabulary.owner_of(source)
            asked = reading.thrown(asked, lambda roll, die: roll.judge(die), asked.words)
        reading.require(owner, side, word.value)
        self._is_about(owner, word.value)
        if other is not None:
            if (other.data == "agent") != any(" " in each for each in _spellings(verb)):
                raise Unreadable(last_word(other), f"it cannot follow '{word.value.written}'")
            facts = other.children[0] if other.data == "agent" else other
            reading.supposed.append(settings.opposing(facts, reading, word.value))
        return _answer(verb, asked, source, word, reading)

    def _source_of(self, verb: Verb, word: Token) -> tuple[str, Meaning]:
        """What an outcome is asked of: the target, what has the outcome's name, or the roll."""
        reading, target, name = self.reading, self.world.target, verb.outcome.name
        if target.function or (target.name and self.is_main):
            return target.name, reading.aim()
        get = self.world.named(name)
        if get:
            reading.asked.add(name)
            return name, Meaning(get, "it")
        return reading.roll, reading.the_roll(word.value)

    def _active(self, doer: Node, word: Token, done_to: Node) -> Clause:
        """The sentence "a hex ignores armor" says that armor is ignored by a hex."""
        self.subject, had = done_to.children if done_to.data == "described" else (done_to, None)
        clause = self._outcome(word, Tree("agent", [doer]))
        if had:
            clause.supposed.append(settings.setting(had, self.reading))
        return clause

    def _equality(self, value: Node, bound: Node | None) -> Clause:
        reading, subject = self.reading, self.subject
        if subject is not None and subject.data in ("person", "scene") and not bound:
            return self._being(value)
        left = self._quantity()
        if isinstance(self.world.sample(left.get), str) and not bound:
            return self._naming(left, value)
        left, right = as_number(left, left.words), value_of(value, reading)
        return Clause(compared(left, bound, right)) if bound else _equation(left, right)

    def _being(self, value: Node) -> Clause:
        """As in "you are alert", or "the attack is Dissonance"."""
        assert self.subject is not None
        if value.data != "name":
            raise Unreadable(last_word(value), "it is not something that anyone can be")
        side = self.reading.actor if self.subject.data == "scene" else self._someone()
        named = self.reading.name(value, "state", side)
        is_anothers = self.reading.is_the_actions(named.term)
        if self.subject.data == "scene":
            is_anothers = len(self.reading.sides) > 1 and bool(self.reading.owner_of(named.term))
        if named.term.is_a_number or is_anothers:
            raise Unreadable(last_word(value), "the subject cannot be that")
        self.reading.require(named.side, side, last_word(value))
        return Clause(self.reading.state_of(named))

    def _naming(self, left: Meaning, value: Node) -> Clause:
        """As in "you defend with Agility", where the rules give a name."""
        if value.data != "name":
            raise Unreadable(last_word(value), f"{left.words} is a name, and not a number")
        subject, (owner, word) = self.reading.used[-1], value.children
        if owner is not None:
            self.reading.require(self.reading.name(value).side, self.reading.side, word.value)
        terms = self.reading.vocabulary.meanings(word)
        names = {word, *(key(term.value) for term in terms if isinstance(term.value, str))}
        if subject.is_input:
            for term in terms:
                if term.name == subject.name and term.value is not None:
                    return Clause(self.reading.state_of(self.reading.use(term, word)))
            raise Unreadable(word.value, f"it is no kind of {left.words}")
        if not terms and not self.is_main:
            raise Unreadable(word.value, "the game has no such word")
        clause = _equation(left, constant(word.value.written))
        clause.holds = Meaning(lambda: key(str(left.get())) in names, clause.holds.words)
        return clause

    def _verbal(self, word: Token, person: Node | None, value: Node) -> Clause:
        """As in "you defend with Agility", or "a hit costs the target 1"."""
        side = self._someone() if self.subject is not None else self.reading.side
        if person is not None:
            side = self.reading.person(person)
        named = self.reading.lookup(word, side, "quantity")
        self.reading.require(named.side, side, word.value)
        self._is_about(named.side, word.value)
        if isinstance(self.world.sample(named.meaning.get), str):
            return self._naming(named.meaning, value)
        return _equation(as_number(named.meaning, word.value), value_of(value, self.reading))

    def _relation(self, node: Node) -> Clause:
        left = self._quantity()
        return Clause(comparison(as_number(left, left.words), node, self.reading))

    def _having(self, word: Token, facts: Node) -> Clause:
        if word.type == "LACKS":
            self.mood = "NOT"
        self._someone()
        return Clause(settings.fact(facts, self.reading, self.reading.side))

    def _rolling(self, node: Node, _: Token | None = None, dice: Node | None = None) -> Clause:
        reading = self.reading
        reading.require(reading.roller, self._someone(), "roll")
        if node.data == "amount":
            self._the_dice(node.children[0])
            return Clause(settings.fact(node, reading, None))
        left = settings.rolled(reading) if dice is None else self._the_dice(dice)
        first, second = node.children
        word, limit = (first, second) if isinstance(first, Token) else (second, first)
        return Clause(compared(left, word, value_of(limit, reading)))

    def _the_dice(self, name: Node) -> Meaning:
        named = self.reading.name(name)
        if named.term.name != DIE:
            raise Unreadable(last_word(name), "only the game's dice are rolled")
        return named.meaning

    def _roll_and_add(self, dice: Node, word: Token, amount: Node) -> Clause:
        self._the_dice(dice)
        return self._adding(word, amount, dice)

    def _adding(self, word: Token, amount: Node, base: Node) -> Clause:
        """Whoever adds is the one whose roll, or whose number, it is."""
        reading, sign = self.reading, 1 if word.type == "ADD" else -1
        if self.subject is not None and self.subject.data in _NAMES:
            return self._difference(base, amount, sign)
        side = self._someone()
        operation = (operator.add, "{} + {}") if sign > 0 else (operator.sub, "{} − {}")
        said = combined(*operation, value_of(base, reading), value_of(amount, reading))
        if reading.reads_target:
            raise Unreadable(word.value, "say what this is added to, and not the target itself")
        result = reading.aim(word.value)
        reading.require(
            reading.vocabulary.owner_of(self.world.target.name or reading.roll), side, word.value
        )
        if isinstance(self.world.sample(result.get), Roll):
            if not any(term.name == DIE for term in reading.used):
                raise Unreadable(word.value, "name the dice, or aim at what this adds up to")
            result = reading.total()
        return _equation(as_number(result, result.words), said)

    def _changing(self, word: Token, name: Node, amount: Node) -> Clause:
        return self._difference(name, amount, 1 if word.type == "RAISES" else -1)

    def _difference(self, total: Node, amount: Node, sign: int) -> Clause:
        """If a lamp adds 2 to a value, that is 2 more with a lamp than without."""
        reading, world = self.reading, self.world
        is_a_name = self.subject is not None and self.subject.data in _NAMES
        term = reading.name(self.subject, "state").term if self.subject and is_a_name else None
        values = getattr(term and term.declared, "values", ())
        if not term or term.value is not None or set(values) != {False, True}:
            raise Unreadable("", "only something that you have or lack can add or subtract")
        name, value = world.key_of(term.declared), value_of(total, reading)  # type: ignore[arg-type]
        given = world.varying(name, value.get)

        def change() -> Any:
            return given(True) - given(False)

        said = value_of(amount, reading)
        said = said if sign > 0 else combined(operator.neg, "−{}", said)
        return _equation(Meaning(change, f"what {_words(term)} adds to {value.words}"), said)

    def _choice(self, value: Node) -> Clause:
        """As in "use the highest DV": that is what the target comes to."""
        if not self.world.target.name:
            raise Unreadable(last_word(value), "say what it is used for, with a target")
        self.subject = value
        chosen = as_number(self._quantity(), last_word(value))
        result = as_number(self.reading.aim(), self.world.target.name)
        self._is_about(self.reading.vocabulary.owner_of(self.world.target.name), last_word(value))
        return _equation(result, chosen)

    def _stacking(self, word: Token) -> Clause:
        if self.subject is None or self.subject.data != "name" or not self.world.target.name:
            raise Unreadable(word.value, "name what stacks, and aim at what it would add up to")
        amounts = several(self.subject, self.reading)
        result = as_number(self.reading.aim(), self.world.target.name)
        clause = _equation(result, combined(sum, "the sum of the {}", amounts))
        clause.supposed.append(
            combined(lambda each: sum(map(bool, each)) > 1, "several {}", amounts)
        )
        return clause


def _words(term: Term) -> str:
    return [*term.declared.words, term.name][0]


def _spellings(verb: Verb) -> tuple[str, ...]:
    return verb.outcome.yes if verb.yes else verb.outcome.no


def _answer(verb: Verb, asked: Meaning, source: str, word: Token, reading: Reading) -> Clause:
    """Whether a verdict, a defense or a yes-or-no rule says that an outcome is so."""
    outcome, get = verb.outcome, asked.get
    meaning_of_true = answers.meaning_of_true(outcome, source, reading.vocabulary)

    def is_yes() -> bool:
        value = get()
        found = getattr(value, outcome.name, None)
        if type(value) is bool and meaning_of_true is not None:
            return value == meaning_of_true
        if type(found) is not bool:
            found = answers.truth(outcome, value, source, reading.vocabulary)
        if found is None:
            raise Unreadable(word.value, f"{source} does not answer that")
        return bool(found)

    words = [*outcome.yes, outcome.name][0]
    denial = "is not" if words.startswith("is ") else "does not"

    def explain() -> str:
        if is_yes():
            return f"the rules say that it {words}; the text says that it {denial}"
        return f"the text says that it {words}; the rules say that it {denial}"

    who = f"the {outcome.owner}" if outcome.owner else asked.words
    where = (
        f" on the {asked.words}"
        if source in reading.world.rolls[1:] or len(reading.world.rolls) > 1
        else ""
    )
    said = f"{who} {_spellings(verb)[0]}{where}"
    return Clause(Meaning(lambda: is_yes() == verb.yes, said), explain, is_an_outcome=True)
