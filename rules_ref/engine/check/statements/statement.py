"""One statement as it has been read: what it supposes, and the cases that it covers."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace

from rules_ref.engine.check.statements.arithmetic import short
from rules_ref.engine.check.statements.clauses import condition
from rules_ref.engine.check.statements.getters import Getter, all_of, any_of, negated
from rules_ref.engine.check.statements.names import Names, Target
from rules_ref.engine.check.statements.sentences import Node, Sentence
from rules_ref.engine.check.statements.suppositions import supposed
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Term, Vocabulary
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.inputs import DIE, EDITION, Input


class WrongItem(Disagreement):
    """One of the listed conditions is at fault, and not the statement that leads to them."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


def roll_named(sentence: Sentence, target: Target, vocabulary: Vocabulary) -> Target:
    """A statement that says "on a saving throw" needs no other target."""
    for token in sentence.tokens:
        for term in vocabulary.terms.get(token.value.words, []):
            if vocabulary.is_a_roll(term):
                return replace(target, name=term.name, rule=vocabulary.rules[term.name])
    return target


class Statement:
    def __init__(
        self, sentence: Sentence, items: list[Sentence], target: Target, vocabulary: Vocabulary
    ) -> None:
        self.sentence = sentence
        #: The conditions that are listed under it.
        self.items = items
        self.tokens = list(sentence.tokens)
        for item in items:
            self.tokens += item.tokens
        if not target.name:
            target = roll_named(sentence, target, vocabulary)
        self.names = Names(self.tokens, target, vocabulary, editions=True)
        self.world = self.names.world
        #: The parts that have not been read yet, by the grammar's name for them.
        self.parts: dict[str, list[Node]] = {}
        for part in sentence.tree.children:
            self.parts.setdefault(part.data, []).append(part)
        (self.clause,) = self.parts.pop("clause")
        self.settings: list[Getter] = []

    def suppose(self, parts: list[Node]) -> None:
        self.settings += [supposed(part, self.names) for part in parts]

    def conditions(self, kind: str) -> list[Getter]:
        """Read the parts of one kind, such as those that follow "when"."""
        truths = []
        for part in self.parts.pop(kind, []):
            (node,) = part.children
            if node.data == "all_listed":
                truths.append(all_of(self.listed()))
            elif node.data == "any_listed":
                truths.append(any_of(self.listed()))
            else:
                truths.append(condition(node, self.names))
        return truths

    def listed(self) -> list[Getter]:
        if not self.items:
            raise Problem("list the conditions right under this, each in a {says} of its own")
        truths = []
        for index, item in enumerate(self.items):
            try:
                if len(item.tree.children) > 1:
                    raise Problem("a listed condition is one clause; split it")
                truths.append(condition(item.tree.children[0], self.names))
            except Problem as problem:
                raise WrongItem(str(problem), index) from problem
        return truths

    def cases(self) -> Iterator[None]:
        """Those in which all that the statement supposes is so."""
        self.settings += self.conditions("supposing")
        self.settings += map(negated, self.conditions("excepting"))
        self.refuse_idle_words()
        is_supposed = all_of(self.settings)
        found = False
        for _ in self.world.cases():
            if is_supposed():
                found = True
                yield
        if not found:
            raise Problem("what this supposes is never so, within the inputs' ranges")

    def refuse_idle_words(self) -> None:
        """Words that nothing reads would be true whatever they said."""
        names, world = self.names, self.world
        names.hold_units(self.tokens)
        if self.parts:
            raise Problem("this kind of statement takes no condition after it; put that first")
        if names.target.name and not names.reads_target:
            raise Problem(f"this says nothing of {names.target.name}; remove the target")
        for term in names.used:
            if not self.is_read(term):
                rules = [name for name, sources in world.sources.items() if sources]
                rule = names.target.name or " or ".join(rules) or "this"
                raise Disagreement(
                    f"{rule} does not depend on {world.vocabulary.spoken(term.name)}"
                )

    def is_read(self, term: Term) -> bool:
        """A scene has every input, but a function only its arguments."""
        world = self.world
        if world.scene is not None or not term.is_input or term.name in (DIE, EDITION):
            return True
        is_in_its_name = str(term.value) in self.names.target.name.split("_")
        return is_in_its_name or world.is_argument(term.name) or world.is_worked_out(term.name)

    def counterexample(self, how: str) -> str:
        """The case in hand, as the book would say it, and how it goes against the text."""
        how += self.names.guess
        said = []
        for name, value in self.world.case.items():
            declared = self.world.free.get(name) or self.world.vocabulary.inputs.get(name)
            if declared:
                said.append(spoken(declared, value))
        if not said:
            return how
        said[-2:] = [" and ".join(said[-2:])]
        return f"with {', '.join(said)}, {how}"


def spoken(declared: Input, value: object) -> str:
    words = [*declared.words, declared.name.replace("_", " ")][0]
    if isinstance(value, Hashable) and value in declared.phrases:
        return declared.phrases[value][0]
    if value is True:
        return words
    if value is False:
        if words.endswith(("ed", "ing")):
            return f"not {words}"
        return "no " + re.sub("^(an?|the) ", "", words)
    if isinstance(value, str):
        return value
    return f"{words} {short(value)} {declared.unit}".strip()
