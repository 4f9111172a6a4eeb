import gzip
import re
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from rules_ref.locations import GAMES, HANDBOOK

#: Addresses that have been published. Add to these; never remove one.
ANCHORS = {
    "swn/combat-roll": "swn-combat-roll",
    "swn/defense-check": "swn-defense-check swn-natural-rolls",
    "swn/converting": "swn-defense-value swn-attack-value",
    "swn/armor": "swn-armor-class swn-armor swn-attribute-modifier",
    "swn/odds": "swn-matched-odds",
    "zerospace/roll": "zerospace-roll zerospace-bonuses zerospace-ranks",
    "zerospace/close-combat": "zerospace-close-attack zerospace-unarmed",
    "zerospace/ranged": "zerospace-ranged-attack",
    "zerospace/blast": "zerospace-blast zerospace-blast-range",
    "zerospace/dissonance": "zerospace-dissonance zerospace-harmony zerospace-objects",
    "zerospace/armor": "zerospace-armor zerospace-shield",
    "zerospace/ward": "zerospace-ward zerospace-ward-conditions",
    "zerospace/defenses": "zerospace-defense-attribute zerospace-highest-defense",
}


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def game_pages(site):
    return {path: soup(path) for game in GAMES for path in (site / game).glob("*.html")}


@pytest.mark.parametrize("page", ANCHORS)
def test_rule_anchors_are_stable(site, page):
    found = {rule["id"] for rule in soup(site / f"{page}.html").select("section.rule")}
    assert found >= set(ANCHORS[page].split())


def test_every_example_has_a_link_to_try_and_its_python_folded_away(game_pages):
    examples = [each for page in game_pages.values() for each in page.select(".example")]
    assert len(examples) > 20
    for example in examples:
        assert example.select(".try-it a"), example["id"]
        assert example.select("pre") == example.select("details.python:not([open]) pre") != []


def test_one_page_gathers_every_ruling(site, game_pages):
    def titles(page):
        return [each.get_text() for each in page.select(".ruling-title")]

    beside_rules = [title for page in game_pages.values() for title in titles(page)]
    assert sorted(titles(soup(site / "rulings.html"))) == sorted(beside_rules) != []


def test_a_first_visit_is_within_budget_and_asks_no_other_host(game_pages):
    for path, page in game_pages.items():
        loaded = page.select("script[src], img[src], link[rel*=stylesheet], link[rel*=icon]")
        addresses = [urlsplit(each.get("src") or each["href"]) for each in loaded]
        assert not any(address.netloc for address in addresses)
        files = [path, *(path.parent / address.path for address in addresses)]
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        assert size <= (100_000 if page.select(".calculator") else 60_000), path.name


def test_every_link_within_the_site_leads_somewhere(site):
    pages = {path: soup(path) for path in site.rglob("*.html")}
    ids = {
        path: {"", *(each["id"] for each in page.select("[id]"))} for path, page in pages.items()
    }
    for path, page in pages.items():
        for address in (urlsplit(link["href"]) for link in page.select("a[href]")):
            target = (path.parent / address.path).resolve() if address.path else path
            assert address.scheme or address.fragment in ids[target], (path.name, address)


def test_the_site_links_to_no_pdf_that_was_not_built(site):
    assert ".pdf" not in (site / "index.html").read_text(encoding="utf-8")


def test_the_pdf_is_the_players_book_laid_open(folder):
    pytest.importorskip("weasyprint", reason="the PDF needs the pdf extra: run `make pdf` once")
    from pypdf import PdfReader

    done = folder.run("build", str(HANDBOOK), "--out", "site", "--pdf")
    assert (done.returncode, done.stderr) == (0, "")
    assert 'href="handbook.pdf"' in folder.read("site/index.html")
    pages = [" ".join(page.extract_text().split()) for page in PdfReader("site/handbook.pdf").pages]
    assert re.search(r"Contents.*Dissonance[ .]*\d+", pages[0])
    text = " ".join(pages)
    assert "A Blast’s attack rating" in text
    assert not re.search(r">>>|Python|designers|Try it", text)
