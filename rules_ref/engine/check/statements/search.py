"""Going through every case of a scene that is too large to take one case at a time.

Of a stage, such as an attack's AV, it is enough to try each result once. An input that only the
stage reads is varied inside it, and one that something else reads too is varied outside. So each
case that is tried is a real one, and none that could come out otherwise is missed.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules_ref.engine.cases import Case, Read, Refused

#: The value of each input that a case reads, by path.
Values = dict[str, Any]


class TooManyCases(BaseException):
    """The search is over its limit. The rules cannot catch this by mistake."""


class _StartAgain(BaseException):
    """An input that was taken for one stage's own is read elsewhere too."""


class _Question(NamedTuple):
    path: str
    branches: dict[Any, Any]


class _Memo:
    """The results of some work, in a tree by the values that it read."""

    def __init__(self) -> None:
        self.top: dict[Any, Any] = {}

    def result(self, work: Callable[[Read], Any], read: Read) -> Any:
        node = self.top.get(None)
        while type(node) is _Question:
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
            branches = branches.setdefault(value, _Question(path, {})).branches
            value = asked[path]
        branches[value] = [result]
        return result


class Step:
    """Some work on a scene, and what is known of it so far."""

    def __init__(self, work: Callable[[Read], Any]) -> None:
        self.work = work
        #: The inputs and stages that it has been seen to read.
        self.reads: set[str] = set()
        self.runs = _Memo()
        #: Its different results, for each choice of what is varied outside it.
        self.results: dict[frozenset[str], _Memo] = {}


class Search:
    def __init__(
        self,
        top: Step,
        stages: Mapping[str, Step],
        values_of: Callable[[str], Sequence[Any]],
        most: int,
    ) -> None:
        self.top = top
        self.stages = stages
        self.values_of = values_of
        self.cases_left = most
        self.outside = self._shared()
        #: The cases in hand, outermost first, each with a real case for its stages' results.
        self.open: list[tuple[Case, dict[str, dict[Any, Values]]]] = []

    def results(self) -> Iterator[Any]:
        """The top step's result in each case. Some cases may come twice."""
        while True:
            try:
                yield from self._run(self.top, frozenset(), lambda path: None)
                return
            except _StartAgain:
                self.open.clear()

    def values(self, start: int = 0) -> Values:
        """The inputs of the case in hand."""
        values: Values = {}
        for case, examples in self.open[start:]:
            for path, value in case.items():
                values.update(examples[path][value] if path in self.stages else {path: value})
        return values

    def reachable(self, start: Step, avoiding: Step | None = None) -> set[str]:
        """The inputs and stages that a step has been seen to rest on."""
        found: set[str] = set()
        waiting = [start]
        while waiting:
            fresh = waiting.pop().reads - found
            found |= fresh
            waiting += {self.stages[path] for path in fresh & self.stages.keys()} - {avoiding}
        return found

    def _shared(self) -> dict[str, frozenset[str]]:
        """For each stage in use, what it rests on that is also read by a way round it."""
        shared = {}
        for path in self.reachable(self.top) & self.stages.keys():
            stage = self.stages[path]
            shared[path] = frozenset(self.reachable(stage) & self.reachable(self.top, stage))
        return shared

    def _learn(self, step: Step, path: str) -> None:
        step.reads.add(path)
        before, self.outside = self.outside, self._shared()
        if not before.items() <= self.outside.items():
            raise _StartAgain

    def _run(self, step: Step, outside: frozenset[str], read_outside: Read) -> Iterator[Any]:
        examples: dict[str, dict[Any, Values]] = {}

        def read(path: str) -> Any:
            return read_outside(path) if path in outside else case[path]

        def values_of(path: str) -> Sequence[Any]:
            if path not in self.stages:
                return self.values_of(path)
            examples[path] = self._results_of(path, read)
            if not examples[path]:
                raise Refused
            return list(examples[path])

        def work(noting: Read) -> Any:
            def learning(path: str) -> Any:
                if path not in step.reads:
                    self._learn(step, path)
                return noting(path)

            return step.work(learning)

        case = Case(values_of)
        self.open.append((case, examples))
        while True:
            self.cases_left -= 1
            if self.cases_left < 0:
                raise TooManyCases
            try:
                result = (
                    step.runs.result(work, read) if self.stages else step.work(case.__getitem__)
                )
            except Refused:
                pass
            else:
                yield result
            if not case.advance():
                break
        self.open.pop()

    def _results_of(self, path: str, read: Read) -> dict[Any, Values]:
        """Each result that a stage can have in the case in hand, with inputs that give it."""
        stage, outside = self.stages[path], self.outside[path]

        def work(read_outside: Read) -> dict[Any, Values]:
            found: dict[Any, Values] = {}
            for result in self._run(stage, outside, read_outside):
                if result not in found:
                    found[result] = self.values(start=-1)
            return found

        if outside not in stage.results:
            stage.results[outside] = _Memo()
        results: dict[Any, Values] = stage.results[outside].result(work, read)
        return results
