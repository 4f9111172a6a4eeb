"""Outcome words, such as "hits" and "is out of range", and whether a value agrees with one."""

import re
from dataclasses import dataclass

from rules_ref.dice import Roll, Verdict
from rules_ref.engine.check.vocabulary import Verb, Vocabulary, key
from rules_ref.model.games import Outcome

_YES_OR_NO = Outcome("", yes=("yes",), no=("no",))
_CANNOT = re.compile(r"\bcan(?:not|'t)")
_NOT = re.compile(r"\b(?:not|never) |n't(?= )")


def truth(outcome: Outcome, value: object, source: str, vocabulary: Vocabulary) -> bool | None:
    """Whether the value is that outcome, or None if it cannot say. `source` is what gave it."""
    if isinstance(value, bool):
        meaning = meaning_of_true(outcome, source, vocabulary)
        if meaning is None:
            return None
        return value == meaning
    if isinstance(value, list | tuple):
        return any(truth(outcome, each, source, vocabulary) for each in value)
    named = getattr(value, "outcome", value)
    declared = [each.name for each in vocabulary.own_outcomes]
    found = getattr(value, outcome.name, None)
    if isinstance(found, bool):
        return found
    # A roll may have outcomes that no page speaks of, and so that have no words.
    is_unspoken = isinstance(value, Verdict) and value.outcome and outcome.name in declared
    if named in declared or is_unspoken:
        return bool(named == outcome.name)
    return None


def meaning_of_true(outcome: Outcome, source: str, vocabulary: Vocabulary) -> bool | None:
    """Whether True from this source is a yes. One that no game declares answers any question."""
    is_declared = False
    for each in vocabulary.outcomes:
        agrees, opposes = source in (each.name, *each.also), source in each.opposite
        if each.name == outcome.name and (agrees or opposes):
            return agrees
        is_declared = is_declared or agrees or opposes
    if is_declared and outcome is not _YES_OR_NO:
        return None
    return True


@dataclass(frozen=True)
class Answer:
    """An outcome word in a claim, such as "does not apply" or "cannot miss"."""

    verb: Verb
    negated: bool
    #: Whether it speaks of any throw of the dice, with "can".
    possible: bool

    def is_right(self, value: object, source: str, vocabulary: Vocabulary) -> bool | None:
        """None if the value does not answer this."""
        outcome, values = self.verb.outcome, [value]
        if isinstance(value, bool) and outcome is not _YES_OR_NO:
            asked = parse_answer(source, vocabulary)  # Such as `can_hit`.
            if self.possible or (asked and asked.possible):
                is_same = asked and asked.possible and self.possible and asked.verb == self.verb
                return (value != asked.negated) != self.negated if asked and is_same else None
            is_input = any(source == (e.attribute or e.name) for e in vocabulary.inputs.values())
            if is_input and source not in (outcome.name, *outcome.also, *outcome.opposite):
                return None
        elif self.possible:
            if not isinstance(value, Roll):
                return None
            values = [value.of(die) for die in value.dice.totals]
        found = [truth(outcome, each, source, vocabulary) for each in values]
        if None in found:
            return None
        return (self.verb.yes in found) != self.negated


def parse_answer(text: str, vocabulary: Vocabulary) -> Answer | None:
    words = _CANNOT.sub("can not", key(text))
    verb = vocabulary.verbs.get(words)
    if verb:
        return Answer(verb, negated=False, possible=False)
    words, negations = _NOT.subn("", words)
    words, cans = re.subn(r"^can ", "", words)
    words = re.sub(r"^(?:does|do) ", "", re.sub(r"^(?:are|be) ", "is ", words))
    verb = vocabulary.verbs.get(words) or vocabulary.verbs.get(words.removeprefix("is "))
    if words in ("yes", "no"):
        verb = Verb(_YES_OR_NO, words == "yes")
    if not verb:
        return None
    return Answer(verb, negated=negations % 2 == 1, possible=bool(cans))
