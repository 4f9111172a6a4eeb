"""From the text of a statement or a formula to a tree of the grammar."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from lark import Token, UnexpectedToken

from rules_ref.engine.check.statements.lists import mark_alternatives, one_for_each_subject
from rules_ref.engine.check.statements.names import TOTAL
from rules_ref.engine.check.statements.rewrites import ROLLED
from rules_ref.engine.check.statements.scanner import LIMITS, Scanner, grammar
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.parse import limits
from rules_ref.engine.parse.findings import Problem

#: How to tell a designer what could come next.
EXPECTATIONS = {
    "NUMBER": "a number or a quantity",
    "VERB": "an outcome",
    "_IS": "'is'",
    "_PLUS": "+",
    "_MINUS": "−",
    "_CLOSE": "')'",
    "_AND": "'and'",
    "_IF": "'when'",
}


class Node(Protocol):
    """A part of a sentence. Which children it has is in the grammar, beside its name."""

    data: str
    children: list[Any]

    def find_data(self, name: str) -> Iterator["Node"]: ...


@dataclass
class Sentence:
    tree: Node
    tokens: list[Token]
    #: A side that ends the sentence, as in "is better for the attacker".
    last_side: str


def parse(text: str, kind: str, vocabulary: Vocabulary) -> Sentence:
    """`kind` is "statement" or "formula"."""
    scanner = Scanner(text, kind, vocabulary)
    return parse_tokens(scanner.tokens, scanner)


def statements_in(text: str, vocabulary: Vocabulary) -> list[Sentence]:
    scanner = Scanner(text, "statement", vocabulary)
    mark_alternatives(scanner.tokens, scanner.commas)
    return [parse_tokens(tokens, scanner) for tokens in one_for_each_subject(scanner.tokens)]


def parse_tokens(tokens: list[Token], scanner: Scanner) -> Sentence:
    kind, vocabulary = scanner.kind, scanner.vocabulary
    parser: Any = grammar().parse_interactive(start=kind)
    depth = 0
    try:
        for token in tokens:
            depth += {"_OPEN": 1, "_CLOSE": -1}.get(token.type, 0)
            if depth >= limits.NESTING:
                raise Problem(f"the {kind} is nested over the limit of {limits.NESTING} levels")
            parser.feed_token(token)
        return Sentence(parser.feed_eof(), tokens, scanner.side)
    except UnexpectedToken as error:
        for token in scanner.tokens:
            if token.type == "NAME" and token.value.words not in (TOTAL, ROLLED):
                refuse_unknown(token.value.words, scanner, vocabulary)  # The likelier cause.
        raise unreadable(kind, error.token, parser.accepts()) from error


def refuse_unknown(words: str, scanner: Scanner, vocabulary: Vocabulary) -> None:
    has_verb = any(token.type in ("VERB", "_IS") for token in scanner.tokens)
    if words not in vocabulary.terms and scanner.kind == "statement" and not has_verb:
        raise Problem(
            f"the game has no word {words!r}; say it with 'is', 'has' or an outcome"
            f" ({vocabulary.outcome_words}), or declare it as an Outcome"
        )
    vocabulary.meanings(words)


def unreadable(kind: str, token: Token, accepted: set[str]) -> Problem:
    where = f"at {str(token)!r}"
    if token.type == "$END":
        where = "at its end"
    if token.type == "_ONLY":
        return Problem("put 'only' after the outcome, as in 'it applies only when …'")
    if token.type in LIMITS and "$END" in accepted:
        return Problem(
            f"{str(token)!r} can be read two ways here; put a limit in brackets with what it"
            " limits, or write a range as two whole comparisons, joined by 'and', in a statement"
        )
    expected = [words for name, words in EXPECTATIONS.items() if name in accepted]
    if "NUMBER" in accepted and "_IS" not in accepted:
        expected = expected[:1]
    if "$END" in accepted:
        expected.append("the end")
    return Problem(f"cannot read the {kind} {where}: expected {' or '.join(expected) or 'more'}")
