"""The words right beside a claim: its label, as in "her DV is", and its unit.

A label may stand in for a target. It fails a claim only where it can mean nothing else.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules_ref.engine.check import units_of_measure
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Term, Vocabulary, is_a_number, key, names_of
from rules_ref.engine.parse.markup import CLAIM_END
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain

_LONGEST_LABEL = 5
_VERB = (
    r"is|was|equals|becomes|became|stays|remains|stands at|(?:would|will|used to) be"
    r"|(?:comes|came|falls|fell|drops|rises|rose|climbs|goes) (?:to|from)"
)
#: What may join a label to its value: "AV is only", "a bonus of", "DV falls to".
_LINK = re.compile(
    rf"(?: (?:now|still|then|also))?(?:(?P<verb> (?:{_VERB})| ?[:=])| of)?"
    r"(?: (?:now|still|then|also|only|just|exactly|plain|simply|an?))* ?$",
    re.IGNORECASE,
)
#: The label of "her DV against a knife is" comes before this.
_ASIDE = re.compile(
    r" (?:against|with|for|of|from|by|to|at|on|in|over|under|versus)(?: [\w']+){1,3}$"
    r"| \([^()]*\)$|, [^,]*,$"
)
#: A whole sentence but for its value, such as "Her DV is" or "The target's Brawn is".
_WHOLE_SENTENCE = re.compile(r"(?i)(?:his|her|its|their|your|the|(?:the )?\w+'s) (.+) is ")


class Label(NamedTuple):
    words: str
    terms: list[Term]


def sentence_of(before: str) -> str:
    """The last sentence of the text before a claim, in plain characters and single spaces."""
    return re.split(r"[.!?] (?![a-z\d])", re.sub(r"\s+", " ", plain(before)))[-1]


def _label(words: str, vocabulary: Vocabulary) -> Label | None:
    terms = list(filter(is_a_number, vocabulary.terms.get(key(words), [])))
    return Label(words, terms) if terms and not words.endswith(",") else None


def label_before(before: str, vocabulary: Vocabulary) -> Label | None:
    """What a claim with no target is taken to be about."""
    sentence = sentence_of(before)
    link = _LINK.search(sentence)
    assert link  # At the least, it matches the empty end.
    subject = sentence[: link.start()]
    for text in [subject, _ASIDE.sub("", subject)] if link["verb"] else [subject]:
        for word in list(re.finditer(r"(?<![\w'-])\w[\w']*", text))[-_LONGEST_LABEL:]:
            words = text[word.start() :]
            if key(word[0]) and CLAIM_END not in words and (label := _label(words, vocabulary)):
                return label
    return None


def sure_label(claim: Claim, vocabulary: Vocabulary) -> Label | None:
    """The label of a sentence that has nothing else in it: "Her DV is 6." """
    whole = _WHOLE_SENTENCE.fullmatch(sentence_of(claim.before))
    return _label(whole[1], vocabulary) if whole and claim.after.startswith(".") else None


def check_label(claim: Claim, names: Iterable[str], vocabulary: Vocabulary) -> None:
    """Refuse a sure label, if the game has other words for what goes by these names."""
    label = sure_label(claim, vocabulary)
    own = [term for name in names for term in vocabulary.named_for(name) if term.words]
    if label and own and not {*names} & {name for term in label.terms for name in names_of(term)}:
        raise Disagreement(
            f"the text calls this {label.words}, but its target is {own[0].words[0]}"
        )


def check_unit(claim: Claim, name: str, vocabulary: Vocabulary) -> None:
    """Refuse a unit that measures what the target's own does, as yards and meters do."""
    after = re.match(r"[ -]?([a-z]+)\b", plain(claim.after))
    for term in vocabulary.named_for(name):
        if after and units_of_measure.are_rivals(after[1], term.unit):
            raise Disagreement(f"the text says {after[1]}, but {name} is in {term.unit}")
