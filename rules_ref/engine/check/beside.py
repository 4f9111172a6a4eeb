"""Holding a claim to the words beside it: its label, its owner, its unit and the die rolled."""

import ast
import re
from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from rules_ref.dice import Roll, Verdict
from rules_ref.engine.check import answers, measures
from rules_ref.engine.check.expressions import attributes_of, source_of, things_in
from rules_ref.engine.check.labels import Label, label_before, sentence_of, trigger_before
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Term, Vocabulary, key
from rules_ref.engine.parse.markup import CLAIM_END
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain, tidy

CLAUSE_START = r"(?:^|[,;] |\b(?:and|so|but|then) )(?:(?:[Tt]he|[Aa]n?) )?"
OWNER = re.compile(rf"(?:(\w+)'s|{CLAUSE_START}(\w+),? (?:has|had|with|whose))(?: an?)?\s+$")
DOER = re.compile(rf"{CLAUSE_START}(\w+)\s+$")
YOURS = re.compile(r"(?:^|\b(?:you|then|and) )(?:add|roll|take|subtract) $", re.IGNORECASE)


def sides_of(scene: object, vocabulary: Vocabulary) -> dict[str, Any]:
    sides = set(vocabulary.sides.values())
    return {side: getattr(scene, side) for side in sides if hasattr(scene, side)}


def mislabelled(label: Label, source: str, vocabulary: Vocabulary) -> Disagreement:
    right = vocabulary.label_for(source)
    if right:
        return Disagreement(f"the text calls this {label.words}, but {source} is {right}")
    return Disagreement(
        f"nothing says that {source or 'the target'} is {label.words}; aim at what is, or declare"
        f" Result({source!r}, ({label.words!r},))"
    )


def values_labelled(label: Label, scope: Scope, vocabulary: Vocabulary) -> Iterator[Any]:
    """Everything in the example that the label could rightly name."""
    holders = [*things_in(scope).values(), *(game.rules for game in vocabulary.games)]
    for thing in things_in(scope).values():
        holders += sides_of(thing, vocabulary).values()
    for term in label.terms:
        for attribute in attributes_of(term):
            for holder in holders:
                value = getattr(holder, attribute, None)
                if isinstance(value, int):
                    yield value


def hold_label(claim: Claim, target: ast.expr, value: Any, scope: Scope) -> None:
    vocabulary, source = scope.vocabulary(target), source_of(target, scope)
    label = label_before(claim.before, vocabulary)
    if not label:
        return
    if scope.is_input(target) and not vocabulary.label_for(source):
        source = source.rpartition("_")[2]  # `his_score` is a score.
    if label.fits(source):
        hold_side(label, source, vocabulary)
        owner = OWNER.search(label.lead)
        if owner and not claim.after.startswith(" to "):  # One "has a DV of 2 to beat".
            hold_owner(owner[1] or owner[2], vocabulary.owner_of(source), target, value, scope)
        return
    if not vocabulary.label_for(source) or key(label.words) not in vocabulary.labels:
        return
    others = list(values_labelled(label, scope, vocabulary))
    is_worked_out = source in vocabulary.rules and source not in vocabulary.inputs
    is_worked_out = is_worked_out or isinstance(scope.defined(target), ast.Call)
    if value not in others and (others or is_worked_out):
        raise mislabelled(label, source, vocabulary)


def hold_denial(claim: Claim, target: ast.expr, value: Any, scope: Scope) -> None:
    """ "Her DV is not 5." is false if every DV in the example is 5, and hers is among them."""
    affirmed, denials = re.subn(r"(?: not|n't) $", " ", claim.before)
    if not denials or not claim.after.startswith("."):
        return
    vocabulary, source = scope.vocabulary(target), source_of(target, scope)
    label = label_before(affirmed, vocabulary)
    if not label or not label.fits(source):
        return
    owner = OWNER.search(label.lead)
    named = owner and things_in(scope).get((owner[1] or owner[2]).lower())
    is_anothers = owner and named is not holder_of(target, vocabulary.owner_of(source), scope)
    if not is_anothers and set(values_labelled(label, scope, vocabulary)) == {value}:
        raise Disagreement(f"the text says that {label.words} is not {claim.text}, but it is")


