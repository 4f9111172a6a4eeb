"""The stages that every calculator ends with: the odds of its roll, and the verdict on a throw."""

from functools import cache
from typing import Any, NamedTuple

from rules_ref.dice import AnyDice, Dice, Roll, TooLarge, Verdict, ways
from rules_ref.engine.tabulate.fields import spelled
from rules_ref.model.chances import (
    chance_lines,
    foregone,
    headline,
    leads_with_dice,
    needed,
    percent,
    rounded,
    spread,
)
from rules_ref.model.stages import Calculator, Stage

#: No property can have these names.
ANSWER, BONUS, DICE, VERDICT = "(answer)", "(bonus)", "(dice)", "(verdict)"
#: A stage that follows a throw may read this, and the die.
SUCCEEDED = "succeeded"
#: The page draws a throw from at most so many ways. The chances that it shows are exact.
_FINEST = 10**9
#: In all the different dice of one calculator.
_MOST_THROWS = 10_000


class Verdicts(NamedTuple):
    """A roll as the verdict on each of its throws. Unlike a Roll, two can be compared."""

    dice: Dice
    each: tuple[Verdict, ...]
    aim: str

    @classmethod
    def of(cls, roll: Roll) -> "Verdicts":
        return cls(roll.dice, tuple(map(roll.judge, roll.dice.totals)), roll.aim)

    def judge(self, die: Any) -> Verdict:
        return self.each[self.dice.totals.index(die)]


class OddsLine(NamedTuple):
    """The answer, as the page shows it."""

    value: str
    detail: str
    #: The rule that decides most throws.
    rule: str
    #: For a small space.
    brief: str
    against: int | None = None


class DiceLine(NamedTuple):
    """The dice, for the page to throw. It knows nothing else of them."""

    value: str
    throws: tuple[str, ...]
    weights: tuple[int, ...]
    rule: str = ""


class VerdictLine(NamedTuple):
    """The verdict on a throw, as the page shows it."""

    value: str
    #: The outcome's name, unless the reason has it.
    detail: str
    rule: str
    success: bool


@cache
def _odds_line(verdicts: Verdicts) -> OddsLine:
    roll = Roll(dice=verdicts.dice, judge=verdicts.judge, aim=verdicts.aim)
    best, brief = verdicts.each[-1], percent(roll.chance)
    is_barred = roll.chance == 0 and best.obstacle != Verdict.obstacle
    if not foregone(roll):
        brief = f"{min(max(rounded(roll.chance * 100), 1), 99)}%"
        if not isinstance(roll.dice, AnyDice):
            brief = f"{needed(roll, above='+')} · {brief}"
    detail = "\n".join([f"{percent(roll.chance)} to {roll.aim}, on {roll.dice}", *spread(roll)])
    if leads_with_dice(roll):
        detail = "\n".join(chance_lines(roll))
    rules = [verdict.rule for verdict in verdicts.each]
    value, rule = best.why if is_barred else headline(roll), max(rules, key=rules.count)
    return OddsLine(value, detail, rule, brief)


def answer_stage(calculator: Calculator) -> Stage:
    pools: dict[Dice, int] = {}

    def work(scene: Any) -> tuple[Verdicts, int | None]:
        roll = calculator.roll_of(scene)
        if isinstance(roll.dice, AnyDice) and roll.dice not in pools:
            pools[roll.dice] = len(roll.dice.totals)
            if sum(pools.values()) > _MOST_THROWS:
                raise TooLarge(
                    f"the pools are too large, with over {_MOST_THROWS:,} throws among them;"
                    " narrow the inputs that count dice"
                )
        return Verdicts.of(roll), roll.against

    def say(scene: Any, answer: tuple[Verdicts, int | None]) -> Any:
        return _odds_line(answer[0])._replace(against=answer[1])

    return Stage(ANSWER, "The roll", work=work, say=say, key=lambda answer: answer[0])


def throw_stages(calculator: Calculator) -> list[Stage]:
    def bonus(scene: Any) -> int:
        return int(calculator.roll_of(scene).bonus)

    def say_dice(scene: Any, dice: Dice) -> Any:
        throws, weights = zip(*ways(dice), strict=True)
        excess = sum(weights) // _FINEST + 1
        near = tuple(max(weight // excess, 1) for weight in weights)
        return DiceLine(str(dice), tuple(map(spelled, throws)), near)

    def verdict(scene: Any) -> Verdict | None:
        verdicts: Verdicts = getattr(scene, ANSWER)[0]
        return verdicts.judge(scene.die) if scene.die in verdicts.dice.totals else None

    def say(scene: Any, found: Verdict | None) -> Any:
        if not found:
            return None
        name = "" if found.outcome.lower() in found.why.lower() else found.outcome.capitalize()
        return VerdictLine(found.why, name, found.rule, found.success)

    def succeeded(scene: Any) -> bool:
        found = getattr(scene, VERDICT)
        return bool(found and found.success)

    return [
        Stage(BONUS, "Added to the dice", work=bonus),
        Stage(DICE, "Dice", work=lambda scene: getattr(scene, ANSWER)[0].dice, say=say_dice),
        Stage(VERDICT, "Verdict", work=verdict, say=say),
        Stage(SUCCEEDED, "Success", work=succeeded, shown=False),
        *calculator.after,
    ]
