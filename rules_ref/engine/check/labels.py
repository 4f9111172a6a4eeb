"""A claim's label: the game's word for a quantity that stands just before it, as in "her DV is"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules_ref.engine.check.answers import meaning_of_true, parse_answer
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Term, Vocabulary, key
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
    rf"(?: (?:now|still|then|also))?(?P<link>(?P<verb> (?:{_VERB})| ?[:=])(?: not|n't| never)?"
    r"| of)?(?: (?:now|still|then|also|only|just|exactly|plain|simply|an?))* ?$",
    re.IGNORECASE,
)
_PREPOSITION = "against|with|for|of|from|by|to|at|on|in|over|under|versus"
_DETERMINER = r"(?:(?:the )?\w+'s|the|an?|his|her|its|their|your|that|this)"
#: The label of "her DV against a knife is" comes before this.
_ASIDE = re.compile(rf" (?:{_PREPOSITION})(?: [\w']+){{1,3}}$| \([^()]*\)$|, [^,]*,$")
#: After this, a quantity is not the verb's subject: "the chance against his DV is".
_OBJECT = re.compile(
    rf"(?:\b(?:{_PREPOSITION}|plus|minus|less|times|twice|half|(?:between|sum of) [\w' ]+ and"
    r"|(?:to|that) (?:beat|reach|meet|match|exceed)\w*)"
    rf"|[-+×]) (?:{_DETERMINER} )?(?:(?!{_DETERMINER} )\w+ )?$"
)


@dataclass(frozen=True)
class Label:
    words: str
    terms: list[Term]
    #: The sentence before it.
    lead: str
    #: What joins it to its value, such as "is" or "of".
    link: str

    @property
    def is_denied(self) -> bool:
        return self.link.endswith(("not", "n't", "never"))

    @property
    def is_sure(self) -> bool:
        """A mere name in the code, with no link, may be a verb or a thing, and so no label."""
        return bool(self.link) or any(
            key(self.words) in map(key, t.declared.words) for t in self.terms
        )

    def fits(self, name: str) -> bool:
        """Whether it is declared for a name, or is part of it, as "bonus" is of `cover_bonus`."""
        is_declared = any(term.labels(name) for term in self.terms)
        return is_declared or f" {key(self.words)} " in f" {key(name)} "

    def mismatch(self, name: str, vocabulary: Vocabulary) -> Disagreement:
        right = vocabulary.label_for(name)
        if right:
            return Disagreement(f"the text calls this {self.words}, but {name} is {right}")
        return Disagreement(
            f"the text calls this {self.words}, but its target is {name}; aim at what is"
            f" {self.words}, or reword it"
        )

    def check_side(self, name: str, vocabulary: Vocabulary) -> None:
        """Refuse "the attacker's DV", if a DV is always the target's."""
        side = vocabulary.sides.get(key("".join(self.lead.split()[-1:])))
        owner = vocabulary.owner_of(name)
        is_shared = any(name == each.attribute for each in vocabulary.inputs.values())
        if side and owner and side != owner and not is_shared:
            raise Disagreement(f"{self.words} is the {owner}'s, and not the {side}'s")


def sentence_of(before: str) -> str:
    """The last sentence of the text before a claim, in plain characters and single spaces."""
    return re.split(r"[.!?] (?![a-z\d])", re.sub(r"\s+", " ", plain(before)))[-1]


def _endings(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the last few words off a text, the most words first."""
    for word in list(re.finditer(r"(?<![\w'-])\w[\w']*", text))[-_LONGEST_LABEL:]:
        if key(word[0]) and CLAIM_END not in text[word.start() :]:
            yield text[: word.start()], text[word.start() :]


def _label_ending(text: str, link: str, vocabulary: Vocabulary) -> Label | None:
    for lead, words in _endings(text):
        terms = [term for term in vocabulary.terms.get(key(words), []) if term.is_a_number]
        if terms and not words.endswith(","):
            return Label(words, terms, lead, link)
    return None


def label_before(before: str, vocabulary: Vocabulary) -> Label | None:
    sentence = sentence_of(before)
    link = _LINK.search(sentence)
    assert link  # At the least, it matches the empty end.
    subject = sentence[: link.start()]
    if not link["verb"]:
        return _label_ending(subject, link["link"] or "", vocabulary)
    for text in (subject, _ASIDE.sub("", subject)):
        label = _label_ending(text, link["link"], vocabulary)
        if label and not _OBJECT.search(label.lead):
            return label
    return None


def check_formula_label(claim: Claim, name: str, is_games: bool, vocabulary: Vocabulary) -> bool:
    """Hold "Your DV is" or "You hit when" to the function `name`, which may be a game's own.

    Gives whether the sentence calls the result yours.
    """
    sentence = sentence_of(claim.before)
    when = re.search(r" (?:when|whenever|if|(unless)) $", sentence)
    for _, words in _endings(sentence[: when.start()] if when else ""):
        if when and (answer := parse_answer(words, vocabulary)):
            says_yes = (answer.verb.yes != answer.negated) != bool(when[1])
            if meaning_of_true(answer.verb.outcome, name, vocabulary) != says_yes:
                raise Disagreement(f"the words before this formula are not what {name} decides")
            return False
    label = label_before(claim.before, vocabulary)
    if not label or not label.is_sure:
        return bool(
            re.search(r"(?i)(?:^|\b(?:you|then|and) )(?:add|roll|take|subtract) $", sentence)
        )
    if label.fits(name):
        label.check_side(name, vocabulary)
        return label.lead.lower().endswith("your ")
    # "When you parry, your DV is …" may borrow the sum of another rule.
    if is_games and not re.search(r"(?i)\b(when|whenever|if|while)\b", label.lead):
        raise label.mismatch(name, vocabulary)
    return False
