"""Review asks about every passage that may have become untrue, and about no other."""

import re
from pathlib import Path

import pytest

from rules_ref.engine.check import review
from rules_ref.engine.parse import limits

#: The record of the book below, as `review --accept` writes it.
STORED = Path(__file__).with_name("stored_review.txt").read_text("utf-8")
GAME = """\
from dataclasses import dataclass

from rules_ref import Calculator, Dice, Game, Input, Result, Roll, Stage, Sum, Verdict

DICE = Dice(1, 6)
BASE = 3
SLIPPED = "You slip"


def rest(*, nights):
    return 2 * nights


@dataclass(frozen=True, kw_only=True)
class Climb:
    grip: int = 0
    slope: int = 0
    rope: bool = False
    wet: bool = False

    @property
    def aid(self):
        return 1 if self.rope and not self.wet else 0

    @property
    def skill(self):
        return Sum({"grip": self.grip, "aid": self.aid})

    @property
    def danger(self):
        return Sum({"base": BASE, "slope": self.slope})

    @property
    def roll(self):
        skill, danger = self.skill, self.danger

        def judge(die):
            won = die + skill >= danger
            return Verdict(success=won, why="You hold" if won else SLIPPED)

        return Roll(dice=DICE, bonus=skill, judge=judge, against=danger)


GAME = Game(
    name="crag",
    title="Crag",
    dice=DICE,
    scene=Climb,
    inputs=[
        Input("grip", range(3)),
        Input("slope", range(3), ("slope", "gradient")),
        Input("rope", (False, True)),
        Input("wet", (False, True)),
        Input("nights", range(3)),
    ],
    results=[Result("skill"), Result("danger")],
    calculator=Calculator(stages=[Stage(name, name) for name in ("aid", "skill", "danger")]),
)
"""
INDEX = """\
---
checks: wording
---

# Crag

The mountain is patient.

## Gear

A rope adds to [your skill](#skill).

| Item | Use |
|---|---|
| Rope | Climbing |

```{include} _note.md
```

```{rubric} Card
```

{says}`The danger is 3 + slope`.

:::{terms} crag
[slope](#danger)
: How steep it is.

camp
: Where you [sleep][rest].
:::

[rest]: #rest
"""
ROPE = """\
:::{ruling} Frayed rope
A frayed rope still counts.
:::
"""
RULES = f"""\
# Rules

::::{{rule}} Danger
:id: danger
:status: source
:aliases: risk

{{says}}`The danger is 3 + slope`.
Steep ground is worse.
::::

:::{{example}} A ledge
Ana needs {{n}}`4 <ledge.roll.needs>`, and trembles.
She faces {{n}}`3 base + 1 slope <ledge.danger>`.

```python
>>> ledge = crag.Climb(slope=1)
>>> ledge.roll.of(1)
You slip
```
:::

::::{{rule}} Skill
:id: skill

{{says}}`Gear never hinders you <helps>`.

```python
def helps(climb):
    assert climb.skill >= climb.grip
```

{ROPE}::::

:::{{example}} A wet rope
Ben needs {{n}}`3 <gully.roll.needs>`.

```python
>>> gully = crag.Climb(rope=True, wet=True)
```
:::

::::{{rule}} Rest
:id: rest

You regain {{formula}}`twice nights <rest>`.
::::

:::{{example}} A camp
Ana regains {{n}}`2 <rest(nights=1)>`.
:::
"""


@pytest.fixture
def book(folder):
    """A book in which nothing waits."""
    folder.write("crag.py", GAME)
    folder.write("index.md", INDEX)
    folder.write("rules.md", RULES)
    folder.write("_note.md", "Pack light.\n")
    folder.write("reviewed.txt", STORED)
    return folder


def waiting(folder, *paths):
    """The titles of the passages that wait."""
    said = folder.run("review", *(paths or ["."])).stdout
    return sorted(map("".join, re.findall(r"review: (?:the [a-z ]+ '(.*?)'|(\S+) is gone)", said)))


