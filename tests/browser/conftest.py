"""Real Chromium, and the site served under a sub-path on loopback."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect, sync_playwright

# A wait ends as soon as it is met. Chromium may keep an old worker until it has idled for 30 s.
expect.set_options(timeout=90_000)

#: The headless shell opens a page with less than half the work.
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
PHONE = {"width": 360, "height": 640}
#: What Chromium logs when it looks for a newer build, and the server is gone.
NO_UPDATE = "An unknown error occurred when fetching the script."


def find_chromium(playwright):
    for name in [os.environ.get("RULES_REF_CHROMIUM", ""), *CHROMIUMS]:
        if shutil.which(name):
            return shutil.which(name)
    if not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(install, capture_output=True, check=False)
    return shutil.which(playwright.chromium.executable_path)


@pytest.fixture(scope="package")  # Other tests fork, which is unsafe while Playwright runs.
def browser():
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if not chromium:
            pytest.skip("tests/browser needs Chromium: put it on PATH, or set RULES_REF_CHROMIUM")
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        launched = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield launched
        launched.close()


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(built):
    """The address of a built site, and its server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=built.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{built.name}/", server
        server.shutdown()


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda built: stack.enter_context(served(built))


@pytest.fixture(scope="package")
def site_address(site):
    with served(site) as (address, _):
        yield address


@contextmanager
def new_phone(browser, address, **options):
    """A page with nothing stored. Any console error fails the test."""
    errors = []
    usual = {"viewport": PHONE, "has_touch": True, "service_workers": "block"}
    with browser.new_context(base_url=address, **{**usual, **options}) as context:
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        yield page
    assert [error for error in errors if error != NO_UPDATE] == []


@pytest.fixture
def open_page(browser, site_address):
    with ExitStack() as stack:

        def opened(path, **options):
            page = stack.enter_context(new_phone(browser, site_address, **options))
            page.goto(path)
            return page

        yield opened


@pytest.fixture(scope="module")
def reader(browser, site_address):
    """One phone for tests that only look, since a new one takes longer than they do."""
    with new_phone(browser, site_address, reduced_motion="reduce") as page:
        yield page


class Player:
    """Works a calculator as a player does, and counts each touch and each key."""

    def __init__(self, page):
        self.page = page
        self.taps = 0

    def __getitem__(self, selector):
        return self.page.locator(f".calculator {selector}")

    def control(self, name):
        """One on the main screen, by its name in links."""
        box = f"label[data-part$=' {name}']:not([hidden], [data-part^='sheet '])"
        return self[f"{box} :is(input, select)"]

    def on_sheet(self, name):
        return self[f"[data-part='sheet {name}'] :is(input, select)"]

    def part(self, name):
        return self[f"[data-part='{name}']"]

    def tap(self, *buttons):
        """Each button by its words. A character's must be its whole name."""
        for words in buttons:
            named = re.compile(rf"^{re.escape(words)}( [\d+ ·.%]+%)?$")
            self[""].get_by_role("button", name=named).tap()
            self.page.evaluate("document.body.click()")  # So that the next is no double tap.
            self.taps += 1

    def fill(self, control, value):
        if isinstance(value, bool):
            control.set_checked(value)
            self.taps += 1
        elif control.evaluate("each => each.tagName") == "SELECT":
            control.select_option(str(value))
            self.taps += 2
        else:
            control.tap()
            self.page.keyboard.type(str(value)) if value != "" else control.press("Backspace")
            self.taps += 1 + len(str(value))

    def set(self, **values):
        for name, value in values.items():
            if self.control(name).evaluate("each => Boolean(each.closest('details'))"):
                self.unfold()
            self.fill(self.control(name), value)

    def write(self, name="", **values):
        """Fill in the open sheet."""
        if name:
            self.fill(self.on_sheet("(name)"), name)
        for attribute, value in values.items():
            self.fill(self.on_sheet(attribute), value)

    def enter(self, button, name="", **values):
        """Open a character's sheet, fill it in and close it."""
        self.tap(button)
        self.write(name, **values)
        self.tap("Done")

    def text(self, selector):
        return " ".join(self[selector].inner_text().replace("−", "-").split())

    @property
    def headline(self):
        return self.text(".headline")

    @property
    def sentence(self):
        return self.text("[data-part=sentence]")

    def store(self, name, text):
        """Open the page afresh, with nothing saved but this. A name may be a whole key."""
        script = """([name, text]) => {
          localStorage.clear();
          history.replaceState(null, "");
          const root = new URL(document.documentElement.dataset.content_root, location).pathname;
          const key = name.startsWith("rules-ref") ? name : `rules-ref:${root}:${name}`;
          localStorage.setItem(key, text);
        }"""
        self.page.evaluate(script, [name, text])
        self.page.reload()

    def unfold(self):
        self["details"].evaluate("each => each.open = true")

    @property
    def seated(self):
        return self[".seat strong"].all_inner_texts()

    @property
    def camps(self):
        return [each.locator("button").all_inner_texts() for each in self[".camp .buttons"].all()]

    @property
    def rows(self):
        return [" ".join(each.split()) for each in self[".row:visible"].all_inner_texts()]

    @property
    def stored(self):
        return self.page.evaluate("({...localStorage})")

    @property
    def shared(self):
        """The values in the link that the page gives."""
        self["[value=link]"].dispatch_event("click")
        return dict(parse_qsl(self.page.evaluate("location.search")[1:]))


@pytest.fixture
def play(open_page):
    """Opens a game's calculator, on a new phone or in another tab of a player's."""

    def opened(game, query="", beside=None):
        address = game if ":" in game else f"{game}/calculator.html{query}"
        if not beside:
            return Player(open_page(address, permissions=["clipboard-write"]))
        page = beside.page.context.new_page()
        page.goto(address)
        return Player(page)

    return opened
