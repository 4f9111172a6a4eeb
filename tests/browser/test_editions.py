import shutil

from playwright.sync_api import expect


def chosen_tabs(page):
    return set(page.locator("input:checked + [data-sync-id]").all_inner_texts())


def test_one_choice_of_edition_holds_on_every_page_and_in_every_tab(open_page):
    page = open_page("zerospace/blast.html")
    other = page.context.new_page()
    other.goto("zerospace/ward.html")
    page.locator("[data-sync-id=rating]").first.tap()
    expect(other.locator("input:checked + [data-sync-id=rating]").first).to_be_attached()
    page.goto("zerospace/armor.html")
    assert chosen_tabs(page) == {"Rating edition"}
    page.locator("[data-sync-id=rank]").first.tap()
    assert chosen_tabs(page) == {"Rank edition"}


def test_two_books_on_one_host_keep_their_storage_apart(open_page, serve, site, tmp_path):
    for name in ("one", "two"):
        shutil.copytree(site, tmp_path / name)
    address, _ = serve(tmp_path / "one")
    page = open_page(address + "zerospace/blast.html")
    page.locator("[data-sync-id=rating]").first.tap()
    page.goto(address + "../two/zerospace/blast.html")
    assert chosen_tabs(page) == {"Rank edition"}
    page.goto(address + "zerospace/ward.html")
    assert chosen_tabs(page) == {"Rating edition"}


def test_a_scene_that_one_tab_tells_of_is_offered_while_that_tab_is_open(open_page, toy_book):
    folder = toy_book("joust")
    folder.change("book/joust.py", '("first",)', '("first", "second")')
    tabs = (
        ":::{tab-item} First\n:sync: first\nShe rides, at {n}`2 <tilt.force>`.\n:::\n"
        ":::{tab-item} Second\n:sync: second\nShe walks, at {n}`0 <walk.force>`.\n:::\n"
    )
    code = (
        ">>> tilt = joust.Tilt(rider=joust.Knight(lance=2), foe=joust.Knight())\n"
        ">>> walk = tilt.but(on_foot=True)\n"
    )
    example = f":::::{{example}} A pass\n::::{{tab-set}}\n{tabs}::::\n```python\n{code}```\n:::::\n"
    folder.write("book/index.md", f"# Joust\n\n{example}\n```{{calculator}} joust\n```\n")
    assert folder.run("build", "book", "--out", "site").returncode == 0
    page = open_page((folder.path / "site/index.html").as_uri())
    expect(page.locator(".try-it a:visible")).to_have_text(["Try it: She rides"])
    page.get_by_text("Second", exact=True).tap()
    expect(page.locator(".try-it a:visible")).to_have_text(["Try it: She walks"])
