"""Holding the sentence around an {n} to its target: its label, its owner, its unit and its die."""

import ast
import re
from dataclasses import dataclass, is_dataclass
from fractions import Fraction
from typing import Any

from rules_ref.dice import Roll, Verdict
from rules_ref.engine.check import units_of_measure
from rules_ref.engine.check.answers import parse_answer
from rules_ref.engine.check.labels import Label, label_before, sentence_of
from rules_ref.engine.check.numbers import as_number, parse_number
from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.targets import attributes_of, objects_in, source_of
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Term, arguments
from rules_ref.engine.parse.markup import CLAIM_END, CLAIM_START
from rules_ref.engine.parse.model import Claim
from rules_ref.engine.parse.typography import plain
from rules_ref.model.inputs import DIE

_CLAIM = rf"{CLAIM_START}[^{CLAIM_END}]*{CLAIM_END}"
_SUBJECT = r"(?:^|[,;] |\b(?:and|so|but|then) )(?:(?:[Tt]he|[Aa]n?) )?(\w+)"
#: Before a label: "Dace's", "Dace has", "Dace has Brawn 3 and".
_OWNER = re.compile(
    rf"(?:(\w+)'s|{_SUBJECT},? (?:has|had|with|whose)(?: \w+ {_CLAIM}(?:,|,? and))*)(?: an?)? $"
)
#: Before an outcome word, and before anything about a roll.
_ROLLS_AND = rf"roll(?:s|ed) (?:an? )?{_CLAIM},? and"
_DOER = re.compile(rf"{_SUBJECT} (?:{_ROLLS_AND} )?(?:(?:is|never|still) )?$")
_ROLLER = re.compile(rf"{_SUBJECT} (?:need(?:s|ed)|{_ROLLS_AND}) (?:an? )?$")
_ROLLED = re.compile(rf".*\broll(?:s|ed)? (?:an? )?(?:natural )?({_CLAIM})(.*)")
#: After one of these, a sentence may be about another throw.
_SUPPOSING = re.compile(r"\b(?:would|could|had|if|but|needs?|instead|next|again|then|\w*roll\w*)\b")
#: Before this, a number is not its label's value: "beats his DV 75% of the time", "DV is 2 lower".
_ANOTHER_MEASURE = re.compile(
    r" (?:of the time|(?:points? )?(?:more|less|higher|lower|above|below))"
)
#: What a Roll works out. Its bonus and the number that it is against may be any quantity.
_OF_A_ROLL = ("needs", "needs_at_most", "chance", "hit_chance", "chance_of", "total")


