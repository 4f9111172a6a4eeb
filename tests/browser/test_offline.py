from playwright.sync_api import expect

PAGE = "# Book\n\n```python\n>>> 1\n1\n```\n\nWORDS\n"


def use_the_book(page, address):
    page.goto(address + "search.html?q=crit")
    page.locator("#hits a").first.click()
    page.locator("#example-the-magovore .try-it a").click()
    expect(page.locator(".answer")).to_contain_text("Roll 16 or better")
    page.select_option("[name=attack_bonus]", "5")
    expect(page.locator(".answer")).to_contain_text("Roll 15 or better")


def test_after_one_visit_the_whole_book_works_with_no_server(open_page, serve, site):
    address, server = serve(site)
    page = open_page(address, service_workers="allow")
    expect(page.locator("#offline")).to_have_text("Ready to use offline.", timeout=30_000)
    page.wait_for_function("navigator.serviceWorker.controller")
    server.shutdown()
    server.server_close()
    page.context.set_offline(True)
    use_the_book(page, address)
    for path in ["", "swn/", *(each.relative_to(site).as_posix() for each in site.rglob("*.html"))]:
        assert page.goto(address + path).ok


def test_it_works_from_disk(open_page, site):
    use_the_book(open_page((site / "index.html").as_uri()), site.as_uri() + "/")


def test_a_new_build_replaces_the_old_one_whole(open_page, serve, folder):
    folder.write("pages/index.md", PAGE.replace("WORDS", "Old words."))
    dropped = folder.write("pages/dropped.md", "# Dropped\n")
    folder.run("build", "pages", "--out", "site")
    address, _ = serve(folder.path / "site")
    page = open_page(address, service_workers="allow")
    page.wait_for_function("navigator.serviceWorker.controller")
    assert page.evaluate("caches.match('dropped.html').then(Boolean)")

    dropped.unlink()
    folder.write("pages/index.md", PAGE.replace("WORDS", "New words."))
    folder.run("build", "pages", "--out", "site")
    page.reload()
    expect(page.locator("#toast")).to_contain_text("The book has been updated", timeout=30_000)
    page.reload()
    expect(page.locator("article")).to_contain_text("New words.")
    assert not page.evaluate("caches.match('dropped.html').then(Boolean)")
    assert len(page.evaluate("caches.keys()")) == 1
