"""Putting a sentence in the words that the grammar has."""

import re

from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse.typography import tidy

#: The name for what "you roll", where the words do not say if that is the dice or the total.
ROLLED = "rolled"
#: After "you roll": "under your skill", and "your skill or less".
BEYOND = r"(?:under|over|below|above|at most|at least|equal to|\w+ than) "
UP_TO = (
    r"(?!(?:an? )?natural|\d+d\d)(?:(?! and | or )[^,;])+ or (?:less|lower|under|more|higher|over)"
)

#: Other ways to say the same, each as the grammar has it.
REWRITES = (
    (r"\*\*", ""),
    (r"\bcannot\b|\bcan't", "can not"),
    (r"n't\b", " not"),
    (r"\b(?:are|be)\b", "is"),
    (r"\bis (not always|not|never|always)\b", r"\1 is"),
    (r"\bwith neither (.+?) nor\b", r"with no \1 and no"),
    (r"\bneither (.+?) nor\b", r"never \1 and"),
    (r"\bis an automatic\b", "always is a"),
    (rf"\byou roll ({BEYOND}.+?|{UP_TO}) on (\d+d\d+)", r"\2 is \1"),
    (rf"\byou roll (?=(?:{BEYOND}|{UP_TO}))", f"{ROLLED} is "),
    (r"\ba roll of\b", ROLLED),
    (r"\bon (?:an? )?(\d+)-(\d+)", r"on \1 or more and \2 or less"),
    (r"\bon (?:an? )?(\d+)\+", r"on \1 or more"),
    (r"\b(?:raises|increases) (.+?) by (\w+)", r"adds \2 to \1"),
    (r"\b(?:lowers|reduces) (.+?) by (\w+)", r"subtracts \2 from \1"),
    (r"\byou roll\b", "you rolls"),  # Which is never a name.
    (r"^the (higher|lower) (.+), the (better|worse)", r"\1 \2 is \3"),
    (r"^(?:use|take) ((?:only )?the (?:highest|lowest) .+)", r"\1 counts"),
    (r"\bonly (?=.* (?:counts?|matters?|decides?)\b)|(?<=\bis )only ", ""),  # It adds nothing.
    (r"\b(?:exceeds?|beats?) (.+) by (?:at least (\w+)|(\w+) or more)", r"reaches \1 + \2\3"),
    (r"\b((?:per|for each|for every)(?: full)?(?: \w+)??) points? of\b", r"\1"),
    (r"\bor (?:part|fraction) (?:thereof|of \w+)", "rounded up"),
    (r"\b(adds?|subtracts?) nothing\b", r"\1 0"),
    (r"\(((?:to a )?(?:min|max|round|at least|at most)[^()]*)\)", r"\1"),
)


def plainly(text: str, vocabulary: Vocabulary) -> str:
    text = tidy(text).lower()
    for pattern, plainer in REWRITES:
        text = re.sub(pattern, plainer, text)
    return outcome_as_condition(in_the_passive(text, vocabulary), vocabulary)


def outcome_as_condition(text: str, vocabulary: Vocabulary) -> str:
    """In "a fumble always fails", the subject is itself an outcome."""
    subject = re.match(r"an? (\w+) (?=always|never|can)", text)
    if subject and subject[1] in vocabulary.verbs and subject[1] not in vocabulary.terms:
        return f"if {subject[1]}, {text[subject.end() :]}"
    return text


def in_the_passive(text: str, vocabulary: Vocabulary) -> str:
    """Where a game has "is ignored", "Blast ignores armor" says that armor is ignored by Blast."""
    for verb in re.finditer(r" (?:(never|always|(?:does|do) not) )?(\w+?)e?s?(?= )", text):
        passive = f"is {verb[2]}ed"
        if passive in vocabulary.verbs and key(verb[0]).split()[-1] not in vocabulary.verbs:
            doer, done_to = text[: verb.start()], text[verb.end() :]
            return f"{done_to} {verb[1] or ''} {passive} by {doer}"
    return text
