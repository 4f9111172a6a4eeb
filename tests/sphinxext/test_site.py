import gzip
import re
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from rules_ref.engine.loader import BUNDLED


def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def game_pages(site):
    return {path: soup(path) for game in BUNDLED.load() for path in (site / game).glob("*.html")}


def test_examples_have_links_to_try_and_their_python_folded_away(game_pages):
    examples = [each for page in game_pages.values() for each in page.select(".example")]
    assert sum(bool(each.select(".try-it a")) for each in examples) > len(examples) / 2 > 10
    for example in examples:
        assert example.select("pre") == example.select("details.python:not([open]) pre") != []


def test_one_page_gathers_every_ruling(site, game_pages):
    def titles(page):
        return [each.get_text().strip() for each in page.select(".ruling-title")]

    beside_rules = [title for page in game_pages.values() for title in titles(page)]
    assert sorted(titles(soup(site / "rulings.html"))) == sorted(beside_rules) != []


def test_a_first_visit_is_within_budget_and_asks_no_other_host(site):
    for path in site.rglob("*.html"):
        page = soup(path)
        loaded = page.select("script[src], img[src], link[rel*=stylesheet], link[rel=icon]")
        addresses = [urlsplit(each.get("src") or each["href"]) for each in loaded]
        assert not any(address.netloc for address in addresses)
        files = [path, *(path.parent / address.path for address in addresses)]
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        assert size <= (80_000 if page.select(".calculator") else 60_000), path.name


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


def test_no_script_looks_behind(site):
    """Safari before 16.4 refuses the whole script."""
    assert [
        each.name for each in site.rglob("*.js") if re.search(rb"\(\?<[=!]", each.read_bytes())
    ] == []


def test_a_folder_named_for_a_file_of_the_site_is_a_finding(folder):
    folder.write("book/index.md", "# Book\n\n```python\n>>> 1\n1\n```\n")
    folder.write("book/worker.js/page.md", "# Page\n")
    done = folder.run("build", "book", "--out", "site")
    assert done.returncode == 1
    assert "page.md:1: the site has a file of its own named worker.js; rename" in done.stdout
