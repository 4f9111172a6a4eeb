"""A unit's Python, run by Sybil's doctest parser and evaluator."""

import ast
import doctest
import re
import textwrap
import traceback
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from sybil import Document, Example
from sybil.evaluators.doctest import DocTestEvaluator, OutputChecker
from sybil.parsers.abstract.doctest import DocTestStringParser

from rules_ref.engine.check.failures import explain_with_origin
from rules_ref.engine.check.outcome import Event, Step
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.parse.findings import Edit, Finding, Place
from rules_ref.engine.parse.model import Code
from rules_ref.engine.parse.typography import plain, tidy

NUMBER = re.compile(r"-?\d+")
#: A change in one of these is a verdict that flips, which the prose must be reread for.
VERDICT = re.compile(r"\b(?:True|False|None|Hit|Miss|Defended|Unaffected|Cannot|not|no)\b")


class PlainChecker(OutputChecker):
    def check_output(self, want: str, got: str, optionflags: int) -> bool:
        return super().check_output(plain(want), plain(got), optionflags)


class Runner(doctest.DebugRunner):
    """Raises what went wrong, so that the message can be ours."""

    def __init__(self) -> None:
        super().__init__(PlainChecker(), verbose=False, optionflags=doctest.DONT_ACCEPT_TRUE_FOR_1)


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
        for example in examples_in(code, scope.names):
            place = code.place.down(example.parsed.lineno)
            yield Step(place)
            try:
                example.evaluate()
            except doctest.DocTestFailure as failure:
                yield difference(code, failure.example, failure.got)
            if not example.parsed.exc_msg:
                for statement in ast.parse(example.parsed.source).body:
                    scope.note(statement)
    except doctest.UnexpectedException as raised:
        yield Finding(place, explain_with_origin(raised.exc_info[1], scope.names, house))
        return False
    except GeneratorExit:
        raise
    except BaseException as error:
        yield Finding(line_of(error, place), explain_with_origin(error, scope.names, house))
        return False
    return True


def line_of(error: BaseException, top: Place) -> Place:
    """The line of a plain block that an error came from."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == "<example>"]
    own = error.lineno if isinstance(error, SyntaxError) else None
    return top.down((next(iter(lines), own) or 1) - 1)


def examples_in(code: Code, names: dict[str, Any]) -> Iterator[Example]:
    evaluator = DocTestEvaluator()
    evaluator.runner = Runner()  # type: ignore[assignment]
    document = Document(code.text + "\n", str(code.place.path))
    document.namespace = names
    for region in DocTestStringParser(evaluator)(document.text, "the block"):
        document.add(region)
    return document.examples()


def difference(code: Code, example: doctest.Example, got: str) -> Finding:
    first = example.lineno + example.source.count("\n")
    wanted = example.want.splitlines()
    given = [line if line.strip() else doctest.BLANKLINE_MARKER for line in got.splitlines()]
    edits: list[Edit] = []
    if len(wanted) == len(given) and VERDICT.findall(example.want) == VERDICT.findall(got):
        for index, (old, new) in enumerate(zip(wanted, given, strict=True)):
            start = code.ends[first + index] - len(old)
            edits += [edit.shifted(start) for edit in line_edits(old.rstrip(), new.rstrip())]
    return Finding(
        code.place.down(first if wanted else example.lineno),
        f"the example shows {tidy(example.want) or 'nothing'}, but {tidy(example.source)[:80]}"
        f" gives {tidy(got)[:300] or 'nothing'}",
        tuple(edits),
    )


def line_edits(old: str, new: str) -> Iterator[Edit]:
    """Only the numbers, with the author's own dash, unless the words have moved too."""
    if NUMBER.sub("0", plain(old)) != NUMBER.sub("0", plain(new)):
        yield Edit(0, len(old), new)
        return
    for was, now in zip(NUMBER.finditer(plain(old)), NUMBER.findall(plain(new)), strict=True):
        if was[0] != now:
            dash = old[was.start()] if was[0].startswith("-") else "-"
            yield Edit(*was.span(), now.replace("-", dash))
