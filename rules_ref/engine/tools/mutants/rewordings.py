"""The changes to make to a claim: another number, the opposite word, another label."""

import re
from collections.abc import Iterator

from rules_ref.engine.check.labels import label_before
from rules_ref.engine.check.vocabulary import Term, Vocabulary, key
from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.findings import Edit
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain

NUMBER = re.compile(rf"\d+|\b(?:{numerals.WORD})\b", re.IGNORECASE)

PAIRS = (
    "higher/lower", "highest/lowest", "greater/lesser", "better/worse", "or more/or less",
    "at least/at most", "above/below", "beyond/within", "reaches/exceeds", "all of/any of",
    "always/never", "with/without", "when/unless", "if/unless", "plus/minus", "+/-",
    "add/subtract", "minimum/maximum", "rounded down/rounded up", "agree/differ", "has/lacks",
    "have/lack", "can/cannot", "twice/half", "×/÷", "high/low", "good/bad", "increased/reduced",
)  # fmt: skip
OPPOSITES = {"not": "", "does not": "", "no": "", "less": "plus", "beats": "reaches"}
for pair in PAIRS:
    one, other = pair.split("/")
    OPPOSITES.setdefault(one, other)
    OPPOSITES.setdefault(other, one)


def next_numbers(text: str, start: int) -> Iterator[Edit]:
    for match in NUMBER.finditer(text):
        old = match[0].lower()
        new = str(int(old) + 1) if old.isdigit() else numerals.WORDS[numerals.WORDS.index(old) - 1]
        yield Edit(start + match.start(), start + match.end(), new)


def phrases_in(text: str, known: set[str]) -> Iterator[tuple[str, int, int]]:
    """The longest known phrase at each place, as its key, its start and its end."""
    words = list(re.finditer(r"\w+(?:'s)?|[-+×÷,]", plain(text)))
    done = 0
    for index, first in enumerate(words):
        for last in reversed(words[index : index + 6]):
            phrase = plain(text[first.start() : last.end()])
            is_whole = key(first[0]) and key(last[0]) and "," not in phrase
            if first.start() >= done and is_whole and key(phrase) in known:
                done = last.end()
                yield key(phrase), first.start(), done


def is_alike(one: Term, other: Term) -> bool:
    """Whether one could be written for the other, and the sentence still be English."""
    if one.value is not None or other.value is not None:
        return one.declared is other.declared and None not in (one.value, other.value)
    return one.name != other.name


def other_labels(words: str, vocabulary: Vocabulary) -> list[str]:
    """Words of the same kind that mean something else, the game's declared words first."""
    terms = vocabulary.terms[words]
    others = []
    for candidate, meanings in vocabulary.terms.items():
        same_kind = (candidate in vocabulary.quantities) == (words in vocabulary.quantities)
        overlaps = any(a.name == b.name and a.value == b.value for a in terms for b in meanings)
        if same_kind and not overlaps and is_alike(terms[0], meanings[0]):
            others.append(candidate)
    others.sort(key=lambda each: each not in vocabulary.labels)
    return [vocabulary.spellings[each] for each in others] or ["something else"]


def rewordings(claim: Claim, vocabulary: Vocabulary) -> Iterator[list[Edit]]:
    """For each word that a statement or a formula turns on, what could be put in its place."""
    known = {*OPPOSITES, *vocabulary.verbs, *vocabulary.terms, *vocabulary.sides}
    for words, start, end in phrases_in(claim.text, known):
        if words in vocabulary.verbs:
            verb = vocabulary.verbs[words]
            opposites = verb.outcome.no if verb.yes else verb.outcome.yes
            others = list(opposites[:1]) or [f"not {claim.text[start:end]}"]
        elif words in vocabulary.terms:
            others = other_labels(words, vocabulary)
        elif words in vocabulary.sides:
            side = vocabulary.sides[words]
            others = [word for word, each in vocabulary.sides.items() if each != side]
        else:
            others = [OPPOSITES[words]]
        if others:
            yield [Edit(claim.start + start, claim.start + end, other) for other in others]


def relabellings(claim: Claim, saved: str, vocabulary: Vocabulary) -> Iterator[list[Edit]]:
    """The same for the label that stands before a number or a formula."""
    label = label_before(claim.before, vocabulary)
    if label and key(label.words) in vocabulary.labels:
        start = plain(saved).rfind(label.words, 0, claim.start)
        if start >= 0:
            others = other_labels(key(label.words), vocabulary)
            yield [Edit(start, start + len(label.words), other) for other in others]
