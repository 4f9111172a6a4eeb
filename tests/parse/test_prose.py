import pytest

from rules_ref import swn

CLAIM = f"{{n}}`{swn.NO_ARMOR} <swn.NO_ARMOR>`"
SIGN_OUTSIDE = "a sign or a percent sign is part of the number; move it into the role"
EXAMPLE = f"\n:::{{example}} Ann\nShe has {CLAIM}.\n:::\n"
RULE = ":::{rule} R\nWORDS\n:::\n" + EXAMPLE


def unchecked(line, number):
    return (
        f"page.md:{line}: nothing checks the number {number}; write {{n}}`{number} <target>`,"
        f" or {{flavor}}`{number}` if no rule uses it"
    )


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("One line,\nand then 77.", 4),
        ("## At 77", 3),
        ("| a | b |\n|---|---|\n| c | **77** |", 5),
        ("[go 77](page.md)", 3),
        ('[go](page.md "77")', 3),
        ("![a 77](x.png)", 3),
        ("`77`", 3),
        ("&#55;7m", 3),
        ("{kbd}`77`", 3),
        ("{ref}`rule 77 <x>`", 3),
        (":::{dropdown} Step 77\nText.\n:::", 3),
        (":::{figure} x2.png\n:width: 50%\n:alt: A 77\n:::", 5),
        (":::{figure} x.png\nA caption, 77.\n:::", 4),
        (":::{toctree}\n:maxdepth: 2\nPart 77 <p2>\n:::", 5),
        (":::{csv-table}\na, 77\n:::", 4),
        ("```text\nroll\n77\n```", 5),
        (f"{CLAIM.replace(' <', chr(10) + '<')}\nand 77", 5),
    ],
)
def test_an_unmarked_number_is_found_at_its_line(check, body, line):
    assert check(body + "\n") == [unchecked(line, 77)]


def test_numbers_that_no_reader_sees_are_left_alone(check):
    assert check("1. [a](p2.md) <https://example.invalid/7>\n2. <!-- 3 --> b\n\n% 4\n") == []


def test_spelled_numbers_count_inside_a_rule_or_an_example(check):
    assert check("Three of us.\n") == []
    assert check(EXAMPLE.replace("She", "Three")) == [unchecked(5, "Three")]
    assert check(RULE.replace("WORDS", "Roll twice.")) == [unchecked(4, "twice")]


@pytest.mark.parametrize(
    ("words", "in_rule", "in_example"),
    [
        ("It ends after the sixth round.", "sixth", "sixth"),
        ("A second-level spell.", "second", "second"),
        ("On the twenty-first day.", "twenty-first", "twenty-first"),
        ("On the 8th.", "8th", "8th"),
        ("Every third shot jams.", "third", ""),
        ("At first, give first aid to a third party for a second, at once.", "", ""),
        ("The {flavor}`first` round.", "", ""),
        ("One laughs, and one of them runs twenty-one steps.", "twenty-one", "twenty-one"),
    ],
)
def test_an_ordinal_is_a_number_where_it_counts(check, words, in_rule, in_example):
    assert check(RULE.replace("WORDS", words)) == [unchecked(4, in_rule)] * bool(in_rule)
    assert check(EXAMPLE.replace("She", words)) == [unchecked(5, in_example)] * bool(in_example)


def test_dice_are_held_to_the_pages_game(check):
    assert check("Roll d20 or 2d6.") == []
    assert check("Roll 1d20.", "zerospace/page.md") == [
        "zerospace/page.md:3: the text says 1d20, but ZeroSpace rolls 2d6;"
        " if no rule rolls it, write {flavor}`1d20`"
    ]
    assert check("Roll 2d20.", head="---\ngame: swn\n---\n") == [
        "page.md:4: the text says 2d20, but Stars Without Number rolls 1d20;"
        " if no rule rolls it, write {flavor}`2d20`"
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("{fomula}`a <b>`", "there is no role named fomula; did you mean formula?"),
        (":::{exmaple} A\n:::", "this is no directive; did you mean {example}?"),
        (":::facts swn.ARMOR\n:::", "this is no directive; did you mean {facts}?"),
        (f"It is −{CLAIM}", SIGN_OUTSIDE),
        (f"{CLAIM}% of it", SIGN_OUTSIDE),
        (":::{ruling}\n:::", "give it a title, after {ruling} on this line"),
        ("{N}`a <b>`", "there is no role named N; did you mean n?"),
        ("{n}'hits <b>'", "{n} is not a role as typed; write {n}`text <target>`"),
        ("n`hits <b.c>`", "no role checks this; put {n} or {formula} right before the `"),
        (":::{rule} Lone\nText.\n:::", "the rule 'Lone' has no example; put an {example} after it"),
        (
            ":::{example} Bare\nText.\n:::",
            "nothing in this example is checked; add its Python or a claim",
        ),
    ],
)
def test_mistyped_or_empty_markup_is_a_finding(check, body, message):
    assert f"page.md:3: {message}" in check(body)


@pytest.mark.parametrize("options", ["\n:status: source", ":id: a\n:status source"])
def test_an_option_that_would_show_as_text_is_refused(check, options):
    assert check(f":::{{rule}} R\n{options}\n:::\n") == [
        "page.md:5: write an option as `:name: value`, with no blank line between it and the title"
    ]


def test_raw_html_is_refused(check):
    (finding,) = check("<script>alert(document)</script>")
    assert finding.startswith("page.md:3: raw HTML cannot be checked: <script>")


def test_only_the_credits_and_the_manual_opt_out(check):
    head = "---\nnumbers: unchecked\n---\n"
    assert check("77", "credits.md", head) == check("77", "designers/a.md", head) == []
    assert check("77", head=head) == [
        "page.md:1: only credits.md and pages in designers/ may say `numbers: unchecked`",
        unchecked(4, 77),
    ]


def test_a_roles_name_in_code_does_not_hide_the_role_after_it(check):
    assert check(f"Type `{{n}}` as in {CLAIM}.") == []
