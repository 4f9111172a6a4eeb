"""From the text of a sentence to every tree that the grammar allows for it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from rules_ref.engine.check import units_of_measure
from rules_ref.engine.check.statements.phrases import MARKS, TERMINALS
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.findings import Problem, nearest
from rules_ref.engine.parse.typography import tidy

_WORD = re.compile(r"'s\b|n't\b|\d{1,3}(?:,\d{3})+\b|\w+?(?=n't\b|\b)(?:-[a-z]{3,})*|\S", re.I)
_NUMBER = re.compile(r"[0-9]{1,15}|[0-9]{1,3}(,[0-9]{3}){1,4}")
_ARTICLES = ("a", "an", "the")
_OWNERS = ("your", "its", "their", "his", "her")
_FORMS = {"are": "is", "be": "is", "n't": "not", "ca": "can", "cannot": "can not"}
_LONGEST_PHRASE = 8
_MOST_PHRASES = 80
#: A sentence that fits the grammar in more ways than this is refused.
_MOST_WAYS = 32
_OWN_TERMINALS = "NAME VERB ACTIVE VERBAL SIDE UNIT NUMBER"


class Node(Protocol):
    """A part of a sentence. Which children it has is in the grammar, beside its name."""

    data: str
    children: list[Any]

    def scan_values(self, pred: Callable[[Any], bool]) -> Iterator[Any]: ...

    def iter_subtrees(self) -> Iterable[Any]: ...


class Unreadable(Problem):
    """Words that have no one exact meaning. They may well be true."""

    #: How many names were settled before it, and which listed condition it is in, if any.
    progress = 0
    item: int | None = None

    def __init__(self, words: object, why: str) -> None:
        quoted = f"'{words.written if isinstance(words, Word) else words}'" if words else "this"
        super().__init__(f"cannot read {quoted}: {why}")


class Word(NamedTuple):
    """A word or a phrase: in the form that is looked up, and as the author wrote it."""

    key: str
    written: str


class _Tokens(Lexer):
    """Hands Lark the tokens that are made here."""

    def __init__(self, settings: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[Token]:  # type: ignore[override]
        return iter(tokens)


@cache
def grammar() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    terminals = {terminal for each in TERMINALS.values() for terminal in each}
    text += f"%declare {_OWN_TERMINALS} {' '.join(sorted(terminals))}\n"
    starts = ["statement", "formula", "scope", "clause"]
    return Lark(text, lexer=_Tokens, start=starts, ambiguity="explicit")


@cache
def _rules() -> list[tuple[Any, set[str]]]:
    """Each rule of the grammar, with the terminals in it."""
    return [(rule, {s.name for s in rule.expansion if s.is_term}) for rule in grammar().rules]


def _parse_tokens(tokens: Sequence[Token], start: str) -> Any:
    """Leaves out the rules whose words are not there, which saves Lark three quarters of its time.

    Lark has no setting for that. If it stops reading `predictions`, it is only slower.
    """
    terminals = {token.type for token in tokens}
    possible = defaultdict(list)
    for rule, needed in _rules():
        if needed <= terminals:
            possible[rule.origin].append(rule)
    grammar().parser.parser.predictions = possible
    return grammar().parse(tokens, start=start)


def _words_in(text: str, vocabulary: Vocabulary) -> list[Word]:
    words: list[Word] = []
    for written in _WORD.findall(tidy(text.replace("**", ""))):
        lower = written.lower()
        is_whole = lower in numerals.WORDS or any(lower in each for each in vocabulary.terms)
        if "-" in lower[1:] and not is_whole:  # The hyphen is a minus.
            words += [Word(part.lower(), part) for part in re.split("(-)", written)]
        elif lower not in _ARTICLES:
            words += [Word(form, written) for form in _FORMS.get(lower, lower).split()]
    for index in range(len(words) - 1):  # "Is never hit" has the phrase "is hit" in it.
        if words[index].key == "is" and words[index + 1].key in ("not", "never", "always"):
            words[index], words[index + 1] = words[index + 1], words[index]
    return _with_names_joined(words, vocabulary)


def _with_names_joined(words: list[Word], vocabulary: Vocabulary) -> list[Word]:
    """Both "rank of your weapon" and "rank 1 weapon" have the name "weapon rank" in them."""
    for start, part in enumerate(words):
        link = words[start + 1 : start + 2]
        if not link or not (link[0].key == "of" or link[0].key.isdigit()):
            continue
        owner = [each for each in words[start + 2 : start + 3] if each.key in _OWNERS]
        first = start + 2 + len(owner)
        for end in range(min(first + 3, len(words)), first, -1):
            whole = words[first:end]
            if _joined([*whole, part]).key in vocabulary.terms:
                number = link if link[0].key.isdigit() else []
                words[start:end] = [*owner, *whole, part, *number]
                break
    return words


def _joined(words: list[Word]) -> Word:
    written = " ".join(dict.fromkeys(word.written for word in words)).replace(" 's", "'s")
    return Word(" ".join(word.key for word in words), written)


def _declared_meanings(words: list[Word], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """Each terminal that the game's own words make of a phrase, with the key to look up."""
    keys = [word.key for word in words]
    says_whose = keys[0] in vocabulary.sides and keys[1:2] == ["'s"]
    if says_whose or "'s" in (keys[0], keys[-1]) or {",", *_OWNERS} & set(keys):
        return
    phrase = key(" ".join(keys))
    if phrase in vocabulary.sides:
        yield "SIDE", phrase
    if phrase in vocabulary.verbs:
        yield "VERB", phrase
    elif (passive := f"is {re.sub('e?s?$', '', phrase, count=1)}ed") in vocabulary.verbs:
        yield "ACTIVE", passive
    if phrase == getattr(vocabulary.scene, "__name__", "").lower():
        yield "SCENE", phrase
    if phrase in vocabulary.verbal:
        yield "VERBAL", phrase
    elif keys[0] not in ("has", "is"):  # "Has Ward" is two words, and not the input has_ward.
        singular = [] if phrase in TERMINALS else [phrase[:-1], re.sub("ies$", "y", phrase)]
        for spelling in [phrase, *singular] if phrase.endswith("s") else [phrase]:
            if spelling in vocabulary.terms:
                yield "NAME", spelling
                return


