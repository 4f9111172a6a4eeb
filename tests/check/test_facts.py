import re

import pytest

HOUSE = """
from dataclasses import dataclass
from rules_ref import Dice, Input
INPUTS = [Input("size", range(1, 6)), Input("foe", ["rat", "ogre"])]
PRICES = {"rope": 2, "lamp": 5}
def step(size): return size // 3
def cost(size, foe): return int(foe == "rat" and size > 1)
ARMS = [dict(name="Dart", harm="1d4+1", load=1), dict(name="Axe", harm=Dice(1, 8), load=3)]
@dataclass
class Mount:
    name: str
    pace: int
MOUNTS = [Mount("mule", 3), Mount("pony", 4)]
def three(size, foe, luck): return 0
def scares(*, foe, size): return foe == "rat" and size > 1
"""
PRICES = ":::{facts} house.PRICES\n| Item | Price |\n|---|---|\n| Rope | 2 |\n| Lamp | 5 |\n:::\n"
STEPS = ":::{facts} house.step\n| Size | Step |\n|---|---|\n| 1–2 | 0 |\n| 3–5 | +1 |\n:::\n"


@pytest.fixture(autouse=True)
def house(folder):
    folder.write("house.py", HOUSE)


@pytest.mark.parametrize(
    ("table", "old", "new", "findings"),
    [
        (PRICES, "| 5", "| 6", ["7: the text says 6, but house.PRICES for lamp is 5"]),
        (PRICES, "| Lamp | 5 |\n", "", ["3: the table lacks lamp; add it"]),
        (
            PRICES,
            "| Lamp | 5",
            "| Lamp | 5 |\n| Rope | 2",
            ["8: rope is in the table twice; keep one row for it"],
        ),
        (
            PRICES,
            "Lamp",
            "Lampp",
            [
                "3: the table lacks lamp; add it",
                "7: the rules have no entry for Lampp; did you mean lamp?",
            ],
        ),
        (STEPS, "3–5", "4–5", ["3: the table lacks 3; add it"]),
        (
            STEPS,
            "1–2 | 0 |\n| 3",
            "1–3 | 0 |\n| 4",
            ["6: the text says 0, but house.step for 3 is 1"],
        ),
        (
            STEPS,
            "+1 |\n",
            "+1 |\n\nAnd 7.\n",
            ["9: facts holds one table alone; remove any blank line or text in it"],
        ),
    ],
)
def test_a_table_is_checked_whole(check, table, old, new, findings):
    assert check(table) == []
    assert check(table.replace(old, new)) == [f"page.md:{each}" for each in findings]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (PRICES.replace("PRICES", "three"), "the target of a table must be a mapping, a list of"),
        (re.sub(r"(?m)(\w+|-+) \|$|(-+)\|$", r"\g<0>\g<0>", PRICES), "gives one column of values"),
        (":::{facts} house.PRICES\n| Item |\n|---|\n| Rope |\n:::\n", "two or more columns"),
    ],
)
def test_a_table_of_another_shape_than_its_target_is_refused(check, table, message):
    (finding,) = check(table)
    assert message in finding


def test_a_rule_with_two_arguments_gives_rows_and_columns(check):
    table = ":::{facts} house.scares\n| Size | Rat |\n|---|---|\n| 1 | no |\n:::\n"
    assert check(
        table.replace("house.scares", "lambda size, foe: house.scares(foe=foe, size=size)")
    ) == ["page.md:3: the table lacks 2, 3, 4, 5, ogre; add it"]


@pytest.mark.parametrize(
    ("target", "rows"),
    [
        ("house.step", ["Size | 1–2 | 3+", "Step | 0 | «2|1»"]),
        ("house.step", ["Size | 1st–2nd | third | 4 or more", "Step | zero | «twice|once» | 1+"]),
        ("house.PRICES", ["Item | Rope | Lamp", "Price | twice | «4th|5th»"]),
        ("house.ARMS", ["Name | Dart | Axe", "Harm | 1d4 + «2|1» | d8", "Load | «2|1» | 3"]),
        ("house.ARMS", ["Name | Harm", "Dart | 1d4+1", "Axe | «2d8|1d8»"]),
        ("house.MOUNTS", ["Name | Pace", "Mule | «4|3»", "Pony | 4"]),
        ("house.cost", ["Foe | 1 | 2–5", "Rat | 0 | «0|1»", "Ogre | 0 | 0"]),
    ],
)
def test_a_table_may_lie_either_way_and_spell_its_numbers_freely(twins, target, rows):
    rows = [rows[0], "|".join("-" * len(re.findall(r"^| \| ", rows[0]))), *rows[1:]]
    twins(f":::{{facts}} {target}\n" + "".join(f"| {row} |\n" for row in rows) + ":::\n")


def test_a_sideways_table_is_checked_whole_and_updated_in_place(folder, check):
    table = ":::{facts} house.step\n| Size | 1 | 2 | 3–4 |\n|-|-|-|-|\n| Step | 0 | 1 | 1 |\n:::\n"
    assert check(table) == [
        "page.md:3: the table lacks 5; add it",
        "page.md:6: the text says 1, but house.step for 2 is 0",
    ]
    folder.run("update", "page.md")
    assert "| Step | 0 | 0 | 1 |" in folder.read("page.md")
