"""The proof can fail."""

import re
import shutil

import pytest

from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.locations import HOME
from rules_ref.engine.tools.mutants.operators import mutants_of

NUMBERS = """\
# A

{n}`six <house.twice(3)>`, and {formula}`2 × n <house.twice>`.

:::{facts} house.twice
| N | Twice |
|---|---|
| 0 | 0 |
| 1 | 2 |
:::

```python
>>> house.twice(4)
8
```
"""


def test_a_number_that_a_claim_does_not_really_hold_survives(folder, monkeypatch):
    house = "from rules_ref import Input\nINPUTS = [Input('n', range(2))]\n"
    folder.write("book/house.py", house + "def twice(n):\n    return 2 * n\n")
    folder.write("book/index.md", NUMBERS)
    assert "Prose: 7 of 7 changes caught" in folder.run("mutants", "book").stdout
    monkeypatch.setattr("rules_ref.engine.check.runner.judge_claim", lambda *_: None)
    done = folder.run("mutants", "book")
    assert "book/index.md:3: nothing notices when 'six' becomes 'five'" in done.stdout
    assert "Prose: 5 of 7 changes caught" in done.stdout
    assert done.returncode == 1


GAME = """\
from rules_ref import Game, Input

HIDDEN = 1


def reach(*, arm, edition):
    return arm + 2 if edition == "long" else arm


GAME = Game(name="poke", title="Poke", editions=("long", "short"), inputs=[Input("arm", range(4))])
"""
PAGE = """\
# Poke

:::{example} Reach
```python
>>> poke.reach(arm=1, edition="long"), poke.reach(arm=1, edition="short")
(3, 1)
```
:::
"""
SURVIVORS = ["HIDDEN = 1 => HIDDEN = 2", "HIDDEN = 1 => HIDDEN = None"]


@pytest.fixture
def book(folder):
    folder.write("my book/game.py", GAME)
    folder.write("my book/index.md", PAGE)
    folder.write("my book/conftest.py", "UNUSED = 1\n")
    return folder


def test_a_rule_with_no_example_survives_until_it_is_exempted(book):
    done = book.run("mutants", "my book")
    faults = [line for line in done.stdout.splitlines() if line.startswith("my book")]
    assert faults == [f"my book/game.py:3: no example or claim notices {s}" for s in SURVIVORS]
    assert done.returncode == 1
    assert book.read("my book/game.py") == GAME

    book.write("my book/equivalent.toml", "".join(f'"{s}" = "Unused."\n' for s in SURVIVORS))
    done = book.run("mutants", "my book", RULES_REF_START_METHOD="spawn")
    assert (done.returncode, "and 2 equivalent" in done.stdout) == (0, True)

    book.change("my book/game.py", "HIDDEN = 1", "")
    done = book.run("mutants", "my book")
    assert "equivalent.toml:2: no mutant of this name survives; remove the line" in done.stdout
    assert done.returncode == 1


def test_a_houses_rules_are_mutated_and_the_bundled_games_are_not(folder):
    folder.write("house.py", "def twice(n):\n    return 2 * n\n")
    folder.write("index.md", "# A\n\n{n}`6 <house.twice(3)>` of 7")
    done = folder.run("mutants", ".", "--checks", "marked")
    assert "Rules: 2 of 2 mutants caught" in done.stdout
    assert done.returncode == 0


def test_the_handbooks_rules_are_the_bundled_games(checkout):
    shutil.rmtree(checkout.path / "handbook")
    for game in BUNDLED.files:
        (checkout.path / game.relative_to(HOME)).unlink()
    checkout.write("rules_ref/poke/__init__.py", "from rules_ref.poke.values import *\n")
    checkout.write("rules_ref/poke/values.py", "SHOWN = 1\nHIDDEN = 1\n")
    declared = "GAME = Game(name='poke', title='Poke', rules=poke)"
    checkout.write("rules_ref/poke/game.py", f"from rules_ref import Game, poke\n{declared}")
    checkout.write("handbook/index.md", "# A\n\n{n}`1 <poke.SHOWN>`\n")
    done = checkout.run("mutants", "handbook")
    assert f"poke/values.py:2: no example or claim notices {SURVIVORS[0]}" in done.stdout
    assert "Rules: 2 of 4 mutants caught" in done.stdout


