"""Holding a claim about a roll to what its sentence says of the throw, and of who makes it."""

import ast
import re
from fractions import Fraction

from rules_ref.dice import Roll, Verdict, chance_that
from rules_ref.engine.check import answers
from rules_ref.engine.check.beside import CLAUSE_START, hold_owner, sides_of
from rules_ref.engine.check.expressions import source_of, things_in
from rules_ref.engine.check.labels import NEGATION, endings, sentence_of
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Verb, Vocabulary, key
from rules_ref.engine.parse.markup import CLAIM_END, CLAIM_START
from rules_ref.engine.parse.model import Claim

NUMBER = rf"{CLAIM_START}\+?(\d+){CLAIM_END}"
ROLLED = re.compile(rf".*\broll(?:s|ed)? (?:an? )?(?:natural )?{NUMBER}(.*)", re.DOTALL)
SUPPOSING = re.compile(r"\b(?:would|could|had|if|but|needs?|instead|next|again|then|\w*roll\w*)\b")
ROLLER = re.compile(rf"{CLAUSE_START}(\w+) (?:needs (?:an? )?|rolls (?:an? )?{NUMBER},? and )$")
NEED = re.compile(r"\bneed(?:s|ed)? (?:to roll )?(?:(\w+(?: \w+)?) )??(?:an? )?$")
#: For each end of a roll's good throws: how it is rightly said, and the words for the other way.
WRONG_BOUNDS = {
    "needs": ("or more", "at most|or (?:less|lower|under|below)"),
    "needs_at_most": ("or less", "at least|or (?:more|higher|over|above)"),
}


def roll_in(target: ast.expr, scope: Scope) -> tuple[Roll, ast.expr] | None:
    """The roll that a target such as `shot.roll.of(4)` or `check.needs` asks, and its path."""
    node = scope.defined(target)
    node = getattr(node, "func", node)
    if not isinstance(node, ast.Attribute):
        return None
    roll = scope.evaluate(node.value)
    if not isinstance(roll, Roll):
        return None
    return roll, scope.defined(node.value)


def hold_die(claim: Claim, target: ast.expr, scope: Scope) -> None:
    """What follows "she rolls 4" is about that 4, and about her roll."""
    rolled = ROLLED.match(sentence_of(claim.before))
    call = scope.defined(target)
    if not rolled or SUPPOSING.search(rolled[2]) or not isinstance(call, ast.Call):
        return
    found = roll_in(target, scope)
    if not found or len(call.args) != 1:
        return
    die = scope.evaluate(call.args[0])
    said = [int(each) for each in (rolled[1], *re.findall(NUMBER, rolled[2]))]
    if die not in said and found[0].total(die) != said[0]:
        raise Disagreement(f"the die shows {rolled[1]}, but this is about a roll of {die}")
    if die == said[0]:
        hold_roller(claim, target, scope)


def hold_roller(claim: Claim, target: ast.expr, scope: Scope) -> None:
    """Whoever "needs" a number or "rolls" one is the side that makes the roll."""
    roller = ROLLER.search(sentence_of(claim.before))
    found = roller and roll_in(target, scope)
    if roller and found:
        side = scope.vocabulary(target).owner_of(source_of(found[1], scope))
        hold_owner(roller[1], side, found[1], found[0], scope)


def hold_bound(claim: Claim, target: ast.expr, scope: Scope) -> None:
    """Whoever needs 9 needs "9 or more", and neither "9 or less" nor "more than 9"."""
    source = source_of(target, scope)
    need = source in WRONG_BOUNDS and NEED.search(claim.before)
    if not need or not roll_in(target, scope):
        return
    right, wrong = WRONG_BOUNDS[source]
    said = re.match(rf" (?:{wrong})\b", claim.after)
    scenes = [each for each in things_in(scope).values() if sides_of(each, scope.vocabulary())]
    if not said and len(scenes) < 2:  # One roll may need more than another does.
        said = re.fullmatch(rf"\w+ than|over|under|above|below|{wrong}", need[1] or "")
    if said:
        raise Disagreement(f"the text says {said[0].strip()!r}, but this number {right} is needed")


def chance_that_it(verb: Verb, roll: Roll, vocabulary: Vocabulary) -> Fraction:
    def happens(verdict: Verdict) -> bool:
        return answers.truth(verb.outcome, verdict, "", vocabulary) == verb.yes

    return chance_that(roll, happens)


def hold_chance(claim: Claim, target: ast.expr, value: object, scope: Scope) -> None:
    """In "she is hit 75% of the time", the chance is that of being hit."""
    vocabulary = scope.vocabulary(target)
    if not (isinstance(value, Fraction) and claim.after.startswith(" of the time")):
        return
    found = roll_in(target, scope)
    for lead, words in endings(sentence_of(claim.before).rstrip()):
        verb = vocabulary.verbs.get(key(words))
        if not (found and verb) or NEGATION.search(lead):
            continue
        if chance_that_it(verb, found[0], vocabulary) == 1 - value != value:
            raise Disagreement(f"this is the chance of the opposite of {words!r}")
        return
