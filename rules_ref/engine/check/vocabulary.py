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
from rules_ref.engine.tabulate.fields import scene_of
from rules_ref.engine.tabulate.rolled import Throws
from rules_ref.model.games import Game, Outcome, Result
from rules_ref.model.guards import Checked
from rules_ref.model.inputs import DIE, EDITION, Input

Function = Callable[..., Any]
#: One thing that some words can mean.
Term = Input | Result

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


@dataclass(frozen=True)
class Verb:
    outcome: Outcome
    yes: bool


def listed(module: ModuleType, name: str) -> Sequence[Any]:
    declared = getattr(module, name, ())
    if isinstance(declared, Input | Result | Outcome):
        return [declared]
    return list(declared)


def is_a_number(term: Term) -> bool:
    if isinstance(term, Result):
        return term.is_number
    return term.name != DIE and not any(isinstance(v, str | bool) for v in term.values[:1])


def names_of(term: Term) -> list[str]:
    """The functions, constants and attributes that a term's words are right for."""
    if isinstance(term, Input):
        return list(dict.fromkeys([term.attribute or term.name, term.name]))
    return [term.name, *term.also]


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
        self.inputs: dict[str, Input] = {}
        self.results: dict[str, Result] = {}
        self.rules: dict[str, Function] = {}
        self.constants: dict[str, Any] = {}
        self.outcomes: list[Outcome] = []
        self.games = games
        self.house, self.others = tuple(house), tuple(others)
        self.sides: dict[str, str] = {}
        self.editions: list[str] = []
        for module in self.house:
            self._add(module, listed(module, "INPUTS"), listed(module, "RESULTS"))
            self.outcomes += listed(module, "OUTCOMES")
        for game in games:
            self._add_game(game)
        self.own_outcomes = list(self.outcomes)
        for game in self.others:
            self.outcomes += game.outcomes
        self.outcomes.append(SUCCESS)
        self._add_verbs()

    def _add_game(self, game: Game) -> None:
        inputs = list(game.inputs)
        if game.editions:
            phrases = {each: (f"the {each} edition",) for each in game.editions}
            inputs = [each for each in inputs if each.name != EDITION]
            inputs.append(Input(EDITION, game.editions, phrases=phrases, optional=True))
        if (game.dice or game.scene) and not any(each.name == DIE for each in inputs):
            first = game.dice[:1]
            inputs.append(Input(DIE, Throws(game, first), tuple(map(str, first))))
        self._add(game.rules, inputs, game.results)
        self.outcomes += game.outcomes
        self.editions += game.editions
        for side, words in game.sides.items():
            for word in words:
                self.sides.setdefault(key(word), side)

    def _add(self, module: object, inputs: Sequence[Input], results: Sequence[Result]) -> None:
        functions = {}
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__.partition(".")[0] not in sys.stdlib_module_names:
                functions[name] = function
                self.rules.setdefault(name, function)
        for result in results:
            if result.name not in functions and result.name.isupper():
                self.constants.setdefault(result.name, getattr(module, result.name))
        for each in inputs:
            self.inputs.setdefault(each.name, each)
            self._add_words(each)
        for result in [*results, *map(Result, functions)]:
            if self.results.setdefault(result.name, result) is result:
                self._add_words(result)

    def _add_words(self, term: Term) -> None:
        for words in [*term.words, term.name.replace("_", " ")]:
            self.terms.setdefault(key(words), []).append(term)
            self.spellings.setdefault(key(words), words)

    def _add_verbs(self) -> None:
        for outcome in self.outcomes:
            for phrase in (*outcome.yes, *outcome.no):
                self.verbs.setdefault(key(phrase), Verb(outcome, phrase in outcome.yes))
        # Verbs before what follows "is", so that a bare "hit" is the attacker's.
        for phrase in sorted(self.verbs, key=methodcaller("startswith", "is ")):
            self.verbs.setdefault(_plain_form(phrase), self.verbs[phrase])

    @property
    def declared(self) -> list[Term]:
        return [*self.results.values(), *self.inputs.values()]

    @property
    def scene(self) -> Any:
        """The class of the one game's scene, if there is such a thing."""
        return scene_of(self.games[0]) if len(self.games) == 1 and self.games[0].scene else None

    def member(self, path: str) -> Any:
        """The property or method at a path of the scene, if there is one."""
        *parts, name = path.split(".")
        kind = self.scene
        for part in parts:
            kind = kind and parts_of(kind).get(part)
        return getattr(kind, name) if kind and name in _worked_out_by(kind) else None

    def for_each_game(self) -> list["Vocabulary"]:
        if len(self.games) < 2:
            return [self]
        return [vocabulary_of(self.house, (game,), self.others) for game in self.games]

    @cached_property
    def askable(self) -> set[str]:
        """The names in the code of all that the rules work out or fix."""
        names = set(self.rules)
        for module in [*self.house, *(game.rules for game in self.games)]:
            names.update(name for name in vars(module) if name[0].isupper())
        for kind in [self.scene, *parts_of(self.scene).values()] if self.scene else ():
            names |= _worked_out_by(kind)
        return names

    @property
    def outcome_words(self) -> str:
        """A word for each outcome and for its opposite, for a message to offer."""
        words = [word for each in self.outcomes for word in (*each.yes[:1], *each.no[:1])]
        return ", ".join(dict.fromkeys(words))

    def meanings(self, words: str) -> list[Term]:
        """All that some words can mean. Words for one side's attribute serve for the other's."""
        terms = list(self.terms.get(words, []))
        for term in [each for each in terms if isinstance(each, Input) and each.owner]:
            for other in self.inputs.values():
                if other.owner not in ("", term.owner) and names_of(other)[0] == names_of(term)[0]:
                    terms.append(other)
        return terms

    def range_of(self, name: str) -> Input:
        for term in [self.inputs.get(name), *self.terms.get(key(name), [])]:
            if isinstance(term, Input):
                return term
        raise Problem(
            f"no range is known for {name}; add Input({name!r}, range(…)) to INPUTS beside the rule"
        )

    def spoken(self, name: str) -> str:
        for declared in (self.inputs.get(name), self.results.get(name)):
            if declared and declared.words:
                return declared.words[0]
        return name.replace("_", " ")

    def named_for(self, name: str) -> list[Term]:
        """The terms whose words are right for a function, a constant or an attribute."""
        return [term for term in self.declared if name in names_of(term)]

    def owner_of(self, name: str) -> str:
        """Whose a function, a constant or an attribute is, if it is one side's."""
        terms = [self.inputs.get(name), self.results.get(name), *self.named_for(name)]
        return next((term.owner for term in terms if term and term.owner), "")


@cache
def _worked_out_by(kind: type) -> set[str]:
    given = {each.name for each in fields(kind) if each.init}
    return {*dir(kind), *(each.name for each in fields(kind))} - given - set(dir(Checked))


vocabulary_of = cache(Vocabulary)
