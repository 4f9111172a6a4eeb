"""How closely the handbook is held."""

from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.book import read_book


def test_every_players_page_is_held_at_the_wording_level():
    pages = [page for page in read_book(HANDBOOK).pages if not page.in_manual]
    assert [page.path.name for page in pages if not page.holds_wording] == []
