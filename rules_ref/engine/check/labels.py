"""Reading the words that stand just before a claim, and an edition just after it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules_ref.engine.check.vocabulary import Term, Verb, Vocabulary, key
from rules_ref.engine.parse.markup import CLAIM_END
from rules_ref.engine.parse.typography import plain

SENTENCE_END = re.compile(r"[.!?]\s+(?![a-z\d])")
CLAUSE_BREAK = re.compile(rf"[;({CLAIM_END}]")
WORD_START = re.compile(r"(?<![\w'-])\w")
LAST_WORD = re.compile(r"(\w+)(?:'s)?\s+$")
LONGEST_LABEL = 5
#: What may join a label to its value: "AV is only", "a bonus of", "DV falls to".
COPULA = (
    r"is|was|equals|becomes|became|(?:would|will) be"
    r"|(?:comes|came|falls|fell|drops|rises|rose|climbs|goes) (?:to|from)"
)
LINK = re.compile(
    rf"(?:\s+(?:now|still|then|also))?(?:\s+(?P<copula>{COPULA})|\s+of|\s*[:=])?"
    r"(?:\s+(?:now|still|then|also|only|just|plain|simply|an?))*\s*$",
    re.IGNORECASE,
)
#: The label of "her DV against a knife is" comes before this.
ASIDE = re.compile(r"\s+(?:against|with|for|of|from|by|to|at|on|in)(?:\s+[\w']+){1,3}$")
#: What follows one of these is a part of the label, as in "Brawn plus weapon is".
ARITHMETIC = re.compile(r"(?:\b(?:plus|minus|less|times|twice|half)|[-+×])(?: \w+)?\s+$")
NEGATION = re.compile(r"(?:\b(?:never|not|no longer)|n't)\s*$", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    words: str
    terms: list[Term]
    #: The text before it, less any side that it is said of.
    lead: str
    side: str = ""

    def names(self, source: str) -> bool:
        return any(term.labels(source) for term in self.terms)

    def fits(self, source: str) -> bool:
        """Also if the source has these words in its own name, as `cover_bonus` has "bonus"."""
        return self.names(source) or f" {key(self.words)} " in f" {key(source)} "


@dataclass(frozen=True)
class Trigger:
    """Words such as "You hit when", before a formula."""

    verb: Verb
    negated: bool
    lead: str


def sentence_of(before: str) -> str:
    return SENTENCE_END.split(plain(before))[-1]


def clause_of(before: str) -> str:
    """The words since the last claim, or the start of the clause."""
    return CLAUSE_BREAK.split(sentence_of(before))[-1].strip()


def edition_pattern(editions: Sequence[str]) -> str:
    return rf"\b({'|'.join(map(re.escape, editions))}) (?:edition|rules)\b"


def edition_after(after: str, editions: Sequence[str]) -> str:
    """The edition that the words after a claim put it in, as "in the old edition" does."""
    named = re.match(rf"\s*(?:in|under) the {edition_pattern(editions)}", after.lower())
    return named[1] if named else ""


def endings(text: str) -> list[tuple[str, str]]:
    """Each way to cut the last few words off a text, the most words first."""
    starts = [word.start() for word in WORD_START.finditer(text)][-LONGEST_LABEL:]
    return [(text[:start], text[start:]) for start in starts if key(text[start:].split()[0])]


def without_aside(text: str, vocabulary: Vocabulary) -> str:
    aside = ASIDE.search(text)
    if not aside:
        return text
    for lead, words in endings(text):
        if len(lead) < aside.start() and key(words) in vocabulary.terms:
            return text  # It is part of the label, as in "margin of a hit".
    return text[: aside.start()]


def label_before(before: str, vocabulary: Vocabulary) -> Label | None:
    sentence = sentence_of(before).rpartition(CLAIM_END)[2]
    link = LINK.search(sentence)
    assert link  # It matches nothing at all, at the end.
    text = sentence[: link.start()]
    if link["copula"]:
        text = without_aside(text, vocabulary)
    for lead, words in endings(text):
        if link["copula"] and ARITHMETIC.search(lead):
            continue
        terms = [term for term in vocabulary.terms.get(key(words), []) if term.is_a_number]
        if terms and not words.endswith(","):
            owner = LAST_WORD.search(lead)
            if owner and key(owner[1]) in vocabulary.sides:
                return Label(words, terms, lead[: owner.start()], vocabulary.sides[key(owner[1])])
            return Label(words, terms, lead)
    return None


def trigger_before(before: str, vocabulary: Vocabulary) -> Trigger | None:
    when = re.search(r"\s+(when|whenever|if|unless)\s*$", sentence_of(before))
    if not when:
        return None
    for lead, words in endings(when.string[: when.start()]):
        if key(words) in vocabulary.verbs:
            negated = bool(NEGATION.search(lead)) != (when[1] == "unless")
            return Trigger(vocabulary.verbs[key(words)], negated, NEGATION.sub("", lead))
    return None
