"""`Dice.of`. Each chance is worked out here, by a formula or by counting every throw."""

import json
from collections import Counter
from enum import Enum
from fractions import Fraction
from itertools import product
from math import comb

import pytest
from bs4 import BeautifulSoup
from icepool import Die, d, d6

from rules_ref import Dice, Roll, RulesError, Verdict, odds_table
from rules_ref.dice import TooLarge
from rules_ref.engine.loader import game_in
from rules_ref.engine.tabulate.rolled import rolled_by
from rules_ref.model.chances import percent
from rules_ref.model.reply import roll_data, roll_words
from tests.toys.raid import Raid, Reading

SIXTH = Fraction(1, 6)


@pytest.mark.parametrize("pool", range(1, 11))
def test_the_highest_of_a_pool_with_a_critical_on_two_sixes(pool):
    no_six, one_six = (5 * SIXTH) ** pool, pool * SIXTH * (5 * SIXTH) ** (pool - 1)
    bad = Fraction(1, 2**pool)
    chances = {"bad": bad, "mixed": no_six - bad, "clean": one_six}
    if pool > 1:
        chances["critical"] = 1 - no_six - one_six
    assert list(Raid("sneak", pool).roll.outcomes.items()) == list(chances.items())


def test_an_empty_pool_is_the_lower_of_two_dice():
    in_36 = {name: 36 * chance for name, chance in Raid("sneak", 0).roll.outcomes.items()}
    assert in_36 == {"bad": 27, "mixed": 8, "clean": 1}


@pytest.mark.parametrize(("mine", "theirs"), [(0, 3), (1, 0), (1, 1), (5, 3), (10, 10)])
def test_counted_hits_opposed(mine, theirs):
    def hits(count, pool):
        return Fraction(comb(pool, count) * 2 ** (pool - count), 3**pool)

    counts = product(range(mine + 1), range(theirs + 1))
    more = sum(hits(a, mine) * hits(b, theirs) for a, b in counts if a > b)
    assert Raid("brawl", mine, theirs).roll.chance == more


def test_advantage_on_a_d20():
    for needs in range(1, 11):
        roll = Raid("bluff", 0, needs).roll
        assert (roll.needs, roll.chance) == (needs, 1 - Fraction(needs - 1, 20) ** 2)


def test_fate_dice():
    totals = Counter(map(sum, product((-1, 0, 1), repeat=4)))
    for skill, guard in product(range(6), repeat=2):
        good = sum(count for total, count in totals.items() if total + skill >= guard)
        assert Raid("climb", skill, guard).roll.chance == Fraction(good, 81)


def test_an_exploding_die():
    in_36 = [36 * Raid("blast", 0, guard).roll.chance for guard in range(4, 11)]
    assert in_36 == [18, 12, 6, 6, 5, 4, 3]
    with pytest.raises(RulesError, match="6 is no throw of a d6, again on a six; give 1–5, 7–11, "):
        Raid("blast").roll.of(6)


def test_names_have_no_order_so_the_throws_that_succeed_are_listed():
    def judge(throw):
        return Verdict(success=throw != "blank", why=throw)

    roll = Roll(dice=Dice.of(Die(["blank", "blank", "sun", "moon"]), "Roll the omen"), judge=judge)
    assert roll_words(roll) == "Roll the omen\n  50% (1/2) to succeed, on moon, sun"
    assert roll_data(roll) == {"dice": "the omen", "succeeds_on": ["moon", "sun"], "chance": "1/2"}
    with pytest.raises(RulesError, match="have no order"):
        _ = roll.needs


def test_what_is_not_certain_is_never_shown_as_certain():
    said = [percent(Fraction(count, 10_000)) for count in (0, 4, 5, 9996, 10_000)]
    assert said == ["0%", "<0.1%", "0.1%", ">99.9%", "100%"]


@pytest.mark.parametrize(
    ("die", "message"),
    [(d(1001), "too large a pool"), (d6.highest(400), "too large"), (d6.pool(2), "an icepool Die")],
)
def test_what_cannot_be_rolled_is_refused(die, message):
    with pytest.raises(RulesError, match=message):
        Dice.of(die, "these")


