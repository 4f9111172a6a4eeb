"""The errata that rulebooks print, made one at a time in the real pages."""

import shutil

import pytest

from rules_ref.engine.check.report import check_book
from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.book import read_book

ERRATA = [
    ("zerospace/defenses.md", "the highest DV", "the lowest DV"),
    ("zerospace/defenses.md", "Defenses never stack", "Defenses stack"),
    ("zerospace/roll.md", "A tie succeeds", "A tie fails"),
    ("zerospace/ward.md", "when all of these", "when any of these"),
    ("zerospace/dissonance.md", "character with Harmony", "character without Harmony"),
    ("zerospace/blast.md", "Your AV is", "Your DV is"),
    ("zerospace/close-combat.md", "attack with Brawn", "attack with Agility"),
    ("zerospace/card.md", "| Close | {", "| Ranged | {"),
    ("zerospace/card.md", "AV reaches 8 + DV", "your AV reaches 8 + your DV"),
    ("zerospace/roll.md", "You hit when your total", "You are hit when your total"),
    ("zerospace/damage.md", "costs **1", "costs the attacker **1"),
    ("swn/defense-check.md", "You roll 1d20 and add", "The attacker rolls 1d20 and adds"),
    ("zerospace/card.md", "Brawn + weapon rank", "Agility + weapon rank <ranged_av>"),
    ("zerospace/ward.md", "psi weapon's rank <ward_dv>", "armor's rank <armor_dv>"),
    ("swn/armor.md", "A lower Armor Class", "A higher Armor Class"),
    ("swn/card.md", "20 or more", "20 or less"),
    ("swn/defense-check.md", "20 always defends", "20 always fails"),
    ("swn/defense-check.md", "add your Defense Value", "subtract your Defense Value"),
    ("swn/defense-check.md", "On a defense check", "On a combat roll"),
    ("glossary.md", "A higher DV", "A lower DV"),
]


def findings_after(folder, name, old, new):
    shutil.copytree(HANDBOOK, folder.path / "book")
    folder.change(f"book/{name}", old, new)
    book = read_book(folder.path / "book" / name)
    return check_book(book).findings


@pytest.mark.parametrize(("name", "old", "new"), ERRATA)
def test_a_reversed_word_fails_at_its_line(folder, name, old, new):
    line = (HANDBOOK / name).read_text(encoding="utf-8").partition(old)[0].count("\n") + 1
    assert [each.place.line for each in findings_after(folder, name, old, new)] == [line]


def test_a_rule_may_quote_the_sum_of_another_that_it_names(folder):
    quoted = "Armor's DV is {formula}`defense attribute + the armor's rank <armor_dv>`.\n"
    own = "Your DV is {formula}`defense attribute + the psi weapon's rank"
    assert findings_after(folder, "zerospace/ward.md", own, quoted + own) == []


def ward_conditions():
    text = (HANDBOOK / "zerospace/ward.md").read_text(encoding="utf-8")
    return [line + "\n" for line in text.splitlines() if line.startswith("- {says}")]


@pytest.mark.parametrize("condition", ward_conditions())
def test_ward_needs_each_of_its_listed_conditions(folder, condition):
    (finding,) = findings_after(folder, "zerospace/ward.md", condition, "")
    assert finding.message.endswith("the text says that it applies; the rules say that it does not")


def test_every_players_page_is_held_at_the_wording_level():
    pages = [page for page in read_book(HANDBOOK).pages if not page.in_manual]
    assert [page.path.name for page in pages if not page.holds_wording] == ["credits.md"]
