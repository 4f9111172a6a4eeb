"""One way to take a sentence: who "you" is, whom it is about, and so what each name means."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from lark import Token

from rules_ref.dice import Roll
from rules_ref.engine.check import units_of_measure
from rules_ref.engine.check.statements.scanner import Node, Unreadable, unknown
from rules_ref.engine.check.statements.world import Absent, Getter, World, spoken
from rules_ref.engine.check.vocabulary import Term, key
from rules_ref.model.games import Result
from rules_ref.model.inputs import DIE, EDITION, Input

TOTAL = "total"


class Meaning(NamedTuple):
    """What some words come to in each case, and how a message puts them."""

    get: Getter
    words: str


def combined(operation: Callable[..., Any], form: str, *parts: Meaning) -> Meaning:
    """The meaning of an operation on others. `form` has a {} for each."""
    words = form.format(*(part.words for part in parts))
    first, last = parts[0].get, parts[-1].get
    if len(parts) == 1:
        return Meaning(lambda: operation(first()), words)
    if len(parts) == 2:
        return Meaning(lambda: operation(first(), last()), words)
    return Meaning(lambda: operation(*[part.get() for part in parts]), words)


def constant(value: Any, words: str = "") -> Meaning:
    return Meaning(lambda: value, words or str(value))


def negated(part: Meaning) -> Meaning:
    get = part.get
    return Meaning(lambda: not get(), f"not ({part.words})")


def all_of(parts: Sequence[Meaning]) -> Meaning:
    if len(parts) == 1:
        return parts[0]
    getters = [part.get for part in parts]
    words = " and ".join(part.words for part in parts if part.words)
    return Meaning(lambda: all(get() for get in getters), words)


def any_of(parts: Sequence[Meaning]) -> Meaning:
    if len(parts) == 1:
        return parts[0]
    getters = [part.get for part in parts]
    words = " or ".join(part.words for part in parts)
    return Meaning(lambda: any(get() for get in getters), f"({words})")


def as_number(meaning: Meaning, word: object) -> Meaning:
    """The same, for arithmetic. What has no value in a case is not spoken of in it."""
    get = meaning.get

    def number() -> Any:
        value = get()
        if value is None:
            raise Absent
        if type(value) is bool or not isinstance(value, int | Fraction | float):
            raise Unreadable(word, "it is not a number")
        return value

    return Meaning(number, meaning.words)


class _WrongSide(Unreadable):
    """Most readings end like this, so any other reason is likelier to be the author's trouble."""

    progress = -100


class Named(NamedTuple):
    """A name in a sentence, settled."""

    term: Term
    meaning: Meaning
    #: Whose it is, if it is anybody's.
    side: str


