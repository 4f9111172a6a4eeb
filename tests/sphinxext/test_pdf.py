import os
import re

import pytest
from PIL import Image
from pypdf import PdfReader

from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.sphinxext import pdf_html

pytest.importorskip("weasyprint", reason="the PDF needs the pdf extra: run `make pdf` once")

DOCTEST = "```python\n>>> 1\n1\n```\n"


def words_on(page):
    return " ".join(page.extract_text().split())


@pytest.mark.slow
def test_the_pdf_is_the_players_book_laid_open(folder):
    done = folder.run("build", str(HANDBOOK), "--out", "site", "--pdf")
    assert (done.returncode, done.stderr) == (0, "")
    assert 'href="handbook.pdf"' in folder.read("site/index.html")
    pages = [words_on(page) for page in PdfReader("site/handbook.pdf").pages]
    assert re.search(r"Contents.*ZeroSpace[ .]*\d+", pages[0])
    assert re.findall(r">>>|assert |In Python|Try it", " ".join(pages)) == []
    cards = [page for page in pages[1:] if re.match(r"(Defense check|ZeroSpace) card ", page)]
    assert ["Name" in page for page in cards] == [True, True]  # The roster is on the same side.


def pdf_of(folder, body):
    folder.write("book/index.md", f"---\nchecks: marked\n---\n# Front\n\n{body}\n{DOCTEST}")
    done = folder.run("build", "book", "--out", "site", "--pdf")
    assert done.returncode == 0, done.stdout
    return PdfReader("site/handbook.pdf").pages[1:]


def test_tabs_and_dropdowns_lie_open_and_an_outside_link_gives_its_address(folder):
    tabs = "".join(f":::{{tab-item}} By {each}\nAt {each}.\n:::\n" for each in ("day", "night"))
    body = (
        f"::::{{tab-set}}\n{tabs}::::\n\n:::{{dropdown}} Rain\n[Hide](https://example.org/a)\n:::\n"
    )
    folder.write("book/designers/index.md", "# Manual\n")
    (page,) = pdf_of(folder, body)
    assert "By day At day. By night At night. Rain Hide (https://example.org/a)" in words_on(page)


def test_a_term_is_on_the_page_of_its_definition(folder):
    entries = [f"Term\n: {'word ' * 17 * (1 + number % 4)}end\n" for number in range(70)]
    pages = pdf_of(folder, "\n".join(entries))
    assert len(pages) > 3
    assert [page for page in map(words_on, pages) if re.search(r"Term \d+$", page)] == []


def test_a_heading_is_on_the_page_of_its_table(toy_book):
    kinds = ["```{odds} ford-odds\n```", "Skill | Odds\n-|-\n" + "a | b\n" * 9]
    sections = [
        f"## Heading\n\n{'An opening. ' * (number % 3)}\n\n{kinds[number % 4 == 0]}\n\n"
        + "word " * 25 * (number % 5)
        for number in range(14)
    ]
    pages = [words_on(page) for page in pdf_of(toy_book("ford"), "\n".join(sections))]
    assert len(pages) > 4
    assert [page for page in pages if re.search(r"Heading( An opening.)* \d+$", page)] == []


@pytest.mark.parametrize("inside", [True, False])
@pytest.mark.parametrize(
    "html",
    [
        '<img src="{url}">',
        '<img src="{steps}">',
        '<svg width="9" height="9"><image href="{url}" width="9" height="9"/></svg>',
        '<p style="background: url({url})">A</p>',
        '<a rel="attachment" href="{url}">A</a>',
    ],
)
def test_the_pdf_takes_a_file_only_from_the_site(folder, monkeypatch, html, inside):
    """The HTML goes straight to the PDF, as if every earlier guard had let it through."""

    def book_html(app):
        picture = (app.outdir if inside else folder.path) / "secret.png"
        Image.new("RGB", (9, 9), "red").save(picture)
        return html.format(url=picture.as_uri(), steps=os.path.relpath(picture, app.outdir))

    monkeypatch.setattr(pdf_html, "book_html", book_html)
    pdf_of(folder, "")
    (page,) = PdfReader("site/handbook.pdf").pages
    attached = [note for note in page.get("/Annots", []) if "/FS" in note.get_object()]
    assert bool(attached or b"/Image" in (folder.path / "site/handbook.pdf").read_bytes()) == inside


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
