import os
import re
import shutil
from http.server import SimpleHTTPRequestHandler as Handler

import pytest
from playwright.sync_api import expect

PAGE = "# Book\n\n```python\n>>> 1\n1\n```\n\nWORDS\n"
READY = "Ready to use offline."
NOT_SAVED = "The book could not be saved for use offline."


def use_the_book(page, address):
    page.goto(address + "search.html?q=magovore")
    page.locator("[data-rr=hits] a").first.click()
    page.locator("#example-the-magovore .try-it a").first.click()
    expect(page.locator(".calculator")).to_contain_text("or better")


def test_after_one_visit_the_whole_book_works_with_no_server(open_page, serve, site):
    address, server = serve(site)
    page = open_page(address, service_workers="allow")
    expect(page.locator("[data-rr=offline]")).to_have_text(READY)
    page.wait_for_function("navigator.serviceWorker.controller")
    server.shutdown()
    server.server_close()
    page.context.set_offline(True)
    use_the_book(page, address)
    for path in ["swn/", ""]:
        assert page.goto(address + path).ok
    files = [each.relative_to(site).as_posix() for each in site.rglob("[!.]*.*")]
    files.remove("worker.js")
    fetch = "(files) => Promise.all(files.map((file) => fetch(file).then((got) => got.status)))"
    assert set(page.evaluate(fetch, files)) == {200}


def test_it_works_from_disk(open_page, site):
    use_the_book(open_page((site / "index.html").as_uri()), site.as_uri() + "/")


@pytest.fixture(scope="module")
def builds(folder_at, tmp_path_factory):
    """An old and a new build of one small book."""
    pytest.importorskip("weasyprint")
    place = tmp_path_factory.mktemp("builds")
    (place / "pages").mkdir()
    for name in ("Old", "New"):
        (place / "pages/index.md").write_text(PAGE.replace("WORDS", f"{name} words."))
        (place / f"pages/{name}.md").write_text(f"# {name}\n")
        assert folder_at(place).run("build", "pages", "--out", name, "--pdf").returncode == 0
        (place / f"pages/{name}.md").unlink()
    return place


@pytest.fixture
def host(builds, tmp_path):
    return shutil.copytree(builds / "Old", tmp_path / "book")


@pytest.fixture
def visit(browser, serve, host):
    """Opens the hosted book. Unlike `open_page`, it lets a download fail."""
    context = browser.new_context()
    address, server = serve(host)

    def opened(status):
        page = context.new_page()
        page.goto(address)
        expect(page.locator("[data-rr=offline]")).to_have_text(status)
        return page

    def cut_the_line():
        context.pages[0].wait_for_function("navigator.serviceWorker.controller")
        server.shutdown()
        server.server_close()

    opened.cut_the_line = cut_the_line
    yield opened
    context.close()


def publish(build, host):
    """With the old files' times, as a host whose clock is coarse would report them."""
    then = (host / "index.html").stat().st_mtime
    shutil.rmtree(host)
    shutil.copytree(build, host)
    for file in host.rglob("*"):
        os.utime(file, (then, then))
    os.utime(host / "worker.js", (then + 60, then + 60))


def test_a_new_build_replaces_the_old_one_whole_and_says_so_until_it_is_read(visit, builds, host):
    page = visit(READY)
    assert page.evaluate("caches.match('Old.html').then(Boolean)")
    expect(page.locator("[data-rr=updated]")).to_be_hidden()
    publish(builds / "New", host)
    page.clock.install()
    page.reload()
    expect(page.locator("[data-rr=updated]")).to_be_visible()
    page.clock.fast_forward("10:00")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("article")).to_contain_text("New words.")
    expect(page.locator("[data-rr=updated]")).to_be_hidden()
    assert not page.evaluate("caches.match('Old.html').then(Boolean)")
    assert len(page.evaluate("caches.keys()")) == 1


def test_a_file_of_another_build_is_never_kept_and_a_failed_download_is_said(visit, builds, host):
    shutil.copy(builds / "New/index.html", host)
    page = visit(NOT_SAVED)
    shutil.copy(builds / "Old/index.html", host)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-rr=offline]")).to_have_text(READY)
    assert "Old words." in page.evaluate("caches.match('index.html').then((kept) => kept.text())")


def test_a_page_that_was_cut_short_is_never_kept(visit, host):
    whole = (host / "Old.html").read_bytes()
    (host / "Old.html").write_bytes(whole[: whole.rindex(b"<script")])
    visit(NOT_SAVED)


def test_a_host_may_add_to_a_page_and_change_line_endings(visit, host):
    with (host / "index.html").open("a") as page:
        page.write("<!-- served by us -->")
    script = host / "_static/book.js"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    visit(READY)


def test_an_emptied_cache_is_filled_again_or_else_is_not_called_ready(visit, host):
    empty = "caches.keys().then(([name]) => caches.delete(name))"
    visit(READY).evaluate(empty)
    page = visit(READY)
    assert page.evaluate("caches.match('Old.html').then(Boolean)")
    page.evaluate(empty)
    (host / "Old.html").unlink()
    visit(NOT_SAVED)


