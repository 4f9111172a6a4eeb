"""Review asks one question for each cause, shows what is needed to answer it, and loses nothing."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rules_ref.engine.check.report import check_book
from rules_ref.engine.check.review import questions
from rules_ref.engine.parse.book import read_book

#: The book below as each format recorded it. The first was written by the release.
FORMAT_1, FORMAT_2 = (
    Path(__file__).with_name(f"stored_review_{number}.txt").read_text("utf-8") for number in (1, 2)
)
GAME = """\
from dataclasses import dataclass

from rules_ref import Calculator, Dice, Game, Input, Result, Roll, Stage, Sum, Verdict

DICE = Dice(1, 6)
BASE = 3


def rest(*, nights):
    return 2 * nights


def _steep(slope):
    return slope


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
        return Sum({"base": BASE, "slope": _steep(self.slope)})

    @property
    def roll(self):
        skill, danger = self.skill, self.danger

        def judge(die):
            won = die + skill >= danger
            return Verdict(success=won, why="You hold" if won else "You slip")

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

The mountain is patient. Read [the rules](rules.md).

## Gear

A rope adds to [your skill](#skill).

| Item | Use |
|---|---|
| Rope | Climbing |

```{include} _note.md
```

![A knot](knot.svg)

```{toctree}
:caption: Chapters

rules
```

```{rubric} Card
```

::::{tab-set}
:::{tab-item} Dry
1. Find the danger, {formula}`3 + slope <danger>`.
2. Roll.
:::
::::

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

The danger is {{n}}`3 <BASE>` and the slope.
Steep ground is worse.
::::

:::{{example}} A ledge
Ana needs {{n}}`4 <ledge.roll.needs>`, and trembles.

```python
>>> ledge = crag.Climb(slope=1)
>>> ledge.roll.of(1)
You slip
```
:::

::::{{rule}} Skill
:id: skill

Gear never hinders you.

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
FILES = {
    "crag.py": GAME,
    "index.md": INDEX,
    "rules.md": RULES,
    "_note.md": "Pack light.\n",
    "knot.svg": "<svg/>",
}
THE_RULES = "the rules"


@pytest.fixture
def book(folder):
    """A book in which nothing waits."""
    for name, text in FILES.items():
        folder.write(name, text)
    folder.write("reviewed.txt", FORMAT_2)
    return folder


def subjects(said):
    """What each question is about."""
    about = r"review: (?:(the rules) (?:of|or)|the [a-z ]+ '(.*?)'|(\S+) is gone)"
    return sorted(map("".join, re.findall(about, said)))


def waiting(folder, path="."):
    """It runs no example, which is far quicker."""
    findings = questions.review_findings(read_book(folder.path / path), [])
    return subjects("\n".join(map(str, findings)))


def accept(folder, *paths):
    return folder.run("review", *(paths or ["."]), "--accept")


def answering(folder, monkeypatch, *answers):
    answers = iter(answers)
    with monkeypatch.context() as patch:
        patch.setattr("rules_ref.engine.cli.review._is_a_terminal", lambda: True)
        patch.setattr("builtins.input", lambda _: next(answers))
        return folder.run("review", ".")


def test_each_passage_is_a_finding_at_its_line_until_it_is_accepted(book):
    (book.path / "reviewed.txt").unlink()
    done = book.run("check", "rules.md")
    assert done.returncode == 1
    assert "rules.md:3: waits for review: the rule 'Danger' is new" in done.stdout
    assert "accepted: the ruling 'Frayed rope'" in accept(book, "rules.md").stdout
    assert waiting(book) == ["Card", "Crag", "Gear", "camp", "slope"]


def test_these_ask_nothing(book):
    rest = RULES[RULES.index("::::{rule} Rest") :]
    for name, old, new in [
        ("rules.md", "slope.\nSteep ground", "slope.  Steep\nground"),
        ("rules.md", ":aliases: risk", ":aliases: peril"),
        ("rules.md", "worse.", "worse. <!-- Is it? -->"),
        ("rules.md", "You slip", "You fall"),
        ("rules.md", rest, ""),
        ("index.md", "## Gear", f"{rest}\n(gear)=\n## Gear"),
        ("index.md", "(rules.md)", "(climbing.md)"),
        ("crag.py", "You slip", "You fall"),
        ("crag.py", '"base": BASE', '"ground": BASE'),
        ("crag.py", "self.rope and not self.wet", "not self.wet and self.rope"),
        ("crag.py", "    return slope", "    # As it is.\n    return slope + 0"),
        ("crag.py", "    return 2 * nights", "    return RATE * nights\n\n\nRATE = 2"),
        ("crag.py", '"grip", range(3)', '"grip", range(4)'),
        ("crag.py", "    wet: bool = False\n", "    wet: bool = False\n    chalk: int = 0\n"),
        ("crag.py", '"aid": self.aid', '"aid": self.aid, "chalk": self.chalk'),
        ("crag.py", "inputs=[", 'inputs=[Input("chalk", range(3), typical=2),'),
        ("crag.py", '("aid", "skill", "danger")', '("skill", "danger")'),
    ]:
        book.change(name, old, new)
    (book.path / "rules.md").rename("climbing.md")
    for name in ("index.md", "reviewed.txt"):
        book.write(name, "\ufeff" + book.read(name).replace("\n", "\r\n"))
    assert book.run("review", ".").stdout == "Nothing waits.\n"


@pytest.mark.parametrize(
    ("name", "old", "new", "about"),
    [
        ("index.md", "patient", "*patient*", "Crag"),
        ("index.md", "## Gear", "## Tools", "Tools"),
        ("index.md", "| Use |", "| Cost |", "Gear"),
        ("index.md", "(#skill)", "(#danger)", "Gear"),
        ("index.md", "Chapters", "Lies", "Gear"),
        ("index.md", "3 + slope", "slope + 3", "Card"),
        ("index.md", "2. Roll.\n:::\n::::", ":::\n::::\n\n2. Roll.", "Card"),
        ("index.md", "[rest]: #rest", "[rest]: #skill", "camp"),
        ("_note.md", "light", "heavy", "Gear"),
        ("knot.svg", "svg", "svg width='1'", "Gear"),
        ("rules.md", "is worse", "is better", "Danger"),
        ("rules.md", ":status: source", ":status: house", "Danger"),
        ("rules.md", "{n}`3 <BASE>`", "{flavor}`3`", "Danger"),
        ("rules.md", "{n}`4 <", "{n}`4+ <", "A ledge"),
        ("rules.md", "{n}`4 <", "{n}`four <", THE_RULES),
        ("rules.md", "slope=1", "slope=2, grip=1", "A ledge"),
        ("rules.md", ROPE, "", "rules.md#frayed-rope"),
        ("crag.py", "2 * nights", "3 * nights", THE_RULES),
        ("crag.py", "skill >= danger", "skill > danger", THE_RULES),
        ("crag.py", '"grip", range(3)', '"grip", range(2)', THE_RULES),
        ("crag.py", "wet: bool = False", "wet: bool = True", THE_RULES),
        ("crag.py", "won = die", 'won = skill.terms["aid"] * (die == 1) + die', THE_RULES),
    ],
)
def test_one_change_is_one_question(book, name, old, new, about):
    book.change(name, old, new)
    assert waiting(book) == [about]


@pytest.mark.parametrize(
    ("code", "name", "old", "new"),
    [
        ("def cold(hours): return hours // 3", "crag.py", "// 3", "// 4"),
        ("def cold(hours): return _steep(hours)", "crag.py", "n slope", "n min(slope, 5)"),
        ("def rest(*, nights, fed=True): return 2 * nights * fed", "crag.py", "* fed", "* 1"),
        ("import enum\nclass Peg(enum.Enum): A = 1", "crag.py", "A = 1", "B = 0; A = 1"),
        ("TOLLS = lambda: 1", "crag.py", "lambda: 1", "lambda: 2"),
        ("PEGS = {'a': 1}", "crag.py", "{'a': 1}", "{'a': 1}\nPEGS['a'] = 2"),
        ("", "more.py", "1", "2"),
        ("def toll(beast): return open(f'{beast}.csv').read()", "ox.csv", "1", "2"),
        ("open(__file__[:-7] + 'ox.c' + 'sv').close()", "ox.csv", "1", "2"),
    ],
)
def test_what_has_no_table_counts_by_its_content(book, code, name, old, new):
    book.write("crag.py", f"{GAME}\n{code}\n")
    book.write("more.py", "class Sled:\n    load = 1\n")
    book.write("ox.csv", "1\n")
    pages = read_book(book.path)
    review = questions.Review(pages, [])
    review.accept(review.questions([pages]))
    assert waiting(book) == []
    book.change(name, old, new)
    assert waiting(book) == [THE_RULES]


def test_nothing_is_run_that_nobody_calls_and_a_copy_is_as_green(book):
    wipe = "    Path(__file__).with_name('called').touch()\n"
    book.change("crag.py", "    @property", f"    def save(self):\n    {wipe}\n    @property")
    unused = f"def wipe():\n{wipe}\n\ndef pegs(slope):\n{wipe}    yield slope\n"
    book.write("crag.py", f"from pathlib import Path\n{book.read('crag.py')}\n{unused}")
    book.write("crag.py", book.read("crag.py") + "HERE = Path(__file__)\nNAME = __file__\n")
    book.write("house.py", f"from pathlib import Path\nFEE = 1\n\n{unused}")
    book.change("index.md", "patient.", "patient, and takes {n}`1 <house.FEE>`.")
    book.write("reviewed.txt", FORMAT_1)
    assert accept(book).returncode == 0
    shutil.copytree(book.path, copy := book.path.with_name(f"{book.path.name}-copy"))
    assert book.run("review", copy).stdout == "Nothing waits.\n"
    assert not (book.path / "called").exists() and not (copy / "called").exists()


def test_a_passage_waits_under_another_rule_or_game(book):
    book.write("cave.py", GAME.replace('"crag"', '"cave"'))
    accept(book)
    book.change("rules.md", ROPE, "")
    book.change("rules.md", "<rest>`.\n", f"<rest>`.\n\n{ROPE}")
    book.change("index.md", "\ncamp\n", ":::\n\n:::{terms} cave\ncamp\n")
    assert waiting(book) == ["Card", "Frayed rope", "camp"]


def test_a_page_of_the_manual_waits_to_be_listed_among_the_players_pages(book):
    book.write("designers/ties.md", "---\nnumbers: unchecked\n---\n\n# Ties always fail\n")
    assert waiting(book) == []
    book.change("index.md", "rules\n```", "rules\ndesigners/ties\n```")
    assert waiting(book) == ["Gear"]


def test_a_book_with_no_wording_is_not_fingerprinted(book, monkeypatch):
    monkeypatch.setattr(questions, "_fingerprinting", None)
    book.change("index.md", "checks: wording", "checks: numbers")
    assert book.run("review", ".").returncode == 0


def test_a_question_has_the_whole_passage_and_its_evidence(book):
    book.write("gear.csv", "Peg,holds\n")
    helps = "```python\ndef helps(climb):\n    assert climb.skill >= climb.grip\n```\n"
    book.change("rules.md", ROPE, helps + ROPE)
    book.change("index.md", "![A", "```{csv-table}\n:file: gear.csv\n```\n\n![A")
    accept(book)
    book.change("gear.csv", "holds", "bends")
    book.change("index.md", "Roll.", "Jump.")
    book.change("rules.md", "trembles", "falls")
    book.change("rules.md", "is worse", "is no worse")
    book.change("rules.md", "still counts", "never counts")
    said = " ".join(book.run("review", ".").stdout.split())
    for each in [
        "Card Dry: 1. Find the danger, 3 + slope. 2. [Roll. → Jump.]",
        "| Rope | Climbing | Pack light. [Peg,holds → Peg,bends]",
        "Rule: Skill Gear never hinders you.",
        "Ana needs 4, and [trembles. → falls.] Scene: ledge: slope 1 gives aid 0, danger 4,",
        "is [added: no] worse. Where: BASE is 3 Status: source",
        "Proved: def helps(climb): assert climb.skill >= climb.grip Reads: grip, rope, wet",
    ]:
        assert each in said
    assert not re.search("[¶↵<]|tab-", said)


def test_a_change_to_the_rules_shows_a_case_and_the_likeliest_passages(book):
    book.write("more.md", "".join(f"# On {word}\n\nTalk.\n\n" for word in "abcd"))
    accept(book)
    book.change("crag.py", " and not self.wet", "")
    book.run("update", ".")
    said = book.run("review", ".").stdout
    assert said.endswith("\n1 finding.\n") and "since 16 passages were accepted" in said
    assert "aid: with rope yes, wet yes, it was 0, and is now 1" in said
    in_full = re.findall(r"(?m)^    \w+\.md:\d+\n +(.*)", said)
    assert len(in_full) == 10 and in_full[0] == "A wet rope" and "And: " in said
    assert "Ben needs [3. → 2.]" in said and "needed 3 (66.7%), and now needs 2 (83.3%)" in said


def test_on_a_terminal_it_asks_about_each_passage(book, monkeypatch):
    for old, new in [("patient", "cruel"), ("steep", "long"), ("Where you", "Here you")]:
        book.change("index.md", old, new)
    assert answering(book, monkeypatch, "n", "y", "q").returncode == 1
    assert waiting(book) == ["Crag", "camp"]


@pytest.mark.slow
def test_a_change_to_the_rules_is_accepted_one_by_one_or_at_once(book, monkeypatch):
    book.change("crag.py", "1 if self.rope", "2 if self.rope")
    assert "since 10 passages" in answering(book, monkeypatch, "o", "y", "n", "y", "q").stdout
    accept(book, "index.md")
    assert "was 1, and is now 2" in book.run("review", "rules.md").stdout
    assert waiting(book, "index.md") == []
    assert answering(book, monkeypatch, "y").stdout.endswith("Nothing waits.\n")
    book.change("crag.py", "2 if self.rope", "3 if self.rope")
    assert "since 12 passages" in book.run("review", ".").stdout


def merged(book, ours, theirs):
    """Whether two branches merge, each of which makes an edit and accepts it."""
    book.commit_as_new_repository()
    book.git("branch", "theirs")
    for edit in (ours, theirs):
        book.change(*edit)
        accept(book)
        book.git("commit", "-qam", "Edit")
        book.git("checkout", "-q", "theirs" if edit is ours else "-")
    try:
        return bool(book.git("merge", "--no-edit", "theirs"))
    except subprocess.CalledProcessError:
        return False


@pytest.mark.slow
def test_branches_that_review_neighbours_merge(book):
    book.write("crag.py", GAME + "PEGS = 3\n")  # Each branch records this too.
    assert merged(book, ("index.md", "steep", "long"), ("index.md", "Where", "Here"))
    assert waiting(book) == []


@pytest.mark.slow
def test_words_from_one_branch_wait_under_the_rules_of_another(book):
    accept(book)
    book.change("crag.py", "return slope", "return slope + 0")
    assert merged(book, ("crag.py", "1 if", "2 if"), ("rules.md", "never hinders", "barely helps"))
    assert "since the rule 'Skill' was accepted" in book.run("review", ".").stdout
    accept(book)
    assert waiting(book) == []


@pytest.mark.slow
def test_a_conflict_says_what_to_do(book):
    assert not merged(book, ("crag.py", "1 if", "2 if"), ("crag.py", "2 * ", "3 * "))
    conflict = book.read("reviewed.txt")
    assert "reviewed.txt:3: a merge left a conflict" in accept(book).stdout
    assert book.read("reviewed.txt") == conflict
    book.git("checkout", "--theirs", "reviewed.txt")
    assert waiting(book) == [THE_RULES]


@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
def test_a_line_that_a_merge_brought_back_vouches_for_nothing(book, old):
    book.change("index.md", "patient", "cruel")
    accept(book)
    newer = book.read("reviewed.txt") if old == FORMAT_2 else "index.md#crag 12345678\n"
    book.write("reviewed.txt", old + newer)
    book.change("index.md", "cruel", "patient")
    assert "Crag" in waiting(book)
    accept(book)
    assert book.read("reviewed.txt").count("index.md#crag") == 1


def test_a_record_cut_short_is_never_green(book):
    for end in (10, 300, len(FORMAT_2) - 400, len(FORMAT_2) - 6):
        book.write("reviewed.txt", FORMAT_2[:end])
        assert questions.review_findings(read_book(book.path), [])


def test_two_reviews_at_once_keep_both_answers_and_a_link(book):
    book.write(".kept/record", FORMAT_2)
    (book.path / "reviewed.txt").unlink()
    (book.path / "reviewed.txt").symlink_to(".kept/record")
    book.change("index.md", "patient", "cruel")
    book.change("rules.md", "trembles", "falls")
    pages = read_book(book.path)
    slow = questions.Review(pages, check_book(pages, review=False).judged)
    accept(book, "rules.md")
    slow.accept(slow.questions([pages])[:1])
    assert waiting(book) == [] and (book.path / "reviewed.txt").is_symlink()


def test_the_second_of_two_like_headings_outlives_the_first(book, monkeypatch):
    book.write("more.md", "# Advice\n\nRopes help.\n\n# Advice\n\nRain hurts.\n")
    accept(book)
    book.write("more.md", "# Advice\n\nRain hurts.\n")
    answering(book, monkeypatch, "n")
    assert waiting(book) == ["more.md#advice~"]
    accept(book)
    assert waiting(book) == []


@pytest.mark.parametrize("stored", [FORMAT_1, FORMAT_2])
def test_a_stored_record_opens_whole(book, stored):
    """Every book's reviewed.txt depends on this, on any Python and any platform."""
    book.write("reviewed.txt", stored)
    assert accept(book).stdout == "Nothing waits.\n"
    words = book.read("reviewed.txt").partition("\npassage ")[2]
    assert re.sub(r"crag=\w+", "", words) in re.sub(r"crag=\w+", "", FORMAT_2)


@pytest.mark.parametrize(
    ("name", "old", "new", "about"),
    [
        ("index.md", "patient", "cruel", "Crag"),
        ("rules.md", "{n}`4 <", "{n}`4+ <", "A ledge"),
        ("rules.md", ROPE, "", "rules.md#frayed-rope"),
        ("crag.py", "1 if", "2 if", THE_RULES),
        ("crag.py", "2 * nights", "3 * nights", THE_RULES),
    ],
)
def test_what_changed_since_format_1_still_waits(book, name, old, new, about):
    book.write("reviewed.txt", FORMAT_1)
    book.change(name, old, new)
    assert subjects(book.run("review", ".").stdout) == [about]


@pytest.mark.parametrize(("sign", "word"), [(">=", "Proved:"), ("<", "Fails:")])
def test_only_its_properties_decide_whether_a_rule_is_shown_as_proved(book, sign, word):
    helps = f"```python\ndef helps(climb):\n    assert climb.skill {sign} climb.grip\n```\n"
    claim = "{n}`9 <BASE>`.\n\n" if word == "Proved:" else ""
    book.change("rules.md", ROPE, claim + helps + ROPE)
    assert f"{word} def helps" in " ".join(book.run("review", ".").stdout.split())


def test_a_rule_that_reads_a_stages_terms_counts_by_content_however_rare_the_case(book):
    book.change("crag.py", '"grip", range(3)', '"grip", range(600)')
    accept(book)
    book.change("crag.py", "won = die", 'won = -999 * (skill.terms["grip"] == skill == 300) + die')
    assert "the rules of Crag have changed" in book.run("check", ".").stdout


def test_code_that_counts_by_its_content_is_shown_with_its_change_marked(book):
    book.write("crag.py", GAME + "\n\ndef weather(sky):\n    return sky + 1\n")
    accept(book)
    book.change("crag.py", "sky + 1", "sky + 2")
    said = book.run("review", ".").stdout
    assert "Changed: crag.py weather" in said and "return sky + [1 → 2]" in said


def test_rules_in_the_record_that_are_damaged_vouch_for_nothing(book):
    book.write("reviewed.txt", re.sub(r"(?m)^(game crag )\S+ ....", r"\g<1>0 AAAA", FORMAT_2))
    book.change("crag.py", "BASE = 3", "BASE = 2")
    assert THE_RULES in waiting(book)


@pytest.mark.parametrize(
    "markup",
    [
        ":::tip\nWORDS\n:::",
        ":::{code-block} text\nWORDS\n:::",
        ":::{figure} knot.svg\n:alt: WORDS\n:::",
        "<!-- a -->WORDS",
        "{ref}`WORDS <danger>`",
        ":::::{tab-set}\n::::{tab-item} WORDS\n:::{ruling} Ice\nSlick.\n:::\n::::\n:::::",
    ],
)
def test_words_count_wherever_a_reader_sees_them(book, markup):
    book.write("rules.md", f"{RULES}\n## More\n\n{markup.replace('WORDS', 'Always')}\n")
    accept(book)
    assert waiting(book) == []
    book.change("rules.md", "Always", "Never")
    assert "More" in waiting(book)


def test_a_function_that_only_a_property_calls_is_compared_by_its_results(book):
    book.write("crag.py", GAME + "\n\ndef reach(*, grip):\n    return grip + grip\n")
    python = "```python\ndef long(grip):\n    assert reach(grip=grip) >= grip\n```\n"
    book.change("rules.md", "Gear never hinders you.\n", f"Gear never hinders you.\n\n{python}")
    accept(book)
    book.change("crag.py", "grip + grip", "2 * grip")
    assert waiting(book) == []
    book.change("crag.py", "2 * grip", "3 * grip")
    assert waiting(book) == [THE_RULES]