def hold_side(label: Label, source: str, vocabulary: Vocabulary) -> None:
    is_shared = any(source == each.attribute for each in vocabulary.inputs.values())
    owner = vocabulary.owner_of(source)
    if label.side and owner and label.side != owner and not is_shared:
        raise Disagreement(f"{label.words} is the {owner}'s, and not the {label.side}'s")


def holder_of(target: ast.expr, side: str, scope: Scope) -> object:
    """The character whose value a target is: the one in its path, or that side of its scene."""
    node: Any = scope.defined(target)
    while isinstance(node, ast.Attribute | ast.Call):
        node = next(ast.iter_child_nodes(node))  # One step nearer the start of the path.
        value = scope.evaluate(node)
        if sides_of(value, scope.vocabulary()):
            return getattr(value, side, None)
        if is_dataclass(value) and not isinstance(value, Roll | Verdict | type):
            return value
    return None


def hold_owner(name: str, side: str, target: ast.expr, value: Any, scope: Scope) -> None:
    """Object if the character who is named is the one on the other side."""
    things = things_in(scope)
    named = things.get(name.lower())
    if named is None:
        return
    holder = holder_of(target, side, scope)
    if holder is None or holder == named:
        return
    if getattr(named, source_of(target, scope), None) == value:
        return
    for thing in things.values():
        cast = list(sides_of(thing, scope.vocabulary()).values())
        if holder in cast and named in cast:
            right = next((each for each in things if things[each] is holder), "the other side")
            raise Disagreement(
                f"the text says this of {name}, but {ast.unparse(target)} is {right}'s"
            )


def hold_doer(claim: Claim, text: str, target: ast.expr, scope: Scope) -> None:
    answer = answers.parse_answer(text, scope.vocabulary(target))
    doer = DOER.search(re.sub(r"\b(?:is|never|still) $", "", sentence_of(claim.before)))
    if answer and doer and answer.verb.outcome.owner:
        hold_owner(doer[1], answer.verb.outcome.owner, target, answer, scope)


def hold_unit(claim: Claim, target: ast.expr, scope: Scope) -> None:
    vocabulary, source = scope.vocabulary(target), source_of(target, scope)
    word = re.match(r"[ -]?([a-z]+)\b", plain(claim.after))
    if not word or not (word[1] in measures.KNOWN or measures.is_declared(word[1], vocabulary)):
        return
    for declared in vocabulary.declared:
        is_source = declared.unit and Term(declared).labels(source)
        if is_source and measures.usual(declared.unit) != measures.usual(word[1]):
            raise Disagreement(f"the text says {word[1]}, but {source} is in {declared.unit}")


def hold_echo(claim: Claim, value: Any) -> None:
    """A number that is so "as well" has been given before."""
    says_again = re.match(r" (?:as well|too)\b[.,;]", claim.after) or claim.before.endswith(
        " also "
    )
    earlier = re.findall(rf"(\d+){CLAIM_END}", claim.before)
    compares = says_again and earlier and "edition" in sentence_of(claim.before)
    if compares and str(value).lstrip("-").partition(" ")[0] not in earlier:
        raise Disagreement(f"the text says that this is {tidy(claim.text)} again, but it differs")


def hold_formula(claim: Claim, source: str, is_declared: bool, vocabulary: Vocabulary) -> bool:
    """Hold the words before a formula to its rule. Gives whether the rule is the reader's own."""
    trigger = trigger_before(claim.before, vocabulary)
    if trigger:
        outcome = trigger.verb.outcome
        meaning = answers.meaning_of_true(outcome, source, vocabulary)
        if meaning is None or (meaning == trigger.verb.yes) == trigger.negated:
            raise Disagreement(f"the words before this formula are not what {source} decides")
        return False
    label = label_before(claim.before, vocabulary)
    if not label:
        return bool(YOURS.search(sentence_of(claim.before)))
    if label.fits(source):
        hold_side(label, source, vocabulary)
        return label.lead.lower().endswith("your ")
    # "When you parry, your DV is …" may borrow the sum of another rule.
    is_sure = is_declared and not re.search(r"(?i)\b(when|whenever|if|while)\b", label.lead)
    if is_sure and key(label.words) in vocabulary.labels:
        raise mislabelled(label, source, vocabulary)
    return False