def test_an_update_fetches_only_what_changed(visit, builds, host, monkeypatch):
    page = visit(READY)
    asked = []
    monkeypatch.setattr(Handler, "log_request", lambda handler, *_: asked.append(handler.path))
    publish(builds / "New", host)
    page.reload()
    expect(page.locator("[data-rr=updated]")).to_be_visible()
    fetched = {re.search(r"/book/(.*)\?", path)[1] for path in asked if "?build=" in path}
    assert {name for name in fetched if "_static" in name} == {"_static/search-index.js"}
    assert "index.html" in fetched


def test_a_failed_update_is_told_and_the_old_book_stays(visit, builds, host):
    page = visit(READY)
    publish(builds / "New", host)
    (host / "New.html").unlink()
    page.reload()
    for place in ("offline", "toast"):
        expect(page.locator(f"[data-rr={place}]")).to_contain_text("newer version")
    expect(page.locator("article")).to_contain_text("Old words.")
    shutil.copy(builds / "New/New.html", host)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-rr=updated]")).to_be_visible()
    expect(page.locator("[data-rr=offline]")).to_have_text(READY)


def test_it_asks_for_lasting_storage_once_after_the_first_save(open_page):
    page = open_page("zerospace/calculator.html")
    asked = []
    page.expose_function("noteAsking", lambda: asked.append(True))
    page.add_init_script("navigator.storage.persist = () => noteAsking()")
    for saves, times_asked in [(0, 0), (2, 1), (1, 1)]:
        page.reload()
        for _ in range(saves):
            page.get_by_role("button", name="Swap").tap()
        page.evaluate("0")  # By now, any call has reached Python.
        assert len(asked) == times_asked


def test_the_installed_book_saves_the_pdf_and_stays_open_also_offline(visit, host):
    page = visit(READY)
    visit.cut_the_line()
    page.evaluate("() => { matchMedia = (query) => ({ matches: query.includes('standalone') }) }")
    address = page.url
    with page.expect_download() as download:
        page.locator("[data-rr=pdf]").click()
    assert download.value.url.startswith("blob:")
    assert download.value.path().read_bytes() == (host / "handbook.pdf").read_bytes()
    assert page.url == address


def is_the_not_found_page(page, top, path):
    assert page.goto(top + path, wait_until="commit").status == 404
    expect(page.locator("h1")).to_have_text("No such page")
    expect(page.locator("[data-rr=query]")).to_have_value("old")
    expect(page.locator("h1")).to_have_css("border-bottom-style", "double")
    assert page.url == top + path
    page.locator("[data-rr=hits] a").first.click()
    expect(page).to_have_url(top + "Old.html#old")


@pytest.mark.parametrize("path", ["old.html", "gone/for/old/", "a%/b.html#old"])
def test_an_address_that_leads_nowhere_gets_search(browser, serve, host, monkeypatch, path):
    def send_the_books_page(handler, code, *_):
        handler.send_response(code)
        handler.send_header("Content-Type", "text/html")
        handler.end_headers()
        handler.wfile.write((host / "404.html").read_bytes())

    monkeypatch.setattr(Handler, "send_error", send_the_books_page)
    with browser.new_context(service_workers="block") as context:
        is_the_not_found_page(context.new_page(), serve(host)[0], path)


def test_the_kept_book_has_that_page_on_any_host_and_offline(visit):
    page = visit(READY)
    top = page.url
    is_the_not_found_page(page, top, "gone/old.html")
    visit.cut_the_line()
    is_the_not_found_page(page, top, "gone/for/old.html")


def test_chromium_finds_the_manifest_sound_and_its_icons_there(visit, host):
    page = visit(READY)
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["name"], manifest["scope"]) == ("Book", page.url)
    assert manifest["startUrl"] == page.url + "index.html"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["icons"]}
    assert all(page.request.get(icon["url"]).ok for icon in manifest["icons"])


def test_nothing_loads_from_another_host(browser, serve, folder):
    """The other host is a second server of this test's own."""
    elsewhere, server = serve(folder.write("elsewhere/map.png", b"").parent)
    asked = []
    server.finish_request = lambda *request: asked.append(request)
    body = f'![The map]({elsewhere}map.png)\n\n<img src="{elsewhere}map.png" alt="">\n\n'
    page = PAGE.replace("WORDS", body + "{math}`\\frac{a}{b}`")
    folder.write("pages/index.md", f"---\nchecks: marked\n---\n{page}")
    done = folder.run("build", "pages", "--out", "site")
    assert done.returncode == 0, done.stdout
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(serve(folder.path / "site")[0])
        expect(page.locator("math mfrac")).to_be_visible()
        expect(page.locator(f"p:has(a[href='{elsewhere}map.png'])")).to_contain_text("The map")
        assert page.locator("script[src*='//']").count() == 0
    assert asked == []
