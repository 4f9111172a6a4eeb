"""However an example is typed or saved, a wrong one never passes."""

import textwrap

import pytest

DOCTEST = ">>> 6 * 7\nRESULT\n"
FENCED = f"```python\n{DOCTEST}```\n"
FENCE_IT = "put it between a ```python line and a ``` line"


def under(first, text, rest):
    return first + textwrap.indent(text, rest)[len(rest) :]


RUN = {
    **{
        opening: f"{opening}\n{DOCTEST}{closing}\n"
        for opening, closing in [
            ("```python", "```"),
            ("```pycon", "```  "),
            ("```py", " ```"),
            ("```Python ", "````"),
            ("``` python3 linenos", "```"),
            ("~~~python", "~~~"),
            ("```{doctest} ", "```"),
            ("```{code} python", "```"),
            ("```{code-block} python\n:caption: Sum\n", "```"),
            ("```{code-block} pycon\n---\nlinenos:\n---", "```"),
            (":::{sourcecode} python\n", ":::"),
        ]
    },
    "list": under("1. - ", FENCED, "     "),
    "quote": under("> ", FENCED, "> "),
    "definition": "Term\n" + under(": ", FENCED, "  "),
    "footnote": "See.[^a]\n\n" + under("[^a]: ", "Note.\n\n" + FENCED, "    "),
    "tab": f"::::{{tab-set}}\n:::{{tab-item}} A\n{FENCED}:::\n::::\n",
    "dropdown": f"````{{dropdown}} More\n:open:\n{FENCED}````\n",
    "div": f":::wide\n{FENCED}:::\n",
    "list table": ":::{list-table}\n" + under("* - ", FENCED, "    ") + ":::\n",
    "after a comment": f"<!-- code to review -->\n\n{FENCED}",
    "comment first": f"```python\n# so\n{DOCTEST}\n# and so\n>>> None\n```\n",
    "plain": "```python\nx = 6\nassert x * 7 == RESULT\n```\n",
    "curly result": "```python\n>>> str(6 * 7)\n‘RESULT’\n```\n",
    "minus and space": "```python\n>>> print('a', -42)\na\u00a0−RESULT\n```\n",
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", RUN)
def test_it_is_run_and_fails_at_its_line(check, kind, ending):
    page = f"\ufeff# Case\n\n{RUN[kind]}".replace("\n", ending)
    line = page[: page.index("RESULT")].count("\n") + 1
    assert check(page.replace("RESULT", "42").encode()) == []
    (finding,) = check(page.replace("RESULT", "43").encode())
    assert finding.startswith(f"page.md:{line}: ")


def test_sphinx_shows_exactly_what_was_run(folder):
    for number, body in enumerate(RUN.values()):
        folder.write(f"pages/{number}.md", "# Case\n\n" + body.replace("RESULT", "42"))
    done = folder.run("check", "pages")
    assert done.returncode == 0, done.stdout
    assert f"Checked {len(RUN)} pages" in done.stdout


@pytest.mark.parametrize(
    ("body", "finding"),
    [
        (
            f"```\n{DOCTEST}```",
            f"4: this example is not marked as Python, so is not run; {FENCE_IT}",
        ),
        (
            f"```markdown\n{DOCTEST}```",
            f"4: this example is not marked as Python, so is not run; {FENCE_IT}",
        ),
        (
            textwrap.indent(DOCTEST, "    "),
            f"3: this example is not marked as Python, so is not run; {FENCE_IT}",
        ),
        (DOCTEST, f"3: this example is not run; {FENCE_IT}"),
        (f"```python\n{DOCTEST}", "3: this block is never closed; end it with a ``` line"),
        ("- :::{note}\n  Text.\n\nMore.", "3: this block is never closed; end it with a ::: line"),
        (
            f"```text\nhit\n\n{FENCED}",
            "3: this ``` block is still open at line 6, where another starts; close it with ```,"
            " or to nest them make the outer fence longer",
        ),
        ("```python\n>>>1\n1\n```", "4: put a space after >>>"),
        (
            "```python\n>>> x = 1\n\n2\n```",
            "6: nothing checks '2'; a result goes right under its >>> line",
        ),
        (
            "```python\n>>> # so\n2\n```",
            "5: nothing checks '2'; a result goes right under its >>> line",
        ),
        (
            "```python\nx = 1  # 2\n```",
            "4: nothing checks a number in a comment; write it as the result of a >>> line",
        ),
        (
            "```python\n1 == 2\n```",
            "4: nothing checks this result; start the line with >>> and write the result under it",
        ),
        (
            "```python\n>>> 1  # doctest: +SKIP\n2\n```",
            "4: doctest options such as +SKIP are refused:"
            " every example is run and compared exactly",
        ),
        (
            "% skip: next",
            "3: 'skip' comments are refused: every example is shown and run; remove it",
        ),
        (
            "<!-- skip: start -->",
            "3: 'skip' comments are refused: every example is shown and run; remove it",
        ),
        (
            "```python\n>>> 3 − 1\n2\n```",
            "4: Python code cannot hold U+2212 MINUS SIGN; type '-' in its place",
        ),
        (
            "```python\n>>>\u00a01\n1\n```",
            "4: Python code cannot hold U+00A0 NO-BREAK SPACE; type ' ' in its place",
        ),
        ("```python\n>>> 1 == 1\n1\n```", "5: the example shows 1, but 1 == 1 gives True"),
        (
            "```{testcode}\nprint(1)\n```",
            "3: {testcode} cannot be checked, so it is left out; write it in Markdown,"
            f" or if it is Python, {FENCE_IT}",
        ),
    ],
)
def test_what_could_pass_unchecked_is_refused(check, body, finding):
    assert check(body + "\n") == [f"page.md:{finding}"]
