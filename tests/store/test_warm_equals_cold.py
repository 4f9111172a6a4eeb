"""After any run of edits, a command that remembers gives what one with --no-cache gives."""

import random
import shutil
from itertools import count

import pytest

from rules_ref.engine.locations import HOME
from rules_ref.engine.process import Child
from rules_ref.engine.tools.preview.worker import import_sphinx

INDEX = """---
checks: wording
---
# Front

See [](#wading), [](sub/terms.md) and [the far bank](sub/terms.md#far-bank).

```{calculator} ford
```

```{odds} ford-odds
```

```{rulings}
```

```{toctree}
:glob:

sub/*
```
"""
WADING = """# Fords

:::{rule} Wading
:id: wading
:status: source

Wet clothes cost {n}`2 <WET>`, and a rope costs {n}`3 <gear.price('rope')>`.

```python
def dry_is_skill(crossing):
    if not crossing.wet:
        assert crossing.roll.against == crossing.skill
```
:::

:::{ruling} Boots
They stay on.
:::

:::{example} Ann
She takes cover, with a limit of {n}`4 <ann.roll.against>`.

```python
ann = ford.Crossing(6, wet=True)
```
:::

```{include} ../.parts/tide.md
```

![The ford](map.svg)

```{csv-table}
:file: banks.csv
```
"""
TERMS = """# Terms

:::{terms} ford
cover
: A wall.
:::

## Far bank

:::{rule} Stilts
:id: stilts
:overrides: wading

Stilts keep you dry.
:::

:::{example} Bo
He owns {n}`1 <gear.owned()>` thing, and has {n}`0 <gear.luck()>` luck.
:::

```{math}
:label: flow
a = b
```
"""
GEAR = """
import json
from pathlib import Path

HERE = Path(__file__).parent

def price(name):
    import tolls
    return json.loads((HERE / "prices.json").read_text())[name] + tolls.TOLL

def owned():
    return len(list((HERE / "pack").iterdir()))

def luck():
    return int((HERE / "charm.txt").exists())
"""
BOOK = {
    "ford.py": (HOME / "tests/toys/ford.py")
    .read_text()
    .replace("2\n", "int(open('wet.txt').read())\n", 1),
    "../wet.txt": "2",
    "gear.py": GEAR,
    "tolls.py": "TOLL = 0\n",
    "prices.json": '{"rope": 3, "lamp": 1}',
    "pack/rope.txt": "",
    "index.md": INDEX,
    "sub/wading.md": WADING,
    "sub/terms.md": TERMS,
    "sub/map.svg": "<svg>one</svg>",
    "sub/banks.csv": "near,muddy\n",
    ".parts/tide.md": "The tide costs {n}`2 <WET>`. See {eq}`flow`.\n",
}
#: A file, and its old and new words. None stands for no file. These wake review at most.
HARMLESS = [
    ("sub/wading.md", "They stay on.", "They come off."),
    ("sub/wading.md", ":status: source", ":status: corrected"),
    ("sub/wading.md", "# Fords", "# Fords\n\nEvery line moves down."),
    ("sub/terms.md", "A wall.", "A crate."),
    ("sub/terms.md", "# Terms", "# Words"),
    ("sub/terms.md", "{rule} Stilts", "{rule} Poles"),
    ("sub/terms.md", ":overrides: wading\n", ":aliases: legs\n"),
    ("sub/new.md", None, "# New\n\nMore words.\n"),
    ("sub/old.md", None, "---\nchecks: marked\n---\n[Lost](lost.md), [[Wading]] and 7.\n"),
    ("sub/map.svg", "one", "two"),
    ("sub/banks.csv", "muddy", "stony"),
    (".parts/tide.md", "The tide", "The flood"),
    ("prices.json", '"lamp": 1', '"lamp": 2'),
    ("ford.py", '"The ford"', '"The weir"'),
    ("ford.py", "die <= limit", "die < limit"),
    ("ford.py", 'title="Ford"', 'title="Weir"'),
]
#: Each of these is a finding, and is then undone.
FAULTS = [
    ("sub/wading.md", "`4 <", "`5 <"),
    ("sub/wading.md", ":id: wading", ":id: swimming"),
    ("sub/terms.md", "## Far bank", "## Near bank"),
    ("sub/terms.md", ":label: flow", ":label: ebb"),
    ("sub/terms.md", "## Far bank", "(wading)=\n## Far bank"),
    ("sub/terms.md", ":::{terms}", ":::::{terms}\n:::::::{rule}"),
    ("sub/map.svg", "<svg>", None),
    (".parts/tide.md", "`2 <", "`3 <"),
    ("prices.json", '"rope": 3', '"rope": 4'),
    ("tolls.py", "0", "1"),
    ("sub/wading.md", "not crossing.wet", "crossing.wet"),
    ("ford.py", "else self.skill", "else self.skill % 13"),
    ("pack/lamp.txt", None, ""),
    ("charm.txt", None, ""),
    ("../wet.txt", "2", "3"),
    ("ford.py", "GAME = Game(", "GAME = Game(("),
    ("ford.py", "for n in range(14)]", "for n in 14]"),
    ("reviewed.txt", "", None),
    ("reviewed.txt", "\n", "\nnonsense\n"),
]


