"""Games of other shapes get all that the bundled ones have."""

import json

from bs4 import BeautifulSoup

from rules_ref.engine.cli.main import main
from rules_ref.engine.locations import HOME

PAGE = """\
# Joust

:::{rule} The tilt
:id: joust-tilt
Roll 3d4. Your force is {formula}`arm + lance <joust.lance_force>`.
:::

:::{example} A pass
Her force is {n}`3 <tilt.force>`.

```python
>>> tilt = joust.Tilt(rider=joust.Knight(arm=1, lance=2), foe=joust.Knight(shield=3))
```
:::

:::{terms} joust
force
: What a rider adds.
:::

```{calculator} joust
```

```{odds} joust-odds
```
"""


def table_in(folder):
    assert folder.run("build", "book", "--out", "site").returncode == 0
    page = BeautifulSoup(folder.read("site/index.html"), "html.parser")
    return [[cell.text for cell in row] for row in page.select(".odds tr")]


def test_a_third_game_is_one_new_folder(checkout):
    checkout.write("rules_ref/joust/game.py", (HOME / "tests/toys/joust.py").read_bytes())
    checkout.write("pages/index.md", "# Games\n\n```{toctree}\njoust/tilt\n```\n")
    checkout.write("pages/joust/tilt.md", PAGE)
    checkout.commit_as_new_repository()
    done = checkout.run("build", "pages", "--out", "site")
    assert done.returncode == 0, done.stdout
    page = BeautifulSoup(checkout.read("site/joust/tilt.html"), "html.parser")
    assert page.select_one("#term-joust-force")
    assert page.select_one(".calculator [data-part='sheet lance']")
    assert page.select_one(".try-it a")["href"].endswith("?v=4&arm=1&lance=2&shield=3&v.end=1")
    assert "68.8%" in page.select_one(".odds").text
    assert "Roll 5 or better on 3d4" in checkout.run("joust", "--arm", "2").stdout

    checkout.change("rules_ref/joust/game.py", '"lance": lance', '"lance": 2 * lance')
    assert "tilt.md:5: " in checkout.run("check", "pages").stdout
    report = checkout.run("impact", "HEAD").stdout
    assert "- force: 12 of 20 cases; " in report


def test_rolling_under_with_no_opponent(toy_book, capsys):
    folder = toy_book("ford")
    assert table_in(folder)[:3] == [
        ["Skill", "You need", "Your chance"],
        ["0", "Cannot succeed", "0%"],
        ["1", "1", "8.3%"],
    ]
    assert main(["ford", "--skill", "8", "--wet", "--roll", "7"]) == 0
    assert capsys.readouterr().out == (
        "Roll 6 or less on 1d12: 50% (1/2) to succeed\nRolled 7. Swept off\n"
    )
    folder.commit_as_new_repository()
    assert "No change." in folder.run("impact", "HEAD", "book").stdout
    folder.change("book/ford.py", "WET = 2", "WET = 3")
    report = folder.run("impact", "HEAD", "book").stdout
    assert "- roll: 14 of 28 cases; " in report
    assert "it needed 4 or less (33.3%), and now needs 3 or less (25%)" in report


def test_three_outcomes(toy_book, capsys):
    folder = toy_book("heist")
    table = table_in(folder)
    assert (table[0], table[2]) == (
        ["Nerve", "Miss", "Partial", "Full"],
        ["0", "37.5%", "56.3%", "6.3%"],
    )
    assert main(["heist", "--nerve", "1", "--roll", "4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "edge": 1,
        "needs": 4,
        "chance": "13/16",
        "outcomes": {"miss": "3/16", "partial": "5/8", "full": "3/16"},
        "success": True,
        "outcome": "partial",
    }
    folder.commit_as_new_repository()
    folder.change("book/heist.py", "5, 8", "5, 7")  # The chance of success stays as it is.
    report = folder.run("impact", "HEAD").stdout
    assert "full 6.3%, and now has miss 37.5%, partial 43.8%, full 18.8%" in report


def test_house_rules_have_an_impact_too(folder):
    rule = "from rules_ref import Input\nINPUTS = [Input('cover', range(3))]\n\n"
    folder.write("book/house.py", f"{rule}def shelter(cover):\n    return 2 * cover\n")
    folder.write("book/index.md", "# Ours\n\nIt is {formula}`2 × cover <house.shelter>`.\n")
    folder.write("book/unused.py", "def main(): ...\nraise SystemExit(1)\n")
    folder.commit_as_new_repository()
    folder.change("book/house.py", "2 * cover", "3 * cover")
    assert "shelter: 2 of 3 cases; " in folder.run("impact", "HEAD", "book").stdout


def test_a_new_edition_is_its_rule_and_one_name(toy_book):
    folder = toy_book("joust")
    rule = '"seat": SEAT + (self.edition == "second")'
    folder.change("book/joust.py", '"seat": SEAT', rule)
    folder.change("book/joust.py", '("first",)', '("first", "second")')
    assert folder.run("build", "book", "--out", "site").returncode == 0
    assert '<option value="second">' in folder.read("site/index.html")
    assert folder.run("joust", "--edition", "second").stdout.count("Roll 8 or better") == 1
