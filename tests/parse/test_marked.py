"""At the `marked` level, only a wrong claim or doctest is a finding."""

import pytest

HEAD = "---\nchecks: marked\n---\n"
CLAIM = "{n}`4 <house.LIMIT>`"
DOCTEST = ">>> house.LIMIT\n4\n"


@pytest.mark.parametrize(
    "body",
    [
        "<div align=center>\nRoll 3d7.\n</div>\n\nA<br>b",
        ">>> Halt!\n\n>>> well-met\n\n>>> Who goes there (again)?",
        "```\n>>> NEXT ROOM <<<\n```",
        "```python\nprint(undefined)  # 3 times\n```",
        "```rules\nText\n```\n\n::: example\nText\n:::",
        "Roll {n} dice, and {an}`x`. {flavor}`+3` to it.",
        "```\nnever closed",
        "::: warning\nnever closed",
        "<!-- skip: this chapter -->",
        "<!--\n{n}`1 <nothing>`\n>>> 1 + 1\n3\n-->",
        f"```md\n{CLAIM}\n```\n\n`` {CLAIM} `` %% {CLAIM} %%",
        ":::{example} Only words\nText\n:::",
    ],
)
def test_what_github_shows_passes(check, body):
    assert check(body, head=HEAD) == []


@pytest.mark.parametrize(
    ("body", "line"),
    [
        (f"<table>\n<tr><td>\n<b>{CLAIM}</b></td></tr></table>", 6),
        (f"A <b>{CLAIM}</b>", 4),
        (f"| A |\n|---|\n| {CLAIM} |", 6),
        (f"> [!NOTE]\n> {CLAIM}", 5),
        (f"- [x] ~~{CLAIM}~~", 4),
        (f"% of {CLAIM}", 4),
        (f"A[^1]\n\n[^1]: {CLAIM}", 6),
        (f"<details>\n```python\n{DOCTEST}```\n</details>", 7),
        (f"```\n{DOCTEST}```", 6),
        ("    >>> house.LIMIT\n    4", 5),
        (f'!!! example "Packs"\n\n    A **big** {CLAIM}', 6),
        (f'???+ tip "Of {CLAIM}"\n    Text', 4),
        (f":::tip[Of {CLAIM}]\nText\n:::", 4),
        (f"```\n# So\n{DOCTEST}```", 7),
        ("> [!TIP]\n> ```python\n> >>> house.LIMIT\n> 4\n> ```", 7),
        ("```python\nx = house.LIMIT\n```\n```python\n>>> abs(x)\n4\n```", 9),
    ],
)
def test_a_claim_or_doctest_is_judged_wherever_it_stands(folder, check, body, line):
    folder.write("house.py", "LIMIT = 3\n")
    [finding] = check(body, head=HEAD)
    assert finding.startswith(f"page.md:{line}: ")
    assert check(body.replace("4", "3"), head=HEAD) == []


@pytest.mark.parametrize(
    ("body", "finding"),
    [
        (DOCTEST, "this example is not run"),
        ("<pre>&gt;&gt;&gt; 1 + 1\n3</pre>", "this example is not run"),
        (f"```\nnever closed\n\n{CLAIM}", "this block is never closed"),
        ("{fomula}`a <b>`", "there is no role named fomula"),
        ("{n}'4 <house.LIMIT>'", "{n} is not a role as typed"),
        (":::{exmaple} A\n:::", "this is no directive"),
    ],
)
def test_a_check_that_would_be_lost_is_a_finding(check, body, finding):
    assert check(body, head=HEAD)[0].startswith(f"page.md:4: {finding}")


@pytest.mark.parametrize("level", ["marked", "numbers"])
@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("![CLAIM](a.png)", 4),
        ('[a]: b "CLAIM"', 4),
        ('=== "Tab"\n\n    CLAIM', 6),
        (":::{image} CLAIM\n:::", 4),
        (":::{note}\n:name: CLAIM\n:::", 5),
        ("```{toctree}\nCLAIM\n```", 5),
        ("```{only} html\nCLAIM\n```", 5),
    ],
)
def test_a_claim_that_is_not_judged_is_a_finding(check, level, body, line):
    body = body.replace("CLAIM", "{n}`hits <house.LIMIT>`")
    findings = check(body, head=HEAD.replace("marked", level))
    assert findings[-1].startswith(f"page.md:{line}: this claim is not judged")


def test_so_is_one_in_front_matter(check):
    [finding] = check("", head=f"---\nchecks: marked\ndescription: Of {CLAIM}\n---\n")
    assert finding.startswith("page.md:3: this claim is not judged")


def test_a_number_in_the_description_is_like_any_other(check):
    [finding] = check("", head="---\ndescription: A Blast reaches 77 m\n---\n")
    assert finding.startswith("page.md:2: nothing can check the number 77")
    assert check("", head="---\nchecks: marked\ndescription: A Blast reaches 77 m\n---\n") == []
