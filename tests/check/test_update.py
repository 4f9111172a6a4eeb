import re

import pytest

from rules_ref.engine.check.update import Rewrite

PAGE = (
    "\ufeff# Case\r\n\r\n"
    ":::{rule} Grit\r\n:status: source\r\n\r\nText.\r\n:::\r\n\r\n"
    ":::{example} Ann\r\n"
    "Café\u00a0{n}`+FOUR <total>`, {n}`WORD <total>`, {n}`–FOUR <-total>`  \r\n"
    "> and {n}`1 base +\r\n> THREE grit = FOUR <total>`.\r\n\r\n"
    "- ```python\r\n  >>> total = house.total\r\n  >>> -total\r\n  −FOUR\r\n  ```\r\n:::\r\n\r\n"
    ":::{facts} house.TABLE\r\n| a | b |\r\n|-|-|\r\n| x | 1 |\r\n| y |  THREE|\r\n:::"
)
HOUSE = "from rules_ref import Sum\ntotal = Sum({'base': 1, 'grit': 8})\nTABLE = {'x': 1, 'y': 8}\n"


def filled(word, total, grit):
    return PAGE.replace("WORD", word).replace("FOUR", total).replace("THREE", grit)


def test_update_changes_the_numbers_and_no_other_byte(folder):
    folder.write("house.py", HOUSE)
    page = folder.write("page.md", filled("Four", "4", "3"))
    page.chmod(0o640)

    shown = folder.run("update", "page.md", "--diff")
    assert (shown.returncode, folder.read("page.md")) == (1, filled("Four", "4", "3"))
    assert "-  −4\n+  −9\n" in shown.stdout

    done = folder.run("update", "page.md")
    assert (done.returncode, folder.read("page.md")) == (0, filled("Nine", "9", "8"))
    assert "`:status: house`:\npage.md:3: Grit\n" in done.stdout
    assert page.stat().st_mode & 0o777 == 0o640
    assert sorted(each.name for each in folder.path.iterdir()) == ["house.py", "page.md"]

    assert folder.run("update", "page.md").stdout == "Rewrote 0 results in 0 files.\n"


def test_a_source_rule_whose_own_number_moves_is_no_longer_the_sources(folder):
    folder.write("page.md", ":::{rule} Bare\n:status: source\n{n}`0 <swn.NO_ARMOR>`\n:::\n")
    assert "write `:status: house`:\npage.md:1: Bare\n" in folder.run("update", "page.md").stdout
    folder.change("page.md", "9", "umpteen")
    assert "source" not in folder.run("update", "page.md").stdout


def test_what_needs_a_person_is_listed_and_left(folder):
    page = (
        "# Case\n\n:::{example} Ann\n"
        "{n}`+7 <enemy.attack_bonus>`\n"
        "{n}`15 <score>`\n"
        "{n}`no <swn.attribute_modifier(score) == 1>`\n"
        "{formula}`8 − the armor's AC <swn.armor_bonus>`\n\n"
        "```python\n>>> enemy, score = swn.Attacker(attack_bonus=6), 14\n"
        ">>> score == 14\nFalse\n```\n:::\n"
    )
    folder.write("page.md", page)
    done = folder.run("update", "page.md")
    assert (done.returncode, folder.read("page.md")) == (1, page)
    assert re.findall(r"page.md:(\d+)", done.stdout) == ["4", "5", "6", "7", "12"]


@pytest.mark.usefixtures("duel")
def test_after_a_change_to_the_rules_update_leaves_just_what_check_then_finds(folder):
    page = (
        "Your Strike is {formula}`Might + blade <strike>`.\n\n"
        ":::{example} Ann\nShe hits {n}`CHANCE <cut.roll.chance>` of the time.\n\n"
        "```python\ncut = duel.Bout(striker=duel.Fighter(blade=1), foe=duel.Fighter())\n```\n:::\n"
    )
    folder.write("page.md", page.replace("CHANCE", "81.3%"))
    assert folder.run("check", "page.md").returncode == 0
    folder.change("duel.py", '"iron": 0', '"iron": -1')

    done = folder.run("update", "page.md")
    assert (done.returncode, folder.read("page.md")) == (1, page.replace("CHANCE", "62.5%"))
    (left,) = re.findall(r"^page\.md:.*", done.stdout, re.M)
    assert left.startswith("page.md:1: ")
    assert re.findall(r"^page\.md:.*", folder.run("check", "page.md").stdout, re.M) == [left]


def test_a_page_saved_while_update_ran_is_not_overwritten(folder):
    page = folder.write("page.md", "newer words")
    with pytest.raises(OSError, match="saved again while update ran"):
        Rewrite(page, "older words", "updated words").write()
    assert folder.read("page.md") == "newer words"


def test_a_quoted_role_is_not_taken_for_the_real_one(folder):
    claim = "{n}`0 <swn.NO_ARMOR>`"
    page = f"---\nnumbers: unchecked\n---\n`` {claim} `` gives "
    folder.write("credits.md", page + claim)
    folder.run("update", "credits.md")
    assert folder.read("credits.md") == page + claim.replace("0", "9")


