"""A small book of two games, for tests of what every page does."""

import pytest

GAME = 'from rules_ref import Game\n\nGAME = Game(name="{}", title="{}", accent="#705000")\n'
FILES = {
    "moth.py": GAME.format("moth", "Moth and Flame"),
    "owl.py": GAME.format("owl", "Night Owl"),
    "index.md": """\
---
checks: marked
---

# Wings

## Offline

Play by candle.

## Toast

Raise a glass.

## Updated

Lately.

## Note 0

The first.

## Part 3

The last.
""",
    "moth/index.md": """\
# Flight

::::{rule} Circling
:id: circling
:aliases: loop the loop

You keep your lift when 1d20 equals your armor, for 20 meters.

:::{div} rule-exceptions
Exceptions: [Gusts](gusts.md#gusts), [Harmony](#harmony)
:::
::::

:::{rule} Harmony
:id: harmony

Two wings give a defense against losing hit points. No throw is a critical.
:::

::::{tab-set}
:::{tab-item} By day
Sleep.
:::
:::{tab-item} By night
Seek the lamp.
:::
::::

:::{dropdown} Rain
Hide under a leaf.
:::

:::{example} A turn
She banks.

```python
>>> secret = 1
```
:::

:::{terms} moth
[lift](#circling)
: What keeps you up.
:::
""",
    "moth/gusts.md": f"""\
# Weather

::::{{rule}} Gusts
:id: gusts

{"You fall, and fall. " * 100}

:::{{ruling}} Drafts
:cite: crits
An open window counts.
:::
::::

{"It blows on. " * 100}
""",
    "notes.md": "# Notes\n\n```{rulings}\n```\n",
    "moth/perches.md": "# Perches\n\nRest where you can.\n\nPerch | Safe\n-|-\nNettle | yes\n",
    "owl/night.md": """\
# 夜の狩り

## 防御

盾を持つフクロウは防御力が上がります。

## 攻击检定

角色扮演时需要投掷骰子并加上力量。[防御](#防御)
""",
    "owl/index.md": """\
# Hunting

:::{rule} Crits
:id: crits
:aliases: crit

A crit is a talon in the dark, and a crit needs no lift.
:::

:::{terms} owl
lift
: What you carry off.
:::
""",
    "designers/index.md": """\
# Manual

Write about lift in Sphinx.

````{demo}
:::{rule} Grappling
Hold on.
:::
````
""",
}


@pytest.fixture(scope="module")
def small_site(folder_at, tmp_path_factory):
    folder = folder_at(tmp_path_factory.mktemp("wings"))
    for name, text in FILES.items():
        folder.write(f"book/{name}", text)
    done = folder.run("build", "book", "--out", "site")
    assert done.returncode == 0, done.stdout
    return folder.path / "site"
