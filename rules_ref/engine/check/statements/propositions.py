"""What a statement or a formula claims of each case, in every way that it can be read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, TypeVar

from lark import Token, Tree

from rules_ref.engine.check.statements import settings
from rules_ref.engine.check.statements.arithmetic import compared, comparison, value_of
from rules_ref.engine.check.statements.clauses import Clause, ClauseReader, condition
from rules_ref.engine.check.statements.reading import Meaning, Reading, all_of, any_of, negated
from rules_ref.engine.check.statements.scanner import Node, Unreadable
from rules_ref.engine.check.statements.world import Absent, Getter, World, short

T = TypeVar("T")

#: What a case can show. BEYOND is a case in which it is so, though the text does not say so.
HOLDS, FAILS, BEYOND, EXCEPTED = "holds", "fails", "beyond", "excepted"


@dataclass
class Proposition:
    #: How it was understood.
    words: str
    #: Gives one of the four results for a case that it covers, or None for one that shows nothing.
    test: Getter
    #: Says how the text and the rules differ in a case that fails.
    explain: Callable[[], str]
    #: What it supposes of the cases that it covers.
    supposed: list[Meaning] = field(default_factory=list)
    #: Its closing conditions, if it is so just when they are.
    conditions: list[Meaning] = field(default_factory=list)
    #: A result that some case must give, with what is said if none does.
    needs: dict[str, str] = field(default_factory=dict)
    #: Whether one case in which it holds is proof enough.
    is_possibility: bool = False
    #: Whether the exceptions to its rule excuse it.
    is_plain: bool = True
    #: Whether it has no "always" and no closing condition, and so may have been meant loosely.
    is_bare: bool = False
    #: The conditions that are listed under it, and the truth that they are conditions for.
    listed: list[Meaning] = field(default_factory=list)
    blames: Callable[[int], bool] | None = None


def readings(world: World, read: Callable[[Reading], T], you: str = "", roll: str = "") -> list[T]:
    """What `read` makes of each choice of sides and roll that makes sense."""
    target, sides = world.target, world.vocabulary.side_names or [""]
    rolls = [roll] if roll else world.rolls or [target.name]
    if target.function or target.name in world.rolls:
        rolls = [target.name]
    if target.is_yours:
        you = world.vocabulary.owner_of(target.name)
    found = []
    refusals: list[Unreadable] = []
    for choice in product([you] if you in sides and you else sides, sides, rolls):
        reading = Reading(world, *choice)
        try:
            result = read(reading)
            reading.finish()
            found.append(result)
        except Unreadable as refusal:
            refusal.progress += len(reading.used)
            refusals.append(refusal)
    if not found:  # The reading that got furthest is the likeliest to be the one that was meant.
        raise max(refusals, key=lambda refusal: refusal.progress)
    return found


def read_scope(tree: Node, reading: Reading) -> Meaning:
    """A rule's `:when:`."""
    (node,) = tree.children
    if isinstance(node, Token) or node.data in _CONDITIONS:
        return condition(node, reading)
    meaning = settings.fact(node, reading, None if node.data == "described" else reading.side)
    return all_of([*reading.supposed, meaning])


_CONDITIONS = ("clause", "active", "all_clauses", "any_clause", "setting", "distance")


def for_each_subject(tree: Node) -> list[Node]:
    """A statement once for each of its subjects, as in "armor and Ward never apply"."""
    for clause in tree.children:
        parts = clause.children if clause.data in ("clause", "active") else []
        for part in [*parts[0].children, *parts] if parts else ():
            if getattr(part, "data", "") == "subjects":
                return [_replaced(tree, part, name) for name in part.children]
            if getattr(part, "data", "") == "neither":
                return [_replaced(tree, part, Tree("lack", [name])) for name in part.children]
    return [tree]


def _replaced(node: Any, old: Node, new: Node) -> Any:
    if node is old or not isinstance(node, Tree):
        return new if node is old else node
    return Tree(node.data, [_replaced(child, old, new) for child in node.children])


def read_formula(tree: Node, reading: Reading) -> Proposition:
    target = reading.world.target
    owner = reading.vocabulary.owner_of(target.name)
    reading.require(owner, reading.topic, target.name)
    if tree.data == "formula":
        sides = [value_of(side, reading) for side in tree.children]
    elif tree.data == "test":
        sides = [comparison(value_of(tree.children[0], reading), tree.children[1], reading)]
    else:
        left, right, bound = tree.children
        sides = [compared(value_of(left, reading), bound, value_of(right, reading))]
    if target.name and reading.reads_target and len(sides) == 1:
        raise Unreadable(target.name, "the formula only names its target; say what that comes to")
    if not target.name and len(sides) == 1:
        raise Unreadable("", "the formula asks the rules nothing; end it with a target")
    rules = reading.aim() if target.name else sides.pop(0)

    def wrong_side() -> Meaning | None:
        actual = rules.get()
        if actual is None:
            raise Absent
        for side in sides:
            said = side.get()
            if said != actual or isinstance(said, bool) != isinstance(actual, bool):
                return side
        return None

    def explain() -> str:
        said = (wrong_side() or sides[0]).get()
        return f"the text gives {short(said)} and the rules give {short(rules.get())}"

    words = " = ".join(each.words for each in [rules, *sides])
    return Proposition(words, lambda: FAILS if wrong_side() else HOLDS, explain, reading.supposed)