def test_each_passage_is_a_finding_at_its_line_until_it_is_accepted(book):
    lines = book.read("reviewed.txt").splitlines()
    assert lines == sorted(lines) and len(lines) == 13
    assert "Sentences: 3 proved, 1 held by a property, and 11 only reviewed." in (
        book.run("check", ".").stdout
    )
    (book.path / "reviewed.txt").unlink()
    done = book.run("check", "rules.md")
    assert done.returncode == 1
    assert "rules.md:3: waits for review: the rule 'Danger' is new" in done.stdout
    assert book.run("update", ".") and not (book.path / "reviewed.txt").exists()
    assert "accepted: the ruling 'Frayed rope'" in book.run("review", "rules.md", "--accept").stdout
    assert waiting(book) == ["Card", "Crag", "Gear", "camp", "slope"]


def test_these_ask_nothing(book):
    camp = RULES[RULES.index("::::{rule} Rest") :]
    for name, old, new in [
        ("rules.md", "slope`.\nSteep ground", "slope`.  Steep\nground"),
        ("rules.md", "The danger is 3 + slope", "The danger is slope + 3"),
        ("rules.md", "{n}`4 <", "{n}`four <"),
        ("rules.md", "3 base + 1 slope", "1 slope + 3 ground = 4"),
        ("rules.md", ":aliases: risk", ":aliases: peril"),
        ("rules.md", "worse.", "worse. <!-- Is it? -->"),
        ("rules.md", "You slip", "You fall"),
        ("rules.md", camp, ""),
        ("index.md", "## Gear", f"{camp}\n(gear)=\n## Gear"),
        ("crag.py", "You slip", "You fall"),
        ("crag.py", '"base": BASE', '"ground": BASE'),
        ("crag.py", "self.rope and not self.wet", "self.is_dry and self.rope"),
        ("crag.py", "    @property", "    is_dry = property(lambda c: not c.wet)\n\n    @property"),
        ("crag.py", "    return 2 * nights", "    return RATE * nights\n\n\nRATE = 2"),
    ]:
        book.change(name, old, new)
    book.write("index.md", "\ufeff" + book.read("index.md").replace("\n", "\r\n"))
    book.write("reviewed.txt", "\ufeff" + book.read("reviewed.txt").replace("\n", "\r\n"))
    assert book.run("review", ".").stdout == "Nothing waits.\n"


