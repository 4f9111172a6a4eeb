"""Which of its meanings each name in a sentence has, and whose it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from lark import Token

from rules_ref.dice import Roll
from rules_ref.engine.check import measures
from rules_ref.engine.check.statements.getters import Getter, applied
from rules_ref.engine.check.statements.rewrites import ROLLED
from rules_ref.engine.check.statements.scanner import ENEMY, YOU, Phrase
from rules_ref.engine.check.statements.world import World
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Rule, Term, Vocabulary, key
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.games import Outcome, Result
from rules_ref.model.inputs import DIE, EDITION, Input

TARGET = "<target>"
TOTAL = "total"
#: Words that speak of a roll's total without naming it.
OF_THE_TOTAL = ("_ADD", "_SUBTRACT", "OR_MORE", "OR_LESS")


@dataclass(frozen=True)
class Target:
    """What a statement or a formula is aimed at. It may be aimed at nothing."""

    name: str = ""
    rule: Rule | None = None
    result: Result | None = None
    #: The arguments that are held still, and the edition of the place where it stands.
    fixed: Mapping[str, Any] = field(default_factory=dict)
    #: Whether the words before it make "you" the target's owner.
    is_yours: bool = False


def total_of(roll: Roll, die: int) -> int:
    return die + roll.bonus


def both_readings(die: int, total: int) -> int:
    if die != total:
        raise Problem("something is added to this roll; say 'a natural …' or 'your total is …'")
    return die


class Names:
    def __init__(
        self, tokens: Sequence[Token], target: Target, vocabulary: Vocabulary, *, editions: bool
    ) -> None:
        """With `editions`, the sentence must hold in each edition unless it says which."""
        self.vocabulary = vocabulary
        self.target = target
        self.world = World(vocabulary, target.fixed)
        self.checks_sides = not target.rule or vocabulary.is_the_games(target.rule)
        self.you = self.enemy = ""
        if target.is_yours:
            self.you = vocabulary.owner_of(target.name)
        self.reads_target = False
        #: Ends a counterexample, if the sentence could have meant another rule.
        self.guess = ""
        self.used: list[Term] = []
        terms = []
        for token in tokens:
            terms += vocabulary.terms.get(token.value.words, [])
            if token.type in OF_THE_TOTAL and not target.name:
                terms += vocabulary.terms.get(TOTAL, [])
        self.mention(terms, editions)
        if target.rule:
            self.world.use(TARGET, target.rule)
        elif not target.result:
            self.use_usual_rules(tokens)
        for token in sorted(tokens, key=self.is_ambiguous):
            is_known = token.type == "NAME" and token.value.words in vocabulary.terms
            if is_known and not self.is_label(token.value):
                self.world.use(self.term(token.value).name)

    def mention(self, terms: list[Term], editions: bool) -> None:
        if editions:
            self.world.mentioned.add(EDITION)
        for term in terms:
            if term.value is None or not self.is_also_a_quantity(term):
                self.world.mentioned.add(term.name)
        for declared in [self.target.result, *(term.declared for term in terms)]:
            if isinstance(declared, Result):
                self.world.given.update({each.path: each for each in declared.given})

    def is_also_a_quantity(self, term: Term) -> bool:
        """ "Brawn" is a quantity, and only by the way a value of the attribute that is used."""
        others = self.vocabulary.terms.get(key(str(term.value)), [])
        return any(other.value is None for other in others)

    def is_ambiguous(self, token: Token) -> bool:
        return len({each.name for each in self.vocabulary.terms.get(token.value.words, [])}) > 1

    def use_usual_rules(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            if token.type == "VERB":
                usual = self.usual_source(self.vocabulary.verbs[token.value.words].outcome)
                if usual and usual.name in self.vocabulary.rules:
                    self.world.use(usual.name)

    def rules_answering(self, outcome: Outcome) -> list[str]:
        names = []
        for each in self.vocabulary.outcomes:
            if each.name == outcome.name:
                names += [each.name, *each.also, *each.opposite]
        return [name for name in names if name in self.vocabulary.rules]

    def usual_source(self, outcome: Outcome) -> Result | None:
        """What an outcome is asked of when the sentence does not say."""
        if hasattr(self.vocabulary.scene, outcome.name):
            return Result(outcome.name)
        names = self.rules_answering(outcome)
        in_use = [name for name in names if name in self.world.sources]
        if names:
            return Result((in_use or names)[0])
        if hasattr(self.vocabulary.scene, "roll"):
            return Result("roll")
        return None

    def note_guess(self, outcome: Outcome, asked: str) -> None:
        """A counterexample from a rule that the author did not mean would look wrong."""
        rules = self.rules_answering(outcome)
        others = [name for name in rules if name != asked]
        if asked in rules and others:
            self.guess = f" (judged as <{asked}>; if you mean <{others[0]}>, end with that)"

    def is_label(self, phrase: Phrase) -> bool:
        """Whether the words name the target, and not one of its arguments."""
        name = self.target.name
        terms = self.vocabulary.terms.get(phrase.words, [])
        given = {*self.world.sources.get(TARGET, ()), *self.world.given}
        if not name or any(term.name in given for term in terms):
            return False
        if any(term.labels(name) for term in terms):
            return True
        return not self.checks_sides and f" {phrase.words} " in f" {key(name)} "

    def meanings(self, phrase: Phrase) -> list[Term]:
        """Those on the side that is named come first: "your Power" may be the target's."""
        side = self.side_of(phrase)
        for word, named in self.vocabulary.sides.items():
            sided = self.vocabulary.terms.get(f"{word} {phrase.words}")
            if named == side and sided and self.checks_sides:
                return sided
        return self.vocabulary.meanings(phrase.words)

    def term(self, phrase: Phrase, *, as_result: bool = False, as_state: bool = False) -> Term:
        def rank(term: Term) -> tuple[bool, ...]:
            is_located = isinstance(term.declared, Input) and self.world.is_in_scene(term.declared)
            return (
                term.value is None or as_state,
                as_result and not term.is_input,
                self.world.is_argument(term.name) and term.is_input,
                term.value is None,
                is_located,
                not term.is_input,
            )

        return max(self.meanings(phrase), key=rank)

    def getter(self, phrase: Phrase, term: Term) -> Getter:
        self.used.append(term)
        self.hold_side(phrase, self.owner_of(phrase, term))
        if isinstance(term.declared, Result):
            return self.world.result(term.declared)
        is_variant = self.vocabulary.inputs[term.name] is not term.declared
        if is_variant and term.name not in self.world.fixed and phrase.words != key(term.name):
            self.world.free[term.name] = term.declared  # "Rating" has a range of its own.
        return self.world.quantity(term.name)

    def owner_of(self, phrase: Phrase, term: Term) -> str:
        """The dice are the roller's, and an argument called "DV" is whoever's a DV is."""
        vocabulary = self.vocabulary
        aimed_at = vocabulary.results.get(self.target.name)
        if term.name == DIE and aimed_at and not aimed_at.is_number:
            return aimed_at.owner
        owner = term.declared.owner or vocabulary.owner_of(term.name)
        owners = {each.declared.owner for each in self.meanings(phrase)} - {""}
        if not owner and len(owners) == 1:
            return owners.pop()
        return owner

    def value(self, phrase: Phrase, *, as_result: bool = False) -> Getter:
        if phrase.words == TOTAL and TOTAL not in self.vocabulary.terms:
            return self.total()
        if phrase.words == ROLLED and ROLLED not in self.vocabulary.terms:
            return applied(both_readings, self.world.quantity(DIE), self.total())
        if self.is_label(phrase):
            self.hold_side(phrase, self.vocabulary.owner_of(self.target.name))
            return self.aim()
        term = self.term(phrase, as_result=as_result)
        if term.value is not None:
            raise Problem(f"{phrase.words!r} is not a quantity; put 'with' or 'against' before it")
        return self.getter(phrase, term)

    def aim(self) -> Getter:
        self.reads_target = True
        if self.target.rule:
            return self.world.caller(self.target.rule)
        if self.target.result:
            return self.world.result(self.target.result)
        raise Problem("say which rule this is about; end it with a target, as in <name_of_rule>")

    def total(self) -> Getter:
        """What the target comes to. A roll comes to the dice and all that is added to them."""
        if not self.target.name and TOTAL in self.vocabulary.terms:
            return self.value(Phrase(TOTAL))
        if not self.target.name and hasattr(self.vocabulary.scene, "roll"):
            aim = self.world.result(Result("roll"))
        else:
            aim = self.aim()
        example = self.world.sample(aim)
        if isinstance(example, bool):
            raise Problem(f"{self.target.name} has no total; name what is compared")
        if not isinstance(example, Roll):
            return aim
        return applied(total_of, aim, self.world.quantity(DIE))

    def refuse_label(self, phrase: Phrase) -> NoReturn:
        name = self.target.name
        right = self.vocabulary.label_for(name) or self.vocabulary.spoken(name)
        said = self.vocabulary.spellings.get(phrase.words, phrase.words)
        raise Disagreement(f"the text calls this {said}, but {name} is {right}")

    def hold_side(self, phrase: Phrase, owner: str) -> None:
        """Within a sentence, "you" is one side, and "the enemy" is another."""
        if not (phrase.side and owner and self.checks_sides):
            return
        if phrase.side == YOU:
            self.you = self.you or owner
        if phrase.side == ENEMY:
            self.enemy = self.enemy or owner
        if self.you and self.you == self.enemy:
            raise Disagreement(f"the text calls the {self.side_word(owner)} both you and the enemy")
        said = self.side_of(phrase)
        if said != owner:
            spelled = self.vocabulary.spellings.get(phrase.words, phrase.words)
            raise Disagreement(
                f"the text says {spelled!r} of the {self.side_word(said)},"
                f" but the rules say it of the {self.side_word(owner)}"
            )

    def side_of(self, phrase: Phrase) -> str:
        others = set(self.vocabulary.sides.values()) - {self.you}
        if phrase.side == ENEMY and len(others) == 1:
            return others.pop()
        return {YOU: self.you, ENEMY: self.enemy}.get(phrase.side, phrase.side)

    def side_word(self, side: str) -> str:
        return next(word for word, named in self.vocabulary.sides.items() if named == side)

    def hold_units(self, tokens: Sequence[Token]) -> None:
        declared = [term.declared for term in self.used]
        declared += [each for each in self.vocabulary.results.values() if self.is_aim(each)]
        allowed = {measures.usual(each.unit) for each in declared}
        for token in tokens:
            if token.value.unit and measures.usual(token.value.unit) not in allowed:
                raise Disagreement(f"nothing here is measured in {token.value.unit}")

    def is_aim(self, result: Result) -> bool:
        return Term(result).labels(self.target.name)
