import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import new_phone, served
from tests.browser.small_book import small_site  # noqa: F401

HITS = "[data-rr=hits] li > a"


@pytest.fixture(scope="module")
def page(browser, small_site):  # noqa: F811
    with served(small_site) as (address, _), new_phone(browser, address) as page:
        yield page


def hits(page, query):
    typed = """([query, hits]) => {
      const box = document.querySelector("[data-rr=query]");
      box.value = query;
      box.dispatchEvent(new Event("input"));
      return Array.from(document.querySelectorAll(hits), (link) => link.getAttribute("href"));
    }"""
    return page.evaluate(typed, [query, HITS])


@pytest.mark.parametrize(
    ("anchor", "queries"),
    [
        ("harmony", ["HÁRMONY", "hrmony", "harmonny", "harmany", "hamrony", "harmonies", "harmo"]),
        ("harmony", ["what is harmony?", "harmony xylophone", "hitpoints", "defence"]),
        ("circling", ["armour", "metres", "d20", "twenty", "loop the loop", "armor20"]),
        ("circling", ["tie", "meets it beats it"]),
        ("crits", ["crit", "are there crits in night owl"]),
        ("harmony", ["are there crits in moth", "Moth and Flame crit"]),
        ("防御", ["盾", "フクロウ", "ﾌｸﾛｳ", "防御力はどう上がる"]),
        ("攻击检定", ["骰子", "扮演", "力量", "怎么投掷骰子"]),
    ],
)
def test_a_rule_comes_first_however_it_is_asked_for(page, anchor, queries):
    page.goto("search.html")
    first = {query: hits(page, query)[0].partition("#")[2] for query in queries}
    assert first == dict.fromkeys(queries, anchor)


def test_a_heading_in_another_script_is_linked_by_its_words_and_keeps_its_number(page):
    page.goto("owl/night.html")
    expect(page.locator("section#防御 > #id2")).to_have_count(1)
    expect(page.locator("a[href^='#id']")).to_have_count(0)


def test_it_says_when_only_another_game_has_an_answer(page):
    page.goto("search.html?q=talon in moth")
    expect(page.locator("[data-rr=hit-count]")).to_contain_text("Nothing found in Moth and Flame.")
    assert hits(page, "talon in owl") == ["owl/index.html#crits"]
    expect(page.locator("[data-rr=hit-count]")).to_be_empty()


def test_a_hit_links_to_its_rules_exceptions(page):
    for title, address in [("Gusts", "moth/gusts.html#gusts"), ("Harmony", "index.html#harmony")]:
        page.goto("search.html?q=circling")
        page.locator("[data-rr=hits] li").first.get_by_role("link", name=title, exact=True).tap()
        expect(page).to_have_url(re.compile(f"{address}$"))


def test_the_manual_comes_last_and_on_request_with_no_demonstration_or_python(page):
    page.goto("search.html?q=lift")
    in_manual = page.locator(f"{HITS}[href^=designers]")
    expect(in_manual).to_have_count(0)
    page.get_by_role("button", name="manual").tap()
    expect(in_manual).to_have_count(1)
    assert hits(page, "lift")[-1].startswith("designers")
    assert hits(page, "grappling") == hits(page, "secret") == []
    page.goto("search.html?q=sphinx")
    expect(in_manual).to_have_count(1)


@pytest.mark.parametrize("hidden", ["Seek the lamp", "Hide under a leaf"])
def test_a_hit_opens_what_hides_it(page, hidden):
    page.goto("index.html")
    page.locator(".header-search").tap()
    page.fill("[data-rr=query]", hidden)
    page.locator(HITS).first.tap()
    expect(page.locator("p", has_text=hidden)).to_be_in_viewport()


def test_a_tables_words_are_found_but_not_run_together_in_an_excerpt(page):
    page.goto("search.html?q=nettle")
    expect(page.locator(HITS).first).to_contain_text("Rest where you can. Table: Perch · Safe.")
    expect(page.locator(HITS).first).not_to_contain_text("yes")


def test_a_query_stays_text(page):
    page.goto("search.html?q=<img src=qqq onerror=qqq>")
    expect(page.locator("[data-rr=hit-count]")).to_have_text("Nothing found. Try other words.")
    expect(page.locator("article img")).to_have_count(0)


def test_figures_calculators_and_a_word_that_names_the_only_game_are_found(browser, serve, folder):
    folder.run("init", "book")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    with new_phone(browser, serve(folder.path / "site")[0]) as page:
        page.goto("search.html")
        assert hits(page, "does a lantern help")[0] == "dare.html#edge"
        assert hits(page, "calculator")[0] == "calculator.html#calculator"
        page.goto(hits(page, "what are my chances at a dare with no lamp, the odds")[0])
        expect(page.locator(":target + .odds")).to_be_in_viewport()


def test_most_players_questions_are_answered_by_one_of_the_first_two_hits(open_page):
    """The questions are model-written. Mend the ranking for a miss, never the list."""
    page = open_page("search.html")
    rows = Path(__file__).with_name("questions.tsv").read_text(encoding="utf-8").splitlines()[1:]
    missed = []
    for question, right in (row.split("\t") for row in rows):
        if not any(re.search(right, address) for address in hits(page, question)[:2]):
            missed.append(question)
    assert len(missed) <= 0.2 * len(rows), missed
