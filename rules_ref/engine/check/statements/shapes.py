"""Judging each shape of statement, by running the real rules on every case that it covers."""

import operator
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Token

from rules_ref.dice import Roll
from rules_ref.engine.check.statements.arithmetic import short
from rules_ref.engine.check.statements.clauses import Clause, ClauseReader
from rules_ref.engine.check.statements.getters import Getter, all_of, any_of, applied, negated
from rules_ref.engine.check.statements.names import TARGET, Target
from rules_ref.engine.check.statements.scanner import ENEMY, YOU
from rules_ref.engine.check.statements.sentences import Node, parse, statements_in
from rules_ref.engine.check.statements.statement import Statement, WrongItem
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.parse.findings import Problem
from rules_ref.model.inputs import DIE, EDITION


def judge_statement(
    text: str, target: Target, vocabulary: Vocabulary, items: Sequence[str] = ()
) -> None:
    """Raise a Problem unless it is true. `items` are the conditions listed under it."""
    listed = []
    for index, item in enumerate(items):
        try:
            listed.append(parse(item, "statement", vocabulary))
        except Problem as problem:
            raise WrongItem(str(problem), index) from problem
    for sentence in statements_in(text, vocabulary):
        judge_shape(Statement(sentence, listed, target, vocabulary))


def judge_shape(statement: Statement) -> None:
    subjects, predicate, settings = statement.clause.children
    parts = [*subjects.children, *settings.children]
    if predicate.data == "direction":
        judge_direction(statement, parts, *predicate.children)
    elif predicate.data == "deciding":
        judge_deciding(statement, parts)
    elif predicate.data == "editions":
        judge_editions(statement, parts, *predicate.children)
    else:
        judge_clause(statement)


def judge_clause(statement: Statement) -> None:
    """A value, a condition, an "always" or a "never", or a choice."""
    clause = ClauseReader(statement.clause, statement.names, is_main=True).read()
    if not statement.world.asks_the_rules:
        raise Problem("this speaks only of inputs, and so asks the rules nothing")
    statement.settings += clause.settings
    when = clause.thresholds + statement.conditions("when")
    unless = statement.conditions("unless")
    needs = statement.conditions("only_when")
    otherwise = statement.conditions("otherwise")
    exceptions = statement.conditions("excepting")
    if otherwise and not (when or unless):
        raise Problem("'otherwise' needs a 'when' before it")
    if clause.is_possibility:
        judge_possible(statement, clause, [*when, *needs, *map(negated, unless + exceptions)])
    elif (clause.is_value or clause.mood or not (when or unless)) and not (
        statement.items or otherwise
    ):
        # "It does not apply when you sleep" does not say that it applies when you wake.
        statement.settings += when
        judge_always(statement, clause, needs, unless + exceptions)
    else:
        statement.settings += map(negated, exceptions)
        is_due = all_of([*when, *needs, *map(negated, unless)])
        is_else = all_of(otherwise)
        for _ in statement.cases():
            is_so = bool(clause.holds())
            if is_so != is_due() or not (is_so or is_else()):
                raise blame(statement, clause)


def judge_always(
    statement: Statement, clause: Clause, needs: list[Getter], exceptions: list[Getter]
) -> None:
    """With "only when", it need not be so, but must not be so at any other time."""
    is_needed, is_excepted = all_of(needs), any_of(exceptions)
    excepts_something = False
    for _ in statement.cases():
        if exceptions and is_excepted():
            excepts_something = excepts_something or not clause.holds()
        elif (needs and clause.holds() and not is_needed()) or not (needs or clause.holds()):
            raise blame(statement, clause)
    if exceptions and not excepts_something:
        raise Disagreement("the text makes an exception, but the rules make none")


def judge_possible(statement: Statement, clause: Clause, needs: list[Getter]) -> None:
    """It is so in some case, and in none that the text leaves out."""
    is_needed = all_of(needs)
    is_ever_so = False
    for _ in statement.cases():
        if not clause.holds():
            continue
        if not needs:
            return
        if not is_needed():
            raise blame(statement, clause)
        is_ever_so = True
    if not is_ever_so:
        raise Disagreement("the text says that this can be so, but by the rules it never is")


def blame(statement: Statement, clause: Clause) -> Disagreement:
    """Under "all", a condition is wrong if the rules do without it; under "any", if it is not
    enough. If none is wrong, one is missing, and if each is, the word that joins them is."""
    whole = Disagreement(statement.counterexample(clause.explain()))
    if not statement.items:
        return whole
    is_all = any(statement.sentence.tree.find_data("all_listed"))
    faults = []
    for index, truth in enumerate(statement.listed()):
        for _ in statement.cases():
            if clause.holds() == is_all and truth() != is_all:
                faults.append(WrongItem(statement.counterexample(clause.explain()), index))
                break
    if 0 < len(faults) < len(statement.items):
        return faults[0]
    return whole


def across(statement: Statement, name: str, values: Sequence[Any], getter: Getter) -> list[Any]:
    """What a getter gives in the case in hand, with one input at each of these values."""
    found = []
    for value in values:
        statement.world.case[name] = value
        found.append(getter())
    return found