@pytest.mark.parametrize("written", ["10", "11"])
def test_a_file_that_two_examples_need_differently_is_left(folder, written):
    folder.write("house.py", "def more(base):\n    return base + 1\n")
    part = f"It is {{n}}`{written} <house.more(base)>`, not {{n}}`7 <house.more(0)>`.\n"
    folder.write("part.md", part)
    example = (
        ":::{example} TITLE\n```{include} part.md\n```\n```python\n>>> base = BASE\n```\n:::\n"
    )
    for title, base in [("Ann", "10"), ("Bo", "11")]:
        folder.write(f"{title}.md", example.replace("TITLE", title).replace("BASE", base))
    done = folder.run("update", ".")
    assert (done.returncode, folder.read("part.md")) == (1, part)
    assert "part.md:1: the places that include this file need different results" in done.stdout

    folder.change("Bo.md", "11", "10")
    assert folder.run("update", ".").returncode == 0
    assert folder.read("part.md") == part.replace(written, "11").replace("7", "1")


def test_links_are_kept_and_a_read_only_page_stops_no_other(folder):
    folder.write("book/house.py", "LUCK = 2\n")
    stale = "{n}`1 <house.LUCK>`\n"
    folder.write("book/a.md", stale).chmod(0o444)
    linked = folder.write("book/b.md", stale)
    (folder.path / "book/c.md").symlink_to(linked)
    done = folder.run("update", "book")
    assert done.returncode == 1
    assert "Rewrote book/b.md\nRewrote book/c.md\nRewrote 2 results in 2 files." in done.stdout
    assert "book/a.md:1: cannot write this: it is read-only" in done.stdout
    assert folder.read("book/a.md") == stale
    assert folder.read("book/b.md") == "{n}`2 <house.LUCK>`\n"
    assert (folder.path / "book/c.md").is_symlink()


def test_a_page_is_left_whole_when_there_is_no_room_for_the_new_one(folder):
    resource = pytest.importorskip("resource")
    page = folder.write("page.md", "old words")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (12, usual[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            Rewrite(page, "old words", "many more new words").write()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert folder.read("page.md") == "old words"


@pytest.mark.parametrize(
    ("python", "shown", "new"),
    [
        ("house.dare(1)", "She gets through", None),
        ("house.dare(1).why", "'She gets through'", None),
        ("house.tally(-1), 1", "(Margin 2, 1)", None),
        ("house.EDGE", "2 (2 Nerve)", "3 (2 Nerve + 1 lamp)"),
    ],
)
def test_update_leaves_a_verdict_in_any_games_words(folder, python, shown, new):
    folder.write(
        "house.py",
        "from rules_ref import Sum, Verdict\nEDGE = Sum({'Nerve': 2, 'lamp': 1})\n"
        "def dare(die): return Verdict(success=False, why='The dark wins')\n"
        "def tally(by): return Verdict(success=by > 0, why=f'Margin {by}')\n",
    )
    page = f"```python\n>>> {python}\nSHOWN\n```\n"
    folder.write("page.md", page.replace("SHOWN", shown))
    assert folder.run("update", "page.md").returncode == (0 if new else 1)
    assert folder.read("page.md") == page.replace("SHOWN", new or shown)


def test_a_blank_line_in_a_result_keeps_its_marker(folder):
    page = "```python\n>>> print('a\\n\\n7')\na\n<BLANKLINE>\nNUMBER\n```\n"
    folder.write("page.md", page.replace("NUMBER", "6"))
    assert folder.run("update", "page.md").returncode == 0
    assert folder.read("page.md") == page.replace("NUMBER", "7")


@pytest.mark.parametrize(
    ("words", "plain"),
    [
        ("The GM speaks", "The GM speaks"),
        ("Power may be 0,\nor two", "Power may be {flavor}`0`,\nor {flavor}`two`"),
        ("Roll 3d8 + 1", "Roll {flavor}`3d8` + {flavor}`1`"),
        ("# a_b *is* <c>", r"\# a\_b \*is\* \<c>"),
    ],
)
def test_update_strips_the_unchecked_role_and_the_page_then_passes(folder, words, plain):
    page = ":::{rule} R\n:status: source\nWORDS, CLAIM.\n:::\n:::{example} E\nCLAIM\n:::\n"
    page = page.replace("CLAIM", "{n}`2 <house.LUCK>`")
    folder.write("house.py", "LUCK = 2\n")
    folder.write("page.md", page.replace("WORDS", f"{{unchecked}}`{words}`"))
    assert "page.md:3: {unchecked} is no longer read; run" in folder.run("check", "page.md").stdout
    done = folder.run("update", "page.md")
    assert (done.returncode, folder.read("page.md")) == (0, page.replace("WORDS", plain))
    assert "source" not in done.stdout
    assert folder.run("check", "page.md").returncode == 0
