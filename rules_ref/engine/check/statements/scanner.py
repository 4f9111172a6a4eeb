"""Cutting a sentence into the grammar's tokens, with the game's own words."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from lark import Lark, Token

from rules_ref.engine.check import measures
from rules_ref.engine.check.statements.lists import CONDITION_WORDS
from rules_ref.engine.check.statements.rewrites import plainly
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse import numerals

#: Sides that are known only by how they stand to each other.
YOU, ENEMY = "you", "(enemy)"
LONGEST_PHRASE = 7
WORD = re.compile(r"'s\b|\d{1,3}(?:,\d{3})+\b|\w+(?:-(?=[a-z]{3})\w+)*|[^\s;:.]")
WORD_OR_SIGN = re.compile(r"'s\b|\w+|[^\s;:.]")
NUMBER_WITHIN = re.compile(r"(\w+) ([0-9]{1,15}) (.+)")
ROLL_AND_ADD = re.compile(r"rolls? .* and (add|subtract)")

LIMITS = ("_MINIMUM", "_MAXIMUM")
#: A comma before one of these does not end a condition.
TAILS = (*LIMITS, "DOWN", "UP", "_AND", "_OR")


@dataclass(frozen=True)
class Phrase:
    """The value of a token."""

    words: str
    #: The side that it is said of, if one is named just before it. It may be YOU or ENEMY.
    side: str = ""
    #: A number's unit.
    unit: str = ""


@cache
def grammar() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(text, parser="lalr", lexer="basic", start=["statement", "formula"])


@cache
def keywords() -> re.Pattern[str]:
    named = [f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in grammar().terminals]
    return re.compile("|".join(named))


class Scanner:
    """Takes the longest phrase that the game or the grammar knows, again and again."""

    def __init__(self, text: str, kind: str, vocabulary: Vocabulary) -> None:
        text = plainly(text, vocabulary)
        self.kind = kind
        self.vocabulary = vocabulary
        self.words: list[str] = []
        for word in WORD.findall(text):  # A hyphen is a minus, except in a number or a name.
            if number_in(word) is None and not any(word in each for each in vocabulary.terms):
                self.words += WORD_OR_SIGN.findall(word)
            else:
                self.words.append(word)
        self.tokens: list[Token] = []
        self.side = ""
        self.after_unknown = False
        #: How many tokens come before each comma.
        self.commas: list[int] = []
        while self.words:
            self.take()
        self.spell_out_list()
        if self.last_is("_WITH", "_TO"):
            self.tokens.pop()  # What it led to was a side or a filler.

    def spell_out_list(self) -> None:
        """In "when A, B, and C" each comma stands for the last one's "and" or "or"."""
        kinds = [token.type for token in self.tokens] + [""]
        if not self.commas or kinds[self.commas[-1]] not in ("_AND", "_OR"):
            return
        joiner = self.tokens[self.commas[-1]]
        for place in reversed(self.commas[:-1]):
            is_in_list = set(CONDITION_WORDS) & set(kinds[1:place])
            if is_in_list and kinds[place] not in TAILS:
                self.tokens.insert(place, joiner)

    def take(self) -> None:
        for length in range(min(LONGEST_PHRASE, len(self.words)), 0, -1):
            phrase = self.words[:length]
            if "," in phrase:
                continue
            words = " ".join(phrase)
            if self.take_unit(words) or self.take_declared(phrase) or self.take_keyword(words):
                del self.words[:length]
                self.after_unknown = False
                return
        self.take_word(self.words.pop(0))

    def take_unit(self, words: str) -> bool:
        if not self.last_is("NUMBER") or not measures.is_declared(words, self.vocabulary):
            return False
        self.tokens[-1].value = replace(self.tokens[-1].value, unit=words)
        return True

    def take_declared(self, phrase: list[str]) -> bool:
        if not key(phrase[0]) or not key(phrase[-1]):
            return False
        words = key(" ".join(phrase))
        if self.kind == "formula":
            return self.take_name(words)
        if ROLL_AND_ADD.match(" ".join(self.words)):
            return False  # The verb, even in a game that has a thing called "roll".
        if self.last_is("_WITH") and self.take_name(words):
            return True
        if words in self.vocabulary.verbs:
            self.add("VERB", words)
            return True
        # Here "has shield" is a verb and a name, and not the input has_shield.
        return phrase[0] not in ("has", "is") and self.take_name(words)

    def take_name(self, words: str) -> bool:
        spellings = [words]
        if not keywords().fullmatch(words):
            spellings += other_spellings(words)
        for spelling in spellings:
            if spelling not in self.vocabulary.terms:
                continue
            self.add("NAME", spelling)
            if spelling in self.vocabulary.verbal:
                self.add("_IS", "is")
            within = NUMBER_WITHIN.fullmatch(words)
            if within and spelling != words:
                self.add("NUMBER", within[2])
            return True
        return False

    def last_is(self, *kinds: str) -> bool:
        return bool(self.tokens) and self.tokens[-1].type in kinds

    def follows_a_verbal_label(self) -> bool:
        before = self.tokens[-2:-1]
        return self.last_is("_IS") and any(each in self.vocabulary.verbal for each in before)

    def take_keyword(self, words: str) -> bool:
        keyword = keywords().fullmatch(words)
        if keyword and keyword.lastgroup != "FILLER":
            self.add(str(keyword.lastgroup), words)
            return True
        return bool(keyword) and words not in self.vocabulary.sides

    def take_word(self, word: str) -> None:
        number = number_in(word)
        follows_unknown, self.after_unknown = self.after_unknown, False
        if word in ("you", "your"):
            self.side = YOU
        elif word in self.vocabulary.sides:
            self.side = self.vocabulary.sides[word]
        elif word == "enemy":
            self.side = ENEMY
        elif number is not None:
            self.add("NUMBER", str(number))
        elif word == ",":
            self.commas.append(len(self.tokens))
        elif word != getattr(self.vocabulary.scene, "__name__", "").lower():
            # The scene's own name is dropped: "the attack hits" says no more than "hits".
            if follows_unknown:
                word = f"{self.tokens.pop()} {word}"
            self.add("NAME", word)
            self.after_unknown = True

    def add(self, kind: str, words: str) -> None:
        if kind != "NUMBER" and self.last_is("_FOR_EACH"):
            self.add("NUMBER", "1")
        if kind == "NUMBER" and self.side and self.follows_a_verbal_label():
            label = self.tokens[-2]  # As in "a hit costs the target 1".
            label.value, self.side = replace(label.value, side=self.side), ""
        if kind in LIMITS and self.last_is("_AND") and any(t.type in LIMITS for t in self.tokens):
            self.tokens.pop()  # As in "a minimum of 1 and a maximum of 5".
        token = Token(kind, words)
        token.value = Phrase(words)
        if kind in ("NAME", "VERB"):
            token.value = Phrase(words, self.side)
        if kind in ("NAME", "VERB", "_AND", "_OR", *CONDITION_WORDS):
            self.side = ""
        self.tokens.append(token)


def number_in(word: str) -> int | None:
    if re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}(,[0-9]{3}){1,4}", word):
        return int(word.replace(",", ""))
    if word in numerals.WORDS:
        return numerals.WORDS.index(word)
    return None


def other_spellings(words: str) -> list[str]:
    """The name in "rank of weapon" and "rank 1 weapon" is "weapon rank". A plural names one."""
    part, of, whole = words.partition(" of ")
    within = NUMBER_WITHIN.fullmatch(words)
    if within:
        return [f"{within[3]} {within[1]}"]
    if of:
        return [f"{whole} {part}"]
    return [words.removesuffix("s"), re.sub("ies$", "y", words)]
