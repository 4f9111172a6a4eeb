"""After any save, the preview is what a new one would be."""

import re
import shutil
from pathlib import Path

from rules_ref.engine import process

TOCTREE = "\n```{toctree}\n:glob:\n\nsub/*\n```\n"
BOOK = {
    "house.py": "LUCK = 2\n",
    "index.md": "# Front\n\nSee [luck](#luck).\n\n```{rulings}\n```\n" + TOCTREE,
    "sub/a.md": "(luck)=\n# A\n\n{n}`2 <house.LUCK>`\n\n:::{ruling} Glass\nIt breaks.\n:::\n",
    "sub/b.md": "---\ngame: zerospace\n---\n# B\n\nTake cover.\n\n```{include} ../part.md\n```\n",
    "sub/c.md": "# C\n\n:::{terms} zerospace\ncover\n: A wall.\n:::\n",
    "part.md": "Luck is {n}`2 <house.LUCK>`.\n",
}
#: A file, its old and new words, and the files that then have findings.
#: New words of None remove the file.
SAVES = [
    ("sub/a.md", "It breaks.", "It holds.", ""),
    ("sub/c.md", "A wall.", "A crate.", ""),
    ("sub/c.md", "# C", "# Terms", ""),
    ("part.md", "`2", "`3", "part.md"),
    ("sub/a.md", "(luck)=", "(fate)=", "index.md part.md"),
    ("sub/c.md", "# Terms", "(fate)=\n# Terms\n\nAll 7.", None),
    ("index.md", "# Front", "---\nchecks: marked\n---\n# Front", None),
    ("index.md", "---\nchecks: marked\n---\n", "", None),
    ("sub/a.md", "(fate)=", "(luck)=", "c.md part.md"),
    ("sub/a.md", "holds.\n:::", "holds.", "a.md c.md part.md"),
    ("sub/a.md", "holds.", "holds.\n:::", "c.md part.md"),
    ("sub/c.md", "", None, "part.md"),
    ("sub/d.md", "", "# D\n\n[Gone](gone.md)\n", "d.md part.md"),
]


def write_book(folder):
    for name, text in BOOK.items():
        folder.write(f"book/{name}", text)


def save(folder, worker, name, old, new):
    file = folder.path / "book" / name
    if new is None:
        file.unlink()
    elif old:
        folder.change(file, old, new)
    else:
        folder.write(file, new)
    worker.save()


def state_of(folder, worker):
    worker.finish()
    out = folder.path / "out"
    files = [*out.rglob("*.html"), *out.rglob("*search-index.js")]
    return set(worker.status.findings), {file: file.read_text(encoding="utf-8") for file in files}


def test_each_save_leaves_what_a_new_preview_would_show(folder, preview):
    write_book(folder)
    worker = preview()
    assert not worker.status.findings
    states = []
    for number, (name, old, new, expected) in enumerate(SAVES):
        save(folder, worker, name, old, new)
        findings, pages = state_of(folder, worker)
        if expected is None:
            # Which of two pages is told of a label that both have depends on the order of reading.
            assert any("duplicate label fate" in each.message for each in findings)
            assert any("number 7" in each.message for each in findings) == ("marked" not in new)
            continue
        assert sorted(each.place.path.name for each in findings) == expected.split(), new
        shutil.copytree("book", f"book-{number}")
        states.append((number, findings, pages))
    for number, findings, pages in states:
        shutil.rmtree("book")
        shutil.rmtree("out")
        shutil.copytree(f"book-{number}", "book")
        assert state_of(folder, preview()) == (findings, pages), SAVES[number]


def test_a_saved_page_is_the_only_one_checked_and_is_written_first(folder, preview):
    write_book(folder)
    worker = preview()
    for name, words, page in [("index.md", "See", "index"), ("part.md", "Luck", "sub/b")]:
        (folder.path / "out/sub/a.html").write_text("untouched")
        before = worker.outcomes
        save(folder, worker, name, words, "New words.\n\nAnd")
        next(worker.steps)
        checked = [path for path, now in worker.outcomes.items() if now is not before[path]]
        assert checked == [folder.path / f"book/{page}.md"]
        assert "New words." in folder.read(f"out/{page}.html")
        assert folder.read("out/sub/a.html") == "untouched"


