"""The stages that every calculator ends with: the odds of its roll, and the verdict on a throw."""

from functools import cache
from typing import Any, NamedTuple

from rules_ref.dice import Dice, Roll, Verdict
from rules_ref.errors import RulesError
from rules_ref.model.chances import foregone, headline, needed, percent, rounded, spread
from rules_ref.model.stages import Calculator, Line, Stage

#: No property can have these names.
ANSWER, BONUS, TOTAL, VERDICT = "(answer)", "(bonus)", "(total)", "(verdict)"
#: A stage that follows a throw may read this, and the die.
SUCCEEDED = "succeeded"


class Judged(NamedTuple):
    """A roll, as far as its odds and verdicts go. Unlike a Roll, two can be compared."""

    dice: Dice
    verdicts: tuple[Verdict, ...]
    aim: str

    def judge(self, die: int) -> Verdict:
        return self.verdicts[die - self.dice.count]

    @property
    def roll(self) -> Roll:
        return Roll(dice=self.dice, judge=self.judge, aim=self.aim)


class Odds(NamedTuple):
    value: str
    detail: str
    #: For a small space.
    brief: str
    chance: str
    #: The named outcomes.
    spread: tuple[str, ...]
    dice: tuple[int, int]
    against: int | None = None


class Ruled(NamedTuple):
    value: str
    rule: str
    success: bool


def roll_in(calculator: Calculator, scene: Any) -> Roll:
    if isinstance(calculator.roll, str) and not hasattr(type(scene), calculator.roll):
        raise RulesError(
            f"{type(scene).__name__} has no {calculator.roll}; add that property, or name the one"
            " that gives the Roll in Calculator(roll=…)"
        )
    roll = calculator.roll_of(scene)
    if not isinstance(roll, Roll):
        raise RulesError(f"the scene's roll is {roll!r}; make it a property that gives a Roll")
    return roll


@cache
def odds_of(judged: Judged) -> Odds:
    roll = judged.roll
    detail = f"{percent(roll.chance)} to {roll.aim}, on {roll.dice}"
    if roll.chance == 0 and len(set(judged.verdicts)) == 1:
        verdict = judged.verdicts[0]
        reason = verdict.why.rpartition(": ")[2]
        if not reason.endswith(verdict.obstacle):  # The headline has that.
            detail = reason
    brief = percent(roll.chance)
    if not foregone(roll):
        whole = min(max(rounded(roll.chance * 100), 1), 99)
        brief = f"{needed(roll, above='+')} · {whole}%"
    dice = roll.dice.count, roll.dice.sides
    return Odds(headline(roll), detail, brief, str(roll.chance), tuple(spread(roll)), dice)


def answer_stage(calculator: Calculator) -> Stage:
    def work(scene: Any) -> tuple[Judged, int | None]:
        roll = roll_in(calculator, scene)
        return Judged(roll.dice, tuple(map(roll.judge, roll.dice.totals)), roll.aim), roll.against

    def say(scene: Any, answer: tuple[Judged, int | None]) -> Any:
        judged, against = answer
        return odds_of(judged)._replace(against=against)

    return Stage(ANSWER, "The roll", work=work, say=say, key=lambda answer: answer[0])


def verdict_on(scene: Any) -> Verdict | None:
    judged: Judged = getattr(scene, ANSWER)[0]
    return judged.judge(scene.die) if scene.die in judged.dice.totals else None


def say_verdict(scene: Any, verdict: Verdict | None) -> Any:
    return verdict and Ruled(verdict.why, verdict.rule, verdict.success)


def succeeded(scene: Any) -> bool:
    verdict = getattr(scene, VERDICT)
    return bool(verdict and verdict.success)


def total(scene: Any) -> int:
    added: int = getattr(scene, BONUS) + scene.die
    return added


def say_total(scene: Any, added: int) -> Line:
    bonus = getattr(scene, BONUS)
    if not bonus:
        return Line(str(added))
    return Line(f"{scene.die} {'-' if bonus < 0 else '+'} {abs(bonus)} = {added}")


def throw_stages(calculator: Calculator) -> list[Stage]:
    def bonus(scene: Any) -> int:
        return int(calculator.roll_of(scene).bonus)

    return [
        Stage(BONUS, "Added to the dice", work=bonus, shown=False),
        Stage(TOTAL, "Total", work=total, say=say_total),
        Stage(VERDICT, "Verdict", work=verdict_on, say=say_verdict),
        Stage(SUCCEEDED, "Success", work=succeeded, shown=False),
        *calculator.after,
    ]