def test_the_command_leads_with_what_to_roll(toy_book):
    run = toy_book("raid").run
    assert run("raid", "--skill", "2", "--roll", "Critical").stdout.splitlines() == [
        "Roll 2 dice and keep the highest",
        "  Bad: 25%",
        "  Mixed: 44.4%",
        "  Clean: 27.8%",
        "  Critical: 2.8%",
        "  75% (3/4) to succeed",
        "Rolled critical. It is critical",
    ]
    assert json.loads(run("raid", "--way", "climb", "--roll", "−1", "--json").stdout) == {
        "dice": "4dF",
        "needs": -1,
        "chance": "22/27",
        "success": True,
    }
    assert "; give bad, mixed, clean, critical" in run("raid", "--roll", "4").stderr
    assert "give -4 to 4" in run("raid", "--way", "climb", "--roll", "5").stderr
    assert "--skill takes only 0–3" in run("raid", "--way", "brawl", "--skill", "99999").stderr


@pytest.mark.slow
def test_the_odds_table_and_a_calculator_of_ten_dice_against_ten(toy_book):
    folder = toy_book("raid")
    for name in ("skill", "guard"):
        folder.change("book/raid.py", f'"{name}", range(4)', f'"{name}", range(11)')
    done = folder.run("build", "book", "--out", "site")
    assert done.returncode == 0, done.stdout
    page = BeautifulSoup(folder.read("site/index.html"), "html.parser")
    assert [[cell.text for cell in row] for row in page.select(".odds tr")][:3] == [
        ["Dice", "Bad", "Mixed", "Clean", "Critical"],
        ["0", "75%", "22.2%", "2.8%", "0%"],
        ["1", "50%", "33.3%", "16.7%", "0%"],
    ]


PAGE = """\
:::{rule} Raids
To bluff roll 2d20 and keep the higher d20, to climb 4dF, and to blast 1d6.
A hit is a {n}`5 <raid.HIT>` or more.

```python
def brawls_go_to_more_hits(raid, die):
    if raid.way == "brawl":
        assert -raid.guard <= die <= raid.skill
        assert raid.roll.of(die).success == (die > 0)
```
:::

:::{example} The wall
Ash rolls {n}`4dF <wall.roll.dice>` and needs {n}`−1 <wall.roll.needs>`.
That is {n}`22/27 <wall.roll.chance>`, and she {n}`succeeds <wall.roll.of(0)>`.
Inside, her way is {n}`clean <hall.roll.of(raid.Reading.clean)>`.

```python
>>> wall, hall = raid.Raid("climb"), raid.Raid("sneak", 3)
```
:::
"""


def test_a_claim_may_give_only_the_dice_of_a_longer_name(toy_book, check):
    toy_book("raid")
    claim = "{n}`%s <raid.Raid('bluff').roll.dice>`"
    assert check(claim % "2d20", "book/page.md") == []
    assert "the text says 3d20, but" in check(claim % "3d20", "book/page.md")[0]


def test_of_two_dice_in_a_name_a_claim_gives_the_rollers(folder, check):
    dice = "Dice.of(icepool.d6, '5d6, less the hits on 2d6')"
    folder.write("tug.py", f"import icepool\nfrom rules_ref import Dice\nDICE = {dice}")
    assert check("{n}`5d6 <tug.DICE>`") == []
    assert "the text says 2d6, but" in check("{n}`2d6 <tug.DICE>`")[0]


def test_another_outcome_than_the_verdicts_is_wrong_and_not_unreadable(toy_book, check):
    toy_book("raid")
    assert check("{n}`mixed <raid.Raid().roll.of(raid.Reading.clean)>`", "book/page.md") == [
        "book/page.md:3: the text says mixed, but raid.Raid().roll.of(raid.Reading.clean) is"
        " clean (It is clean)"
    ]


RULE = ":::{rule} A\n```python\ndef a(raid, die):\n    assert %s\n```\n:::\n"
RULE += ":::{example} B\n{n}`5 <raid.HIT>`\n:::\n"


NAMINGS = [
    "raid.roll.chance_of('%s') < 0.5",
    "raid.skill > 1 or raid.roll.of(die).outcome != '%s'",
    "raid.skill > 1 or raid.roll.of(die).outcome not in ('%s', 'critical')",
    "raid.skill > 1 or '%s' not in raid.roll.outcomes",
    "raid.way\n    got = raid.roll.of(die)\n    assert raid.skill > 1 or got.outcome != '%s'",
]


