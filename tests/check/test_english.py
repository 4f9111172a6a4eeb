"""How rulebooks write."""

# ruff: noqa: E501 (A table reads best on one line.)

import pytest

HOUSE = """
from collections import namedtuple
from rules_ref import Input
INPUTS = [Input("fall", range(30), ("fall's height",)), Input("luck", range(1, 101))]
INPUTS += [Input("tier", range(2))]
Tool = namedtuple("Tool", "name price weight note")
TOOLS = [Tool("rope", 2, 5, ""), Tool("anvil", 1200, 90, "")]
BEASTS = {"rat": {"bite": 1, "speed": 6}, "ox": {"bite": None, "speed": 4}}
def bruises(*, fall): return min(5, max(1, fall // 4))
def stairs(*, fall): return 10 - -(-fall // 3)
def quarter(*, fall): return (fall + 2) // 4
def twice_as_far(*, fall): return 2 * max(fall, 3)
def breaks(*, fall): return fall >= 12
def weather(luck): return "hail" if luck < 6 else "rain" if luck < 91 else "sun"
def fare(*, tier, luck): return tier + luck // 100
"""


@pytest.fixture(autouse=True)
def house(folder):
    folder.write("house.py", HOUSE)


@pytest.mark.parametrize(
    "formula",
    [
        "fall ÷ 4, rounded «up|down», minimum «0|1», to a maximum of «6|5» <house.bruises>",
        "the height of the fall divided by 4 (round down), at least 1 but no more than «4|5» <house.bruises>",
        "fall ÷ 4, rounded down, with a minimum of «0|1» and a maximum of «4|5» <house.bruises>",
        "fall ÷ 4, rounded down, at most «6|5», and at least «2|1» <house.bruises>",
        "1 for every full «3|4» of fall (min 1), up to 5 <house.bruises>",
        "1 for every 4 of fall, rounded «up|down», minimum 1, up to 5 <house.bruises>",
        "10 − 1 for each 3 of fall, rounded «down|up» <house.stairs>",
        "10 − 1 for each 3 points of fall«| or part thereof» <house.stairs>",
        "fall ÷ 4, rounded «down|to the nearest» <house.quarter>",
        "«half|twice» the greater of fall and 1 + 2 <house.twice_as_far>",
        "10 − 1 per «4|3» points of fall, rounded up <house.stairs>",
        "«2|1» per tier + luck ÷ 100, rounded down <house.fare>",
        "«2|1» for each point of tier + 1 per 100 luck <house.fare>",
        "10 − fall / 3, rounded «down|up» <house.stairs>",
        "the fall «exceeds|meets or beats» 12 <house.breaks>",
        "the fall «beats|matches or beats» 12 <house.breaks>",
        "the fall reaches (24 ÷ 2, up to «11|20») <house.breaks>",
        "the fall reaches 25 ÷ 2, rounded «up|down» <house.breaks>",
        "the fall is 12 or «less|more» <house.breaks>",
        "12 is «less than|less than or equal to» the fall <house.breaks>",
    ],
)  # fmt: skip
def test_a_formula_in_a_rulebooks_words(twins, formula):
    twins(f"{{formula}}`{formula}`")


@pytest.mark.parametrize("limit", [" but no more than 20", ", up to 20", ", minimum 3"])
def test_a_range_is_not_taken_for_a_limit_on_its_first_number(check, limit):
    (finding,) = check(f"{{formula}}`the fall is at least 12{limit} <house.breaks>`")
    assert "cannot read" in finding


@pytest.mark.parametrize(
    ("target", "rows"),
    [
        ("weather", "| Luck | Sky |\n| 01–05 | hail |\n| 06–90 | rain |\n| 91–00 | «rain|sun» |"),
        ("weather", "| Luck | Sky |\n| «6|5» or less | hail |\n| 6 to 90 | rain |\n| «90|91»+ | sun |"),
        ("TOOLS", "| Name | Weight | Price |\n| [Rope](page.md) | «6|5» | 2 |\n| *Anvil* | 90 | «1,300|1,200» |"),
        ("BEASTS", "| Beast | Bite | Speed |\n| Rat | «–|1» | 6 |« 9|»\n| Ox | «0|–» | «5|4» |"),
        ("fare", "| Tier | 1–99 | 100 |\n| 0 | 0 | «0|1» |\n| 1 | «2|1» | 2 |"),
    ],
)  # fmt: skip
def test_a_table_in_a_rulebooks_shape(twins, target, rows):
    heading, body = rows.split("\n", 1)
    rule = "|-" * (heading.count("|") - 1) + "|"
    twins(f":::{{facts}} house.{target}\n{heading}\n{rule}\n{body}\n:::")


@pytest.mark.parametrize(
    "words",
    [
        "No one helps, and «two|one» of your hands is busy.",
        "See «|pp.» 12–14, or chapter 3.",
        "See «|https://example.org/»2016/rules.",
        "Loud«<hr>|<br>»bright; press {kbd}`«12|F12»`.",
    ],
)
def test_ordinary_prose_is_no_number(twins, words):
    twins(f":::{{example}} Ann\n{words}\n{{n}}`1 <house.bruises(fall=0)>`\n:::")


def test_a_prompt_after_a_no_break_space_is_run(twins):
    twins("```python\n>>> 1\n1\n\n\u00a0>>> 2\n«3|2»\n```")