def judge_direction(statement: Statement, parts: list[Node], mood: Node, word: Token) -> None:
    names, world, vocabulary = statement.names, statement.world, statement.world.vocabulary
    steps = [part for part in parts if part.data == "step"]
    if len(steps) != 1 or mood.children:
        raise Problem("say this as 'a higher … is better' or 'a lower … is better'")
    statement.suppose([part for part in parts if part.data != "step"])
    way, name = steps[0].children
    term = names.term(name.value)
    names.getter(name.value, term)
    owner = max(vocabulary.owner_of(each.name) for each in names.meanings(name.value))
    gain = gain_for(term.declared.owner or owner, statement)
    spelled = vocabulary.spellings[name.value.words]
    if term.name not in world.free:
        raise Problem(f"{spelled} is worked out here; say this of one of the inputs behind it")
    falling = (way.type == "LOWER") == (word.type == "BETTER")
    values = sorted(world.free[term.name].values, reverse=falling)
    world.fixed[term.name] = values[0]
    world.runs_per_case = len(values)
    roll = world.sample(names.aim())
    if world.scene is not None and isinstance(roll, Roll):  # Each chance is worked out afresh.
        world.runs_per_case *= len(roll.dice.totals)
    moves = False
    for _ in statement.cases():
        gains = across(statement, term.name, values, gain)
        moves = moves or gains[0] < gains[-1]
        for value, (before, after) in zip(values[1:], pairwise(gains), strict=True):
            if after < before:
                world.case[term.name] = value
                how = f"a {way} {spelled} is not {word}, but the reverse"
                raise Disagreement(statement.counterexample(how))
    if not moves:
        raise Disagreement(f"{spelled} makes no difference to {names.target.name}")


@cache
def chance_of(roll: Roll) -> float:
    return float(roll.chance)


def says_success(rule: str, vocabulary: Vocabulary) -> bool:
    """Whether a yes-or-no rule is declared to say that a roll went the roller's way."""
    verdicts = "success", "hit", "defended"  # What a Verdict can be asked.
    return any(each.name in verdicts and rule in each.also for each in vocabulary.outcomes)


def gain_for(side: str, statement: Statement) -> Getter:
    """How well the target comes out for that side, or for the one that ends the sentence."""
    if statement.sentence.last_side == ENEMY:
        raise Problem("either side may be the enemy; name the side that it is better or worse for")
    if statement.sentence.last_side not in ("", YOU):
        side = statement.sentence.last_side
    names = statement.names
    gain = names.aim()
    if isinstance(statement.world.sample(gain), Roll):
        gain = applied(chance_of, gain)
    elif not says_success(names.target.name, names.vocabulary):
        raise Problem(
            f"nothing says whether more of {names.target.name} is good or bad; aim at the rule"
            " that decides the roll, or say what the value comes to"
        )
    owner = names.vocabulary.owner_of(names.target.name)
    if side and owner and side != owner:
        return applied(operator.neg, gain)
    return gain


def judge_deciding(statement: Statement, parts: list[Node]) -> None:
    """If only the total matters, cases with the same total come out alike."""
    named = [part.children[0] for part in parts if part.data == "name"]
    if len(named) != 1:
        raise Problem("say this as 'only the … matters'")
    statement.suppose([part for part in parts if part.data != "name"])
    quantity, result = statement.names.value(named[0].value), statement.names.aim()
    if isinstance(statement.world.sample(result), Roll):
        result = applied(outcome_of, result, statement.world.quantity(DIE))
    seen: dict[Any, Any] = {}
    for _ in statement.cases():
        found = result()
        if seen.setdefault(quantity(), found) != found:
            how = f"it comes out unlike another case with {named[0]} {short(quantity())}"
            raise Disagreement(statement.counterexample(how))


def outcome_of(roll: Roll, die: int) -> tuple[bool, str]:
    verdict = roll.of(die)
    return verdict.success, verdict.outcome


def judge_editions(statement: Statement, parts: list[Node], word: Token) -> None:
    world, target = statement.world, statement.names.target
    editions = world.vocabulary.editions
    if len(editions) < 2:
        raise Problem("this page's game does not have several editions")
    if target.rule and EDITION not in world.sources[TARGET]:
        raise Problem(f"{target.name} is given no edition; aim at what is")
    statement.suppose(parts)
    when = statement.conditions("when")
    statement.settings += when
    world.fixed[EDITION] = editions[0]
    result = statement.names.aim()
    # That they differ needs just one case, unless the text says when.
    says_agree, is_of_each_case = word.type == "AGREE", word.type == "AGREE" or when
    ever_differ = False
    for _ in statement.cases():
        found = across(statement, EDITION, editions, result)
        agree = all(each == found[0] for each in found)
        ever_differ = ever_differ or not agree
        if is_of_each_case and agree != says_agree:
            del world.case[EDITION]
            pairs = zip(editions, found, strict=True)
            how = " and ".join(f"the {name} edition gives {short(each)}" for name, each in pairs)
            raise Disagreement(statement.counterexample(how))
    if not says_agree and not ever_differ:
        raise Disagreement("the text says that the editions differ, but they agree")
