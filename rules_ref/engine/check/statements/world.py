"""What a sentence is asked of: a game's whole scene, or some functions. And all of its cases."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field
from functools import partial
from typing import Any

from rules_ref.engine.cases import MissingInput, Read, Refused
from rules_ref.engine.check.statements.scanner import Unreadable
from rules_ref.engine.check.statements.search import Search, Step, TooManyCases, Values
from rules_ref.engine.check.vocabulary import Function, Term, Vocabulary
from rules_ref.engine.parse.findings import Problem
from rules_ref.errors import RulesError
from rules_ref.model.inputs import DIE, Input

#: Gives a value in the case in hand.
Getter = Callable[[], Any]
_NOT_THROWN = object()


class Absent(Exception):
    """Something that the sentence names does not exist in this case, as a miss has no margin."""


class _NotThrown(BaseException):
    """A stage has asked what the dice show, which only a whole case knows."""


@dataclass(frozen=True)
class Target:
    """What a statement or a formula is aimed at: a function, a result of the scene, or nothing."""

    name: str = ""
    function: Function | None = None
    #: The arguments that are held still, and the edition of the place where it stands.
    fixed: Mapping[str, Any] = field(default_factory=dict)
    #: Whether the words before it make "you" the target's owner.
    is_yours: bool = False


class World:
    """The case in hand, and the means to go through them all."""

    takes_an_edition: bool
    #: The rolls that a sentence may be about.
    rolls: Sequence[str] = ()

    def __init__(self, vocabulary: Vocabulary, target: Target, most_cases: int) -> None:
        self.most_cases = most_cases
        self.vocabulary = vocabulary
        self.target = target
        #: The Input behind each thing that a case may read, and the value that it usually has.
        self.inputs: dict[str, Input] = {}
        self.defaults: Values = {}
        #: The only values to try, for the inputs that are held back.
        self.held: dict[str, Sequence[Any]] = {}
        self.stages: dict[str, Step] = {}
        self.read: Read = self.defaults.__getitem__
        #: What has been worked out in the case in hand, whatever the dice show.
        self.known: dict[str, Any] = {}
        self.is_staged = False
        self.die: Any = None
        self.die_was_read = False
        self.search: Search | None = None

    def rank(self, term: Term) -> int:
        """How directly this meaning of a word belongs here. 0 if it has no place here."""
        raise NotImplementedError

    def getter(self, term: Term) -> Getter:
        raise NotImplementedError

    def named(self, name: str) -> Getter | None:
        """The result or the yes-or-no rule that has this name in the code, if there is one."""
        raise NotImplementedError

    def key_of(self, declared: Input) -> str:
        """What a case calls an input."""
        raise NotImplementedError

    def is_given(self, term: Term) -> bool:
        """Whether it is an input here, and not something that the rules work out."""
        raise NotImplementedError

    def scene(self) -> Any:
        raise Problem("this needs a scene; give the page a `game:`, and aim it at no function")

    def input_getter(self, declared: Input) -> Getter:
        if declared.name == DIE:
            return self.die_getter()
        path = self.key_of(declared)
        self.inputs.setdefault(path, declared)
        return lambda: self.read(path)

    def aim(self) -> Getter | None:
        return self.named(self.target.name)

    def throws(self) -> Sequence[int]:
        if DIE in self.target.fixed:
            return [self.target.fixed[DIE]]
        return _everyday_first(self.vocabulary.range_of(DIE))

    def die_getter(self) -> Getter:
        self.throws()  # It refuses a game with no dice.

        def get() -> Any:
            if self.die is _NOT_THROWN:
                raise _NotThrown
            self.die_was_read = True
            return self.die

        return get

    def run(self, work: Getter, read: Read, *, staged: bool = False) -> Any:
        """Do some work in a case of its own, and come back to the case in hand."""
        outer = self.read, self.known, self.is_staged
        self.read, self.known, self.is_staged = read, {}, staged
        try:
            return work()
        finally:
            self.read, self.known, self.is_staged = outer

    def varying(self, name: str, work: Getter) -> Callable[[Any], Any]:
        """What some work gives in the case in hand, as a function of the value of one input."""
        moved = self._stages_reading(name, work)

        def given(value: Any) -> Any:
            usual = self.read

            def read(path: str) -> Any:
                if path in moved and self.is_staged:
                    return self.stages[path].work(read)
                return value if path == name else usual(path)

            return self.run(work, read, staged=self.is_staged)

        return given

    def _stages_reading(self, name: str, work: Getter) -> set[str]:
        """Of the stages that some work rests on, those that an input can change."""
        if not self.stages:
            return set()
        list(self.survey(lambda: work() and None))  # Each stage learns all that it reads.
        assert self.search
        return {path for path, step in self.stages.items() if name in self.search.reachable(step)}

    def at(self, values: Values, work: Getter) -> Any:
        """What some work gives for these values, with nothing taken from a stage's table."""
        self.die = values.get(DIE)
        return self.run(
            work, lambda path: values[path] if path in values else self.values_of(path)[0]
        )

    def sample(self, work: Getter) -> Any:
        """What some work gives in an everyday case, which tells what kind of thing it is."""
        return self.gives({DIE: self._throws_or_none()[0]}, work)

    def _throws_or_none(self) -> Sequence[int | None]:
        return self.throws() if DIE in self.vocabulary.inputs else [None]

    def staged(self, condition: Getter) -> Getter:
        """A condition as a stage, so that all the values that it takes alike are tried once."""
        if not self.stages:
            return partial(_or_none, condition)

        def before_the_throw(read: Read) -> Any:
            die, self.die = self.die, _NOT_THROWN
            try:
                return bool(self.run(partial(_or_none, condition), read, staged=True))
            except _NotThrown:
                return _NOT_THROWN
            finally:
                self.die = die

        def get() -> Any:
            is_so = self.read(path) if self.is_staged else _NOT_THROWN
            return _or_none(condition) if is_so is _NOT_THROWN else is_so

        path = f"(condition {len(self.stages)})"
        self.stages[path] = Step(before_the_throw)
        return get

    def spend(self, cases: int) -> None:
        """Count work toward the limit, when one case takes as long as many."""
        if self.search:
            self.search.cases_left -= cases

    def values_of(self, path: str) -> Sequence[Any]:
        if path in self.held:
            return self.held[path]
        return _everyday_first(self.inputs[path], self.defaults.get(path, MISSING))

    def survey(self, judge: Getter) -> Iterator[tuple[Any, Values]]:
        """Each different thing but None that `judge` gives, with the first case that gives it."""
        throws = self._throws_or_none()

        def for_each_throw() -> dict[Hashable, int | None]:
            found: dict[Hashable, int | None] = {}
            for self.die in throws:
                self.die_was_read = False
                result = _or_none(judge)
                if not self.die_was_read:
                    return {result: None}
                found.setdefault(result, self.die)
            self.spend(len(throws) - 1)
            return found

        top = Step(partial(self.run, for_each_throw, staged=True))
        top.reads.update(self.held)
        domains = _Domains(self.values_of)
        search = self.search = Search(top, self.stages, domains.__getitem__, self.most_cases)
        seen = {None}
        try:
            for found in search.results():
                for result in [each for each in found if each not in seen]:
                    seen.add(result)
                    die = {} if found[result] is None else {DIE: found[result]}
                    yield result, search.values() | die
        except TooManyCases:
            raise self.too_many(domains) from None
        except (Problem, MissingInput):
            raise
        except Exception as error:
            case = self.describe(search.values() | ({DIE: self.die} if self.die_was_read else {}))
            if isinstance(error, RulesError):
                raise Unreadable("", f"{case}, the rules refuse it: {error}") from error
            error.add_note(case)
            raise

    def too_many(self, varied: Mapping[str, Sequence[Any]]) -> Unreadable:
        widest = max(varied, key=lambda path: len(varied[path]))
        return Unreadable(
            "",
            f"it is over the limit of {self.most_cases:,} cases, and {self.inputs[widest].name}"
            f" alone has {len(varied[widest])} values; say it in steps, give that Input fewer"
            " values, or give the Calculator a Stage that adds some inputs up",
        )

    def smallest(self, values: Values, is_wanted: Getter) -> Values:
        """A case that is as near to the usual one as it can be, and is still wanted."""
        for path in values:
            for value in self.throws() if path == DIE else self.values_of(path):
                trial = {**values, path: value}
                if value == values[path] or self.gives(trial, is_wanted):
                    values = trial
                    break
        return values

    def gives(self, values: Values, work: Getter) -> Any:
        """As `at`, but None for a case that does not exist."""
        try:
            return self.at(values, work)
        except (Absent, Refused):
            return None

    def describe(self, values: Values) -> str:
        """A case in the game's words. What a scene has anyway is left out."""
        said = []
        for path, value in values.items():
            declared = self.vocabulary.inputs[DIE] if path == DIE else self.inputs.get(path)
            if declared and self.defaults.get(path, MISSING) != value:
                said.append(spoken(declared, value))
        if not said:
            return "in the plainest case"
        said[-2:] = [" and ".join(said[-2:])]
        return f"with {', '.join(said)}"


