import re

from rules_ref.engine import process


def test_every_file_that_a_page_loads_is_there(folder, preview):
    folder.write("book/index.md", "# A\n\nAll 7.\n")
    assert preview().findings
    loaded = re.findall(r'"(_static/[^"?]+)', folder.read("out/index.html"))
    assert len(loaded) > 5
    assert [name for name in loaded if not (folder.path / "out" / name).exists()] == []


def test_the_open_page_is_written_first(folder, preview):
    for name in ("a", "index", "z"):
        folder.write(f"book/{name}.md", "# Title\n")
    preview()
    written = sorted((folder.path / "out").glob("*.html"), key=lambda f: f.stat().st_mtime_ns)
    assert written[0].name == "index.html"


def test_the_box_has_the_open_pages_notes(folder, preview):
    folder.write("book/README.md", "# Front\n\n[A](a.md)\n")
    folder.write("book/a.md", "# A\n\n[Gone](gone.md)\n")
    status = preview("marked")
    assert "note: nothing is at gone.md" in status.items_html("a.html")
    assert not status.items_html("index.html")


def test_an_endless_loop_at_the_top_of_the_rules_is_a_finding(folder, preview, monkeypatch):
    monkeypatch.setattr(process, "TIME_LIMIT", 0.5)
    folder.write("book/index.md", "# A\n")
    folder.write("book/game.py", "from rules_ref import Game\nwhile True: pass\nGAME = Game()\n")
    status = preview()
    assert not status.busy
    assert any(re.match(r"book/game.py:2: .*endless loop", str(each)) for each in status.findings)