@dataclass
class Surroundings:
    """A claim whose text is right, and all that is needed to judge the words around it."""

    claim: Claim
    target: ast.expr
    value: Any
    edition: str
    scope: Scope

    def __post_init__(self) -> None:
        self.vocabulary = self.scope.vocabulary(self.target)
        self.source = source_of(self.target, self.scope)
        self.sentence = sentence_of(self.claim.before)
        self.things = objects_in(self.scope)

    def check(self) -> None:
        self._check_roll()
        answer = parse_answer(self.claim.text, self.vocabulary)
        doer = _DOER.search(self.sentence)
        if answer and doer and answer.verb.outcome.owner:
            is_passive = doer[0].endswith(" is ")
            said = is_passive and parse_answer(f"is {self.claim.text}", self.vocabulary)
            self._check_owner(doer[1], (said or answer).verb.outcome.owner, self.target)
        if as_number(self.value) is None:
            return
        self._check_unit()
        label = label_before(self.claim.before, self.vocabulary)
        if label and not _ANOTHER_MEASURE.match(self.claim.after):
            self._check_label(label)

    def _check_label(self, label: Label) -> None:
        """A label names the target, or at least a quantity in the example that has its value."""
        found = _OWNER.search(label.lead)
        owner = (found[1] or found[2]) if found else ""
        names, is_input = {self.source}, self.scope.is_input(self.target)
        if is_input and isinstance(self.target, ast.Name):  # `his_score` is a score.
            names = {self.source, self.source.rpartition("_")[2], *self.scope.given[self.target.id]}
        if label.is_denied:
            if self.claim.after.startswith(".") and self._values(label, owner) == {self.value}:
                raise Disagreement(f"the text says that {label.words} is not this, but it is")
        elif any(map(label.fits, names)):
            label.check_side(self.source, self.vocabulary)
            if not self.claim.after.startswith(" to "):  # One "has a DV of 2 to beat".
                self._check_owner(owner, self.vocabulary.owner_of(self.source), self.target)
        elif any(map(self._is_declared, names)):
            values = self._values(label, owner) or self._values(label, "")
            # An input may be any quantity's value, unless the example has that quantity too.
            is_sure = bool(values) if is_input else label.is_sure
            if is_sure and self.value not in values:
                raise label.mismatch(self.source, self.vocabulary)

    def _is_declared(self, name: str) -> bool:
        """Whether the game says what this is. It does not, of arithmetic or a bare function."""
        declared = [each.name for game in self.vocabulary.games for each in game.results]
        declared += [*self.vocabulary.inputs, *(_OF_A_ROLL if self._roll() else ())]
        return name in declared or bool(self.vocabulary.label_for(name))

    def _values(self, label: Label, owner: str) -> set[int]:
        """The values of all that a label names in the example, or of the owner's alone."""
        things = objects_in(self.scope, self.edition)
        holders = [*things.values(), *(game.rules for game in self.vocabulary.games)]
        for thing in things.values():
            holders += self._sides(thing)
        character, values = things.get(owner.lower()), set()
        for term in label.terms:
            side = self.vocabulary.owner_of(term.name)
            for holder in holders:
                if character is None or getattr(holder, side, holder) == character:
                    found = [getattr(holder, name, None) for name in attributes_of(term)]
                    values |= {each for each in found if isinstance(each, int)}
        return values

    def _sides(self, scene: object) -> list[Any]:
        sides = set(self.vocabulary.sides.values())
        return [getattr(scene, side) for side in sides if hasattr(scene, side)]

    def _holder(self, side: str, path: ast.expr) -> object:
        """The character whose value a path gives: the one in it, or that side of its scene."""
        while isinstance(path, ast.Attribute | ast.Call):
            path = self.scope.defined(path.value if isinstance(path, ast.Attribute) else path.func)
            value = self.scope.evaluate(path)
            if self._sides(value):
                return getattr(value, side, None)
            if is_dataclass(value) and not isinstance(value, Roll | Verdict | type):
                return value
        return None

    def _check_owner(self, name: str, side: str, path: ast.expr) -> None:
        """Object if the value is that of the named character's foe, or of another in the story."""
        named = self.things.get(name.lower())
        holder = self._holder(side, self.scope.defined(path))
        if (
            named is None
            or holder in (None, named)
            or getattr(named, self.source, ()) == self.value
        ):
            return
        names = [each.capitalize() for each in self.things if self.things[each] == holder]
        told = set(names) & set(re.findall(r"\w+", f"{self.claim.before} {self.claim.after}"))
        casts = map(self._sides, self.things.values())
        if told or any(holder in cast and named in cast for cast in casts):
            right = names[0] if names else "the other side"
            raise Disagreement(
                f"the text says this of {name}, but {ast.unparse(path)} is {right}'s"
            )

    def _check_unit(self) -> None:
        after = re.match(r"[ -]?([a-z]+)\b", plain(self.claim.after))
        unit = after[1] if after else ""
        if unit not in units_of_measure.KNOWN and not units_of_measure.is_declared(
            unit, self.vocabulary
        ):
            return
        for declared in self.vocabulary.declared:
            is_source = declared.unit and Term(declared).labels(self.source)
            if is_source and units_of_measure.usual(declared.unit) != units_of_measure.usual(unit):
                raise Disagreement(f"the text says {unit}, but {self.source} is in {declared.unit}")

    def _roll(self) -> ast.expr | None:
        """The path of the roll that a target such as `shot.roll.of(4)` or `check.needs` asks."""
        node = self.scope.defined(self.target)
        node = getattr(node, "func", node)
        if isinstance(node, ast.Attribute) and isinstance(self.scope.evaluate(node.value), Roll):
            return self.scope.defined(node.value)
        return None

    def _die(self) -> Any:
        """The throw that the target is about, if it is a call with an argument named `die`."""
        call = self.scope.defined(self.target)
        if not isinstance(call, ast.Call):
            return None
        function = self.scope.evaluate(call.func)
        given = {each.arg: each.value for each in call.keywords}
        if hasattr(function, "__code__"):
            given.update(zip(arguments(function), call.args, strict=False))
        return self.scope.evaluate(given[DIE]) if DIE in given else None

    def _check_roll(self) -> None:
        """What follows "Ann rolls 4" is about that 4, and about her roll."""
        path = self._roll()
        roller, rolled = _ROLLER.search(self.sentence), _ROLLED.match(self.sentence)
        said: list[Fraction] = []
        if rolled and parse_number(rolled[1][1:-1]) and not _SUPPOSING.search(rolled[2]):
            written = [parse_number(c[1:-1]) for c in re.findall(_CLAIM, rolled[1] + rolled[2])]
            said = [number.value for number in written if number]
        if said and (die := self._die()) is not None:
            # "Rolls 14" may give a total. It does not if the example typed that number in.
            is_total = said[0] not in map(self.scope.names.get, self.scope.given)
            if path:
                is_total = self.scope.evaluate(path).total(die) == said[0]
            if die not in said and not is_total:
                raise Disagreement(f"the die shows {said[0]}, but this is about a roll of {die}")
            roller = roller if die == said[0] else None
        if path and roller:
            side = self.vocabulary.owner_of(source_of(path, self.scope))
            self._check_owner(roller[1], side, path)
