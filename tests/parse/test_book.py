import pytest

WRONG = "```python\n>>> 1\n2\n```\n"
NOT_UTF_8 = "this file is not UTF-8 text; save it with the encoding UTF-8"
FINDING = "the example shows 2, but 1 gives 1"


@pytest.mark.parametrize(
    ("saved", "finding"),
    [
        ("# A\n\nmêlée".encode("cp1252"), f"3: {NOT_UTF_8}"),
        ("# A".encode("utf-16"), f"1: {NOT_UTF_8}"),
        ("# A".encode("utf-16-le"), f"1: {NOT_UTF_8}"),
        (b"a" * 10_000_001, "1: the page is over the limit of 10 MB; split it"),
        (b"a\n\n" + b"[{" * 30_000, "3: over 50,000 characters with no blank line; split it"),
        (b"---\ngame: [\n---\n", "1: cannot read the front matter; write `name: value` lines"),
        (
            b"- " * 50 + b"a",
            "1: nested too deeply (the limit is 30 blocks, or 9 lists); flatten it",
        ),
        (
            "".join(f"{':' * n}{{note}}\n" for n in range(40, 2, -1)).encode()
            + "".join(f"{':' * n}\n" for n in range(3, 41)).encode(),
            "32: nested too deeply (the limit is 30 blocks, or 9 lists); flatten it",
        ),
        (b"---\ncheck: marked\n---\n", "1: nothing reads `check:`; write `checks: marked`"),
        (b"---\nmyst: {}\n---\n", "1: a page cannot change how MyST is read; remove that setting"),
        (
            b"```{include} other.md\n:end-line: 2\n```",
            "1: include takes a whole Markdown file; remove :end-line:",
        ),
        (b"```{include} bad.md\n```", "1: including bad.md here makes a loop; remove the include"),
        (b"```{include} othr.md\n```", "1: there is no file othr.md; did you mean other.md?"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_page_is_a_finding_and_the_others_are_still_checked(folder, saved, finding):
    folder.write("pages/bad.md", saved)
    folder.write("pages/other.md", "# B\n\n" + WRONG)
    done = folder.run("check", "pages")
    assert done.returncode == 1
    assert done.stdout.splitlines()[:2] == [
        f"pages/bad.md:{finding}",
        f"pages/other.md:5: {FINDING}",
    ]
    assert done.stdout.endswith("2 findings.\n")


def test_a_page_may_have_only_so_many_includes(folder, check):
    folder.write("part.md", "Words.\n")
    assert check("```{include} part.md\n```\n" * 201) == [
        "page.md:403: the page is over the limit of 200 includes"
    ]


def test_an_included_file_is_checked_once_at_its_own_lines(folder):
    folder.write("pages/index.md", "# A\n\n```{include} parts/sum.md\n```\n")
    folder.write("pages/parts/sum.md", "\ufeff" + WRONG)
    lines = folder.run("check", "pages").stdout.splitlines()
    assert (lines[0], lines[-1]) == (f"pages/parts/sum.md:3: {FINDING}", "1 finding.")


def test_pages_that_only_include_each_other_are_not_lost(folder):
    folder.write("pages/a.md", "```{include} b.md\n```")
    folder.write("pages/b.md", "```{include} a.md\n```")
    assert folder.run("check", "pages").stdout.count("makes a loop") == 2


@pytest.mark.parametrize("name", ["extra.md.txt", "extra.rst"])
def test_a_page_that_no_build_would_pick_up_is_a_finding(folder, name):
    folder.write("pages/index.md", "# A\n\n" + WRONG.replace("2", "1"))
    folder.write(f"pages/deep/er/{name}", WRONG)
    done = folder.run("check", "pages")
    assert done.returncode == 1
    assert done.stdout.startswith(
        f"pages/deep/er/{name}:1: no build picks up this file; rename it extra.md\n"
    )


def test_no_break_spaces_after_markers_give_the_clean_page(folder):
    page = "# A\n\n:::{rule} B\n:status: source\n1. C\n:::\n\n:::{example} D\n```python\n"
    folder.write("pages/index.md", page.replace(" ", "\u00a0") + ">>> 1\n1\n```\n:::\n")
    assert folder.run("build", "pages", "--out", "site").returncode == 0
    for markup in ("<h1>A<", "status-source", "<ol"):
        assert markup in folder.read("site/index.html")


def test_a_book_with_nothing_to_check_fails(folder):
    folder.write("pages/index.md", "# Only words\n")
    done = folder.run("check", "pages")
    assert done.returncode == 1
    assert done.stdout.startswith("pages/index.md:1: nothing was checked")


def test_a_missing_path_is_bad_usage(folder):
    folder.write("pages/index.md", "")
    done = folder.run("check", "page")
    assert (done.returncode, done.stderr) == (
        2,
        "rules-ref: page: there is no such file or folder; did you mean pages?\n",
    )
