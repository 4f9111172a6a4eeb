"""Nothing private reaches the site. `zqsecret` must be in none of its files."""

from pathlib import Path

import pytest

from rules_ref.engine.parse.source import Source

CLAIM = "Carry {n}`3 <house.LIMIT>` things.\n"
LEVELS = ["marked", "numbers"]


def build(folder, files, level, book="book"):
    folder.write("book/house.py", "LIMIT = 3\n")
    for name, text in files.items():
        folder.write(f"book/{name}", text)
    done = folder.run("build", book, "--out", "site", "--checks", level)
    built = [file for file in (folder.path / "site").rglob("*") if file.is_file()]
    assert [file.name for file in built if b"zqsecret" in file.read_bytes().lower()] == []
    return done


def lines_of(done, *, notes):
    """The lines of the front page that have notes, or else findings."""
    said = [each for each in done.stdout.splitlines() if each.startswith("book/index.md:")]
    return {int(each.split(":")[1]) for each in said if (": note: " in each) == notes}


DRAFTS = {
    "a.md": "---\ndraft: true\n---\n# zqsecret\n\n```{include} part.md\n```\n",
    "b.md": "\ufeff---\r\npublish: false\r\n---\r\n# zqsecret 7",
    "c.markdown": '---\ntitle: zqsecret: it\nPublished: "False" # for now\n---\n',
    "d.md": "+++\ntitle = 'zqsecret'\ndraft = true\n+++\n",
    "e.md": "---\ndraft: yes %% ask %%\nchecks: none\nwhat is this\n---\nzqsecret",
    "deep/_drafts/f.md": "# zqsecret",
    "_Drafts/capital.md": "# zqsecret",
    "g.md": "\r---\rdraft:\u00a0true\r---\rzqsecret",
    "part.md": "zqsecret",
}


@pytest.mark.parametrize("level", LEVELS)
def test_each_draft_is_left_out_and_named(folder, level):
    files = {**DRAFTS, "index.md": f"---\ndraft: false\n---\n# Home\n\n{CLAIM}"}
    done = build(folder, files, level)
    assert done.returncode == 0, done.stdout
    assert [name for name in DRAFTS if f"book/{name}:1: note: " not in done.stdout] == []


ROUTES = [
    "[a](a.md)",
    "[c](c.markdown)",
    "{download}`a.md`",
    "{download}`noted.md`",
    "![](_drafts/map.svg)",
    "```{include} a.md\n```",
    "```{toctree}\na\nnoted\n```",
    "```{include} ../out/notes.txt\n```",
    "```{include} /../out/notes.txt\n```",
    "```{include} link.txt\n```",
    "```{literalinclude} ../out/notes.txt\n```",
    "{download}`Notes <../out/notes.txt>`",
    "[Notes](../out/notes.txt)",
    "[Notes](link.txt)",
    "<path:../out/notes.txt>",
    "![Map](../out/map.svg)",
    "![Map](link.svg)",
    "![Map](file://HOME/out/map.svg)",
    "[Notes](file://HOME/out/notes.txt)",
    "<file://HOME/out/notes.txt>",
    "```{image} file://HOME/out/map.svg\n```",
    "```{figure} ../out/map.svg\nMap\n```",
    ":::{card} Map\n:img-top: ../out/map.svg\n:::",
    "```{csv-table}\n:file: ../out/notes.txt\n```",
    "```{csv-table}\n:url: file://HOME/out/notes.txt\n```",
    "```{eval-rst}\n.. include:: ../out/notes.txt\n```",
    "```{eval-rst}\n.. csv-table::\n   :url: file://HOME/out/notes.txt\n```",
    '<img src="../out/map.svg">',
    '<a href="../out/notes.txt">Notes</a>',
]


@pytest.mark.parametrize("level", LEVELS)
def test_no_route_brings_in_a_draft_or_a_file_from_outside(folder, level):
    for name in ("out/notes.txt", "out/map.svg", "book/_drafts/map.svg"):
        folder.write(name, "zqsecret")
    Path("book/link.txt").symlink_to("../out/notes.txt")
    Path("book/link.svg").symlink_to("../out/map.svg")
    page, lines = f"# Home\n\n{CLAIM}", set()
    for route in ROUTES:
        lines.add(page.count("\n") + 2 + route.count(":img-top:"))
        page += "\n" + route.replace("HOME", folder.path.as_posix()) + "\n"
    files = {"index.md": page, "noted.md": "# Noted\n\n%% zqsecret %%", **DRAFTS}
    done = build(folder, files, level)
    assert lines_of(done, notes=level == "marked") >= lines, done.stdout
    assert done.returncode == (level != "marked"), done.stdout