@pytest.mark.parametrize(
    ("name", "text", "status", "message"),
    [
        ("index.md", PAGE.replace("(3", "(4"), 1, "fails its check, so mutants would prove"),
        ("equivalent.toml", b"\n# \xe9", 2, "equivalent.toml:2: "),
        ("equivalent.toml", "a => b", 2, 'write lines of "mutant" = "reason"'),
        ("equivalent.toml", '\n"a => b" = ""', 2, "equivalent.toml:2: say, in quotes, why"),
    ],
)
def test_what_stops_the_proof_is_named(book, name, text, status, message):
    book.write(f"my book/{name}", text)
    done = book.run("mutants", "my book")
    assert (done.returncode, message in done.stdout + done.stderr) == (status, True)


def test_only_an_example_may_catch_a_rule_that_ignores_its_edition(book):
    book.change("my book/index.md", ', poke.reach(arm=1, edition="short")\n(3, 1)', "\n3")
    claim = '\n{formula}`arm <poke.reach(edition="short")>`\n'
    book.write("my book/index.md", book.read("my book/index.md") + claim)
    said = book.run("mutants", "my book").stdout
    assert "notices reach always uses the long edition" in said
    assert "short edition" not in said


@pytest.mark.parametrize("name", ["figures", "words", "game", "calculator"])
def test_a_file_is_judged_by_its_use_and_not_by_its_name(folder, name):
    folder.write(f"{name}.py", "SHOWN = 1\nHIDDEN = 1\n")
    folder.write("tables.py", "CAPTION = 'Poke'\n")
    folder.write("rules.py", f"from {name} import *\n")
    declared = "GAME = Game(name='poke', title=tables.CAPTION, rules=rules)"
    folder.write("poke.py", f"import rules, tables\nfrom rules_ref import Game\n{declared}\n")
    folder.write("index.md", "# A\n\n{n}`1 <poke.SHOWN>`\n")
    said = folder.run("mutants", ".").stdout
    assert f"{name}.py:2: no example or claim notices {SURVIVORS[0]}" in said
    assert "Rules: 2 of 4 mutants caught" in said
    assert "Left alone, as they only declare a game: poke.py, tables.py." in said


def changed_lines(source, *editions):
    return [mutant.name.rpartition("=> ")[2] for mutant in mutants_of(source, editions)]


@pytest.mark.parametrize(
    "name", ["check", "aim", "rule", "against", "using", "note", "why", "Result", "Stage", "INPUTS"]
)
def test_a_designers_own_name_is_never_passed_over(name):
    for line in (
        f"def {name}(): return 41",
        f"def f({name}=41): pass",
        f"f({name}=41)",
        f"dice.{name}(41)",
        f"{name} = 41",
        f"{name}: int = 41",
    ):
        own = f"import dice\ndef f(): pass\n{line}\n"
        assert line.replace("41", "42") in changed_lines(own)


@pytest.mark.parametrize(
    "imports", ["from rules_ref import Input, Roll, RulesError, Verdict", "from rules_ref import *"]
)
def test_properties_and_editions_are_mutated_and_wording_is_not(imports):
    source = f"""{imports}
INPUTS = [Input("a", range(41))]
@property
def rule(a, edition):
    if a < 7:
        raise RulesError("no")
    return Verdict(success=max(a), why="no", rule="r"), Roll(aim="x"), Defense(why_not="no")
"""
    lines = "\n".join(changed_lines(source, "new", "old"))
    assert "rule always uses the old edition" in lines
    assert "min(a)" in lines
    assert "a < 8" in lines
    assert not re.search(r"XX|42|(why|rule|aim)=None", lines)


def test_a_passage_that_would_wait_for_review_is_no_catch(book):
    book.write("my book/index.md", f"---\nchecks: wording\n---\n{PAGE}")
    book.change("my book/game.py", "if edition", "if arm == 3 or edition")
    assert book.run("review", "my book", "--accept").returncode == 0
    said = book.run("mutants", "my book").stdout
    assert re.search(r"no example or claim notices .* arm == 4", said)