def _token(terminal: str, word: Word) -> Token:
    token = Token(terminal, word.key)
    token.value = word
    return token


def _scan(text: str, vocabulary: Vocabulary) -> list[list[Token]]:
    """The longest known phrase at each place, as each of the tokens that it could be."""
    words = _words_in(text, vocabulary)
    places: list[list[Token]] = []
    while words:
        follows_a_number = bool(places) and places[-1][0].type == "NUMBER"
        for length in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
            phrase = _joined(words[:length])
            meanings = [(terminal, phrase.key) for terminal in TERMINALS.get(phrase.key, [])]
            if phrase.key in vocabulary.sides:  # A game may call one side "the character".
                meanings = []
            meanings += _declared_meanings(words[:length], vocabulary)
            if follows_a_number and units_of_measure.is_declared(phrase.key, vocabulary):
                meanings.append(("UNIT", phrase.key))
            is_comparison = [word.key for word in words[length : length + 1]] == ["or"]
            if meanings and not (phrase.key == "is equal to" and is_comparison):
                break
        if _NUMBER.fullmatch(phrase.key) or phrase.key in numerals.WORDS:
            digits = phrase.key.replace(",", "")
            meanings = [
                ("NUMBER", digits if digits.isdigit() else str(numerals.WORDS.index(digits)))
            ]
        # An unknown word may still be the text that a rule gives.
        meanings = meanings or [("NAME", phrase.key)]
        places.append([_token(kind, Word(name, phrase.written)) for kind, name in meanings])
        del words[:length]
    return places


def gist_of(text: str, vocabulary: Vocabulary) -> str:
    """What review keeps of a proved sentence: its names, sides, numbers and hedges.

    Order and commas are kept only beside a condition, where they say what depends on what.
    """
    marks = []
    follows_a_verb = False
    for token, *_ in _scan(text, vocabulary):
        if token.type in ("NUMBER", "NAME", "UNIT"):
            marks.append(str(token))
        elif token.type == "SIDE":
            marks.append(vocabulary.sides[token])
        elif token.type in ("VERB", "ACTIVE"):
            verb = vocabulary.verbs[token]
            marks.append(f"{verb.outcome.owner}:{verb.yes}")
        elif token.type == "VERBAL":
            marks += [term.name for term in vocabulary.terms[token]]
        elif mark := MARKS.get(token.removesuffix("s"), MARKS.get(token.type)):
            marks.append(mark)
        elif token.type == "AGAINST" and not follows_a_verb:  # After one, it is the same as "by".
            marks.append("against")
        follows_a_verb = token.type == "VERB"
    if "if" in marks or "unless" in marks:
        return " ".join(marks)
    return " ".join(sorted(mark for mark in marks if mark != ","))


def _ways(node: Any) -> list[Any]:
    """Each tree that an ambiguous one stands for."""
    if not isinstance(node, Tree):
        return [node]
    choices = [_ways(child) for child in node.children]
    if node.data == "_ambig":
        return list(dict.fromkeys(way for ways in choices for way in ways))
    return [Tree(str(node.data), list(each)) for each in islice(product(*choices), _MOST_WAYS + 1)]


def unknown(word: Word, vocabulary: Vocabulary) -> Unreadable:
    # Most such words are good English, and no slip.
    hint = nearest(word.written, vocabulary.spellings.values(), likeness=0.8)
    return Unreadable(word, f"neither the grammar nor the game has this word{hint.rstrip('?')}")


@cache
def parse(text: str, start: str, vocabulary: Vocabulary) -> list[Node]:
    """Every way in which a text fits the grammar's rule `start`."""
    places = _scan(text, vocabulary)
    if len(places) > _MOST_PHRASES:
        raise Unreadable("", f"it is over the limit of {_MOST_PHRASES} words; split it")
    trees: list[Node] = []
    furthest = 0
    for tokens in islice(product(*places), _MOST_WAYS + 1):
        try:
            trees += _ways(_parse_tokens(tokens, start=start))
        except UnexpectedInput as error:
            at = [token is getattr(error, "token", None) for token in tokens]
            furthest = max(furthest, [*at, True].index(True))
    if len(trees) > _MOST_WAYS:
        raise Unreadable("", "it can be taken in too many ways")
    if trees:
        return trees
    for token, *_ in places[: furthest + 1]:
        if token.type == "NAME" and token not in vocabulary.terms and token != "total":
            raise unknown(token.value, vocabulary)
    if furthest == len(places):
        raise Unreadable(places[-1][0].value if places else "", "the grammar needs more after it")
    word = places[furthest][0].value
    hint = "; if it joins two statements, give each a {says}" if word.key in ("and", "but") else ""
    raise Unreadable(word, f"the grammar has no meaning for it here{hint}")
