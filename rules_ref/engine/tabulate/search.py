"""Doing some work on every scene, when there are far too many to take one at a time.

Of a stage, such as an attack's AV, it is enough to try each result once. An input that only the
stage reads is varied inside it, and one that something else reads too is varied outside. So each
case that is tried is a real one, and none that could come out otherwise is missed.
"""

import random
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from rules_ref.engine.cases import Case, MissingInput, Read, Refused, lazy_class
from rules_ref.engine.parse import limits
from rules_ref.engine.tabulate.totals import handed_on, identity
from rules_ref.errors import RulesError

#: The value of each input that a case reads, by path.
Values = dict[str, Any]
#: It is given what makes the scene, and what reads an input that is no part of the scene.
Work = Callable[[Callable[[], Any], Read], Any]

#: After so many cases, a few seeded probes tell whether the rest are too many to wait for.
_CASES_BEFORE_PROBING, _PROBES = 20_000, 200


class _TooManyCases(BaseException):
    """The search is over its limit. The rules cannot catch this by mistake."""


class _Fork(NamedTuple):
    path: str
    branches: dict[Any, Any]


class _Memo:
    """The results of some work, in a tree by the values that it read."""

    def __init__(self) -> None:
        self.top: dict[Any, Any] = {}

    def result(self, work: Callable[[Read], Any], read: Read) -> Any:
        node = self.top.get(None)
        while type(node) is _Fork:
            node = node.branches.get(read(node.path))
        if node:
            return node[0]
        asked = {}

        def noting(path: str) -> Any:
            asked[path] = read(path)
            return asked[path]

        result = work(noting)
        branches, value = self.top, None
        for path in asked:
            branches = branches.setdefault(value, _Fork(path, {})).branches
            value = asked[path]
        branches[value] = [result]
        return result


class _Task:
    """A stage, or the work in hand, and what is known of it so far.

    Its cases have a number for each of its results. An exception is a result too.
    """

    def __init__(self, search: "Search", work: Work, stages: Collection[str], path: str) -> None:
        self.search = search
        self.work = work
        self.path = path
        #: The inputs and stages that it has been seen to read.
        self.reads: set[str] = set()
        self.results: list[Any] = []
        self.numbers: dict[Hashable, int] = {}
        self.runs = _Memo()
        #: Its different results, for each choice of what is varied outside it.
        self.varied_inside: dict[frozenset[str], _Memo] = {}
        #: What `Search._shared` gives, by what is outside and by how much had been read.
        self.shared: dict[tuple[frozenset[str], int], dict[str, frozenset[str]]] = {}
        self.read: Read
        self.make_scene = lazy_class(
            search.scene, self._value_at, search.given, stages, survives=search.survives
        )

    def _value_at(self, path: str) -> Any:
        self.reads.add(path)
        value = self.read(path)
        if path in self.search.stages:
            value = self.search.stages[path].results[value]
            if isinstance(value, Exception):
                raise value.with_traceback(None)
        return value

    def run(self, read: Read) -> int:
        self.read = read
        with_terms = self.path in self.search.with_terms
        try:
            result = self.work(self.make_scene, self._value_at)
            key = identity(result, with_terms=with_terms)
        except Exception as error:
            result, key = error, identity(error, with_terms=False)
        if key not in self.numbers:
            self.numbers[key] = len(self.results)
            self.results.append(handed_on(result, partial(self.search.with_terms.add, self.path)))
        return self.numbers[key]


