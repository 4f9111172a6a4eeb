"""Units of measure, and their spellings."""

from rules_ref.engine.check.vocabulary import Vocabulary

#: By what they measure, each unit with its spellings.
_UNITS = {
    "length": (
        "m meter meters metre metres", "km kilometer kilometers kilometre kilometres",
        "cm centimeter centimeters", "ft foot feet", "yd yard yards", "inch inches", "mile miles",
        "pace paces", "square squares", "hex hexes",
    ),
    "weight": ("kg kilogram kilograms kilo kilos", "lb lbs pound pounds"),
    "time": (
        "second seconds", "minute minutes", "hour hours", "day days", "week weeks", "round rounds",
        "turn turns",
    ),
}  # fmt: skip
_KNOWN = {
    word: (measure, unit.split()[0])
    for measure, units in _UNITS.items()
    for unit in units
    for word in unit.split()
}


def usual(word: str) -> tuple[str, str]:
    """What a unit measures, if that is known, and one spelling for all of its own."""
    return _KNOWN.get(word.lower(), ("", word.lower().removesuffix("s")))


def are_rivals(first: str, second: str) -> bool:
    return usual(first)[0] == usual(second)[0] != "" and usual(first) != usual(second)


def is_declared(word: str, vocabulary: Vocabulary) -> bool:
    return any(each.unit and usual(each.unit) == usual(word) for each in vocabulary.declared)
