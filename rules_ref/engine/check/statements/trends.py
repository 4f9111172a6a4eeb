"""Statements that compare one case with others: "a higher DV is better", "the editions agree"."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

from lark import Token

from rules_ref.dice import Roll
from rules_ref.engine.check.statements.arithmetic import last_word
from rules_ref.engine.check.statements.propositions import EXCEPTED, FAILS, HOLDS, Proposition
from rules_ref.engine.check.statements.reading import Meaning, Reading, combined
from rules_ref.engine.check.statements.scanner import Node, Unreadable
from rules_ref.engine.check.statements.world import short
from rules_ref.model.inputs import EDITION, Input


@cache
def _chance_of(roll: Roll) -> float:
    return float(roll.chance)


def _gain(reading: Reading, side: str, word: Token) -> Meaning:
    """How well the target, or the roll, comes out for a side."""
    gain, name = reading.aim(word.value), reading.world.target.name or reading.roll
    verdicts = "success", "hit", "defended"  # What a Verdict can be asked.
    if isinstance(reading.world.sample(gain.get), Roll):
        gain = combined(_chance_of, "{}", gain)
    elif not any(
        each.name in verdicts and name in each.also for each in reading.vocabulary.outcomes
    ):
        why = f"nothing says whether more of {name} is good; aim at the rule that decides the roll"
        raise Unreadable(word.value, why)
    owner = reading.vocabulary.owner_of(name)
    if side and owner and side != owner:
        return combined(lambda value: -value, "{}", gain)
    return gain


def _direction(
    reading: Reading, way: Token, name: Node, word: Token, whom: Node | None
) -> Proposition:
    world, named = reading.world, reading.name(name)
    declared = named.term.declared
    if not isinstance(declared, Input) or not world.is_given(named.term):
        raise Unreadable(last_word(name), "it is worked out here; say this of an input behind it")
    reading.require(named.side, reading.topic, last_word(name))
    side = reading.person(whom) if whom else named.side
    gain = _gain(reading, side, word)
    gain_at = world.varying(world.key_of(declared), gain.get)
    values = sorted(declared.values, reverse=(way.type == "LOWER") == (word.type == "BETTER"))

    def gains() -> list[Any]:
        world.spend(len(values))
        return [gain_at(value) for value in values]

    def test() -> str:
        found = gains()
        if any(after < before for before, after in pairwise(found)):
            return FAILS
        return HOLDS if found[0] < found[-1] else EXCEPTED

    words = f"a {way} {named.meaning.words} is {word} for the {side or 'roller'} on {gain.words}"
    idle = f"{named.meaning.words} makes no difference to {gain.words}"
    return Proposition(
        words, test, lambda: f"it is not {word}, but the reverse", needs={HOLDS: idle}
    )


def _deciding(reading: Reading, name: Node) -> Proposition:
    """If only the total matters, cases with the same total come out alike."""
    quantity, result = reading.name(name).meaning, reading.aim(last_word(name))
    if isinstance(reading.world.sample(result.get), Roll):
        result = reading.thrown(result, _outcome_of, result.words)
    seen: dict[Any, Any] = {}

    def test() -> str:
        found, amount = result.get(), quantity.get()
        if amount is None:
            raise Unreadable(last_word(name), "some cases have none")
        return HOLDS if seen.setdefault(amount, found) == found else FAILS

    def explain() -> str:
        return f"it comes out unlike another case with {quantity.words} {short(quantity.get())}"

    return Proposition(f"{result.words} follows from {quantity.words} alone", test, explain)


def _outcome_of(roll: Roll, die: int) -> tuple[bool, str]:
    verdict = roll.judge(die)
    return verdict.success, verdict.outcome


def _editions(reading: Reading, word: Token) -> Proposition:
    world, names = reading.world, reading.vocabulary.editions
    if len(names) < 2 or not world.target.name or not world.takes_an_edition:
        raise Unreadable(word.value, "aim it at a rule that is given one of several editions")
    result = reading.aim()
    result_in = world.varying(EDITION, result.get)

    def in_each() -> list[Any]:
        found = [result_in(name) for name in names]
        return [repr(each) if isinstance(each, Roll) else each for each in found]

    def test() -> str:
        first, *others = in_each()
        if all(other == first for other in others):
            return HOLDS if word.type == "AGREE" else EXCEPTED
        return FAILS if word.type == "AGREE" else HOLDS

    def explain() -> str:
        pairs = zip(names, in_each(), strict=True)
        return " and ".join(f"the {name} edition gives {short(each)}" for name, each in pairs)

    found = Proposition(f"the {word} on {result.words}", test, explain)
    found.needs[HOLDS] = "the text says that the editions differ, but they agree"
    found.is_possibility = word.type == "DIFFER"
    return found


#: By the grammar's name for each.
TRENDS: dict[str, Callable[..., Proposition]] = {
    "direction": _direction,
    "deciding": _deciding,
    "editions": _editions,
}