class Reading:
    def __init__(self, world: World, you: str, topic: str, roll: str) -> None:
        """`topic` is the side that the sentence is about, and `roll` the roll."""
        self.world = world
        self.vocabulary = world.vocabulary
        self.you, self.topic, self.roll = you, topic, roll
        self.sides = self.vocabulary.side_names
        #: The side that the clause in hand is about.
        self.side = topic
        #: What the clause in hand supposes by the way, as "an object's DV" does.
        self.supposed: list[Meaning] = []
        self.used: list[Term] = []
        #: The results, functions and constants that it asks, by their names in the code.
        self.asked: set[str] = set()
        self.reads_target = False
        self.says_you = world.target.is_yours
        self.third_persons: dict[str, Token] = {}
        self.units: list[Token] = []

    @property
    def actor(self) -> str:
        """The side that makes the attack: the game's first."""
        return self.sides[0] if self.sides else ""

    @property
    def roller(self) -> str:
        return self.vocabulary.owner_of(self.roll)

    def other_than(self, side: str, word: object) -> str:
        if len(self.sides) != 2:
            raise Unreadable(word, "that needs a game with two sides")
        return self.sides[side == self.sides[0]]

    def side_of(self, word: Token) -> str:
        """The side that a word such as "you" or "their" stands for."""
        if word.type in ("YOU", "YOUR"):
            self.says_you = True
            return self.you
        if word.type == "ENEMY":
            side = self.other_than(self.you, word.value)
        elif word.type == "SIDE":
            side = self.vocabulary.sides[word]
        else:
            side = self.topic
        self.third_persons[side] = word
        return side

    def person(self, node: Node) -> str:
        """The side of "you" or of "a running target". What it says of them is supposed."""
        side = self.side_of(node.children[-1])
        if adjective := node.children[0] if len(node.children) > 1 else None:
            named = self.lookup(adjective, side, wanted="state")
            self.require(named.side, side, adjective.value)
            self.supposed.append(self.state_of(named))
        return side

    def require(self, owner: str, side: str, word: object) -> None:
        if owner and side and owner != side:
            raise _WrongSide(word, f"the rules say that of the {owner}, and not of the {side}")

    def holder_of(self, term: Term) -> str:
        """Who can have it. What is no side's own, such as the kind of attack, is the actor's."""
        declared = term.declared
        is_the_tables = getattr(declared, "belongs_to", "") == "table" or term.name == EDITION
        if is_the_tables or not self.vocabulary.is_the_games(self.world.target.function):
            return ""
        return self.owner_of(term) or (self.actor if self.is_the_actions(term) else "")

    def is_the_actions(self, term: Term) -> bool:
        """Whether a game with two sides declares it, and for neither of them."""
        games = self.vocabulary.games
        is_declared = any(term.declared in (*game.inputs, *game.results) for game in games)
        return len(self.sides) > 1 and is_declared and not self.owner_of(term)

    def owner_of(self, term: Term) -> str:
        if not self.sides or getattr(term.declared, "belongs_to", "") == "table":
            return ""
        return self.roller if term.name == DIE else self.vocabulary.owner_of_term(term)

    def name(self, node: Node, wanted: str = "quantity", side: str | None = None) -> Named:
        """`wanted` is "quantity", "state" or "thing". An unmarked name is sought on `side`."""
        if node.data == "name_of":
            word, _, owner = node.children
        else:
            owner, word = node.children
        if owner is None:
            return self.lookup(word, self.side if side is None else side, wanted)
        whose = self._owner(owner)
        named = self.lookup(word, whose, wanted)
        self.require(self.holder_of(named.term), whose, word.value)
        return named._replace(side=whose)

    def _owner(self, owner: Node | Token) -> str:
        if isinstance(owner, Token):
            return self.side_of(owner)
        if owner.data == "owner":
            (owner,) = owner.children
        if owner.data == "person":
            return self.person(owner)
        named = self.name(owner, "state")
        self.supposed.append(self.state_of(named))
        return self.holder_of(named.term)

    def candidates(self, word: Token, wanted: str) -> list[Term]:
        terms = [term for term in self.vocabulary.meanings(word) if self.world.rank(term)]
        things = [term for term in terms if not getattr(term.declared, "is_number", True)]
        if wanted == "thing":
            return things
        terms = [term for term in terms if term not in things] or things
        if wanted == "state":
            return [term for term in terms if term.name not in self.vocabulary.constants]
        return [term for term in terms if term.value is None]

    def lookup(self, word: Token, side: str, wanted: str) -> Named:
        if word not in self.vocabulary.terms:
            if word == TOTAL and wanted == "quantity":
                return Named(Term(Result(TOTAL, owner=self.roller)), self.total(), self.roller)
            raise unknown(word.value, self.vocabulary)
        terms = self.candidates(word, wanted)
        if not terms:
            about = self.world.target.name or "the roll"
            raise Unreadable(word.value, f"it is no {wanted} that {about} is given or gives")

        def fit(term: Term) -> tuple[bool, bool, int]:
            return self.owner_of(term) in (side, ""), term.value is None, self.world.rank(term)

        best = [term for term in terms if fit(term) == max(map(fit, terms))]
        if len({term.name for term in best}) > 1:
            names = " or ".join(dict.fromkeys(term.name for term in best))
            raise Unreadable(word.value, f"it may mean {names}")
        return self.use(best[0], word)

    def use(self, term: Term, word: str = "") -> Named:
        self.used.append(term)
        target = self.world.target
        is_target = term.labels(target.name) if target.function else term.name == target.name
        is_target = is_target and not self.world.is_given(term)
        self.reads_target = self.reads_target or is_target
        if not self.world.is_given(term):
            self.asked.add(target.name if is_target else term.name)
        if read := getattr(term.declared, "read", None):
            self.asked.update(read.__code__.co_names)
        side = self.owner_of(term)
        words = self.vocabulary.spellings.get(word) or self.vocabulary.spoken(term.name)
        has_twins = len({self.owner_of(each) for each in self.vocabulary.meanings(word)} - {""}) > 1
        if has_twins and side:
            words += f" ({side})"
        meaning = Meaning(self.world.getter(term), words)
        if (
            isinstance(term.declared, Input)
            and term.declared is not self.vocabulary.inputs[term.name]
        ):
            meaning = self._within(meaning, term.declared, word)
        return Named(term, meaning, side)

    def _within(self, meaning: Meaning, declared: Input, word: str) -> Meaning:
        """A second Input of one name, such as a rating, covers only its own values."""
        if word == key(declared.name):
            return meaning

        def get() -> Any:
            if meaning.get() not in declared.values:
                raise Absent
            return meaning.get()

        return Meaning(get, meaning.words)

    def state_of(self, named: Named) -> Meaning:
        """Whether something is so: "a Blast", "alert", or "a weapon" of any rank but 0."""
        term, get = named.term, named.meaning.get
        if self.is_a_roll(term):
            self.require_roll(term)
            return constant(True, named.meaning.words)
        if term.name == DIE or not getattr(term.declared, "is_number", True):
            raise Unreadable(named.meaning.words, "it is not something that is so or is not")
        if term.value is not None:
            return Meaning(lambda: get() == term.value, self._value_words(term, named))

        def is_so() -> bool:
            if isinstance(get(), str):
                raise Unreadable(named.meaning.words, "say which")
            return bool(get())

        return Meaning(is_so, named.meaning.words)

    def _value_words(self, term: Term, named: Named) -> str:
        if isinstance(term.declared, Input):
            return spoken(term.declared, term.value)
        return named.meaning.words

    def is_a_roll(self, term: Term) -> bool:
        return term.name in self.world.rolls or self.vocabulary.is_a_roll(term)

    def require_roll(self, term: Term) -> None:
        if term.name != self.roll:
            raise _WrongSide(self.vocabulary.spoken(term.name), "the rest is about another roll")

    def aim(self, word: object = "") -> Meaning:
        """What the sentence is aimed at, or with no target, the scene's roll."""
        target = self.world.target
        name = target.name or self.roll
        get = self.world.aim() if target.name else self.world.named(self.roll)
        if not get:
            raise Unreadable(word, "say which rule this is about, with a target such as <the_rule>")
        self.reads_target = True
        self.asked.add(name)
        return Meaning(get, self.vocabulary.spoken(name))

    def the_roll(self, word: object) -> Meaning:
        """The roll that this reading is about, which need not be the target."""
        get = self.world.named(self.roll) if self.roll != self.world.target.name else None
        if get and self.world.rolls:
            self.asked.add(self.roll)
            return Meaning(get, self.vocabulary.spoken(self.roll))
        return self.aim(word)

    def die(self) -> Meaning:
        return Meaning(self.world.die_getter(), self.vocabulary.spoken(DIE))

    def thrown(self, roll: Meaning, work: Callable[[Roll, int], Any], words: str) -> Meaning:
        """Something that follows from a roll and what its dice show."""
        get, get_die = roll.get, self.world.die_getter()

        def result() -> Any:
            rolled, die = get(), get_die()
            if not isinstance(rolled, Roll):
                raise Unreadable(roll.words, "it is not a roll")
            if die not in rolled.dice.totals:
                raise Absent
            return work(rolled, die)

        return Meaning(result, words)

    def total(self) -> Meaning:
        """The dice and all that is added to them."""
        roll = self.the_roll(TOTAL)
        return self.thrown(
            roll, lambda rolled, die: die + rolled.bonus, f"the {roll.words}'s total"
        )

    def finish(self) -> None:
        """Refuse what no one word shows to be wrong."""
        if self.says_you and self.you in self.third_persons and self.sides:
            raise Unreadable(self.third_persons[self.you].value, "here that would be you")
        declared = [term.declared for term in self.used]
        for result in self.vocabulary.results.values():
            declared += [result] if Term(result).labels(self.world.target.name) else []
        for unit in self.units:
            if units_of_measure.usual(unit) not in {
                units_of_measure.usual(each.unit) for each in declared
            }:
                raise Unreadable(unit.value, "nothing here is measured in that")

    def require_target(self) -> None:
        """Refuse a sentence that would be true whatever its target said."""
        target = self.world.target.name
        if target and not self.reads_target:
            raise Unreadable(f"<{target}>", "the words say nothing of this target")