@pytest.mark.parametrize("level", LEVELS)
def test_a_link_to_a_folder_or_a_page_outside_is_not_followed(folder, level):
    folder.write("out/plot.md", "# zqsecret")
    folder.write("book/index.md", f"# Home\n\n{CLAIM}")
    Path("book/more").symlink_to("../out")
    Path("book/plot.md").symlink_to("../out/plot.md")
    done = build(folder, {}, level)
    assert done.stdout.count("this link leads outside the book") == 2
    assert done.returncode == (level != "marked")


def test_a_part_that_is_published_alone_takes_nothing_from_the_rest(folder):
    page = "# Us\n\n![](../map.svg) [[plot]]\n\n```{include} ../plot.md\n```\n"
    files = {"index.md": "", "map.svg": "zqsecret", "plot.md": "zqsecret", "us/index.md": page}
    assert build(folder, files, "marked", "book/us").returncode == 0


def test_the_books_own_files_are_let_in(folder):
    page = "{download}`sheet.md` ![](<a map.svg>)\n\n```{csv-table}\n:file: /t.csv\n:header: A\n```"
    files = {
        "index.md": f"# A\n\n{CLAIM}\n{page}",
        "sheet.md": "# B",
        "a map.svg": "",
        "t.csv": "zqopen",
    }
    assert build(folder, files, "numbers").returncode == 0
    for shown in ("zqopen", "_images/a%20map.svg", "_downloads/"):
        assert shown in folder.read("site/index.html")


COMMENTS = f"""\
---
title: The inn %% zqsecret %%
description: "Beds {{% comment %}}zqsecret{{% endcomment %}} <!-- zqsecret -->"
aliases: [tavern %%zqsecret%%]
---

## Cook %% zqsecret %% <!-- zqsecret -->

%% {CLAIM.replace("3", "4")} zqsecret %% {CLAIM}
%%
zqsecret

# zqsecret
```
%%

{{%- comment -%}}
>>> 1 + 1

zqsecret
{{%- endcomment -%}}

% zqsecret

{{% if false %}}zqsecret{{% endif %}} `a
b` %% zqsecret %% `c`

Beds <!-- zqsecret

zqsecret --> are soft. ![A bed %% zqsecret %%](https://example.invalid/bed.png)

```{{note}}
%% zqsecret %% Soup.
```

:::{{dropdown}} More %% zqsecret %%
```{{include}} part.md
```
:::

```text
%% zqopen %%
```

- It`s hot.
- %% zqsecret %% `%% zqopen %%`
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("level", LEVELS)
def test_comments_reach_no_file_of_the_site(folder, level, ending):
    page = COMMENTS.replace("\n", ending)
    done = build(folder, {"index.md": page, "part.md": "Ale %% zqsecret %%"}, level)
    assert done.returncode == 0, done.stdout
    shown = folder.read("site/index.html")
    assert shown.count("zqopen") >= 2
    assert all(words in shown for words in ("<h1>The inn<", "Soup.", "Ale", "are soft", "claim-n"))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("opening", ["So %%", "{% comment %}"])
def test_an_unclosed_comment_hides_the_rest_and_says_so(folder, level, opening):
    done = build(folder, {"index.md": f"# Home\n\n{CLAIM}\n{opening}\n\nzqsecret"}, level)
    assert lines_of(done, notes=level == "marked") == {5}


def test_mysts_comments_of_one_line_hide_nothing_between_them():
    text = "%%%%%%\n%% Rules\n%%%%%%\nA\n\n%% more\nB %%"
    assert Source(Path(), text.removesuffix(" %%")).markdown.split() == ["A", "B"]
    assert Source(Path(), text).markdown.split() == ["A"]


def test_update_mends_the_claim_and_not_its_copy_in_a_comment(folder):
    folder.write("book/house.py", "LIMIT = 4\n")
    folder.write("book/index.md", f"\ufeff# A\r\n\r\n%% {CLAIM.strip()} %% {CLAIM}")
    folder.run("update", "book")
    mended = CLAIM.replace("3", "4")
    assert folder.read("book/index.md") == f"\ufeff# A\r\n\r\n%% {CLAIM.strip()} %% {mended}"
