import pytest

HOUSE = """
from rules_ref import Input
INPUTS = [Input("size", range(1, 6)), Input("foe", ["rat", "ogre"])]
PRICES = {"rope": 2, "lamp": 5}
def step(size): return size // 3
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


def test_a_rule_with_two_arguments_gives_rows_and_columns(check):
    table = ":::{facts} house.scares\n| Size | Rat |\n|---|---|\n| 1 | no |\n:::\n"
    assert check(
        table.replace("house.scares", "lambda size, foe: house.scares(foe=foe, size=size)")
    ) == ["page.md:3: the table lacks 2, 3, 4, 5, ogre; add it"]
