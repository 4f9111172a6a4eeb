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