@pytest.mark.parametrize(
    ("name", "old", "new", "titles"),
    [
        ("index.md", "patient", "*patient*", ["Crag"]),
        ("index.md", "## Gear", "## Tools", ["Tools"]),
        ("index.md", "| Use |", "| Cost |", ["Gear"]),
        ("index.md", "(#skill)", "(#danger)", ["Gear"]),
        ("index.md", "[rest]: #rest", "[rest]: #skill", ["camp"]),
        ("index.md", "steep", "long", ["slope"]),
        ("index.md", "The mountain", "(credit-rope)=\nThe mountain", ["Crag"]),
        ("_note.md", "light", "heavy", ["Gear"]),
        ("rules.md", "trembles", "falls", ["A ledge"]),
        ("rules.md", ":status: source", ":status: house", ["Card", "Danger"]),
        ("rules.md", "{says}`The danger is 3 + slope`.\n", "", ["Card", "Danger"]),
        ("rules.md", "3 + slope`", "3 + slope <danger>`", ["Card", "Danger"]),
        ("rules.md", "danger is 3 + slope", "danger is at least 3 + slope", ["Danger"]),
        ("rules.md", "danger is 3 + slope", "danger is 3 + slope, maximum 99", ["Danger"]),
        ("rules.md", "danger is 3 + slope", "danger is always 3 + slope", ["Danger"]),
        ("rules.md", "danger is 3 + slope", "danger is 3 + gradient", ["Danger"]),
        ("rules.md", "danger is 3 + slope", "**danger is 3** + slope", ["Danger"]),
        ("rules.md", "{n}`4 <", "{n}`4+ <", ["A ledge"]),
        ("rules.md", "{n}`4 <", "{n}`400% <", ["A ledge"]),
        ("rules.md", "{n}`4 <", "{n}`+4 <", ["A ledge"]),
        ("rules.md", "{n}`2 <", "{n}`twice <", ["A camp"]),
        ("rules.md", "3 base + 1 slope", "(8 − 5) base + 1 slope", ["A ledge"]),
        ("rules.md", "3 base + 1 slope", "3 × 1 base + 1 slope", ["A ledge"]),
        ("rules.md", "never hinders", "always helps", ["Skill"]),
        ("rules.md", ">= climb.grip", ">= 0", ["Skill"]),
        ("rules.md", ":id: skill", ":id: skill\n:overrides: danger", ["Skill"]),
        ("rules.md", ROPE, "", ["rules.md#frayed-rope"]),
        ("crag.py", "2 * nights", "3 * nights", ["Crag", "Rest", "camp"]),
        ("crag.py", "skill >= danger", "skill > danger", ["A ledge", "A wet rope", "Crag"]),
        (
            "crag.py",
            " and not self.wet",
            "",
            ["A wet rope", "Crag", "Frayed rope", "Gear", "Skill"],
        ),
    ],
)
def test_a_change_wakes_just_what_rests_on_it(book, name, old, new, titles):
    book.change(name, old, new)
    assert waiting(book) == titles


def test_a_rule_rests_on_what_its_rulings_claim(book):
    book.change("rules.md", "still counts.", "costs {n}`2 <rest(nights=1)>`.")
    book.run("review", ".", "--accept")
    book.change("crag.py", "2 * nights", "2 * nights + (nights == 0)")
    assert "Skill" in waiting(book)


def test_a_result_that_is_renamed_is_still_watched(book):
    book.write("crag.py", re.sub(r"\baid\b", "help", GAME.replace(" and not self.wet", "")))
    assert "Skill" in waiting(book)


def test_a_ruling_waits_under_another_rule(book):
    book.change("rules.md", ROPE, "")
    book.change("rules.md", "<rest>`.\n", f"<rest>`.\n\n{ROPE}")
    assert waiting(book) == ["Frayed rope"]


def test_a_passage_waits_under_another_game(book):
    book.write("cave.py", GAME.replace('"crag"', '"cave"'))
    book.run("review", ".", "--accept")
    book.change("index.md", "\ncamp\n", ":::\n\n:::{terms} cave\ncamp\n")
    assert "camp" in waiting(book)


def test_the_credits_are_reviewed_and_rest_only_on_what_they_link_to(book):
    page = "---\nnumbers: unchecked\n---\n\n# Credits\n\nOf 1999.\n"
    book.write("credits.md", page + "\n## Sources\n\n[Skill](#skill) is ours.\n")
    book.write("designers/index.md", page)
    assert waiting(book) == ["Credits", "Sources"]
    book.run("review", ".", "--accept")
    assert "the wording on 3, and nothing at all on 1." in book.run("check", ".").stdout
    book.change("crag.py", " and not self.wet", "")
    assert {"Credits", "Sources"} & set(waiting(book)) == {"Sources"}


def test_a_page_of_the_manual_waits_to_be_listed_among_the_players_pages(book):
    book.write("designers/ties.md", "---\nnumbers: unchecked\n---\n\n# Ties always fail\n")
    book.change("index.md", "## Gear", "```{toctree}\nrules\n```\n\n## Gear")
    assert waiting(book) == []
    book.change("index.md", "rules\n```", "rules\ndesigners/ties\n```")
    assert waiting(book) == ["Crag"]


