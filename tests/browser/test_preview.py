import shutil

from playwright.sync_api import expect

PAGE = "# A\n\n" + "Words.\n\n" * 60 + "Luck is {n}`2 <house.LUCK>`.\n"


def test_the_preview_replaces_an_old_offline_copy_and_follows_a_save(
    folder, browser, serve, serving
):
    folder.write("book/house.py", "LUCK = 2\n")
    folder.write("book/index.md", PAGE)
    assert folder.run("build", "book", "--out", "old/site").returncode == 0
    shutil.copytree("old/site", "old", dirs_exist_ok=True)
    _, old = serve(folder.path / "old/site")
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{old.server_port}/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        old.shutdown()
        old.server_close()

        server = serving("book", port=old.server_port)
        assert server.findings() == []
        page.reload()
        box = page.locator(".preview-box")
        expect(box).to_have_text("No findings")

        last = page.get_by_text("Luck is")
        last.scroll_into_view_if_needed()
        folder.change("book/index.md", "`2", "`3")
        expect(page.locator(".claim-failed")).to_be_in_viewport()
        expect(box).to_contain_text("index.md:123: the text says 3")
        expect(box).to_be_in_viewport(ratio=1)

        server.stop()
        expect(box).to_contain_text("The preview has stopped")
