from bs4 import BeautifulSoup

RULE = """
:::{rule} TITLE
Text.
:::

:::{example} TITLE
```python
>>> True
True
```
:::
"""


def test_a_rule_may_have_the_anchor_of_a_heading(folder):
    page = "# Siege\n" + RULE.replace("TITLE", "Walls\n:id: siege", 1)
    page += "\n## War engines\n" + RULE.replace("TITLE", "Engines")
    folder.write("book/war.md", page)
    folder.write("book/index.md", "# A\n\n[a](#siege) [b](war.md#siege) [c](war.md#war-engines)")
    done = folder.run("build", "book", "--out", "site")
    assert done.returncode == 0, done.stdout
    war = BeautifulSoup(folder.read("site/war.html"), "html.parser")
    for name in ("siege", "war-engines"):
        assert [each["class"] for each in war.find_all(id=name)] == [["rule"]]
    links = BeautifulSoup(folder.read("site/index.html"), "html.parser").select("article p a")
    assert [link["href"] for link in links] == ["war.html#siege"] * 2 + ["war.html#war-engines"]