def test_accepting_hides_no_finding_and_vouches_for_no_wrong_claim(book):
    book.change("crag.py", "BASE = 3", "BASE = 2")
    done = book.run("review", ".", "--accept")
    assert done.returncode == 1 and "index.md:23: " in done.stdout
    assert waiting(book) == []
    book.change("index.md", "3 + slope", "2 + slope")
    assert waiting(book) == ["Card"]


def test_an_example_waits_after_update(book):
    book.change("crag.py", "2 * nights", "3 * nights")
    book.run("update", ".")
    assert "A camp" in waiting(book)


@pytest.mark.slow
def test_house_rules_are_watched_even_with_no_ranges(folder):
    folder.write(
        "house.py", "def toll(*, score):\n    return 2\n\n\ndef fee(carts):\n    return 3\n"
    )
    page = "---\nchecks: wording\ngame: swn\n---\n\n# Tolls\n\nPay {n}`2 <house.toll(score=9)>`.\n"
    folder.write("index.md", page + "\n## Fees\n\nPay {n}`3 <house.fee(1)>`.\n")
    assert folder.run("review", ".", "--accept").returncode == 0
    folder.change("house.py", "return 3", "return 3 * carts")
    assert waiting(folder) == ["Fees"]
    folder.change("house.py", "return 2", "return 2 + (score == 18)")
    assert waiting(folder) == ["Fees", "Tolls"]


@pytest.mark.slow
def test_too_many_cases_is_a_finding(book):
    book.change("crag.py", '"nights", range(3)', f'"nights", range({limits.TABLE_CASES + 1})')
    done = book.run("review", ".", "--accept")
    assert done.returncode == 1 and "crag.rest has over 200,000 cases, from nights" in done.stdout


def test_a_book_with_no_wording_is_not_fingerprinted(book, monkeypatch):
    monkeypatch.setattr(review, "_fingerprinting", None)
    book.change("index.md", "checks: wording", "checks: numbers")
    assert book.run("check", ".").returncode == 0


def test_a_conflict_says_what_to_do_and_both_sides_may_stay(book):
    ours = book.read("reviewed.txt")
    book.change("index.md", "patient", "cruel")
    book.run("review", ".", "--accept")
    theirs = book.read("reviewed.txt")
    conflict = f"<<<<<<< HEAD\n{ours}=======\n{theirs}>>>>>>> topic\n"
    book.write("reviewed.txt", conflict)
    assert "reviewed.txt:1: a merge left a conflict" in book.run("review", ".", "--accept").stdout
    assert book.read("reviewed.txt") == conflict
    book.write("reviewed.txt", ours + theirs)
    assert book.run("review", ".").stdout == "Nothing waits.\n"


def test_stored_fingerprints_keep_their_meaning(book):
    """Every book's reviewed.txt depends on these, on any Python and any platform."""
    (book.path / "reviewed.txt").unlink()
    assert book.run("review", ".", "--accept").returncode == 0
    assert book.read("reviewed.txt") == STORED


@pytest.mark.slow
def test_in_git_it_shows_the_words_and_a_case(book):
    book.commit_as_new_repository()
    book.change("index.md", "patient", "cruel")
    book.change("crag.py", " and not self.wet", "")
    said = book.run("review", ".").stdout
    assert "The mountain is [-patient.-]{+cruel.+}" in said
    assert "crag:aid, with rope = yes, wet = yes, was 0, and is now 1" in said


def test_on_a_terminal_it_asks_about_each(book, monkeypatch):
    for old, new in [("patient", "cruel"), ("steep", "long"), ("Where you", "Here you")]:
        book.change("index.md", old, new)
    answers = iter(["n", "y", "q"])
    with monkeypatch.context() as patch:
        patch.setattr("rules_ref.engine.cli.review._is_a_terminal", lambda: True)
        patch.setattr("builtins.input", lambda _: next(answers))
        done = book.run("review", ".")
    assert done.returncode == 1 and "How long it is." in done.stdout
    assert waiting(book) == ["Crag", "camp"]
