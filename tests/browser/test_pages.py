import io
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.locations import HANDBOOK
from tests.browser.conftest import new_phone, served
from tests.browser.small_book import small_site  # noqa: F401

GAMES = BUNDLED.load()

PAGES = sorted(
    page.relative_to(HANDBOOK).with_suffix(".html").as_posix() for page in HANDBOOK.rglob("*.md")
)
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach((each) => { each.open = true; })"
VIOLATIONS = Path(__file__).with_name("violations.js").read_text()
BROKEN_WORDS = Path(__file__).with_name("broken_words.js").read_text()
SCROLLING_TABLES = """[...document.querySelectorAll(".table-wrapper:not(.demo *)")]
  .filter((each) => each.scrollWidth > each.clientWidth).length"""
#: The themes differ only in their colours.
AXE_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


@pytest.mark.parametrize("path", [*PAGES, "search.html?q=armor"])
def test_a_page_fits_a_phone_and_is_accessible_in_both_themes(reader, path):
    reader.goto(path)
    reader.add_style_tag(content="* { transition: none !important }")
    reader.evaluate(OPEN_EVERYTHING)
    assert reader.evaluate("document.documentElement.scrollWidth") <= 360
    if path.startswith("designers/"):
        assert reader.evaluate(SCROLLING_TABLES) == 0
    reader.evaluate(Axe().axe_script)
    for scheme, options in AXE_OPTIONS.items():
        reader.emulate_media(color_scheme=scheme)
        violations = reader.evaluate(VIOLATIONS, options)
        grave = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(scheme, each["id"], each["nodes"][0]["html"]) for each in grave] == []


@pytest.mark.parametrize("path", [each for each in PAGES if not each.startswith("designers/")])
def test_at_twice_the_text_size_a_page_fits_and_no_word_is_broken(reader, path):
    reader.goto(path)
    reader.add_style_tag(content="html { font-size: 200% !important }")
    reader.evaluate(OPEN_EVERYTHING)
    assert reader.evaluate(BROKEN_WORDS) == []
    assert reader.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("game", GAMES)
def test_the_calculator_is_one_tap_from_the_front_page(open_page, game):
    page = open_page("index.html")
    card = page.locator(".sd-card", has_text=GAMES[game].title)
    expect(card).to_be_in_viewport(ratio=1)
    card.tap()
    expect(page.locator(".calculator")).to_be_in_viewport()


@pytest.fixture(scope="module")
def small_address(small_site):  # noqa: F811
    with served(small_site) as (address, _):
        yield address


@pytest.fixture
def small(browser, small_address):
    """The small book, open at its page of rules."""
    clipboard = ["clipboard-read", "clipboard-write"]
    with new_phone(browser, small_address, permissions=clipboard, service_workers="allow") as page:
        page.goto("moth/index.html")
        yield page


def test_our_scripts_leave_an_authors_sections_alone_whatever_their_headings(small):
    small.goto("index.html")
    expect(small.locator("[data-rr=offline]")).to_have_text("Ready to use offline.")
    small.locator("#toast .headerlink").tap()
    for anchor, words in {"offline": "candle", "toast": "glass", "updated": "Lately"}.items():
        expect(small.locator(f"#{anchor}")).to_contain_text(words)


@pytest.mark.parametrize(("game", "meaning"), [("moth", "keeps you up"), ("owl", "carry off")])
def test_a_term_has_its_own_games_meaning_by_tap_hover_and_key(small, game, meaning):
    small.goto(f"{game}/index.html")
    button = small.locator("button.term")
    note = small.locator(":popover-open")
    for show, hide in [
        (button.tap, button.tap),
        (button.hover, small.locator("h1").hover),
        (lambda: button.press("Enter"), lambda: button.press("Escape")),
    ]:
        show()
        expect(note).to_contain_text(meaning)
        expect(note).to_be_in_viewport(ratio=1)
        hide()
        expect(note).to_have_count(0)


