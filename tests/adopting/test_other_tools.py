"""Books in the shapes that other tools give them, built untouched at the `marked` level.

Each word that starts with `zq` is text that a reader must see.
"""

import base64
import re
from functools import cache
from urllib.parse import quote, unquote, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)

GITHUB = {
    "README.md": """\
<p align="center"><img src="art/the%20logo.png" width="40" alt="Logo"></p>
<h1 align="center">Moth and Candle</h1>

[![zqbadge](https://example.invalid/badge.svg)](https://example.invalid/)

- [Spells](Spells.markdown)
- [Fights](rules/10-fights.md#Morale) :game_die:
- [zqsheet](sheet.pdf), [zqlost](gone.md), ![zqpicture](gone.png), [zqup](../outside.txt)
""",
    "../outside.txt": "Not part of the book.",
    "art/the logo.png": PNG,
    "sheet.pdf": "%PDF",
    "conf.py": "raise SystemExit('this is never run')",
    "node_modules/left/README.md": "# Not a page",
    "notes.rst": "Notes",
    "LICENSE.md": "zqfree",
    "empty.md": "",
    "Spells.markdown": "---\nzqbetween lines\n\n---\n\n### zqdeep\n\n# zqlate\n\n---\n",
    "Spells.MD": "# zqnamesake",
    "what? 100% #1 [é].md": "# zqodd\n\n[zqhome](/) [zqtop](#) [zqbare]()",
    "rules/2-dice.md": """\
# Dice

#### zqskipped

# zqsecond [zqtitled](../sheet.pdf)

<img> {doc}`zqrole`

## Same
## Same

[zqagain](#same-1), [zqnamed](10-fights.md#old-name), [zqnone](#nowhere), www.example.invalid

> [!WARNING]
> zqalert

- [x] zqdone ~~zqstruck~~
% zqpercent
+++ zqplus

zqfoot[^1] zqloose[^zqmissing] {zqbrace}`zqcode` roll <zqskill> + 2d7

[^1]: zqnote
[^unused]: zqunused

| zqhead | b |
|---|---|
| zqcell<br>zqbroken | c | zqextra |

```statblock
zqblock
```

```json
{zqinvalid
```

```{r}
zqchunk
```

:::tip zqtitled
zqtip
:::

```python
print(zqundefined)
```

```
zqunclosed
""",
    "rules/10-fights.md": """\
# Fights <a name="old-name"></a>

<details>
<summary>zqsummary</summary>

## zqfolded

zqinside **zqbold**
</details>

<table><tr><td onclick="alert(1)" style="color: red">zqraw
<a href="2-dice.md">zqrawlink</a> <a href="../sheet.pdf">zqrawfile</a></td></tr></table>

<script>alert(1)</script>
<style>body { display: none }</style>
<iframe src="https://example.invalid/"></iframe>
<link rel="stylesheet" href="https://example.invalid/a.css">

<img src="https://example.invalid/a.png" onerror="alert(1)" alt="zqremote">
<a href="javascript:alert(1)">zqscripted</a> <svg onload="alert(1)"></svg></div></article>

<div>zqunclosed

## Morale

zqmorale <textarea> zqafter
""",
}

JEKYLL = {
    "_config.yml": "title: The Salt Road\n",
    "index.md": "---\nlayout: home\ntitle: Home\ngame: Salt\n---\nzqwelcome {{ page.layout }}\n",
    "arms.md": "---\ntitle: Arms: a list\nparent: Play\nnav_order: 10\n---\n## zqarms {#blades}\n",
    "travel.md": """\
---
title: Travel
parent: Play
nav_order: 2
permalink: /on-the-road/
---
# Travel
{: .no_toc }

1. TOC
{:toc}

{: .note }
zqnoted [zqbutton]({{ site.baseurl }}/arms/#blades){: .btn }
[zqlinked]({% link play.md %}) [zqfiltered]({{ '/arms.html' | relative_url }})

{% raw %}zqraw{% endraw %} `{% zqquoted %}` {% include zqpart.html %}
""",
    "play.md": "---\ntitle: Play\nnav_order: 1\n---\n[zqroad](/salt/on-the-road)\n",
    "about.md": "---\ntitle: About\nnav_order: 2\nauthors: [a, b]\n---\nzqabout\n",
    "loop-a.md": "---\ntitle: A\nparent: B\n---\nzqa\n",
    "loop-b.md": "---\ntitle: B\nparent: A\n---\nzqb\n",
}

OBSIDIAN = {
    "Bestiary/Bestiary.md": "[[Cave Bear#Lair and Young|zqbear]] [[zqunwritten]] ![[map.png|90]]",
    "Bestiary/Cave Bear.md": """\
---
aliases: [Ursus]
---
> [!example]- zqcallout
> zqcalled

## Lair and Young

| a |
|---|
| [[rope\\|zqrope]] [[#Lair and Young]] |
""",
    "Gear/Rope.md": "[[Ursus]] ![[Cave Bear]] `[[zqcode]]` [[Lamp#^a1b2|zqblock]]",
    "Gear/Lamp.md": "zqlamp ^a1b2",
    "Introduction.md": "zqintro",
    "files/map.png": PNG,
    ".obsidian/notes.md": "# Not a page",
}

