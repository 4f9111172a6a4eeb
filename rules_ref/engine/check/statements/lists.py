"""Lists of names in a statement: "armor and Ward never apply", "against a hex or a curse"."""

from lark import Token

CONDITION_WORDS = ("_IF", "_ONLY_IF", "_UNLESS")
OPENS_A_PREDICATE = ("VERB", "_IS", "ALWAYS", "NEVER", "NOT", "NOT_ALWAYS", "CAN")


def main_clause(tokens: list[Token]) -> list[Token]:
    """The tokens before any condition. Within one, "and" and "or" join whole clauses."""
    for place, token in enumerate(tokens):
        if token.type in CONDITION_WORDS:
            return tokens[:place]
    return list(tokens)


def mark_alternatives(tokens: list[Token], commas: list[int]) -> None:
    """In "against A, B or C" the comma stands for the "or" too."""
    clause = main_clause(tokens)
    for token in clause:
        if token.type == "_OR":
            token.type = "_OR_NAME"
    kinds = [token.type for token in clause]
    for comma in reversed(commas):
        joiner = end_of_names(comma, kinds)
        if joiner == comma or kinds[joiner : joiner + 1] != ["_OR_NAME"]:
            continue
        # In "against a hex, armor or Ward applies" the names run into a verb, and are subjects.
        end = end_of_names(joiner + 1, kinds)
        if end == len(kinds) or any(joiner < later <= end for later in commas):
            tokens.insert(comma, clause[joiner])


def end_of_names(place: int, kinds: list[str]) -> int:
    while place < len(kinds) and kinds[place] in ("NAME", "_NO", "NUMBER"):
        place += 1
    return place


def one_for_each_subject(tokens: list[Token]) -> list[list[Token]]:
    """The statement once for each of its subjects. "Neither" has become a "never" before them."""
    kinds = [token.type for token in main_clause(tokens)]
    for end in range(3, len(kinds)):
        if kinds[end - 2 : end] == ["_AND", "NAME"] and kinds[end] in OPENS_A_PREDICATE:
            break
    else:
        return [tokens]
    start = end - 2
    while start and is_a_subject(kinds, start - 1):
        start -= 1
    if start == end - 2:
        return [tokens]  # As in "with a blade and a buckler, you hit".
    before, after = tokens[:start], tokens[end:]
    if before and before[-1].type == "NEVER":
        after.insert(0, before.pop())
    subjects = [token for token in tokens[start:end] if token.type == "NAME"]
    return [[*before, subject, *after] for subject in subjects]


def is_a_subject(kinds: list[str], place: int) -> bool:
    """A name right after a word such as "with" belongs to that word."""
    return kinds[place] == "NAME" and (place == 0 or kinds[place - 1] in ("NAME", "NEVER"))
