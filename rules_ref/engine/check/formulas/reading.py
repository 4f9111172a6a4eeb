"""From the text of a formula to every tree that the grammar allows for it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from rules_ref.engine.check import units_of_measure
from rules_ref.engine.check.formulas.phrases import TERMINALS
from rules_ref.engine.check.numbers import parse_number
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse.findings import Unreadable, nearest
from rules_ref.engine.parse.typography import tidy

#: A part of a formula. Which children it has is in the grammar, beside its name.
Node = Any

_WORD = re.compile(r"'s\b|\d+(?:[.,]\d+)+%?|\d+%|\w+(?:-[a-z]{3,})*|\S", re.IGNORECASE)
_ARTICLES = ("a", "an", "the")
_WAY_OUT = "write it with + − × ÷ and brackets, or as plain words beside a property"
_LONGEST_PHRASE, _MOST_PHRASES, _MOST_WAYS = 8, 80, 200


class _Tokens(Lexer):
    """Hands Lark the tokens that are made here."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def grammar() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    text += f"%declare NAME SIDE UNIT NUMBER {' '.join(sorted(set(TERMINALS.values())))}\n"
    return Lark(text, lexer=_Tokens, ambiguity="explicit")


def _words_in(text: str, vocabulary: Vocabulary) -> list[str]:
    words = []
    for word in _WORD.findall(tidy(text.replace("**", ""))):
        is_whole = parse_number(word) or any(word.lower() in each for each in vocabulary.terms)
        words += [word] if is_whole else re.split("(?<=.)(-)", word)  # The hyphen is a minus.
    return [word for word in words if word.lower() not in _ARTICLES]


def _name_in(words: list[str], vocabulary: Vocabulary) -> str:
    """The game's own name that some words are, also as in "ranks" or "rank of your weapon"."""
    keys = [word.lower() for word in words]
    says_whose = keys[0] in vocabulary.sides and keys[1:2] == ["'s"]
    if says_whose or not key(keys[0]) or not key(keys[-1]) or "," in keys:
        return ""
    phrase = key(" ".join(keys))
    part, _, whole = phrase.partition(" of ")
    spellings = [phrase, f"{whole} {part}"]
    if phrase not in TERMINALS:
        spellings += [phrase.removesuffix("s"), re.sub("ies$", "y", phrase)]
    return next((each for each in spellings if each in vocabulary.terms), "")


def _tokens_for(words: list[str], follows_a_number: bool, vocabulary: Vocabulary) -> list[Token]:
    written = " ".join(words).replace(" 's", "'s")
    phrase = " ".join(words).lower()
    tokens = [Token(TERMINALS[phrase], written)] if phrase in TERMINALS else []
    if name := _name_in(words, vocabulary):
        tokens.append(Token("NAME", name))
        tokens[-1].value = written
    if phrase in vocabulary.sides:
        tokens.append(Token("SIDE", phrase))
    if follows_a_number and units_of_measure.is_declared(phrase, vocabulary):
        tokens.append(Token("UNIT", written))
    if not tokens and len(words) == 1 and parse_number(written):
        tokens.append(Token("NUMBER", written))
    return tokens


def _scan(text: str, vocabulary: Vocabulary) -> list[list[Token]]:
    """The longest known phrase at each place, as each of the tokens that it could be."""
    words = _words_in(text, vocabulary)
    if len(words) > _MOST_PHRASES:
        raise Unreadable("", f"it is over the limit of {_MOST_PHRASES} words; split it")
    places: list[list[Token]] = []
    while words:
        follows_a_number = bool(places) and places[-1][0].type == "NUMBER"
        for length in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
            tokens = _tokens_for(words[:length], follows_a_number, vocabulary)
            is_cut_short = " ".join(words[: length + 1]).lower() == "is equal to or"
            if tokens and not is_cut_short:
                break
        else:
            hint = nearest(words[0], vocabulary.spellings.values(), likeness=0.8) or f"; {_WAY_OUT}"
            raise Unreadable(words[0], f"it is neither arithmetic nor a word of the game's{hint}")
        places.append(tokens)
        del words[:length]
    return places


def _refuse_too_many(ways: int) -> None:
    if ways > _MOST_WAYS:
        raise Unreadable("", "it can be taken in too many ways; add brackets")


def _ways(node: Node) -> list[Node]:
    """Each tree that an ambiguous one stands for."""
    if not isinstance(node, Tree):
        return [node]
    choices = [_ways(child) for child in node.children]
    if node.data == "_ambig":
        return list(dict.fromkeys(way for ways in choices for way in ways))
    _refuse_too_many(prod(map(len, choices)))
    return [Tree(str(node.data), list(each)) for each in product(*choices)]


def trees_of(text: str, vocabulary: Vocabulary) -> list[Node]:
    places = _scan(text, vocabulary)
    _refuse_too_many(prod(map(len, places)))
    trees: list[Node] = []
    furthest = 0
    for tokens in product(*places):
        try:
            trees += _ways(grammar().parse(tokens))
        except UnexpectedInput as error:
            at = [token is getattr(error, "token", None) for token in tokens]
            furthest = max(furthest, [*at, True].index(True))
    if trees:
        return trees
    if furthest == len(places):
        raise Unreadable(places[-1][0].value if places else "", "more must come after it")
    raise Unreadable(places[furthest][0].value, f"it has no meaning here; {_WAY_OUT}")
