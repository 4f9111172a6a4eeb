import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from rules_ref.locations import GAMES, HANDBOOK

PAGES = sorted(
    page.relative_to(HANDBOOK).with_suffix(".html").as_posix() for page in HANDBOOK.rglob("*.md")
)
OPEN_EVERYTHING = "document.querySelectorAll('details').forEach((each) => { each.open = true; })"


@pytest.mark.parametrize("path", [*PAGES, "search.html?q=armor"])
def test_a_page_fits_a_phone_and_is_accessible_in_both_themes(open_page, path):
    page = open_page(path, reduced_motion="reduce")
    page.add_style_tag(content="* { transition: none !important }")
    page.evaluate(OPEN_EVERYTHING)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page).response["violations"]
        grave = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(scheme, each["id"], each["nodes"][0]["html"]) for each in grave] == []


@pytest.mark.parametrize("game", GAMES)
def test_the_answer_is_one_tap_from_the_front_page_and_stays_in_sight(open_page, game):
    page = open_page("index.html")
    card = page.locator(".sd-card", has_text=GAMES[game])
    expect(card).to_be_in_viewport(ratio=1)
    card.tap()
    expect(page.locator(".answer")).to_contain_text("or better")
    expect(page.locator(".answer")).to_be_in_viewport(ratio=1)
    page.locator("[name=throw]").tap()
    expect(page.locator(".verdict a")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".answer")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("path", "term", "meaning"),
    [
        ("swn/defense-check.html", "Attack Value", "your defense check must reach"),
        ("zerospace/index.html", "attack value", "What the attacker adds"),
    ],
)
def test_a_term_has_its_own_games_meaning_by_tap_hover_and_key(open_page, path, term, meaning):
    page = open_page(path)
    button, note = page.locator("button.term", has_text=term).first, page.locator(":popover-open")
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
    expect(page.locator("#toast")).to_have_text("Link copied.")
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
    assert "%" in side.splitlines()[-1]


def test_print_lays_tabs_and_dropdowns_open_and_has_no_python(open_page):
    blast = " ".join(printed(open_page("zerospace/blast.html")))
    assert "attack rating is your" in blast
    assert "Python" not in blast
    assert "Cannot miss" in " ".join(printed(open_page("zerospace/calculator.html")))


@pytest.mark.parametrize("game", GAMES)
def test_without_scripts_the_lookup_table_stands_in(open_page, game):
    page = open_page(f"{game}/calculator.html", java_script_enabled=False)
    expect(page.locator(".calculator")).to_be_hidden()
    page.locator("summary").first.click()
    expect(page.locator(f"[data-odds={game}-lookup] table")).to_be_visible()
