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
        page.fill("#query", query)
        found[query] = page.locator("#hits a").first.get_attribute("href").partition("#")[2]
    assert found == FIRST_HITS


def test_rules_outrank_the_manual(open_page):
    page = open_page("search.html?q=rule")
    for query in ("Python", "check", "attack value"):
        page.fill("#query", query)
        manual = ["manual" in each for each in page.locator("#hits small").all_inner_texts()]
        assert manual == sorted(manual) != []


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
    page.fill("#query", query)
    page.locator("#hits a").first.tap()
    expect(page.locator("p", has_text=hidden)).to_be_in_viewport()


def test_a_query_stays_text(open_page):
    page = open_page("search.html?q=<img src=x onerror=alert(1)>")
    expect(page.locator("#hit-count")).to_have_text("Nothing found. Try fewer words.")
    expect(page.locator("article img")).to_have_count(0)
