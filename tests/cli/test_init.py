"""The book that `init` writes, and a game of one's own. The manual's tutorial goes on from here."""

import re
import shutil

import pytest
from pypdf import PdfReader

from rules_ref.engine.cli.main import main
from rules_ref.engine.loader import BUNDLED


@pytest.fixture
def book(folder):
    assert main(["init", "book"]) == 0
    return folder


def test_it_passes_as_it_is_and_fails_everywhere_when_a_rule_changes(book, serving):
    assert book.run("mutants", "book").returncode == 0
    assert book.python("-m", "pytest", "book").returncode == 0
    server = serving("book")
    assert server.findings() == []

    book.change("book/rules.py", "LAMP = 2", "LAMP = 3")
    finding = server.findings()[0].strip()
    assert finding.startswith("book/dare.md:")
    assert "claim-failed" in server.get("dare.html")
    assert finding in book.python("-m", "pytest", "book").stdout


def test_inside_it_a_command_needs_no_path(book, monkeypatch, capsys):
    monkeypatch.chdir("book")
    assert main(["check"]) == 0
    assert "Using this folder" in capsys.readouterr().out


@pytest.mark.slow
def test_its_site_and_pdf_have_no_trace_of_the_bundled_games(book):
    book.change("book/game.py", "(False, True)", '(False, True), rule="edge"')
    done = book.run("build", "book", "--out", "site", "--pdf")
    if "--pdf needs" in done.stderr:
        pytest.skip(done.stderr)
    traces = ["Unofficial", "House rule", "Combat Handbook"]
    for game in BUNDLED.games.values():
        traces += [rf"\b{game.name}\b", game.title, game.accent]
    texts = {}
    for file in (book.path / "site").rglob("*.*"):
        if file.suffix == ".pdf":
            pdf = PdfReader(file)
            texts["pdf"] = str(pdf.metadata) + " ".join(each.extract_text() for each in pdf.pages)
        elif file.suffix != ".png":
            texts[file.name] = file.read_text(encoding="utf-8", errors="replace")
    assert "rotten bridge" in texts["pdf"]
    assert [name for name in texts if re.search("|".join(traces), texts[name], re.I)] == []


@pytest.mark.parametrize(
    ("sentence", "complaint"),
    [
        ("{n}`3 <zerospace.BONUS>`", "zerospace"),
        ("{formula}`Agility + 1 <quick>`", "agility"),
        ("{formula}`7 + AV <danger>`", "av"),
        ("Roll 1d20.", "1d20"),
    ],
)
def test_it_borrows_no_rule_range_word_or_dice(book, check, sentence, complaint):
    rule = "def quick(agility):\n    return agility + 1\n\n\n@dataclass"
    book.change("book/rules.py", "@dataclass", rule)
    [finding] = check(sentence, name="book/extra.md")
    assert complaint in finding.lower()


@pytest.mark.parametrize("name", ["book/.hidden", "book"])
def test_a_place_that_is_in_use_is_left_alone(folder, capsys, name):
    folder.write(name, "mine")
    before = list(folder.path.rglob("*"))
    assert main(["init", "book"]) == 2
    assert capsys.readouterr().err.endswith("; name a new or empty folder\n")
    assert (list(folder.path.rglob("*")), folder.read(name)) == (before, "mine")


def test_a_full_disk_leaves_nothing_in_the_way_of_another_try(folder, monkeypatch):
    def copy_until_full(source, target):
        target.write_text("half")
        if target.suffix == ".md":
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy_until_full)
        assert main(["init", "book"]) == 2
    assert main(["init", "book"]) == 0
