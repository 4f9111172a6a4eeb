"""What the words of a page stand for: an input, a result of the rules, or an outcome."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from operator import methodcaller
from types import ModuleType
from typing import Any

from rules_ref.engine.cases import parts_of
from rules_ref.engine.parse.findings import Problem
from rules_ref.engine.parse.typography import tidy
from rules_ref.model.games import Game, Outcome, Result
from rules_ref.model.guards import Checked
from rules_ref.model.inputs import DIE, EDITION, Input

Function = Callable[..., Any]

ARTICLES = re.compile(r"\b(?:the|your|its|their|an?)\b|'s\b|,")

#: What any game may say of a roll.
SUCCESS = Outcome("success", yes=("succeeds", "is a success"), no=("fails", "is a failure"))


@cache
def key(words: str) -> str:
    """What is left to tell one name from another: "the armor's AC" is "armor ac"."""
    words = ARTICLES.sub(" ", tidy(words).lower().replace("_", " "))
    return " ".join(re.sub(r"\bare\b", "is", words).split())


@cache
def arguments(rule: Function) -> dict[str, inspect.Parameter]:
    parameters = inspect.signature(rule).parameters.values()
    starred = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    return {each.name: each for each in parameters if each.kind not in starred}


@dataclass(frozen=True, eq=False)
class Term:
    """One thing that some words can mean."""

    declared: Input | Result
    #: The one value that the words say it has, such as "blast" for the kind of attack.
    value: Any = None

    @property
    def name(self) -> str:
        return self.declared.name

    @property
    def is_input(self) -> bool:
        return isinstance(self.declared, Input)

    @property
    def is_a_number(self) -> bool:
        return self.value is None and is_a_number(self.declared)

    def labels(self, name: str) -> bool:
        """Whether these words are right for the function, constant or attribute of that name."""
        if self.value is not None or not name:
            return False
        if isinstance(self.declared, Input):
            return name in (self.name, self.declared.attribute)
        return name == self.name or name in self.declared.also


@dataclass(frozen=True)
class Verb:
    outcome: Outcome
    yes: bool


def listed(module: ModuleType, name: str) -> Sequence[Any]:
    declared = getattr(module, name, ())
    if isinstance(declared, Input | Result | Outcome):
        return [declared]
    return list(declared)


def is_a_number(declared: Input | Result) -> bool:
    if isinstance(declared, Result):
        return declared.is_number
    return declared.name != DIE and not any(isinstance(v, str | bool) for v in declared.values[:1])


def _plain_form(phrase: str) -> str:
    """ "applies" as it is in "does not apply", and "is hit" with no "is"."""
    if phrase.startswith("is "):
        return phrase.removeprefix("is ")
    return re.sub(
        r"(?<=ss|ch|sh)es\b|(?<!s)s\b", "", re.sub(r"(?<=\w\w)ies\b", "y", phrase), count=1
    )


class Vocabulary:
    """The words of some house files and games. The first to use a word has it."""

    def __init__(
        self, house: Iterable[ModuleType], games: Sequence[Game], others: Iterable[Game] = ()
    ) -> None:
        """The `others` lend their words for outcomes, and nothing else."""
        self.terms: dict[str, list[Term]] = {}
        self.spellings: dict[str, str] = {}
        self.verbs: dict[str, Verb] = {}
        #: Labels that need no "is" after them.
        self.verbal: set[str] = set()
        self.inputs: dict[str, Input] = {}
        self.results: dict[str, Result] = {}
        self.rules: dict[str, Function] = {}
        self.constants: dict[str, Any] = {}
        #: The words for numbers, and those of them that were declared and are not just names.
        self.quantities: set[str] = set()
        self.labels: set[str] = set()
        self.outcomes: list[Outcome] = []
        self.games = games
        self.house, self.others = tuple(house), tuple(others)
        self.sides: dict[str, str] = {}
        self.editions: list[str] = []
        for module in self.house:
            self.add(module, listed(module, "INPUTS"), listed(module, "RESULTS"))
            self.outcomes += listed(module, "OUTCOMES")
        for game in games:
            self.add_game(game)
        self.own_outcomes = list(self.outcomes)
        for game in self.others:
            self.outcomes += game.outcomes
        self.outcomes.append(SUCCESS)
        self.add_verbs()

    def add_game(self, game: Game) -> None:
        inputs = list(game.inputs)
        if game.editions:
            phrases = {each: (f"{each} edition", f"{each} rules") for each in game.editions}
            inputs = [each for each in inputs if each.name != EDITION]
            inputs.append(Input(EDITION, game.editions, phrases=phrases, optional=True))
        if game.dice and not any(each.name == DIE for each in inputs):
            inputs.append(Input(DIE, game.dice[0].totals, (str(game.dice[0]), "natural")))
        self.add(game.rules, inputs, game.results)
        self.outcomes += game.outcomes
        self.editions += game.editions
        for side, words in game.sides.items():
            for word in words:
                self.sides.setdefault(key(word), side)

    def add(self, module: object, inputs: Sequence[Input], results: Sequence[Result]) -> None:
        functions = {}
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__.partition(".")[0] not in sys.stdlib_module_names:
                functions[name] = function
        for name, function in functions.items():
            self.rules.setdefault(name, function)
        for result in results:
            if result.name not in functions and result.name.isupper():
                self.constants.setdefault(result.name, getattr(module, result.name))
        for each in inputs:
            self.inputs.setdefault(each.name, each)
            self.add_words(each)
        for result in [*results, *map(Result, functions)]:
            if self.results.setdefault(result.name, result) is result:
                self.add_words(result)

    def add_words(self, declared: Input | Result) -> None:
        names = [*declared.words, declared.name.replace("_", " ")]
        if declared.name.startswith(("has_", "is_")):
            names.append(declared.name.partition("_")[2].replace("_", " "))
        if declared.name == DIE and "natural" not in names:
            names.append("natural")
        phrases = dict(declared.phrases)
        if isinstance(declared, Result):
            verbs = dict.fromkeys([*declared.verbs, *map(_plain_form, declared.verbs)])
            names += verbs
            self.verbal.update(map(key, verbs))
        elif not isinstance(declared.values, range):
            for value in declared.values:
                if isinstance(value, str):
                    phrases.setdefault(value, (value,))
        if is_a_number(declared):
            self.labels.update(map(key, declared.words))
            self.quantities.update(map(key, declared.words or [declared.name]))
        for words in names:
            self.add_term(words, Term(declared))
        for value, spellings in phrases.items():
            for words in spellings:
                self.add_term(words, Term(declared, value))

    def add_term(self, words: str, term: Term) -> None:
        self.terms.setdefault(key(words), []).append(term)
        self.spellings.setdefault(key(words), words)

    def add_verbs(self) -> None:
        for outcome in self.outcomes:
            for phrase in (*outcome.yes, *outcome.no):
                self.verbs.setdefault(key(phrase), Verb(outcome, phrase in outcome.yes))
        # Verbs before what follows "is", so that a bare "hit" is the attacker's.
        for phrase in sorted(self.verbs, key=methodcaller("startswith", "is ")):
            self.verbs.setdefault(_plain_form(phrase), self.verbs[phrase])

    @property
    def declared(self) -> list[Input | Result]:
        return [*self.results.values(), *self.inputs.values()]

    @property
    def scene(self) -> type | None:
        if len(self.games) != 1:
            return None
        return self.games[0].scene

    @property
    def side_names(self) -> list[str]:
        return list(self.games[0].sides) if len(self.games) == 1 else []

    def for_each_game(self) -> list["Vocabulary"]:
        if len(self.games) < 2:
            return [self]
        return [vocabulary_of(self.house, (game,), self.others) for game in self.games]

    @cached_property
    def askable(self) -> set[str]:
        """The names in the code of all that the rules work out or fix."""
        names = set(self.rules)
        for module in [*self.house, *(game.rules for game in self.games)]:
            names.update(name for name in vars(module) if name.isupper())
        for game in self.games:
            for kind in [game.scene, *parts_of(game.scene).values()] if game.scene else ():
                names.update(
                    set(dir(kind)) - {each.name for each in fields(kind)} - set(dir(Checked))
                )
        return names

    def is_the_games(self, rule: Function | None) -> bool:
        """Whether a function is a game's own, so that its inputs are on their declared sides."""
        return not rule or any(rule in vars(game.rules).values() for game in self.games)

    def is_a_roll(self, term: Term) -> bool:
        """Whether it is a function that is declared to give a thing, and not a number."""
        is_a_thing = isinstance(term.declared, Result) and not term.declared.is_number
        return is_a_thing and term.name in self.rules

    @property
    def outcome_words(self) -> str:
        """One word for each outcome, for a message to offer."""
        return ", ".join(dict.fromkeys(each.yes[0] for each in self.outcomes if each.yes))

    def meanings(self, words: str) -> list[Term]:
        """All that some words can mean. Words for one side's attribute serve for the other's."""
        terms = list(self.terms.get(words, []))
        if any(term.value is None for term in terms):  # "Brawn" is first of all a quantity.
            terms = [t for t in terms if t.value is None or not getattr(t.declared, "optional", 0)]
        for term in list(terms):
            first = term.declared
            if not isinstance(first, Input) or not first.owner:
                continue
            for other in self.inputs.values():
                is_twin = other.path.partition(".")[2] == first.path.partition(".")[2]
                if is_twin and other.owner != first.owner:
                    terms.append(Term(other, term.value))
        return terms

    def owner_of_term(self, term: Term) -> str:
        """Whose it is. An argument that is called "DV" is whoever's a DV is."""
        owner = term.declared.owner or self.owner_of(term.name)
        namesakes = [each for words in term.declared.words for each in self.terms[key(words)]]
        owners = {each.declared.owner for each in namesakes} - {""}
        return owner or (owners.pop() if term.is_input and len(owners) == 1 else "")

    def range_of(self, name: str) -> Input:
        if name in self.inputs:
            return self.inputs[name]
        for term in self.terms.get(key(name), []):
            if isinstance(term.declared, Input) and term.value is None:
                return term.declared
        raise Problem(
            f"no range is known for {name}; add Input({name!r}, range(…)) to INPUTS beside the rule"
        )

    def spoken(self, name: str) -> str:
        for declared in (self.inputs.get(name), self.results.get(name)):
            if declared and declared.words:
                return declared.words[0]
        return name.replace("_", " ")

    def label_for(self, name: str) -> str:
        """The declared words for a function, a constant or an attribute, if it has any."""
        for declared in self.declared:
            if declared.words and Term(declared).labels(name):
                if name in self.inputs:
                    return self.spoken(name)
                return declared.words[0]
        return ""

    def owner_of(self, name: str) -> str:
        """Whose a function, a constant or an attribute is."""
        if name in self.inputs and self.inputs[name].owner:
            return self.inputs[name].owner
        if name in self.results and self.results[name].owner:
            return self.results[name].owner
        owners = {result.owner for result in self.results.values() if name in result.also}
        if len(owners) == 1:
            return owners.pop()
        for outcome in self.own_outcomes:  # A yes-or-no rule is the side's that it says yes of.
            if outcome.owner and name in outcome.also:
                return outcome.owner
        return ""


vocabulary_of = cache(Vocabulary)