class Search:
    """Every scene of one kind, within some ranges. It keeps what it learns of the stages."""

    def __init__(
        self,
        scene: type,
        ranges: Mapping[str, Sequence[Any]],
        stages: Mapping[str, Callable[[Any], Any]],
        given: Collection[str] = (),
    ) -> None:
        """`stages` work a result out of a scene, earliest first. `given` are no fields of it."""
        self.scene = scene
        self.ranges = ranges
        self.given = given
        self.works = stages
        #: The stages whose sums' terms are read.
        self.with_terms: set[str] = set()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.stages: dict[str, _Task] = {}
        self._rests_on: dict[str, frozenset[str]] = {}
        self._kept_apart = len(self.with_terms)
        for path, work in self.works.items():
            on_its_scene = partial(lambda work, scene, read: work(scene()), work)
            self.stages[path] = _Task(self, on_its_scene, list(self.stages), path)

    def outcomes(self, work: Work) -> tuple[list[tuple[Any, Values]], set[str]]:
        """Each different result with a case that gives it, and the inputs that they rest on.

        It stops at the first exception, which is then the last result.
        """
        while True:
            task = _Task(self, work, self.stages, "")
            try:
                found = self._survey(task, stops=True)
            except _TooManyCases as error:
                raise RulesError(str(error)) from None
            if self._kept_apart == len(self.with_terms):
                results = [(task.results[number], found[number]) for number in found]
                inputs = self._under(task.reads) - self.stages.keys()
                return [each for each in results if not isinstance(each[0], Refused)], inputs
            self._start_afresh()

    def rests_on(self, stage: str) -> frozenset[str]:
        """Every input and stage that a stage reads in any scene, itself or through another."""
        if stage not in self._rests_on:
            self._survey(self.stages[stage], stops=False)
            self._rests_on[stage] = frozenset(self._under(self.stages[stage].reads))
        return self._rests_on[stage]

    def survives(self, stage: str, changed: frozenset[str]) -> bool:
        """Whether a stage reads none of the fields and characters that a copy has changed."""
        if not changed:
            return True
        prefixes = tuple(f"{path}." for path in changed)
        return not any(f"{path}.".startswith(prefixes) for path in self.rests_on(stage))

    def _under(self, paths: set[str], avoiding: str = "") -> set[str]:
        """Some inputs and stages and all that they rest on, by any way but through one stage."""
        found: set[str] = set()
        while fresh := paths - found - {avoiding}:
            found |= fresh
            for stage in fresh & self.stages.keys():
                self.rests_on(stage)
                paths = paths | self.stages[stage].reads
        return found

    def _shared(self, task: _Task, outside: frozenset[str]) -> dict[str, frozenset[str]]:
        """For each stage under a task, what it rests on that is also read by a way round it."""
        key = outside, len(task.reads)
        if key not in task.shared:
            task.shared[key] = {
                stage: self.rests_on(stage) & (outside | self._under(task.reads, avoiding=stage))
                for stage in self._under(task.reads) & self.stages.keys()
            }
        return task.shared[key]

    def _survey(self, task: _Task, *, stops: bool) -> dict[int, Values]:
        """Only running a task tells what it reads, so a round that learns more is done again."""
        while True:
            found: dict[int, Values] = {}
            shared = self._shared(task, frozenset())
            for number, example in self._cases(task, frozenset(), self.ranges.__getitem__):
                if shared != self._shared(task, frozenset()):
                    break
                if number not in found:
                    found[number] = example()
                    result = task.results[number]
                    if stops and isinstance(result, Exception) and not isinstance(result, Refused):
                        return found
                if self._kept_apart != len(self.with_terms):
                    return found
            else:
                return found

    def _cases(
        self, task: _Task, outside: frozenset[str], read_outside: Read
    ) -> Iterator[tuple[int, Callable[[], Values]]]:
        """A task's result in each case, with what gives the inputs of that case."""
        case = Case(lambda path: values_of(path))
        examples: dict[str, dict[int, Values]] = {}

        def read(path: str) -> Any:
            return read_outside(path) if path in outside else case[path]

        def values_of(path: str) -> Sequence[Any]:
            if path in self.ranges:
                return self.ranges[path]
            if path not in self.stages:
                raise MissingInput(
                    f"the rules read {path}, which has no range; declare an Input for it"
                )
            examples[path] = self._results_of(path, self._shared(task, outside)[path], read)
            return list(examples[path])

        def example() -> Values:
            values: Values = {}
            for path, value in case.items():
                values |= examples[path][value] if path in self.stages else {path: value}
            return values

        def probed(chance: random.Random) -> float:
            """How many cases there would be if all were like one that is taken at random."""
            nonlocal case
            sizes = [1]

            def one_of(path: str) -> list[Any]:
                values = values_of(path)
                sizes.append(sizes[-1] * len(values))
                return [chance.choice(values)]

            in_hand, in_use, case = case, dict(examples), Case(one_of)
            task.runs.result(task.run, read)
            case = in_hand
            examples.update(in_use)
            return sizes[-1]

        for count in range(limits.CASES):
            # With no stages, no case comes twice.
            yield task.runs.result(task.run, read) if self.stages else task.run(read), example
            if not case.advance():
                return
            if count == _CASES_BEFORE_PROBING and not outside:
                sizes = map(probed, [random.Random(0)] * _PROBES)
                if sum(sizes) / _PROBES > 2 * limits.CASES:
                    break
        raise _TooManyCases(
            f"this has over {limits.CASES:,} cases, from {', '.join(sorted(task.reads))}; say it"
            " in steps, narrow those inputs, or give the Calculator a Stage that adds some up"
        )

    def _results_of(self, path: str, outside: frozenset[str], read: Read) -> dict[int, Values]:
        """Each result that a stage can have in the case in hand, with inputs that give it."""
        stage = self.stages[path]

        def work(read_outside: Read) -> dict[int, Values]:
            found: dict[int, Values] = {}
            for number, example in self._cases(stage, outside, read_outside):
                if number not in found:
                    found[number] = example()
            return found

        if outside not in stage.varied_inside:
            stage.varied_inside[outside] = _Memo()
        results: dict[int, Values] = stage.varied_inside[outside].result(work, read)
        return results
