import re

import pytest
from pypdf import PdfReader

from rules_ref.engine.locations import HANDBOOK

pytest.importorskip("weasyprint", reason="the PDF needs the pdf extra: run `make pdf` once")


def words_on(page):
    return " ".join(page.extract_text().split())


def test_the_pdf_is_the_players_book_laid_open(folder):
    done = folder.run("build", str(HANDBOOK), "--out", "site", "--pdf")
    assert (done.returncode, done.stderr) == (0, "")
    assert 'href="handbook.pdf"' in folder.read("site/index.html")
    pages = [words_on(page) for page in PdfReader("site/handbook.pdf").pages]
    assert re.search(r"Contents.*Dissonance[ .]*\d+", pages[0])
    text = " ".join(pages)
    assert "Rating edition" in text
    assert re.search(r"Total bonus Attacker needs", text)
    assert "http://spesmagna.com/archives/1289" in text.replace(" ", "")
    assert re.findall(r">>>|Python|designers|Try it|[Cc]alculator|\b[Tt]a[bp]s?\b", text) == []


def test_a_link_gives_its_page_and_a_wide_table_keeps_every_column(folder):
    columns = [f"column{letter}" for letter in "abcdefghijklmnop"]
    table = "\n".join("|".join(["", *row, ""]) for row in (columns, ["-"] * 16, "x" * 15 + "Z"))
    folder.write(
        "book/index.md",
        "# Front\n\nSee [the table](wide.md), and {math}`\\frac{a}{b}`.\n\n"
        ":::{div} screen-only\nTap here.\n:::\n\n```python\n>>> 1\n1\n```\n",
    )
    folder.write("book/wide.md", f"# Wide\n\n{table}\n")
    assert folder.run("build", "book", "--out", "site", "--pdf").returncode == 0
    _, front, wide = PdfReader("site/handbook.pdf").pages
    assert "See the table (p. 3), and \\frac{a}{b}" in words_on(front)
    assert "Tap here" not in words_on(front)
    lefts = []

    def note_last_cell(text, page_matrix, text_matrix, *font):
        if "Z" in text:
            lefts.append(page_matrix[4] + page_matrix[0] * text_matrix[4])

    wide.extract_text(visitor_text=note_last_cell)
    assert lefts and max(lefts) < wide.mediabox.width
