import io
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from rules_ref.engine.loader import BUNDLED
from rules_ref.engine.locations import HANDBOOK

GAMES = BUNDLED.load()

PAGES = sorted(
    page.relative_to(HANDBOOK).with_suffix(".html").as_posix() for page in HANDBOOK.rglob("*.md")
)
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach((each) => { each.open = true; })"
VIOLATIONS = Path(__file__).with_name("violations.js").read_text()
#: The themes differ only in their colours.
AXE_OPTIONS = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


@pytest.mark.parametrize("path", [*PAGES, "search.html?q=armor"])
def test_a_page_fits_a_phone_and_is_accessible_in_both_themes(reader, path):
    reader.goto(path)
    reader.add_style_tag(content="* { transition: none !important }")
    reader.evaluate(OPEN_EVERYTHING)
    assert reader.evaluate("document.documentElement.scrollWidth") <= 360
    reader.evaluate(Axe().axe_script)
    for scheme, options in AXE_OPTIONS.items():
        reader.emulate_media(color_scheme=scheme)
        violations = reader.evaluate(VIOLATIONS, options)
        grave = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(scheme, each["id"], each["nodes"][0]["html"]) for each in grave] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_answer_is_one_tap_from_the_front_page(open_page, game):
    page = open_page("index.html")
    card = page.locator(".sd-card", has_text=GAMES[game].title)
    expect(card).to_be_in_viewport(ratio=1)
    card.tap()
    expect(page.locator(".answer")).to_contain_text("or better")
    expect(page.locator(".answer")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("game", "name"), [("swn", "defense-check"), ("zerospace", "index")])
def test_a_term_has_its_own_games_meaning_by_tap_hover_and_key(open_page, game, name):
    page = open_page("glossary.html")
    meaning = page.locator(f"#term-{game}-attack-value + dd").inner_text()
    page.goto(f"{game}/{name}.html")
    button = page.locator("button.term", has_text="attack value").first
    note = page.locator(":popover-open")
    for show, hide in [
        (button.tap, button.tap),
        (button.hover, page.locator("h1").hover),
        (lambda: button.press("Enter"), lambda: button.press("Escape")),
    ]:
        show()
        expect(note).to_contain_text(meaning)
        expect(note).to_be_in_viewport(ratio=1)
        hide()
        expect(note).to_have_count(0)


def test_a_result_shows_its_sum(open_page):
    page = open_page("swn/defense-check.html")
    page.locator("button.result", has_text="25").first.tap()
    expect(page.locator(":popover-open")).to_have_text("25 = 19 base + 6 attack bonus")


def test_a_rules_link_is_copied_by_a_tap(open_page):
    page = open_page("zerospace/ward.html", permissions=["clipboard-read", "clipboard-write"])
    page.locator("#zerospace-ward .headerlink").tap()
    expect(page.locator("[data-rr=toast]")).to_have_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()").endswith("ward.html#zerospace-ward")


def test_tabs_and_dropdowns_work_by_keyboard(open_page):
    page = open_page("zerospace/blast.html")
    page.locator(".sd-tab-set input").first.press("ArrowRight")
    expect(page.get_by_text("attack rating is your")).to_be_visible()
    page.locator("summary").first.press("Enter")
    expect(page.locator("pre").first).to_be_visible()


def printed(page, paper="A4"):
    return [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("game", GAMES)
def test_a_card_prints_on_one_side(open_page, game, paper):
    (side,) = printed(open_page(f"{game}/card.html"), paper)
    assert "%" in side


def test_print_lays_tabs_and_dropdowns_open_and_has_no_python(open_page):
    blast = " ".join(printed(open_page("zerospace/blast.html")))
    assert "attack rating is your" in blast
    assert "Python" not in blast
    assert "Cannot miss" in " ".join(printed(open_page("zerospace/calculator.html")))


def test_a_dropdown_prints_without_its_arrow(open_page):
    page = open_page("swn/calculator.html")
    arrow = page.locator(".sd-summary-state-marker").first
    expect(arrow).to_be_visible()
    page.emulate_media(media="print")
    expect(arrow).to_be_hidden()


@pytest.mark.parametrize("game", GAMES)
def test_without_scripts_the_lookup_table_stands_in(open_page, game):
    page = open_page(f"{game}/calculator.html", java_script_enabled=False)
    expect(page.locator(".calculator")).to_be_hidden()
    page.locator("summary").first.click()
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
