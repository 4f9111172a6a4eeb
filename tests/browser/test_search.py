import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

FIRST_HITS = {
    "AC": "swn-armor-class",
    "armour class": "swn-armor-class",
    "DV": "zerospace-roll",
    "swn DV": "swn-defense-value",
    "d20": "swn-defense-check",
    "1d20": "swn-defense-check",
    "2d6": "zerospace-roll",
    "armour": "swn-armor",
    "zerospace armour": "zerospace-armor",
    "defence check": "swn-defense-check",
    "defence value": "swn-defense-value",
    "crit": "swn-natural-rolls",
    "nat 20": "swn-natural-rolls",
    "fumble": "swn-natural-rolls",
    "stack": "zerospace-highest-defense",
    "do shields stack?": "zerospace-highest-defense",
    "melee": "zerospace-close-attack",
    "parry": "zerospace-ward",
    "aoe": "zerospace-ward-conditions",
    "metres": "zerospace-blast-range",
    "dex mod": "swn-attribute-modifier",
    "disso": "zerospace-dissonance",
    "Harmony": "zerospace-harmony",
    "leather jack": "swn-armor",
    "snake eyes": "zerospace-roll",
    "hit points": "ruling-what-a-hit-costs",
    "magovore": "example-the-magovore",
}


def test_queries_land_on_their_rules(open_page):
    page, found = open_page("search.html"), {}
    for query in FIRST_HITS:
        page.fill("[data-rr=query]", query)
        found[query] = page.locator("[data-rr=hits] a").first.get_attribute("href").partition("#")[2]
    assert found == FIRST_HITS


def test_the_manual_comes_after_the_rules_and_only_when_wanted(open_page):
    page = open_page("search.html?q=check")
    in_manual = page.locator("[data-rr=hits] small", has_text="manual")
    expect(in_manual).to_have_count(0)
    page.get_by_role("button", name="manual").tap()
    expect(in_manual.first).to_be_visible()
    manual = ["manual" in each for each in page.locator("[data-rr=hits] small").all_inner_texts()]
    assert manual == sorted(manual)
    assert not manual[0]
    page.goto("search.html?q=sphinx")
    expect(in_manual.first).to_be_visible()


@pytest.mark.parametrize(
    ("query", "hidden"),
    [
        ("blast rating edition", "attack rating is your"),
        ("same attack as a combat roll", "is everything the attacker adds"),
    ],
)
def test_a_hit_opens_what_hides_it(open_page, query, hidden):
    page = open_page("index.html")
    page.locator(".header-search").tap()
    page.fill("[data-rr=query]", query)
    page.locator("[data-rr=hits] a", has_text=hidden).first.tap()
    expect(page.locator("p", has_text=hidden)).to_be_in_viewport()


def test_a_query_stays_text(open_page):
    page = open_page("search.html?q=<img src=qqq onerror=qqq>")
    expect(page.locator("[data-rr=hit-count]")).to_have_text("Nothing found. Try other words.")
    expect(page.locator("article img")).to_have_count(0)


def first_hits(page, query, count=2):
    typed = """(query) => {
      const box = ours("query");
      box.value = query;
      box.dispatchEvent(new Event("input"));
      return Array.from(document.querySelectorAll("[data-rr=hits] a"), (link) => link.href);
    }"""
    return page.evaluate(typed, query)[:count]


def test_most_players_questions_are_answered_by_one_of_the_first_two_hits(open_page):
    """The questions are model-written. Mend the ranking for a miss, never the list."""
    page = open_page("search.html")
    rows = Path(__file__).with_name("questions.tsv").read_text(encoding="utf-8").splitlines()[1:]
    missed = []
    for question, right in (row.split("\t") for row in rows):
        if not any(re.search(right, address) for address in first_hits(page, question)):
            missed.append(question)
    assert len(missed) <= 0.2 * len(rows), missed


@pytest.mark.parametrize(
    ("plain", "variants"),
    [
        ("harmony", ["HÁRMONY", "hrmony", "harmonny", "harmany", "hamrony", "harmonies", "harmo"]),
        ("harmony", ["what is harmony?", "harmony xylophone"]),
        ("nat 20", ["nat20", "nat twenty"]),
        ("hit points", ["hitpoints"]),
    ],
)
def test_a_word_is_found_however_it_is_typed(open_page, plain, variants):
    page = open_page("search.html")
    (best,) = first_hits(page, plain, count=1)
    assert {each: first_hits(page, each, count=1) for each in variants} == {
        each: [best] for each in variants
    }