GITBOOK = {
    "README.md": "# Tides\n\nzqfront",
    "SUMMARY.md": """\
# Summary

[Front](README.md)

* [Waves](waves/README.md)
    * [Undertow](<waves/under tow.md>)
    * [Crests](crests.md)
* [Anchors](anchors.md)
* [Draft]()
* [Gear]()
    * [Ropes](ropes.md "Ropes")
    * [Gone](gone.md)

## Lore

* [Tales](tales.md)
""",
    "anchors.md": '# Anchors\n\n{% hint style="info" %}\nzqhint\n{% endhint %}\n',
    "crests.md": '# Crests\n\n{% tab title="zqtab" %}\nzqtabbed\n{% endtab %}\n',
    "bilge.md": "# Bilge\n\n![Map](.gitbook/assets/map.png)",
    ".gitbook/assets/map.png": PNG,
    "ropes.md": "# Ropes",
    "tales.md": "# Tales",
    "waves/README.md": "# Waves",
    "waves/under tow.md": "# Undertow",
}

DOCSIFY = {
    "README.md": """\
# Dunes

[zqthirst](perils.md?id=thirst) [zqrouted](#/perils?id=thirst) [zqhere](?id=dunes)
<a href="perils.md#hunger">zqhunger</a>

!!! warning "zqboxed **zqbold**"

    zqinside

??? tip
    zqfolded

!!! zqshouted at length!

:::tip[zqveterans *only*]
zqreroll
:::
""",
    "_sidebar.md": "<!-- sidebar -->\n- [Home](/)\n- **Travel**\n  - [Perils](perils)\n",
    "mkdocs.yml": "theme: plain\nnav:\n  - perils.md\n",
    "perils.md": "# Perils\n\n## Thirst\n\n$$\nx\n$$\n\n```mermaid\nzqdrawn\n```\n",
    "summary.md": "# Summary\n\nzqsummed",
}

BOOKS = {
    "docsify": DOCSIFY,
    "github": GITHUB,
    "jekyll": JEKYLL,
    "obsidian": OBSIDIAN,
    "gitbook": GITBOOK,
}


class Built:
    def __init__(self, folder, files):
        self.files, self.site = files, folder.path / "site"
        for name, content in files.items():
            folder.write(f"my-book/{name}", content)
        self.done = folder.run("build", "my-book", "--out", "site", "--checks", "marked")
        assert (self.done.returncode, self.done.stderr) == (0, ""), self.done.stdout
        self.pages = {
            file.relative_to(self.site).as_posix(): BeautifulSoup(file.read_bytes(), "html.parser")
            for file in self.site.rglob("*.html")
        }
        self.articles = [page.article for page in self.pages.values()]

    def sidebar(self):
        links = self.pages["index.html"].select(".sidebar-tree a")
        return ["-" * (len(link.find_parents("ul")) - 1) + link.text for link in links]

    def target_of(self, words):
        for name, page in self.pages.items():
            for link in page.article.select("a"):
                if link.text == words:
                    return unquote(urljoin(quote(name), link.get("href", "")))
        return None


@pytest.fixture(scope="module")
def built(folder_at, tmp_path_factory):
    return cache(lambda name: Built(folder_at(tmp_path_factory.mktemp(name)), BOOKS[name]))


@pytest.mark.parametrize("name", BOOKS)
def test_no_text_is_dropped_and_each_page_has_one_title(built, name):
    book = built(name)
    written = " ".join(text for text in book.files.values() if isinstance(text, str))
    shown = " ".join(article.text for article in book.articles)
    shown += " ".join(picture["alt"] for article in book.articles for picture in article("img"))
    assert [word for word in re.findall(r"zq\w+", written) if word not in shown] == []
    assert [len(article.select("h1")) for article in book.articles] == [1] * len(book.pages)
    assert not re.search(r"\{:|\{% (?!zq|include)|\{\{|\[!|\[\[(?!zqcode)|Not a page", shown)


@pytest.mark.parametrize("name", BOOKS)
def test_every_link_and_picture_in_the_site_leads_somewhere(built, name):
    book = built(name)
    for here, page in book.pages.items():
        for tag in page.select("article [href], article [src], .sidebar-tree a, .turn-page a"):
            address = urlsplit(urljoin(quote(here), tag.get("href") or tag["src"]))
            if not address.scheme:
                assert (book.site / unquote(address.path)).is_file(), (here, tag)
            if not address.scheme and address.fragment:
                assert book.pages[unquote(address.path)].find(id=unquote(address.fragment)), (
                    here,
                    tag,
                )