@pytest.mark.parametrize("name", ["critical", "crit"])
def test_an_outcome_that_no_roll_has_is_a_finding(toy_book, check, name):
    toy_book("raid").change("book/raid.py", ', "brawl", "bluff", "climb", "blast")', ",)")
    rules = [RULE.replace("B", "B" * n) % each for n, each in enumerate(NAMINGS, 1)]
    page = "".join([*rules, "{n}`0% <raid.Raid('sneak', 1).roll.chance_of('%s')>`"])
    findings = check(page.replace("%s", name), "book/page.md")
    refusal = "no roll has an outcome named 'crit'; did you mean critical?"
    assert [each.endswith(refusal) for each in findings] == ([True] * 6 if name == "crit" else [])


def test_a_plain_number_can_be_the_bonus():
    roll = Roll(dice=Dice(1, 20), bonus=3, judge=lambda die: Verdict(success=True, why=""))
    assert repr(roll.total(12)) == "15 (12 roll + 3 bonus)"


def test_an_odds_table_may_be_by_words():
    ways = ["climb", "bluff", "blast"]
    figure = odds_table("Ways", "Way", [(way, Raid(way, 3, 1).roll) for way in ways])
    assert [(label, cells[1].text) for label, cells in figure.rows] == [
        ("Climb", "93.8%"),
        ("Bluff", "100%"),
        ("Blast", "100%"),
    ]
    by = [Enum("Luck", "BAD_LUCK").BAD_LUCK, Reading.clean, "other"]
    mixed = odds_table("Ways", "Way", [(each, Raid().roll) for each in by])
    assert [label for label, _ in mixed.rows] == ["Bad luck", "3", "Other"]


@pytest.mark.parametrize(
    "test",
    [
        "raid.roll.of(die).outcome != 'clean' or 'lea' in raid.roll.of(die).outcome",
        "raid.roll.of(die).but(outcome='A'.lower()).outcome == 'a'",
    ],
)
def test_a_name_that_is_not_of_the_scenes_roll_is_let_be(toy_book, check, test):
    toy_book("raid").change("book/raid.py", ', "brawl", "bluff", "climb", "blast")', ",)")
    assert check(RULE % test, "book/page.md") == []


def test_pages_are_held_to_dice_that_are_not_declared(toy_book, check):
    toy_book("raid").change("book/raid.py", "scene=Raid,", "scene=Raid, dice=Dice(1, 8),")
    assert check(PAGE, "book/page.md") == []
    wrong = PAGE.replace("2d20", "3d20").replace("4dF", "5dF").replace("die > 0", "die != 0")
    count, fate, throw, value = check(wrong, "book/page.md")
    assert "page.md:4: the text says 3d20, but Raid rolls 1d8 or 2d20 or 4dF or d6; " in count
    assert "page.md:4: the text says 5dF, but " in fate
    assert "a throw of -1, `assert raid.roll.of(die).success == (die != 0)` fails" in throw
    assert "page.md:16: the text says 5dF, but wall.roll.dice is 4dF" in value


@pytest.mark.slow
def test_pools_that_are_too_large_together_stop_the_tables_at_once(toy_book):
    folder = toy_book("raid")
    folder.change("book/raid.py", '"guard", range(4)', '"guard", range(1000)')
    with pytest.raises(TooLarge, match="narrow the inputs that count dice"):
        rolled_by(game_in(folder.path / "book/raid.py"))


@pytest.mark.slow
def test_the_bundled_games_do_not_import_icepool(folder):
    for command in (["swn", "--roll", "7"], ["zerospace", "close"]):
        done = folder.python("-X", "importtime", "-m", "rules_ref", *command)
        assert (done.returncode, "icepool" in done.stderr) == (0, False)


@pytest.mark.slow
def test_dice_are_found_when_icepool_is_imported_late(toy_book):
    folder = toy_book("ford")
    folder.change("book/ford.py", "    dice=DICE,\n", "")
    pool = "Dice.of(__import__('icepool').d12.lowest(2), '2d12, and keep the lower')"
    folder.change("book/ford.py", "Roll(dice=DICE", f"Roll(dice={pool}")
    folder.write("book/index.md", "# Ford\n\nRoll 2d12, and add {n}`2 <ford.WET>` if wet.\n")
    assert "No findings." in folder.python("-m", "rules_ref", "check", "book").stdout
