"""A unit's Python, run by Sybil's doctest parser and evaluator."""

import ast
import builtins
import doctest
import re
import textwrap
import traceback
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

from sybil import Document, Example
from sybil.evaluators.doctest import DocTestEvaluator, OutputChecker
from sybil.parsers.abstract.doctest import DocTestStringParser

from rules_ref.dice import Verdict
from rules_ref.engine.check.events import Event, Step
from rules_ref.engine.check.failures import explain_with_origin
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.parse.findings import Edit, Finding, Place
from rules_ref.engine.parse.model import Code
from rules_ref.engine.parse.typography import plain, tidy
from rules_ref.model.sums import Sum

_NUMBER = re.compile(r"-?\d+")


class _PlainChecker(OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        return super().check_output(plain(want), plain(got), optionflags)


class _Runner(doctest.DebugRunner):
    """Raises what went wrong, so that the message can be ours."""

    def __init__(self) -> None:
        super().__init__(_PlainChecker(), verbose=False, optionflags=doctest.DONT_ACCEPT_TRUE_FOR_1)


def run_code(code: Code, scope: Scope, house: tuple[Path, ...]) -> Generator[Event, None, bool]:
    """Run a block. False if it broke off, so that what follows cannot be trusted to run."""
    place = code.place
    try:
        if not code.is_doctest:
            yield Step(place)
            tree = ast.parse(textwrap.dedent(code.text), "<example>")
            exec(compile(tree, "<example>", "exec"), scope.names)
            for statement in tree.body:
                scope.note(statement)
            return True
        for example in _examples_in(code, scope.names):
            place = code.place.down(example.parsed.lineno)
            yield Step(place)
            try:
                example.evaluate()
            except doctest.DocTestFailure as failure:
                yield _difference(code, failure.example, failure.got)
            if not example.parsed.exc_msg:
                for statement in ast.parse(example.parsed.source).body:
                    scope.note(statement)
    except doctest.UnexpectedException as raised:
        yield Finding(place, explain_with_origin(raised.exc_info[1], scope.names, house))
        return False
    except GeneratorExit:
        raise
    except BaseException as error:
        yield Finding(_line_of(error, place), explain_with_origin(error, scope.names, house))
        return False
    return True


def _line_of(error: BaseException, top: Place) -> Place:
    """The line of a plain block that an error came from."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "<example>"]
    own = error.lineno if isinstance(error, SyntaxError) else None
    return top.down((next(iter(lines), own) or 1) - 1)


def _examples_in(code: Code, names: dict[str, Any]) -> Iterator[Example]:
    evaluator = DocTestEvaluator()
    evaluator.runner = _Runner()  # type: ignore[assignment]
    document = Document(code.text + "\n", str(code.place.path))
    document.namespace = names
    for region in DocTestStringParser(evaluator)(document.text, "the block"):
        document.add(region)
    return document.examples()


def _difference(code: Code, example: doctest.Example, got: str) -> Finding:
    first = example.lineno + example.source.count("\n")
    wanted = example.want.splitlines()
    given = [line if line.strip() else doctest.BLANKLINE_MARKER for line in got.splitlines()]
    edits: list[Edit] = []
    value = getattr(builtins, "_", None)  # Where Python keeps the last value that it showed.
    if len(wanted) == len(given):
        edits = _mended(
            wanted, given, code.ends[first:], value if repr(value) == got[:-1] else None
        )
    return Finding(
        code.place.down(first if wanted else example.lineno),
        f"the example shows {tidy(example.want) or 'nothing'}, but {tidy(example.source)[:80]}"
        f" gives {tidy(got)[:300] or 'nothing'}",
        tuple(edits),
    )


def _mended(old: list[str], new: list[str], ends: Sequence[int], value: object) -> list[Edit]:
    """Edits of numbers alone, or of a Sum. Any other change may undo the story beside it."""
    shown = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(each, Verdict) for each in shown):
        return []
    edits = []
    for was, now, end in zip(old, new, ends, strict=False):
        start, old_words, new_words = end - len(was), plain(was).rstrip(), plain(now).rstrip()
        if _NUMBER.sub("0", old_words) != _NUMBER.sub("0", new_words):
            is_a_sum = isinstance(value, Sum) and _NUMBER.match(old_words)
            return [Edit(start, start + len(old_words), now)] if is_a_sum else []
        for number, right in zip(
            _NUMBER.finditer(old_words), _NUMBER.findall(new_words), strict=True
        ):
            if number[0] != right:
                dash = was[number.start()] if number[0].startswith("-") else "-"
                edits.append(Edit(*number.span(), right.replace("-", dash)).shifted(start))
    return edits