class StatementReader:
    """Reads the parts that stand round a statement's clause."""

    def __init__(self, tree: Node, items: Sequence[Node], reading: Reading) -> None:
        """`items` are the conditions that are listed under it."""
        self.reading = reading
        self.items = items
        self.listed: list[Meaning] = []
        self.needs_all = True
        #: The parts that have not been read yet, by the grammar's name for them.
        self.parts: dict[str, list[Node]] = {}
        settings.refuse_stray_with(
            [each for each in tree.children if each.data == "setting"], reading
        )
        for part in tree.children:
            self.parts.setdefault(part.data, []).append(part)

    def conditions(self, *kinds: str) -> list[Meaning]:
        truths = []
        for kind in kinds:
            for part in self.parts.pop(kind, []):
                node = part if kind in ("setting", "distance") else part.children[-1]
                if isinstance(node, Token) and kind == "when":
                    truths.append(self._list(node))
                else:
                    truths.append(condition(node, self.reading))
        return truths

    def _list(self, word: Token) -> Meaning:
        if not self.items:
            raise Unreadable(word.value, "list the conditions right under it, each in a {says}")
        for index, item in enumerate(self.items):
            try:
                self.listed.append(condition(item, self.reading))
            except Unreadable as refusal:
                refusal.item = index
                raise
        self.needs_all = word.type == "ALL_OF_THESE"
        return all_of(self.listed) if self.needs_all else any_of(self.listed)

    def clause_proposition(self, node: Node) -> Proposition:
        clause = ClauseReader(self.reading, is_main=True).read(node)
        when = clause.thresholds + self.conditions("when")
        unless, exceptions = self.conditions("unless"), self.conditions("excepting")
        if "otherwise" in self.parts and not (when or unless):
            word = self.parts["otherwise"][0].children[0]
            raise Unreadable(word.value, "it needs a 'when' before it")
        needed, otherwise = self.conditions("only_when"), self.conditions("otherwise")
        is_one_way = clause.is_value or clause.mood or not (when or unless)
        if clause.mood in ("CAN", "NOT_ALWAYS") and not otherwise:
            found = _possible(clause, [*when, *needed, *map(negated, unless + exceptions)])
        elif is_one_way and not (self.listed or otherwise):
            # "It does not apply when you sleep" does not say that it applies when you wake.
            found = _always(clause, needed, unless + exceptions)
            found.supposed += when
            says_when = clause.mood or needed or exceptions or "supposing" in self.parts
            found.is_bare = clause.is_an_outcome and not says_when
        else:
            found = self._just_when(clause, [*when, *needed, *map(negated, unless)], otherwise)
            found.supposed += map(negated, exceptions)
        found.supposed[:0] = clause.supposed
        found.is_plain = clause.mood in ("", "NOT")
        return found

    def _just_when(
        self, clause: Clause, due: list[Meaning], otherwise: list[Meaning]
    ) -> Proposition:
        holds, is_due, is_else = clause.holds.get, all_of(due), all_of(otherwise)
        says_both_ways = bool(self.listed or otherwise)

        def test() -> str | None:
            is_so = holds()
            if is_due.get():
                return HOLDS if is_so else FAILS
            if is_so:
                return FAILS if says_both_ways else BEYOND
            return None if is_else.get() else FAILS  # Alone, such cases prove nothing.

        def blames(index: int) -> bool:
            """Under "all", one is wrong if the rules do without it; under "any", if not enough."""
            return bool(holds() == self.needs_all != self.listed[index].get())

        words = f"{clause.holds.words} when {is_due.words}, and at no other time"
        words += f"; otherwise {is_else.words}" if otherwise else ""
        return Proposition(words, test, clause.explain, [], due, listed=self.listed, blames=blames)


def _always(clause: Clause, needed: list[Meaning], exceptions: list[Meaning]) -> Proposition:
    """With "only when", it need not be so, but must not be so at any other time."""
    holds, is_needed, is_excepted = clause.holds.get, all_of(needed), any_of(exceptions)

    def test() -> str | None:
        if exceptions and is_excepted.get():
            return None if holds() else EXCEPTED
        if not needed:
            return HOLDS if holds() else FAILS
        if holds():
            return HOLDS if is_needed.get() else FAILS
        return None

    found = Proposition(f"always {clause.holds.words}", test, clause.explain)
    if needed:
        found.words = f"{clause.holds.words} only when {is_needed.words}"
        found.needs[HOLDS] = "by the rules this is never so"
    if exceptions:
        found.words += f", unless {is_excepted.words}"
        found.needs[EXCEPTED] = "the text makes an exception, but the rules make none"
    return found


def _possible(clause: Clause, needed: list[Meaning]) -> Proposition:
    """It is so in some case, and in none that the text leaves out."""
    holds, is_needed = clause.holds.get, all_of(needed)

    def test() -> str:
        if not holds():
            return EXCEPTED
        return HOLDS if is_needed.get() else BEYOND

    words = f"sometimes {clause.holds.words}"
    words += f", and only when {is_needed.words}" if needed else ""
    never = "the text says that this can be so, but by the rules it never is"
    return Proposition(words, test, clause.explain, needs={HOLDS: never}, is_possibility=not needed)
