"""Every word of the grammar, by its terminal in grammar.lark. Articles are left out."""

_PHRASES = {
    # Conditions
    "_IF": "if, when, whenever, while, as long as",
    "_ONLY": "only",
    "_UNLESS": "unless, except when, except if",
    "_EXCEPT": "except",
    "OTHERWISE": "otherwise, or else, ; otherwise, ; or else",
    "ALL_OF_THESE": "all of these, all of these is true, both of these, all of following",
    "ANY_OF_THESE": "any of these, any of these is true, either of these, any of following",
    "_AND": "and",
    "_OR": "or",
    "_BUT": "but",
    "_NEITHER": "neither",
    "_NOR": "nor",
    "_NO": "no",
    "WITH": "with",
    "WITHOUT": "without",
    "AGAINST": "against",
    "IN": "in, on, at",
    "OF": "of",
    "_BY": "by",
    "_TO": "to",
    "_FROM": "from",
    "_FOR": "for",
    "BEYOND": "beyond, past",
    "WITHIN": "within",
    # Whose
    "YOU": "you",
    "YOUR": "your",
    "ENEMY": "enemy",
    "ANYONE": "character, characters, side, someone, anyone, he, she, they, it",
    "THEIR": "his, her, their, its",
    "_POSSESSIVE": "'s",
    "SCENE": "it",
    # Verbs
    "ALWAYS": "always, automatically",
    "NEVER": "never, can not, can never",
    "NOT": "not, does not, do not",
    "NOT_ALWAYS": "not always, does not always, do not always, need not",
    "CAN": "can, may, sometimes",
    "_IS": "is, =, equals, equal, is equal to, comes to, come to, becomes",
    "HAS": "has, have, holds, hold, wears, wear, gains, gain, gets, get",
    "LACKS": "lacks, lack",
    "_ROLL": "roll, rolls",
    "ADD": "add, adds",
    "SUBTRACT": "subtract, subtracts",
    "RAISES": "raises, increases",
    "LOWERS": "lowers, reduces",
    "_USE": "use",
    "_COUNTS": "counts, count, is used",
    "STACK": "stack, stacks, add up, is added together",
    "_MATTERS": "matters, matter, decides, decide",
    "AGREE": "editions agree",
    "DIFFER": "editions differ, editions disagree",
    "HIGHER": "higher, high, greater, larger, more",
    "LOWER": "lower, low, smaller, fewer",
    "BETTER": "better, safer, good",
    "WORSE": "worse, bad",
    # Comparisons
    "REACHES": "reaches, reach, equals or exceeds, equal or exceed, equals or beats,"
    " equal or beat, meets or exceeds, meet or exceed, meets or beats, meet or beat,"
    " matches or exceeds, match or exceed, matches or beats, match or beat, ≥",
    "EXCEEDS": "exceeds, exceed, beats, beat",
    "FALLS_SHORT": "falls short of, fall short of, falls below, fall below",
    "AT_LEAST": "at least, no less than, equal to or greater than, equal to or higher than,"
    " equal to or over, equal to or above, greater than or equal to, higher than or equal to",
    "ABOVE": "greater than, higher than, more than, above, over",
    "AT_MOST": "at most, no more than, equal to or less than, equal to or lower than,"
    " equal to or under, equal to or below, less than or equal to, lower than or equal to",
    "BELOW": "less than, lower than, fewer than, below, under",
    "OR_MORE": "or more, or higher, or greater, or above, or over",
    "OR_LESS": "or less, or lower, or fewer, or below, or under",
    # Arithmetic
    "_PLUS": "+, plus, increased by",
    "_MINUS": "-, minus, less, reduced by",
    "_TIMES": "×, *, times, multiplied by",
    "_DIVIDED": "÷, /, divided by",
    "_FOR_EACH": "for each, for every, per, for each full, for every full, per full",
    "POINTS_OF": "point of, points of",
    "_TWICE": "twice, double",
    "_HALF": "half, half of",
    "DOWN": "rounded down, round down, rounding down",
    "UP": "rounded up, round up, rounding up, or part thereof",
    "NEAREST": "rounded to nearest, rounded to nearest whole number, round to nearest",
    "_SUM_OF": "sum of",
    "_GREATER_OF": "greater of, higher of, larger of, greatest of, highest of",
    "_LESSER_OF": "lesser of, lower of, smaller of, least of, lowest of",
    "HIGHEST": "highest, greatest, largest",
    "LOWEST": "lowest, least, smallest",
    "_MINIMUM": "minimum, min, minimum of, to minimum of, with minimum of, never less than",
    "_MAXIMUM": "maximum, max, maximum of, to maximum of, with maximum of, up to,"
    " up to maximum of, never more than",
    "_OPEN": "(",
    "_CLOSE": ")",
}

#: By terminal or by phrase. With another of these, a sentence may be as true and yet
#: mislead, so review asks about it. Changing one moves stored fingerprints.
MARKS = {
    "CAN": "can", "NOT_ALWAYS": "can", "ENEMY": "enemy", "DIFFER": "differ",
    "NOT": "not", "NEVER": "not", "_NO": "no", "WITHOUT": "no", "LACKS": "no",
    "_IF": "if", "_UNLESS": "unless", "_EXCEPT": "unless", "_COMMA": ",",
    "ANY_OF_THESE": "any", "HIGHER": "higher", "LOWER": "lower",
    "BETTER": "better", "WORSE": "worse", "_MINIMUM": "limit", "_MAXIMUM": "limit",
    "REACHES": "≥", "AT_LEAST": "≥", "OR_MORE": "≥", "AT_MOST": "≤", "OR_LESS": "≤",
    "EXCEEDS": ">", "ABOVE": ">", "FALLS_SHORT": "<", "BELOW": "<",
    "ALWAYS": "always", "_ONLY": "only",
    "YOU": "you", "YOUR": "you", "THEIR": "they", "ANYONE": "they",
    "hold": "hold", "wear": "wear", "gain": "gain", "safer": "safer", "both of these": "both",
    "for each full": "full", "for every full": "full", "per full": "full",
}  # fmt: skip

#: The terminals that each phrase can be.
TERMINALS: dict[str, list[str]] = {",": ["_COMMA"]}
for _terminal, _phrases in _PHRASES.items():
    for _phrase in _phrases.split(", "):
        TERMINALS.setdefault(_phrase, []).append(_terminal)
