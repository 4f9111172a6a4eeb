"""Units of measure, and their spellings."""

from rules_ref.engine.check.vocabulary import Vocabulary

#: Each line is one unit. A word that is here is surely a unit, and so can be the wrong one.
SPELLINGS = (
    "m meter meters metre metres", "km kilometer kilometers kilometre kilometres",
    "cm centimeter centimeters", "ft foot feet", "yd yard yards", "inch inches", "mile miles",
    "pace paces", "square squares", "hex hexes", "kg kilogram kilograms kilo kilos",
    "lb lbs pound pounds", "second seconds", "minute minutes", "hour hours", "day days",
    "week weeks", "round rounds", "turn turns",
)  # fmt: skip
KNOWN = {word: line.split()[0] for line in SPELLINGS for word in line.split()}


def usual(word: str) -> str:
    """One spelling for all of a unit's."""
    return KNOWN.get(word.lower(), word.lower().removesuffix("s"))


def is_declared(word: str, vocabulary: Vocabulary) -> bool:
    return any(each.unit and usual(each.unit) == usual(word) for each in vocabulary.declared)
