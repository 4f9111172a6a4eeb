"""A short pass in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from rules_ref.engine.loader import BUNDLED


@pytest.fixture(scope="module")
def display():
    if not shutil.which("Xvfb"):
        pytest.skip("the WebKit pass needs Debian's xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture(scope="module")
def webkit(display):
    driver = shutil.which("WebKitWebDriver")
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    if not driver or not browsers:
        pytest.skip("the WebKit pass needs Debian's webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[-1])
    options.add_argument("--automation")
    service = Service(driver, env={**os.environ, "DISPLAY": display})
    with webdriver.WebKitGTK(options=options, service=service) as browser:
        browser.set_window_size(360, 800)
        yield browser


@pytest.fixture
def address(serve, site):
    return serve(site)[0]


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def wait_for(browser, selector, words):
    WebDriverWait(browser, 30, 0.05).until(lambda _: words in find(browser, selector).text)


def test_nothing_of_the_closed_menu_shows(webkit, address):
    webkit.get(address)
    assert webkit.execute_script(MENU_IN_SIGHT) == []
    find(webkit, ".nav-overlay-icon").click()
    wait_for(webkit, ".sidebar-tree", "Glossary")


MENU_IN_SIGHT = """
  const parts = [...document.querySelectorAll(".sidebar-drawer, .sidebar-drawer *")];
  const shows = (part) => getComputedStyle(part).visibility === "visible";
  return parts.filter(shows).map((part) => part.className);
"""


def test_a_question_leads_to_a_rule_whose_terms_open(webkit, address):
    webkit.get(address + "search.html")
    find(webkit, "[data-rr=query]").send_keys("do shiekds stack")
    wait_for(webkit, "[data-rr=hits]", "stack")
    webkit.get(find(webkit, "[data-rr=hits] a").get_attribute("href"))
    webkit.execute_script("arguments[0].click()", find(webkit, ".rule:target button.term"))
    wait_for(webkit, ":popover-open", ": ")


def test_a_term_is_underlined_and_keeps_its_full_stop(webkit, address):
    webkit.get(address + "zerospace/roll.html")
    assert find(webkit, "button.term").value_of_css_property("text-decoration-line") == "underline"
    lone_marks = Path(__file__).with_name("lone_marks.js").read_text()
    assert webkit.execute_script(f"return ({lone_marks})()") == []


def test_a_sources_mistake_is_struck_through(webkit, address):
    webkit.get(address + "rulings.html")
    mistake = find(webkit, ".claim-wrong")
    assert mistake.value_of_css_property("text-decoration-line") == "line-through"


def test_the_edition_is_kept(webkit, address):
    webkit.get(address + "zerospace/blast.html")
    find(webkit, "[data-sync-id=rating]").click()
    webkit.get(address + "zerospace/ward.html")
    wait_for(webkit, "input:checked + [data-sync-id]", "Rating")


@pytest.mark.parametrize("game", BUNDLED.games)
def test_a_calculator_answers_by_keyboard_and_within_the_screen(webkit, address, game):
    webkit.get(f"{address}{game}/calculator.html")
    wait_for(webkit, ".answer", "Enter")
    webkit.execute_script(
        "arguments[0].focus()", find(webkit, "[data-look=wanted]:not([hidden]) input")
    )
    for _ in range(30):
        focused = webkit.switch_to.active_element
        if focused.get_attribute("placeholder") == "?":
            focused.send_keys("18")
        if focused.get_attribute("data-do") == "roll":
            break
        focused.send_keys(Keys.TAB)
    focused.send_keys(Keys.ENTER)
    wait_for(webkit, ".verdict", "Total")
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_the_book_opens_with_no_server(webkit, serve, site):
    address, server = serve(site)
    webkit.get(address)
    wait_for(webkit, "[data-rr=offline]", "Ready to use offline.")
    server.shutdown()
    server.server_close()
    webkit.get(address + "glossary.html")
    wait_for(webkit, "h1", "Glossary")
    wait_for(webkit, "[data-rr=offline]", "Ready to use offline.")
