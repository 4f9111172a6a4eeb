"""Whether a clause is true, case by case: "you are alert", "Ward applies", "your AV is 3"."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field

from lark import Token

from rules_ref.dice import Roll
from rules_ref.engine.check import answers
from rules_ref.engine.check.statements.arithmetic import (
    Operation,
    bounded,
    compared,
    several,
    short,
    value_of,
)
from rules_ref.engine.check.statements.getters import (
    Getter,
    all_of,
    any_of,
    applied,
    constant,
    negated,
)
from rules_ref.engine.check.statements.names import TOTAL, Names
from rules_ref.engine.check.statements.rewrites import ROLLED
from rules_ref.engine.check.statements.sentences import Node
from rules_ref.engine.check.statements.suppositions import (
    SUPPOSITIONS,
    draws_a_line,
    is_a_kind,
    state,
    supposed,
)
from rules_ref.engine.check.vocabulary import key
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.games import Outcome
from rules_ref.model.inputs import DIE


@dataclass
class Clause:
    holds: Getter
    #: Says how the text and the rules differ in the case in hand.
    explain: Callable[[], str] = constant("the rules say otherwise")  # noqa: RUF009
    #: Whether it gives a value, and not a yes or a no.
    is_value: bool = False
    #: ALWAYS, NEVER, NOT, CAN, NOT_ALWAYS, or nothing. `holds` has any "not" in it already.
    mood: str = ""
    #: What it supposes, such as "against a Blast".
    settings: list[Getter] = field(default_factory=list)
    #: Words such as "on 20 or more", which draw a line and so must hold both ways.
    thresholds: list[Getter] = field(default_factory=list)

    @property
    def is_possibility(self) -> bool:
        return self.mood in ("CAN", "NOT_ALWAYS")


def condition(node: Node, names: Names) -> Getter:
    if node.data in SUPPOSITIONS:
        return supposed(node, names)
    if node.data == "all":
        return all_of([condition(each, names) for each in node.children])
    if node.data == "any":
        return any_of([condition(each, names) for each in node.children])
    if node.data != "clause":
        raise Problem("a list of conditions follows 'when', at the end of the statement")
    clause = ClauseReader(node, names, is_main=False).read()
    if clause.is_possibility:
        raise Problem("a condition is so or is not; leave out 'can'")
    return all_of([*clause.settings, *clause.thresholds, clause.holds])


def equation(rules: Getter, text: Getter) -> Clause:
    def explain() -> str:
        if text() == rules():
            return f"the rules do give {short(rules())}"
        return f"the text gives {short(text())} and the rules give {short(rules())}"

    return Clause(applied(operator.eq, rules, text), explain, is_value=True)


def how_it_differs(outcome: Outcome, is_yes: bool) -> str:
    words = outcome.yes[0]
    denial = "does not"
    if words.startswith("is "):
        denial = "is not"
    if is_yes:
        return f"the rules say that it {words}; the text says that it {denial}"
    return f"the text says that it {words}; the rules say that it {denial}"


class ClauseReader:
    """Has a method for each predicate of the grammar."""

    def __init__(self, node: Node, names: Names, *, is_main: bool) -> None:
        subjects, self.predicate, self.settings = node.children
        #: What stands before the predicate. Any that is not taken as the subject is supposed.
        self.parts: list[Node] = list(subjects.children)
        self.names = names
        self.world = names.world
        self.is_main = is_main
        self.mood = ""

    def read(self) -> Clause:
        children = list(self.predicate.children)
        if children and getattr(children[0], "data", "") == "mood":
            self.mood = "".join(word.type for word in children.pop(0).children)
        if not hasattr(self, self.predicate.data):
            raise Problem("this cannot be a condition; make it a statement of its own")
        clause: Clause = getattr(self, self.predicate.data)(*children)
        clause.mood = self.mood
        if self.mood in ("NEVER", "NOT", "NOT_ALWAYS"):
            clause.holds = negated(clause.holds)
        for part in self.parts:
            clause.settings.append(supposed(part, self.names))
        for setting in self.settings.children:
            if draws_a_line(setting):
                clause.thresholds.append(supposed(setting, self.names))
            else:
                clause.settings.append(supposed(setting, self.names))
        return clause

    def outcome(self, word: Token) -> Clause:
        vocabulary = self.names.vocabulary
        verb = vocabulary.verbs[word.value.words]
        source, getter = self.asked(verb.outcome)
        self.names.hold_side(word.value, verb.outcome.owner)
        if isinstance(self.world.sample(getter), Roll):
            getter = applied(Roll.of, getter, self.world.quantity(DIE))

        def is_yes() -> bool | None:
            return answers.truth(verb.outcome, getter(), source, vocabulary)

        def explain() -> str:
            return how_it_differs(verb.outcome, bool(is_yes()))

        if self.world.sample(is_yes) is None:
            raise Problem(
                f"{source} does not answer whether it {verb.outcome.yes[0]}; aim at what does"
            )
        if isinstance(self.world.sample(getter), bool):  # Its meaning need be looked up just once.
            agrees = answers.meaning_of_true(verb.outcome, source, vocabulary) == verb.yes
            return Clause(applied(operator.eq, getter, constant(agrees)), explain)
        return Clause(applied(operator.eq, applied(bool, is_yes), constant(verb.yes)), explain)

    def asked(self, outcome: Outcome) -> tuple[str, Getter]:
        """What an outcome is said of: its name, and its value."""
        names = self.names
        may_name_another = not (names.target.name and self.is_main)
        for part in reversed(self.parts):
            if part.data not in ("name", "lack"):
                continue
            phrase = part.children[0].value
            if names.is_label(phrase):
                self.take(part)
                return names.target.name, names.value(phrase)
            term = names.term(phrase, as_result=True, as_state=True)
            if may_name_another and not term.is_input and term.value is None:
                self.take(part)
                return term.name, names.getter(phrase, term)
        usual = names.usual_source(outcome)
        if names.target.name or not usual:
            return names.target.name, names.aim()
        names.note_guess(outcome, usual.name)
        return usual.name, self.world.result(usual)

    def take(self, subject: Node) -> None:
        self.parts = [part for part in self.parts if part is not subject]
        if subject.data == "lack":
            self.mood = "NOT"

    def subject(self, *, is_label: bool) -> Getter:
        values = [part for part in self.parts if part.data not in (*SUPPOSITIONS, "step")]
        if not values:
            raise Problem("cannot tell what this is about; name it, as in 'your total is …'")
        self.take(values[-1])
        if values[-1].data != "name":
            return value_of(values[-1], self.names)
        phrase = values[-1].children[0].value
        getter = self.names.value(phrase, as_result=is_label)
        if is_label and self.names.target.name and not self.names.reads_target:
            self.names.refuse_label(phrase)
        return getter

    def has_no_quantity(self) -> bool:
        """Whether "is" joins no two quantities, as in "you are alert"."""
        for part in self.parts:
            if part.data in SUPPOSITIONS:
                continue
            if part.data != "name" or part.children[0].value.words in (TOTAL, ROLLED):
                return False
            if not is_a_kind(self.names.term(part.children[0].value)):
                return False
        return True

    def equality(self, value: Node, bound: Node | None = None) -> Clause:
        if value.data == "name" and self.has_no_quantity():
            return Clause(state(value.children[0].value, self.names, as_result=self.is_main))
        left = self.subject(is_label=self.is_main)
        if value.data == "name" and isinstance(self.world.sample(left), str):
            words = value.children[0].value.words
            clause = equation(left, constant(self.names.vocabulary.spellings.get(words, words)))
            clause.holds = applied(operator.eq, applied(key, left), constant(words))
            return clause
        if bound:
            return Clause(bounded(left, value_of(value, self.names), bound))
        return equation(left, value_of(value, self.names))

    def relation(self, comparison: Node) -> Clause:
        return Clause(compared(self.subject(is_label=self.is_main), comparison, self.names))

    def having(self, fact: Node) -> Clause:
        return Clause(supposed(fact, self.names, as_result=self.is_main))

    def lacking(self, fact: Node) -> Clause:
        self.mood = "NOT"
        return self.having(fact)

    def choice(self) -> Clause:
        chosen = self.subject(is_label=False)
        clause = equation(self.names.aim(), chosen)
        clause.settings.append(applied(operator.is_not, chosen, constant(None)))
        return clause

    def stacking(self) -> Clause:
        if not self.parts or self.parts[-1].data != "name":
            raise Problem("name what stacks, as in 'bonuses never stack'")
        amounts = several(self.parts.pop().children[0], self.names)

        def are_several() -> bool:
            return len([each for each in amounts() if each]) > 1

        clause = equation(self.names.aim(), applied(sum, amounts))
        clause.settings.append(are_several)
        return clause

    def adding(self, first: Node, second: Node) -> Clause:
        if self.parts and self.parts[-1].data == "name":
            return self.difference_is(value_of(first, self.names), second)
        return self.total_is(operator.add, first, second)

    def difference_is(self, amount: Getter, total: Node) -> Clause:
        """If a lamp adds 2 to a value, that is 2 more with a lamp than without."""
        term = self.names.term(self.parts[-1].children[0].value, as_state=True)
        if tuple(getattr(term.declared, "values", ())) not in ((False, True), (True, False)):
            raise Problem(
                "only something that you have or lack can add or subtract; write the whole sum"
            )
        value, case = value_of(total, self.names), self.world.case

        def difference() -> int:
            case[term.name] = False
            without = value()
            case[term.name] = True
            return int(value() - without)

        return equation(difference, amount)

    def taking_off(self, base: Node, amount: Node) -> Clause:
        return self.total_is(operator.sub, base, amount)

    def taking_from(self, amount: Node, base: Node) -> Clause:
        if self.parts and self.parts[-1].data == "name":
            return self.difference_is(applied(operator.neg, value_of(amount, self.names)), base)
        return self.total_is(operator.sub, base, amount)

    def total_is(self, operation: Operation, first: Node, second: Node) -> Clause:
        """The one who is told to add is the one whose roll, or whose number, it is."""
        names = self.names
        names.you = names.you or names.vocabulary.owner_of(names.target.name)
        said = applied(operation, value_of(first, names), value_of(second, names))
        if names.reads_target:
            raise Problem(f"say what this is added to, and not {names.target.name} itself")
        return equation(names.total(), said)
