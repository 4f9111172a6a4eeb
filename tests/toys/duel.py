"""A toy game with words for everything: two sides, three editions, guards that do not stack."""

from dataclasses import dataclass

from rules_ref import Checked, Dice, Game, Input, Outcome, Result, Roll, Sum, Verdict

DICE = Dice(2, 4)
REACH = 6
EDGES = {"iron": 0, "steel": 1, "glass": 2}


def strike(*, might, blade, edition="iron"):
    return Sum({"Might": might, "blade": blade + EDGES[edition] if blade else 0})


def lands(*, die, strike, guard):
    return die + strike >= 5 + guard


@dataclass(frozen=True, kw_only=True)
class Fighter(Checked):
    might: int = 0
    blade: int = 0
    mail: int = 0
    buckler: int = 0
    awake: bool = True


@dataclass(frozen=True)
class Cover:
    value: int
    applies: bool


@dataclass(frozen=True, kw_only=True)
class Bout(Checked):
    striker: Fighter
    foe: Fighter
    kind: str = "cut"
    gap: int = 0
    edition: str = "iron"

    @property
    def attack(self):
        return strike(might=self.striker.might, blade=self.striker.blade, edition=self.edition)

    @property
    def parry(self):
        return Cover(
            self.foe.buckler, self.foe.buckler > 0 and self.foe.awake and self.kind != "hex"
        )

    @property
    def guards(self):
        return [self.foe.mail, *([self.parry.value] if self.parry.applies else [])]

    @property
    def guard(self):
        return max(self.guards)

    @property
    def in_reach(self):
        return self.gap <= REACH

    @property
    def roll(self):
        def judge(die):
            hit = die != 2 and lands(die=die, strike=self.attack, guard=self.guard)
            return Verdict(success=hit, hit=hit, why="Hit" if hit else "Miss")

        return Roll(dice=DICE, bonus=self.attack, judge=judge)


GAME = Game(
    name="duel",
    title="Duel",
    dice=[DICE],
    editions=tuple(EDGES),
    scene=Bout,
    sides={"striker": ("striker",), "foe": ("foe",)},
    inputs=[
        Input("kind", ("cut", "hex")),
        Input("gap", range(10), unit="m"),
        Input("might", range(4), ("Might",), owner="striker"),
        Input("blade", range(3), ("blade's rank",), owner="striker"),
        Input("mail", range(3), ("mail's rank",), owner="foe"),
        Input("buckler", range(3), owner="foe"),
        Input("awake", (False, True), owner="foe", phrases={False: ("asleep",)}),
        Input("strike", range(8), ("Strike",)),
        Input("guard", range(3), ("Guard",)),
    ],
    results=[
        Result("strike", ("Strike",), owner="striker", also=("attack",)),
        Result("attack", ("Strike",), owner="striker"),
        Result("guard", ("Guard",), owner="foe"),
        Result("guards", is_number=False),
        Result("parry", owner="foe", is_number=False),
        Result("roll", owner="striker", is_number=False),
        Result("REACH", ("reach",), unit="m"),
    ],
    outcomes=[
        Outcome("hit", yes=("hits",), no=("misses",), owner="striker", also=("lands",)),
        Outcome("hit", yes=("is hit",), owner="foe"),
        Outcome("applies", yes=("applies",), no=("is ignored",)),
        Outcome("in_reach", yes=("is in reach",), no=("is out of reach",)),
    ],
)
