"""The proof can fail."""

import shutil

import pytest

from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.locations import HOME
from rules_ref.engine.tools.mutants import prose_mutants
from rules_ref.engine.tools.mutants.operators import mutants_of


def test_a_number_that_a_claim_does_not_really_hold_survives(folder, capsys, monkeypatch):
    folder.write("book/index.md", "# A\n\n{n}`9 <swn.NO_ARMOR>`\n")
    assert prose_mutants.main(folder.path / "book") == 0
    monkeypatch.setattr("rules_ref.engine.check.targets.judge", lambda *_: None)
    assert prose_mutants.main(folder.path / "book") == 1
    assert "book/index.md:3: nothing notices when '9' becomes '10'" in capsys.readouterr().out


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
    assert faults == [f"my book/game.py:3: no example or formula notices {s}" for s in SURVIVORS]
    assert "2 of them pin an edition" in done.stdout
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
    assert f"poke/values.py:2: no example or formula notices {SURVIVORS[0]}" in done.stdout
    assert "Rules: 2 of 4 mutants caught" in done.stdout


@pytest.mark.parametrize(
    ("name", "text", "status", "message"),
    [
        ("index.md", PAGE.replace("(3", "(4"), 1, "fails its check, so mutants would prove"),
        ("equivalent.toml", "a => b", 2, 'write lines of "mutant" = "reason"'),
        ("equivalent.toml", '\n"a => b" = ""', 2, "equivalent.toml:2: say, in quotes, why"),
    ],
)
def test_what_stops_the_proof_is_named(book, name, text, status, message):
    book.write(f"my book/{name}", text)
    done = book.run("mutants", "my book")
    assert (done.returncode, message in done.stdout + done.stderr) == (status, True)


def test_properties_and_editions_are_mutated_and_wording_is_not():
    source = "@property\ndef rule(a, edition):\n    return Defense(max(a), why_not='no')\n"
    names = [mutant.name for mutant in mutants_of(source, ["new", "old"])]
    assert "rule always uses the old edition" in names
    assert any("min(a)" in name for name in names)
    assert not any("XX" in name for name in names)