class _Domains(dict[str, Sequence[Any]]):
    """The values of each input that has been read so far."""

    def __init__(self, values_of: Callable[[str], Sequence[Any]]) -> None:
        self.values_of = values_of

    def __missing__(self, path: str) -> Sequence[Any]:
        return self.setdefault(path, self.values_of(path))


def _or_none(work: Getter) -> Any:
    try:
        return work()
    except Absent:
        return None


def _everyday_first(declared: Input, default: Any = MISSING) -> list[Any]:
    """An input's values, so that the first counterexample is a plain one."""
    usual = default if type(default) is int else declared.typical

    def oddness(value: Any) -> tuple[bool, int]:
        return value != default, abs(value - usual) if type(value) is int else 0

    return sorted(declared.values, key=oddness)


def short(value: object) -> str:
    """A value as a message has it. A Sum loses its terms."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:d}"
    return "nothing" if value is None else str(value)


def spoken(declared: Input, value: object) -> str:
    """An input at one value, as a page would say it."""
    words = [*declared.words, declared.name.replace("_", " ")][0]
    if isinstance(value, Hashable) and value in declared.phrases:
        return declared.phrases[value][0]
    if value is True:
        return words
    if value is False:
        return f"not {words}"
    if isinstance(value, str):
        return value
    return f"{words} {short(value)} {declared.unit}".strip()
