"""Blocks of code: which are Python, and what would let a wrong one pass."""

import ast
import re
import unicodedata
from collections.abc import Iterator

from rules_ref.engine.parse import prose
from rules_ref.engine.parse.context import Context
from rules_ref.engine.parse.dialect import has_doctest
from rules_ref.engine.parse.markup import PYTHON, QUOTED, has_prompt
from rules_ref.engine.parse.model import Code
from rules_ref.engine.parse.typography import PLAIN, SPACES

USE_A_FENCE = "put it between a ```python line and a ``` line"
_LOOSE_RESULT = "nothing checks this result; start the line with >>> and write the result under it"
_LOOSE_NUMBER = "nothing checks a number in a comment; write it as the result of a >>> line"
_DEFINITION = re.compile(r"^\s*(?:async )?def ", re.MULTILINE)
_COMMENT = re.compile(r"""^(?:[^#'"]|'[^']*'|"[^"]*")*#(.*)""")


def read_code(language: str, text: str, line: int, at: Context) -> None:
    """Read a block whose first line is `line`."""
    text = re.sub(rf"(?m)^[{SPACES}]+(?=>>>)", "", text)  # As a web page pastes it.
    lines = text.split("\n")
    if at.in_rule and language.lower() in PYTHON and not has_prompt(text):
        at.page.rules[-1].code.append(Code(at.place(line), text, ()))
        at.note_rule(line, len(lines))
        if _DEFINITION.search(text):  # It is run with each property, and is not the page's.
            for index, each in enumerate(lines):
                for fault in _faults_in_line(each):
                    at.report(line + index, fault)
            return
    if at.page.lenient and _is_only_shown(language, text, at):
        return
    if language.lower() in PYTHON:
        faults = list(_faults_in(lines) if has_prompt(text) else _faults_in_plain(text))
        if at.page.lenient:
            faults = [fault for fault in faults if fault[1] not in (_LOOSE_RESULT, _LOOSE_NUMBER)]
        for index, message in faults:
            at.report(line + index, message)
        numbers = range(line, line + len(lines))
        ends = tuple(at.source.start_of(n) + len(at.source.line(n)) for n in numbers)
        unit = at.unit_for(line, code=True, lines=len(lines))
        if not faults:
            unit.code.append(Code(at.place(line), text, ends))
        else:
            unit.runnable = False
    elif ">>>" in text and (at.page.strict or language not in QUOTED):
        first = text.count("\n", 0, text.index(">>>"))
        at.report(
            line + first, f"this example is not marked as Python, so is not run; {USE_A_FENCE}"
        )
    else:
        for index, words in enumerate(lines):
            prose.read_words(words, line + index, at)


def _is_only_shown(language: str, text: str, at: Context) -> bool:
    """Whether a block is no doctest, and prepares for none."""
    if language.lower() in PYTHON:
        return not (at.example or has_prompt(text) or has_doctest(at.source.markdown))
    return not has_doctest(text)


def _faults_in(doctest: list[str]) -> Iterator[tuple[int, str]]:
    state = "gap"
    for index, line in enumerate(map(str.lstrip, doctest)):
        if line.startswith(">>>") or (state == "code" and line.startswith("...")):
            state = "code" if line[3:].split("#")[0].strip() or line[0] == "." else "gap"
            faults = list(_faults_in_line(line))
            if not faults and line[3:4].strip():
                faults = [f"put a space after {line[:3]}"]
            yield from ((index, fault) for fault in faults)
        elif not line:
            state = "gap"
        elif state == "gap" and line.startswith("#"):
            yield from ((index, fault) for fault in _faults_in_line(line))
        elif state == "gap":
            yield index, f"nothing checks {line[:40]!r}; a result goes right under its >>> line"
        else:
            state = "result"


def _faults_in_plain(text: str) -> Iterator[tuple[int, str]]:
    for index, line in enumerate(text.split("\n")):
        yield from ((index, fault) for fault in _faults_in_line(line))
    try:
        statements = ast.parse(text).body
    except (SyntaxError, RecursionError, MemoryError):
        return  # Running it says more.
    for statement in statements:
        if isinstance(statement, ast.Expr):
            yield statement.lineno - 1, _LOOSE_RESULT


def _faults_in_line(line: str) -> Iterator[str]:
    for odd in dict.fromkeys(character for character in line if character in PLAIN):
        name = f"U+{ord(odd):04X} {unicodedata.name(odd)}"
        yield f"Python code cannot hold {name}; type {PLAIN[odd]!r} in its place"
    comment = "".join(_COMMENT.findall(line))
    if re.match(r"\s*doctest:", comment):
        yield "doctest options such as +SKIP are refused: every example is run and compared exactly"
    elif re.search(r"\d", comment):
        yield _LOOSE_NUMBER
