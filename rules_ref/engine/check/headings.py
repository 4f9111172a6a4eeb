"""Holding a claim to what it stands under: a rule's title, a table's headings, a glossary term."""

from typing import Any

from rules_ref.engine.check.beside import mislabelled
from rules_ref.engine.check.labels import Label, label_before, sentence_of
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Vocabulary, arguments, key
from rules_ref.engine.parse.markup import CLAIM_END, spellings_in
from rules_ref.engine.parse.model import Claim


def hold_place(claim: Claim, source: str, vocabulary: Vocabulary) -> None:
    """In the rule "Ranged attack", or the row "Ranged", the AV is `ranged_av` and no other."""
    label = label_before(claim.before, vocabulary)
    row, column = claim.headings
    place, quantity = row or claim.title, label.words if label else column
    named = []
    for word in key(place).split():
        terms = vocabulary.terms.get(key(f"{word} {quantity}"), [])
        named += [term.name for term in terms if term.name in vocabulary.rules]
    if not quantity or not named or source in named:
        return
    says_which = key(source).split()[0] in key(sentence_of(claim.before)).split()
    if not says_which:
        raise Disagreement(f"under {place!r}, the {quantity} is {named[0]}, and not {source}")


def hold_headings(headings: list[str], target: Any, source: str, vocabulary: Vocabulary) -> None:
    """The first heading of a table names its rule's argument, and the second its result."""
    first, second = (label_before(heading, vocabulary) for heading in headings)
    if first and callable(target) and not first.names(next(iter(arguments(target)))):
        raise mislabelled(first, next(iter(arguments(target))), vocabulary)
    if vocabulary.label_for(source) and not (second and second.names(source)):
        raise mislabelled(Label(headings[1], [], ""), source, vocabulary)


def hold_headword(claim: Claim, vocabulary: Vocabulary) -> None:
    """The first claim in a glossary's entry is about the entry's term."""
    spellings = [key(each) for each in spellings_in(claim.headings[0])]
    terms = []
    for spelling in spellings:
        terms += vocabulary.terms.get(spelling, [])
    is_named = any(f" {each} " in f" {key(claim.text.replace('*', ''))} " for each in spellings)
    is_aimed_at = any(term.labels(claim.target.rpartition(".")[2]) for term in terms)
    if terms and CLAIM_END not in claim.before and not (is_named or is_aimed_at):
        raise Disagreement(
            f"this says nothing of {claim.headings[0]}, whose entry it stands in; first"
            f" make a claim that does"
        )
