"""Real Chromium, and the site served under a sub-path on loopback."""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 640}


def find_chromium(playwright):
    names = os.environ.get("RULES_REF_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"
    if found := next(filter(None, (shutil.which(name) for name in names if name)), None):
        return found
    if not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(install, capture_output=True, check=False)
    return shutil.which(playwright.chromium.executable_path)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    if not found:
        pytest.skip("tests/browser needs Chromium: put it on PATH, or set RULES_REF_CHROMIUM")
    return found


@pytest.fixture(scope="module")  # Other tests fork, which is unsafe while Playwright runs.
def browser(chromium):
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        launched = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield launched
        launched.close()


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def start(built):
        """The address of a built site, and its server."""
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=built.parent))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}/{built.name}/", server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def open_page(browser, serve, site):
    """Opens pages on a phone. Any console error fails the test."""
    contexts, errors = [], []
    address, _ = serve(site)

    def opened(path, **options):
        usual = {"viewport": PHONE, "has_touch": True, "service_workers": "block"}
        contexts.append(browser.new_context(base_url=address, **{**usual, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert errors == []
