import shutil
from pathlib import Path

from bs4 import BeautifulSoup

HOUSE = """
from rules_ref import Input
INPUTS = [Input("luck", range(2)), Input("hour", ["day", "night"])]
LUCK = 2
def shelter(luck, hour):
    return 4 if hour == "day" else 5
"""
PAGE = """# Level 8

It is {n}`2 <house.LUCK>`, not {n}`3 <house.LUCK>`.
Here {n}`2 <house.LUCK>` is marked, {flavor}`2` is flavor, and this *2* is neither.

:::{facts} house.shelter
| Luck | day | night |
|---|---|---|
| 0 | 4 | 5 |
| 1 | 4 | 4 |
:::

| Plain | Table |
|---|---|
| fine | fine |
| fine | costs 9 |

:::::{tab-set}
::::{tab-item} First
:::{note}
- A list
- of 12 things
:::
::::
:::::

See [nowhere](#gone).

```python
>>> 1 + 1
3
```

```{include} part.md
```

:::{code-block} python
:caption: Sums

>>> 2 + 2
5
:::
"""


def test_each_finding_is_outlined_where_it_stands(folder, preview):
    folder.write("book/house.py", HOUSE)
    folder.write("book/index.md", PAGE)
    folder.write("book/part.md", "Fine words.\n\nAnd 77 more.\n")
    view = preview()
    page = BeautifulSoup(folder.read("out/index.html"), "html.parser")
    outlined = page.select(".finding, .claim-failed")
    assert [" ".join(each.get_text().split()) for each in outlined] == [
        "8", "3", "2", "1 4 4", "9", "12", "See nowhere.", ">>> 1 + 1 3", "77",
        ">>> 2 + 2 5",
    ]  # fmt: skip
    assert outlined[2].parent.name == "em"
    assert outlined[3] is page.select(".facts tr")[-1]
    assert outlined[7].select_one(".hll").get_text() == "3\n"
    assert outlined[9].select_one(".hll").get_text() == "5\n"
    links = BeautifulSoup(view.items_html("index.html"), "html.parser").select("a")
    assert len(links) == len(outlined)
    for link in links:
        assert page.find(id=link["href"].removeprefix("/index.html#"))


def test_a_number_is_outlined_where_sphinx_knows_no_exact_line(folder, preview):
    table = ":::{list-table}\n* - a\n  - b\n* - c\n  - costs 43\n:::"
    folder.write("book/index.md", f"# A\n\n{table}\n\nSo[^a], and\\\nthen 47.\n\n[^a]: It is 45.\n")
    preview()
    page = BeautifulSoup(folder.read("out/index.html"), "html.parser")
    assert [each.get_text() for each in page.select(".finding")] == ["43", "47", "45"]


def test_a_passage_is_outlined_while_it_waits_for_review(folder, preview):
    shutil.copytree(Path(__file__).parents[1] / "release/markup-2", "book")
    folder.run("update", "book")
    folder.run("review", "book", "--accept")

    def waiting():
        preview()
        page = BeautifulSoup(folder.read("out/crossing.html"), "html.parser")
        assert not page.select(".finding")
        return [each.parent["id"] for each in page.select(".waiting:first-child")]

    assert waiting() == []
    folder.change("book/crossing.md", "speaks first", "speaks last")
    folder.change("book/crossing.md", "ties up", "rows on")
    folder.change("book/crossing.md", "Oars come", "Poles come")
    assert waiting() == ["crossing", "ruling-oars", "example-tam-crosses"]
    folder.run("review", "book", "--accept")
    assert waiting() == []
    assert not preview().findings