def test_a_save_while_other_pages_are_being_written_is_not_undone(folder, preview):
    write_book(folder)
    worker = preview()
    for steps, words in enumerate(["Duck.", "Hide.", "Run.", "Crawl."]):
        save(folder, worker, "sub/c.md", "# C", "# Cc")
        for _ in range(steps + 1):
            next(worker.steps)
        save(folder, worker, "sub/b.md", "Take", f"{words} Take")
        state_of(folder, worker)
        assert words in folder.read("out/sub/b.html")


def test_a_book_written_for_another_tool_is_followed_too(folder, preview):
    folder.write("book/README.md", "# Front\n\n[A](a.md), [B](b.md) and [[luck]].\n")
    folder.write("book/a.md", "# A\n\n[Gone](gone.md)\n")
    folder.write("book/b.md", "---\ntitle: B\n---\nWords.\n")
    saves = [
        ("README.md", "[A](a.md), [B](b.md)", "[B](b.md), [A](a.md)", "README.md a.md"),
        ("b.md", "title: B", "title: B\npermalink: /luck", "a.md"),
        ("sub/gone.md", "", "# Here\n", ""),
        ("index.md", "", "# New front\n", ""),
    ]
    worker = preview("marked")
    for name, old, new, noted in saves:
        save(folder, worker, name, old, new)
        state = state_of(folder, worker)
        assert sorted(note.place.path.name for note in worker.status.notes) == noted.split()
        assert ("note: nothing is at gone.md" in worker.status.items_html("a.html")) == bool(noted)
        shutil.rmtree("out")
        worker = preview("marked")
        assert state_of(folder, worker) == state, name


def test_every_file_that_a_page_loads_is_there(folder, preview):
    write_book(folder)
    preview()
    loaded = re.findall(r'"(_static/[^"?]+)', folder.read("out/index.html"))
    assert len(loaded) > 5
    assert [name for name in loaded if not (folder.path / "out" / name).exists()] == []


def test_a_calculator_follows_the_status_of_its_rules(folder, preview):
    shutil.copytree(Path(__file__).parents[1] / "release/markup-2", "book")
    folder.change("book/crossing.md", ":id: way", ":id: way\n:status: house")
    worker = preview()
    assert "House rule" in folder.read("out/index.html")
    save(folder, worker, "crossing.md", ":status: house", ":status: corrected")
    state_of(folder, worker)
    assert "House rule" not in folder.read("out/index.html")


def test_the_search_page_is_new_when_what_it_finds_is(folder, preview):
    write_book(folder)
    worker = preview()
    before = folder.read("out/search.html")
    save(folder, worker, "sub/b.md", "Take cover", "Take a parasol")
    state_of(folder, worker)
    assert "parasol" in folder.read("out/_static/search-index.js")
    assert folder.read("out/search.html") != before


def test_an_endless_loop_at_the_top_of_the_rules_is_a_finding(folder, preview, monkeypatch):
    monkeypatch.setattr(process, "TIME_LIMIT", 0.5)
    write_book(folder)
    folder.write("book/game.py", "from rules_ref import Game\nwhile True: pass\nGAME = Game()\n")
    status = preview().status
    assert not status.busy
    assert any(re.match(r"book/game.py:2: .*endless loop", str(each)) for each in status.findings)


def test_an_exception_on_one_page_decides_a_statement_on_another(folder, preview):
    shutil.copytree(Path(__file__).parents[1] / "release/markup-2", "book")
    folder.run("update", "book")
    folder.change("book/index.md", "wording", "numbers")
    folder.change("book/index.md", ":hidden:\n", ":hidden:\n\nsails")
    folder.change("book/crossing.md", "Without a sail, your", "Your")
    folder.change("book/crossing.md", "{says}`With a sail, your way is Craft + 2`.\n", "")
    rule = ":::{rule} Sails\n:when: you have a sail\n:overrides: way\n\n"
    rule += "{says}`Your way is Craft + 2`.\n:::"
    example = ":::{example} Ann\nIt adds {n}`2 <SAIL>`.\n:::"
    folder.write("book/sails.md", f"# Sails\n\n{rule}\n\n{example}\n")
    worker = preview()
    assert not worker.status.findings
    for old, new, is_excused in [
        (":overrides: way\n", ":aliases: way\n", False),
        (":aliases: way\n", ":overrides: way\n", True),
        ("you have a sail", "you have a sail and the waves exceed 2", False),
    ]:
        save(folder, worker, "sails.md", old, new)
        worker.finish()
        assert ("claim-failed" not in folder.read("out/crossing.html")) == is_excused, new
