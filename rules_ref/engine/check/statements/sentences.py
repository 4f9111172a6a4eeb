"""A claim that is held over every case, with its rule's scope and exceptions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from lark import Token

from rules_ref.engine.check.statements.functions import FunctionWorld
from rules_ref.engine.check.statements.properties import Property, scene_argument
from rules_ref.engine.check.statements.propositions import (
    Proposition,
    StatementReader,
    for_each_subject,
    read_formula,
    read_scope,
    readings,
)
from rules_ref.engine.check.statements.reading import Meaning, Reading, all_of, any_of
from rules_ref.engine.check.statements.scanner import Node, Unreadable, parse
from rules_ref.engine.check.statements.scenes import SceneWorld
from rules_ref.engine.check.statements.trends import TRENDS
from rules_ref.engine.check.statements.world import Target, World
from rules_ref.engine.check.vocabulary import Term, Vocabulary, arguments
from rules_ref.engine.parse.findings import Problem
from rules_ref.engine.parse.model import Claim, Rule
from rules_ref.model.inputs import EDITION

#: A sentence with one of these words is excused by no exception.
_ABSOLUTE = re.compile(r"\b(?:always|never|only)\b", re.IGNORECASE)
_MOODS = ("ALWAYS", "NEVER", "CAN", "NOT_ALWAYS")
_CLAUSES = ("clause", "active", "choice", *TRENDS)


@dataclass
class Sense:
    """One way to understand a claim."""

    world: World
    proposition: Proposition
    #: The roll that it is about, and its rule's scope.
    roll: str
    scope: list[Meaning]
    #: The results, functions and constants that it asks, by their names in the code.
    asked: set[str]

    @property
    def words(self) -> str:
        supposed = all_of([*self.scope, *self.proposition.supposed]).words
        return f"given {supposed}, {self.proposition.words}" if supposed else self.proposition.words


class Sentence:
    """A statement, a formula or a property, as one game's words take it."""

    def __init__(
        self,
        claim: Claim,
        items: Sequence[Claim],
        vocabulary: Vocabulary,
        names: dict[str, Any],
        *,
        is_an_exception: bool = False,
    ) -> None:
        """`items` are the conditions listed under it, and `names` what a property's Python sees.

        Of an exception only the cases are wanted, in the world of the sentence that it excuses.
        """
        self.is_an_exception = is_an_exception
        self.claim = claim
        self.vocabulary = vocabulary
        self.names = names
        self.rule = None if is_an_exception else claim.property_of or claim.rule
        self.property = claim.property_of and Property(claim.property_of, claim.target, names)
        self.trees: list[Node] = []
        if not self.property:
            start = "statement" if claim.role == "says" else "formula"
            self.trees = parse(claim.text, start, vocabulary)
        self.items = []
        for index, item in enumerate(items):
            try:
                self.items.append(parse(item.text, "clause", vocabulary))
            except Unreadable as refusal:
                refusal.item = index
                raise

    def world(self, target: Target, *, varies_all: bool = False) -> World:
        """The whole scene, unless the target is a function or the words name only functions."""
        vocabulary = self.vocabulary
        tokens = _tokens_in([*self.trees, *(tree for trees in self.items for tree in trees)])
        terms = [term for terms in _names_in(tokens, vocabulary) for term in terms]
        varied = {term.name for term in terms + self._scope_terms()}
        if self.claim.role == "says":
            varied.add(EDITION)
        is_absolute = any(token.type in _MOODS for token in tokens) or not self.is_plain
        if varies_all or self.property or is_absolute:
            varied.update(vocabulary.inputs)
        if vocabulary.scene and not target.function:
            scene = SceneWorld(vocabulary, target, terms, varied)
            if target.name or self._is_about(scene, tokens):
                return scene
        return FunctionWorld(
            vocabulary, target, terms + _verbs_terms(tokens, vocabulary, target), varied
        )

    def _scope_terms(self) -> list[Term]:
        trees = (
            parse(self.rule.when, "scope", self.vocabulary) if self.rule and self.rule.when else []
        )
        return [term for terms in _names_in(_tokens_in(trees), self.vocabulary) for term in terms]

    def _is_about(self, scene: SceneWorld, tokens: list[Token]) -> bool:
        """Whether the scene has all that it names, or it names a thing that only the scene has."""
        vocabulary = self.vocabulary
        if self.property:
            taken = [vocabulary.inputs.get(name) for name in arguments(self.property.function)]
            takes_the_scene = scene_argument(vocabulary) in arguments(self.property.function)
            return takes_the_scene or all(each and scene.is_given(Term(each)) for each in taken)
        names = _names_in(tokens, vocabulary)
        for term in (term for terms in names for term in terms):
            if scene.rank(term) and not getattr(term.declared, "is_number", True):
                return True
        asks_a_function = any(
            not scene.rank(each) for each in _verbs_terms(tokens, vocabulary, Target())
        )
        return not asks_a_function and all(any(map(scene.rank, terms)) for terms in names if terms)

    @property
    def is_plain(self) -> bool:
        return not _ABSOLUTE.search(self.claim.text)

    def senses(self, world: World, roll: str = "") -> list[list[Sense]]:
        """For each of its subjects, every different way to understand it."""
        if self.property:
            return [[self._property_sense(world, roll)]]
        by_subject: dict[int, dict[str, Sense]] = {}
        refusals = []
        for tree, *items in product(self.trees, *self.items):
            try:
                found = [self._senses(each, items, world, roll) for each in for_each_subject(tree)]
            except Unreadable as refusal:
                refusals.append(refusal)
                continue
            for index, senses in enumerate(found):
                by_subject.setdefault(index, {}).update({sense.words: sense for sense in senses})
        if not by_subject:
            raise max(refusals, key=lambda refusal: refusal.progress)
        return [list(senses.values()) for senses in by_subject.values()]

    def _property_sense(self, world: World, roll: str) -> Sense:
        assert self.property
        asked = self.property.mentions & world.vocabulary.askable
        if not asked:
            raise Problem(
                f"{self.property.name} asks the rules nothing; assert one of their results"
            )
        proposition = self.property.proposition(world)
        proposition.is_plain = self.is_plain
        return Sense(world, proposition, roll, self._scope(world, "", roll), asked)

    def _scope(self, world: World, you: str, roll: str) -> list[Meaning]:
        """A target means just its function, so a scope that is beyond that is left out."""
        if not self.rule or not self.rule.when:
            return []
        try:
            return [scope_of(self.rule, world, you, roll)]
        except Unreadable:
            if isinstance(world, SceneWorld):
                raise
            return []

    def _senses(self, tree: Node, items: list[Node], world: World, roll: str) -> list[Sense]:
        def read(reading: Reading) -> Sense:
            if tree.data == "statement":
                proposition = _read_statement(tree, items, reading)
            else:
                proposition = read_formula(tree, reading)
            proposition.is_plain = proposition.is_plain and self.is_plain
            if not self.is_an_exception:
                reading.require_target()
            scope = self._scope(world, reading.you if reading.says_you else "", reading.roll)
            return Sense(world, proposition, reading.roll, scope, reading.asked)

        return readings(world, read, roll=roll)


