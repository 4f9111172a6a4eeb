"""Comparing a formula in words with the rules code, over the whole range of their inputs."""

from rules_ref.engine.check.statements.arithmetic import bounded, compared, short, value_of
from rules_ref.engine.check.statements.getters import Getter
from rules_ref.engine.check.statements.names import Names, Target
from rules_ref.engine.check.statements.sentences import Node, parse
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.check.vocabulary import Vocabulary
from rules_ref.engine.parse.findings import Problem


def sides_of(tree: Node, names: Names) -> list[Getter]:
    """What stands on each side of any equals sign."""
    if tree.data == "formula":
        return [value_of(side, names) for side in tree.children]
    left = value_of(tree.children[0], names)
    if tree.data == "test":
        return [compared(left, tree.children[1], names)]
    return [bounded(left, value_of(tree.children[1], names), tree.children[2])]


def judge_formula(text: str, target: Target, vocabulary: Vocabulary) -> None:
    """Raise a Problem unless every side of the formula always gives what the rule gives."""
    sentence = parse(text, "formula", vocabulary)
    names = Names(sentence.tokens, target, vocabulary, editions=False)
    sides = sides_of(sentence.tree, names)
    names.hold_units(sentence.tokens)
    if target.name:
        if names.reads_target and len(sides) == 1:
            raise Problem("the formula only names its target; say what the target comes to")
        rules = names.aim()
    elif len(sides) > 1 and names.world.asks_the_rules:
        rules = sides.pop(0)
    else:
        raise Problem("the formula asks the rules nothing; end it with a target, as in <the_rule>")
    for _ in names.world.cases("formula"):
        actual = rules()
        for side in sides:
            said = side()
            if said != actual or isinstance(said, bool) != isinstance(actual, bool):
                raise Disagreement(
                    f"the text says {' '.join(text.split())}, but {at_case(names)}"
                    f"the text gives {short(said)} and the rules give {short(actual)}"
                )


def at_case(names: Names) -> str:
    """The quantities that the formula names, and then the other inputs."""
    world = names.world
    values = {}
    terms = names.used
    if not names.target.name:
        terms = terms[1:]  # The first is what the rules give.
    for term in terms:
        if term.is_input or term.name in world.vocabulary.rules:
            values[term.name] = world.quantity(term.name)()
    for name, value in world.case.items():
        if name not in world.fixed:
            values.setdefault(name, value)
    given = [f"{world.vocabulary.spoken(name)} {short(value)}" for name, value in values.items()]
    if not given:
        return ""
    return f"at {', '.join(given)} "
