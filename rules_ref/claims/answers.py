"""Yes-or-no words: hits, misses, applies, does not apply, unaffected."""

import re
from dataclasses import dataclass

from rules_ref.pages.typography import tidy

#: Each wording: the question that it answers, and its answer. A question is the attribute that
#: is asked of a verdict, a roll, a defense or an attack. A plain True or False answers any.
WORDINGS = {
    "yes": ("", True),
    "no": ("", False),
    "hits?": ("hit", True),
    "miss(?:es|ed)?": ("hit", False),
    "defend(?:s|ed)?": ("defended", True),
    "succeeds?": ("success", True),
    "fails?": ("success", False),
    "appl(?:y|ies)": ("applies", True),
    "affect(?:s|ed)?": ("affected", True),
    "unaffected": ("affected", False),
    "in range": ("in_range", True),
    "out of range": ("in_range", False),
    "can hit": ("can_hit", True),
    "can miss": ("can_miss", True),
}
EXAMPLES = "yes, no, hits, misses, defends, fails, applies, does not apply, unaffected, in range"


@dataclass(frozen=True)
class Answer:
    question: str
    yes: bool

    def found_in(self, value: object) -> bool | None:
        """The rules' own answer to the same question, if the value has one."""
        found = value if isinstance(value, bool) else getattr(value, self.question, None)
        return found if isinstance(found, bool) else None


def parse_answer(text: str) -> Answer | None:
    words = tidy(text).lower().replace("cannot", "can not").replace("can't", "can not")
    words, negations = re.subn(r"\b(?:not|never) |n't(?= )", "", words)
    words = re.sub(r"^(?:is|are|does|do) ", "", words)
    for wording, (question, yes) in WORDINGS.items():
        if re.fullmatch(wording, words):
            return Answer(question, yes != bool(negations % 2))
    return None