@pytest.mark.parametrize(
    ("name", "title", "order"),
    [
        (
            "github",
            "Moth and Candle",
            "Spells|Empty|Rules|-Dice|-Fights|zqnamesake|zqodd|LICENSE",
        ),
        ("jekyll", "The Salt Road", "Play|-Travel|-Arms: a list|About|B|-A"),
        ("obsidian", "My book", "Introduction|Bestiary|-Cave Bear|Gear|-Lamp|-Rope"),
        ("gitbook", "Tides", "Waves|-Undertow|-Crests|Anchors|Gear|-Ropes|Lore|-Tales|Bilge"),
        ("docsify", "Dunes", "Travel|-Perils|Summary"),
    ],
)
def test_the_pages_are_in_the_books_own_order(built, name, title, order):
    book = built(name)
    assert book.pages["index.html"].select_one(".sidebar-brand").text.strip() == title
    assert [entry.strip() for entry in book.sidebar()] == order.split("|")
    assert book.pages["index.html"].select_one("a[rel=next]").text == order.split("|")[0]


@pytest.mark.parametrize(
    ("name", "words", "target"),
    [
        ("github", "zqnamed", "rules/10-fights.html#old-name"),
        ("github", "zqrawlink", "rules/2-dice.html"),
        ("github", "zqhome", "index.html"),
        ("github", "zqlost", None),
        ("github", "zqup", None),
        ("jekyll", "zqbutton", "arms.html#blades"),
        ("jekyll", "zqlinked", "play.html"),
        ("jekyll", "zqfiltered", "arms.html"),
        ("jekyll", "zqroad", "travel.html"),
        ("obsidian", "zqbear", "Bestiary/Cave Bear.html#lair-and-young"),
        ("docsify", "zqthirst", "perils.html#thirst"),
        ("docsify", "zqrouted", "perils.html#thirst"),
        ("docsify", "zqhere", "index.html#dunes"),
        ("obsidian", "zqblock", "Gear/Lamp.html#^a1b2"),
        ("obsidian", "zqrope", "Gear/Rope.html"),
        ("obsidian", "Ursus", "Bestiary/Cave Bear.html"),
    ],
)
def test_a_link_finds_its_page(built, name, words, target):
    assert built(name).target_of(words) == target


NOTES = {
    "github": """\
README.md:8 ../outside.txt is outside the book, so it is left out
README.md:8 nothing is at gone.md
README.md:8 nothing is at gone.png
notes.rst:1 no build picks up this file; rename it notes.md
rules/10-fights.md:11 onclick=, style= in <td> is left out
rules/10-fights.md:14 <script> is left out
rules/10-fights.md:15 <style> is left out
rules/10-fights.md:16 <iframe> is left out
rules/10-fights.md:17 <link> is left out
rules/10-fights.md:19 onerror= in <img> is left out
rules/10-fights.md:20 <svg> is left out
rules/10-fights.md:20 href= in <a> is left out
rules/2-dice.md:7 nothing is at zqrole
rules/2-dice.md:7 this link has no address
rules/2-dice.md:12 nothing is at #nowhere
what? 100% #1 [é].md:3 this link has no address""",
    "jekyll": """\
travel.md:8 {: .no_toc } is left out
travel.md:11 {:toc} is left out
travel.md:13 {: .note } is left out
travel.md:14 {: .btn } is left out
travel.md:17 {% include zqpart.html %} is shown as typed, and not followed""",
    "obsidian": """\
Bestiary/Bestiary.md:1 nothing is at zqunwritten
Gear/Rope.md:1 ![[Cave Bear]] is shown as a link""",
    "gitbook": """\
SUMMARY.md:9 'Draft' has no page, and none under it; it is left out
SUMMARY.md:12 no page is at gone.md
anchors.md:3 {% hint style="info" %} is left out; any text after it is shown
crests.md:3 {% tab title="zqtab" %} is left out; any text after it is shown""",
    "docsify": """\
README.md:4 nothing is at #hunger on perils
mkdocs.yml:2 this order is not followed; list the pages in SUMMARY.md
perils.md:5 $$ is shown as typed, and not followed
perils.md:9 this mermaid is shown as typed""",
}


@pytest.mark.parametrize("name", BOOKS)
def test_what_is_dropped_or_leads_nowhere_gets_a_note_at_its_line(built, name):
    lines = built(name).done.stdout.replace("my-book/", "").splitlines()
    notes = [line.replace(": note:", "") for line in lines if ": note: " in line]
    assert notes == NOTES[name].split("\n")


def test_a_box_has_its_title_and_may_fold(built):
    article = built("docsify").pages["index.html"].article
    assert [each.text for each in article.select("blockquote .rubric")] == [
        "zqboxed zqbold",
        "zqveterans only",
    ]
    assert (article.summary.text, article.details.p.text) == ("Tip", "zqfolded")


def test_raw_html_is_shown_and_can_do_nothing(built):
    page = built("github").pages["rules/10-fights.html"]
    assert "zqbold" in page.article.details.text
    assert "zqraw" in page.article.td.text
    assert "zqafter" in page.article.select_one("#morale").text
    assert not page.article.select("script, style, iframe, link, section svg, textarea, [style]")
    assert "alert(1)" not in str(page)
    assert "🎲" in built("github").pages["index.html"].text


def test_the_site_has_no_trace_of_the_bundled_games(built):
    trace = re.compile(rb"swn|zerospace|stars without|combat handbook|unofficial|house rule", re.I)
    files = [file for file in built("gitbook").site.rglob("*") if file.is_file()]
    assert [file.name for file in files if trace.search(file.read_bytes())] == []
