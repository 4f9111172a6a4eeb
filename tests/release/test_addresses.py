"""The pages and anchors that each release published."""

from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup

ADDRESSES = Path(__file__).with_name("addresses.txt").read_text(encoding="utf-8").split()


@cache
def anchors_in(page):
    if not page.is_file():
        return set()
    soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
    return {"", *(each["id"] for each in soup.select("[id]"))}


def test_every_address_still_leads_somewhere(site):
    lost = []
    for address in ADDRESSES:
        page, _, anchor = address.partition("#")
        if anchor not in anchors_in(site / page):
            lost.append(address)
    assert lost == []