def test_a_result_shows_its_sum(open_page):
    page = open_page("swn/defense-check.html")
    result = page.locator("button.result").first
    result.tap()
    expect(page.locator(":popover-open")).to_contain_text(f"{result.inner_text()} = ")


def test_a_rules_link_is_copied_by_a_tap(small):
    expect(small.locator("[data-rr=offline]")).to_have_text("Ready to use offline.")
    small.locator("#circling .headerlink").tap()
    expect(small.locator("[data-rr=toast]")).to_have_text("Link copied.")
    assert small.evaluate("navigator.clipboard.readText()").endswith("moth/index.html#circling")


def test_tabs_and_dropdowns_work_by_keyboard(small):
    small.locator(".sd-tab-set input").first.press("ArrowRight")
    expect(small.get_by_text("Seek the lamp")).to_be_visible()
    small.locator("summary").first.press("Enter")
    expect(small.get_by_text("under a leaf")).to_be_visible()


def printed(page, paper="A4"):
    return [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.parametrize("game", GAMES)
def test_a_card_has_a_print_button_and_prints_on_one_side(open_page, game):
    page = open_page(f"{game}/card.html")
    page.evaluate("() => { print = () => { window.printing = true } }")
    page.get_by_role("button", name="Print", exact=True).tap()
    assert page.evaluate("window.printing")
    for paper in ("A4", "Letter"):
        (side,) = printed(page, paper)
        assert "%" in side
        assert "Print" not in side.splitlines()


def test_print_lays_tabs_and_dropdowns_open_and_has_no_python(small):
    text = " ".join(printed(small))
    assert [words in text for words in ("Seek the lamp", "a leaf", "Python")] == [True, True, False]
    arrow = small.locator(".sd-summary-state-marker").first
    expect(arrow).to_be_visible()
    small.emulate_media(media="print")
    expect(arrow).to_be_hidden()


def test_a_note_is_folded_until_its_mark_is_tapped_or_linked_to(small):
    words = small.get_by_text("An open window counts.")
    small.goto("notes.html")
    expect(words).to_be_visible()
    small.goto("moth/gusts.html#ruling-drafts")
    expect(words).to_be_in_viewport()
    small.goto("moth/gusts.html")
    expect(words).to_be_hidden()
    assert "An open window counts." in " ".join(printed(small))
    small.locator(".ruling .status").tap()
    expect(words).to_be_visible()
    small.get_by_role("link", name="Where this comes from").tap()
    expect(small.locator("#crits")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_without_scripts_the_lookup_table_stands_in(open_page, game):
    page = open_page(f"{game}/calculator.html", java_script_enabled=False)
    expect(page.locator(".calculator")).to_be_hidden()
    expect(page.locator(f"[data-odds={game}-lookup] table")).to_be_visible()


LONE_MARKS = Path(__file__).with_name("lone_marks.js").read_text()


def test_no_full_stop_is_left_alone_after_a_term_at_any_width(open_page):
    assert open_page("zerospace/roll.html").evaluate(LONE_MARKS) == []


def test_with_no_popover_support_a_note_is_hidden_until_its_term_is_tapped(open_page):
    page = open_page("index.html")
    page.add_init_script("delete HTMLElement.prototype.popover")
    # Such a browser knows neither the attribute nor the selector.
    page.route("**/*", without_popovers)
    page.goto("swn/defense-check.html")
    shown = page.locator(".note-popover:visible")
    expect(shown).to_have_count(0)
    page.locator("button.term").first.tap()
    expect(shown).to_be_in_viewport(ratio=1)
    page.locator("h1").tap()
    expect(shown).to_have_count(0)


def without_popovers(route):
    response = route.fetch()
    body = response.body().replace(b"<div popover", b"<div").replace(b":popover-open", b":unknown")
    route.fulfill(response=response, body=body)
