from pathlib import Path

import pytest

from rules_ref.engine.check.report import Report
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.sphinxext.run import run_sphinx


@pytest.mark.parametrize(
    ("body", "unseen"),
    [
        ("{n}`hits <swn.X>`", "n: hits"),
        ("```python\n>>> x\n```", "Python: >>> x"),
        ("It is 77.", "number: 77"),
    ],
)
def test_what_the_first_reading_missed_is_found_in_the_doctree(folder, body, unseen):
    folder.write("page.md", "# Case\n")
    book = read_book(Path("page.md"))
    folder.write("page.md", f"# Case\n\n{body}\n")
    assert [str(each) for each in run_sphinx(book, lambda: Report(book))] == [
        f"page.md:3: Sphinx shows this, but the check did not see it ({unseen});"
        " move it into an ordinary paragraph or a ```python block"
    ]


def test_an_example_hidden_in_the_manuals_rst_is_found(folder):
    head = "---\nnumbers: unchecked\n---\n# Case\n\n"
    folder.write("book/designers/a.md", head + "```{eval-rst}\n>>> 1\n2\n```\n")
    assert "Sphinx shows this, but the check did not see it" in folder.run("check", "book").stdout


@pytest.mark.parametrize(("gap", "line"), [("", 6), ("\n", 8)])
def test_sphinxs_own_warnings_keep_their_lines_inside_nested_fences(folder, gap, line):
    note = ":::{note}\n[Lost](nowhere.md)\n:::\n"
    tabs = f":::::{{tab-set}}\n{gap}::::{{tab-item}} A\n{gap}{note}::::\n:::::\n"
    book = read_book(folder.write("page.md", f"# Case\n\n{tabs}"))
    assert [each.place.line for each in run_sphinx(book, lambda: Report(book))] == [line]
