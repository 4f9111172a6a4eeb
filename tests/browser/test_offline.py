import os
import shutil

import pytest
from playwright.sync_api import expect

PAGE = "# Book\n\n```python\n>>> 1\n1\n```\n\nWORDS\n"
READY = "Ready to use offline."
NOT_SAVED = "The book could not be saved for use offline."


def use_the_book(page, address):
    page.goto(address + "search.html?q=crit")
    page.locator("[data-rr=hits] a").first.click()
    page.locator("#example-the-magovore .try-it a").click()
    expect(page.locator(".answer")).to_contain_text("or better")
    page.locator("[data-do=roll]").click()
    expect(page.locator(".verdict strong")).not_to_be_empty()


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
    place = tmp_path_factory.mktemp("builds")
    (place / "pages").mkdir()
    for name in ("Old", "New"):
        (place / "pages/index.md").write_text(PAGE.replace("WORDS", f"{name} words."))
        (place / f"pages/{name}.md").write_text(f"# {name}\n")
        assert folder_at(place).run("build", "pages", "--out", name).returncode == 0
        (place / f"pages/{name}.md").unlink()
    return place


@pytest.fixture
def host(builds, tmp_path):
    return shutil.copytree(builds / "Old", tmp_path / "book")


@pytest.fixture
def visit(browser, serve, host):
    """Opens the hosted book. Unlike `open_page`, it lets a download fail."""
    context = browser.new_context()
    address, _ = serve(host)

    def opened(status):
        page = context.new_page()
        page.goto(address)
        expect(page.locator("[data-rr=offline]")).to_have_text(status)
        return page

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


def test_it_asks_for_lasting_storage(open_page, serve, host):
    page = open_page("about:blank", service_workers="allow")
    page.add_init_script("navigator.storage.persist = () => { window.asked = true; }")
    page.goto(serve(host)[0])
    page.wait_for_function("window.asked")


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
