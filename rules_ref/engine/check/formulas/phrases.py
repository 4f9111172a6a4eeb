"""Every word of a formula but the game's own, by its terminal in grammar.lark. No articles."""

PHRASES = {
    "_AND": "and",
    "_OR": "or",
    "_BUT": "but",
    "_OF": "of",
    "_BY": "by",
    "_THEN": "then, and then",
    "_YOUR": "your, his, her, their, its, enemy 's, character 's",
    "_POSSESSIVE": "'s",
    "_OPEN": "(",
    "_CLOSE": ")",
    # Comparisons
    "_IS": "is, are, =, equals, is equal to, comes to",
    "REACHES": "reaches, reach, equals or exceeds, equals or beats, meets or exceeds,"
    " meets or beats, matches or exceeds, matches or beats, ≥",
    "EXCEEDS": "exceeds, exceed, beats, greater than, higher than, more than, above, over",
    "FALLS_SHORT": "falls short of, falls below, less than, lower than, fewer than, below, under",
    "AT_LEAST": "at least, no less than, no fewer than, equal to or greater than,"
    " equal to or higher than, equal to or over,"
    " equal to or above, greater than or equal to, higher than or equal to",
    "AT_MOST": "at most, no more than, equal to or less than, equal to or lower than,"
    " equal to or under, equal to or below, less than or equal to, lower than or equal to",
    "OR_MORE": "or more, or higher, or greater, or above, or over",
    "OR_LESS": "or less, or lower, or fewer, or below, or under",
    # Arithmetic
    "_PLUS": "+, plus, add, increased by",
    "_MINUS": "-, minus, less, subtract, reduced by",
    "_TIMES": "×, *, x, times, multiplied by, multiply by",
    "_DIVIDED": "÷, /, divided by, divide by",
    "_FOR_EACH": "for each, for every, per, for each full, for every full, per full",
    "_POINTS_OF": "point of, points of",
    "_TWICE": "twice, double",
    "_HALF": "half, half of",
    "_DOUBLED": "doubled, double it",
    "_HALVED": "halved, halve it",
    "DOWN": "rounded down, round down, rounding down",
    "UP": "rounded up, round up, rounding up, or part thereof",
    "NEAREST": "rounded to nearest, rounded to nearest whole number, round to nearest",
    "_SUM_OF": "sum of, total of",
    "_GREATER_OF": "greater of, higher of, larger of, greatest of, highest of",
    "_LESSER_OF": "lesser of, lower of, smaller of, least of, lowest of",
    "_WHICHEVER_HIGHER": "whichever is higher, whichever is greater, whichever is larger,"
    " whichever is more, whichever is highest, whichever is greatest",
    "_WHICHEVER_LOWER": "whichever is lower, whichever is less, whichever is smaller,"
    " whichever is lesser, whichever is lowest, whichever is least",
    "_MINIMUM": "minimum, min, minimum of, to minimum of, with minimum of, never less than,"
    " never fewer than",
    "_MAXIMUM": "maximum, max, maximum of, to maximum of, with maximum of, up to,"
    " up to maximum of, never more than",
}

#: The terminal that each phrase is.
TERMINALS = {",": "_COMMA"}
for _terminal, _phrases in PHRASES.items():
    TERMINALS |= dict.fromkeys(_phrases.split(", "), _terminal)