class Designer:
    def __init__(self, folder):
        import_sphinx()  # Once, and not in each command's process.
        self.folder = folder
        self.sites = (folder.path / f"sites/{number}" for number in count())
        for name, text in BOOK.items():
            folder.write(f"book/{name}", text)
        self.run("review", "--accept")

    def run(self, command, *options):
        """In a process of its own, as a user's is."""
        done = Child(self.folder.run, command, "book", *options, limited=False).result
        return done.returncode, done.stdout.splitlines()

    def build(self, *options):
        site = next(self.sites)
        status, said = self.run("build", "--out", site, *options)
        files = {f.relative_to(site): f.read_bytes() for f in site.rglob("*") if f.is_file()}
        shutil.rmtree(site, ignore_errors=True)
        return status, said[:-1], files

    def status(self):
        """Of a cold build, once warm commands have been held to it."""
        status, said, site = self.build("--no-cache")
        assert self.run("check") == (status, said)
        assert self.build() == (status, said, site)
        return status

    def edit(self, name, old, new):
        """Gives a function that undoes it."""
        file = self.folder.path / "book" / name
        if old is None:
            self.folder.write(file, new)
            return file.unlink
        before = file.read_bytes()
        file.unlink() if new is None else self.folder.change(file, old, new)
        return lambda: file.write_bytes(before)


@pytest.mark.slow
@pytest.mark.parametrize("half", [0, 1])
def test_a_seeded_run_of_edits(folder, remembering, half):
    chance = random.Random(half)
    edits = [*HARMLESS[half::2], *FAULTS[half::2]]
    chance.shuffle(edits)
    designer = Designer(folder)
    assert designer.status() == 0
    for edit in edits:
        print(edit)
        undo = designer.edit(*edit)
        if edit in FAULTS:
            assert designer.status() == 1
            undo()
        else:
            if chance.random() < 0.3:  # What waits must be the same too.
                designer.status()
            designer.run("review", "--accept")
            assert designer.status() == 0


@pytest.mark.slow
def test_a_change_costs_what_it_changes(folder, remembering):
    designer = Designer(folder)

    def redone(command, *options):
        """The text of each entry that a command had to make anew."""
        before = {file: file.read_text() for file in remembering.iterdir()}
        assert designer.run(command, *options)[0] == 0
        return [f.read_text() for f in remembering.iterdir() if before.get(f) != f.read_text()]

    designer.run("check")
    assert redone("check") == redone("build", "--out", "site") == []
    designer.edit("index.md", "# Front", "# Front\n\n% A comment.")
    folder.write("book/notes.txt", "")
    assert not [entry for entry in redone("check") if "Judged" in entry or "Boots" in entry]
    designer.edit("sub/wading.md", "# Fords", "# Fords\n\n% Every line moves down.")
    assert not [entry for entry in redone("check") if "Judged" in entry or "Stilts keep" in entry]
    designer.edit("prices.json", '{"rope"', '{ "rope"')
    (verdict,) = [entry for entry in redone("check") if "Judged" in entry]
    assert "gear.price" in verdict