def _tokens_in(trees: list[Node]) -> list[Token]:
    return [token for tree in trees for token in tree.scan_values(lambda each: each is not None)]


def _names_in(tokens: list[Token], vocabulary: Vocabulary) -> list[list[Term]]:
    return [vocabulary.meanings(each) for each in tokens if each.type in ("NAME", "VERBAL")]


def _verbs_terms(tokens: list[Token], vocabulary: Vocabulary, target: Target) -> list[Term]:
    """The functions that a sentence's outcomes are named for, if it has no target."""
    names = [vocabulary.verbs[each].outcome.name for each in tokens if each.type == "VERB"]
    functions = [] if target.name else [name for name in names if name in vocabulary.rules]
    return [Term(vocabulary.results[name]) for name in functions]


def _read_statement(tree: Node, items: list[Node], reading: Reading) -> Proposition:
    reader = StatementReader(tree, items, reading)
    (kind,) = reader.parts.keys() & set(_CLAUSES)
    (node,) = reader.parts.pop(kind)
    if kind in TRENDS:
        *parts, closing = node.children
        found = TRENDS[kind](reading, *parts)
        reader.parts.setdefault("setting", []).extend(closing.children)
        found.supposed += reader.conditions("when")
    else:
        found = reader.clause_proposition(node)
    found.supposed += reader.conditions("setting", "distance", "supposing")
    found.supposed += reading.supposed
    if reader.parts:
        raise Unreadable("", "this kind of statement takes no such condition")
    return found


def scope_of(rule: Rule, world: World, you: str = "", roll: str = "") -> Meaning:
    """A rule's `:when:`. One that does not say which side it means is about either."""
    found: dict[str, Meaning] = {}
    refusals = []
    for tree in parse(rule.when, "scope", world.vocabulary):
        try:
            senses = readings(world, partial(read_scope, tree), you, roll)
            found.update({meaning.words: meaning for meaning in senses})
        except Unreadable as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return any_of(list(found.values()))


def _in_edition(edition: str, world: World) -> Meaning:
    get = world.input_getter(world.vocabulary.inputs[EDITION])
    return Meaning(lambda: get() == edition, f"the {edition} edition")


def cases_of(exception: Rule, sense: Sense, names: dict[str, Any]) -> Meaning | None:
    """The cases of an exception: those in its scope that one of its sentences is about."""
    world, roll = sense.world, sense.roll
    conditions: dict[str, Meaning] = {}
    speaks_of_all = not exception.claims
    try:
        scope = [scope_of(exception, world, "", sense.roll)] if exception.when else []
    except Unreadable:
        return None  # It is about another roll, or about something that the target is not given.
    for claim in exception.claims:
        if claim.lead is not None:
            continue
        items = claim.items_among(exception.claims)
        try:
            sentence = Sentence(claim, items, world.vocabulary, names, is_an_exception=True)
            senses = [each for subject in sentence.senses(world, roll) for each in subject]
        except Problem:
            senses, speaks_of_all = [], True
        for each in senses:
            parts = list(each.proposition.supposed)
            parts += each.proposition.conditions if sentence.property or not scope else []
            speaks_of_all = speaks_of_all or not parts
            if parts:
                parts += [_in_edition(claim.edition, world)] if claim.edition else []
                conditions[all_of(parts).words] = all_of(parts)
    if speaks_of_all and (scope or not conditions):
        return all_of(scope)
    return all_of([*scope, any_of(list(conditions.values()))])
