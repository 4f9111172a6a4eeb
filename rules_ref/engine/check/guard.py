"""What must not stand outside a claim: a deciding word, or a rule's number marked as flavor."""

import re
from collections.abc import Iterator

from rules_ref.engine.check.labels import (
    SENTENCE_END,
    edition_after,
    label_before,
    sentence_of,
    trigger_before,
)
from rules_ref.engine.check.vocabulary import Vocabulary, key
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.markup import CLAIM_END, CLAIM_START
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain
from rules_ref.model.inputs import EDITION

COMPARISONS = """higher highest lower lowest greater greatest lesser least less more most fewer
    larger largest smaller smallest better best worse worst easier harder safer above below over
    under beyond within exceed exceeds reach reaches beat beats equal equals same tie ties
    minimum maximum"""
NEGATIONS = """no not never none nothing nobody neither nor without cannot unless except lack lacks
    ignore ignores immune only alone instead otherwise apart including false untrue"""
QUANTIFIERS = "all any anything every everything each both either always automatically whatever"
OPERATIONS = """add adds added plus subtract subtracts subtracted minus times multiply multiplies
    multiplied divide divides divided double doubles doubled halve halves halved stack stacks
    increase increases increased decrease decreases reduce reduces reduced raise raises lowers"""
DECIDING = set(f"{COMPARISONS} {NEGATIONS} {QUANTIFIERS} {OPERATIONS}".split())
WORD = re.compile(r"\w+(?:'\w+)?|[+×÷=≥≤]")
LONGEST_PHRASE = 4
#: Right after a statement or a formula, these would narrow or widen what it says.
NARROWING = re.compile(
    r"[\s,(]*(or(?=\s+\w)|if|when|whenever|while|until|provided|during|in|with|against|at|on)\b"
)

#: In any game, these make the number beside them a rule's.
RULE_WORDS = re.compile(r"bonus|modifier|penalty|skill|natural|roll(s|ed)?|needs?")


def deciding_words(
    text: str, vocabulary: Vocabulary, *, naming: bool = False, qualifies: bool = False
) -> Iterator[str]:
    """A title, a heading or a link is `naming`: it may name a quantity or a side. In a claim's
    own sentence, any of the game's names `qualifies` it, as "against a Blast" would."""
    words = list(WORD.finditer(text))
    index = 0
    while index < len(words):
        is_noun = index > 0 and words[index - 1][0].lower() in ("a", "an", "the")
        for last in reversed(words[index : index + LONGEST_PHRASE]):
            phrase = text[words[index].start() : last.end()]
            name = key(phrase)
            if not key(words[index][0]) or not key(last[0]):
                continue
            is_name = name in vocabulary.quantities or name in vocabulary.sides
            is_name = is_name or (qualifies and is_a_qualifier(name, vocabulary))
            is_outcome = name in vocabulary.verbs and not is_noun
            is_named = naming and is_name
            if not is_named and (is_name or is_outcome or is_deciding(phrase)):
                yield phrase
            elif not is_named and name not in vocabulary.terms:
                continue
            index = words.index(last)
            break
        index += 1


def is_a_qualifier(name: str, vocabulary: Vocabulary) -> bool:
    for term in vocabulary.terms.get(name, []):
        is_yes_or_no = isinstance(getattr(term.declared, "values", [0])[0], bool)
        is_a_roll = vocabulary.is_a_roll(term)
        if term.value is not None or is_yes_or_no or is_a_roll:
            return term.name != EDITION  # A claim is judged in an edition that is named beside it.
    return False


def is_deciding(word: str) -> bool:
    is_sign = len(word) == 1 and not word.isalnum()
    return word.lower() in DECIDING or is_sign or bool(re.fullmatch(r"\w+n't", word))


def guard_prose(prose: Claim, vocabulary: Vocabulary) -> Iterator[Finding]:
    text = plain(prose.text)
    if prose.labels:  # The label is judged with the claim after it.
        read = label_before(text, vocabulary) or trigger_before(text, vocabulary)
        if read:
            text = text.removesuffix(sentence_of(text)) + read.lead
    found: list[str] = []
    narrowing = NARROWING.match(text)
    if narrowing and prose.continues and not edition_after(text, vocabulary.editions):
        found.append(narrowing[1])
    sentences = SENTENCE_END.split(text)
    follows_claim = CLAIM_END in sentence_of(prose.before + text[:1])
    leads_to_claim = CLAIM_START in SENTENCE_END.split(prose.text[-2:] + prose.after)[0]
    for index, sentence in enumerate(sentences):
        qualifies = (index == 0 and follows_claim) or (
            index == len(sentences) - 1 and leads_to_claim
        )
        found += deciding_words(sentence, vocabulary, naming=prose.naming, qualifies=qualifies)
    if found:
        listed = ", ".join(repr(word) for word in dict.fromkeys(found))
        advice = "put the whole clause in {says}`…`, or in {unchecked}`…` if no code can hold it"
        if prose.naming:
            advice += ", or use other words"
        yield Finding(
            prose.place,
            f"nothing checks {listed}; {advice}",
            words=found[0],
        )
