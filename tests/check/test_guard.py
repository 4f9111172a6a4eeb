import pytest

pytestmark = pytest.mark.usefixtures("duel")

HEAD = "---\nchecks: wording\n---\n"
CLAIM = "{says}`Your reach is 6 m`."
EXAMPLE = "\n:::{example} Ann\nShe reaches {n}`6 <REACH>` m, and never any farther.\n:::\n"
PLACES = {
    "rule": f"::::{{rule}} Reach\nWORDS\n\n{CLAIM}\n::::\n{EXAMPLE}",
    "ruling": ":::{ruling} Reach\nWORDS\n:::\n",
    "card": ":::{div} quick-card\nWORDS\n:::\n",
    "glossary": ":::{terms} duel\nStrike\n: WORDS\n:::\n",
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    "word", ["higher", "not", "can't", "any", "always", "misses", "foe", "subtract", "+", "Might"]
)
def test_a_deciding_word_outside_a_claim_is_a_finding(check, place, word):
    page = PLACES[place].replace("WORDS", f"Some *{word}* words.")
    line = page[: page.index("Some")].count("\n") + 4
    assert check(page, head=HEAD) == [
        f"page.md:{line}: nothing checks {word!r}; put the whole clause in {{says}}`…`, or in"
        " {unchecked}`…` if no code can hold it"
    ]


def test_following_the_advice_makes_the_finding_go(check):
    for words in ("{unchecked}`The foe never speaks`.", "{says}`A natural 2 never hits <roll>`."):
        assert check(PLACES["rule"].replace("WORDS", words), head=HEAD) == []


def test_the_default_level_has_no_such_guard(check):
    assert check(PLACES["rule"].replace("WORDS", "The foe never speaks.")) == []


@pytest.mark.parametrize(
    "words",
    [
        "Your «Guard|Strike» is {formula}`Might + blade <strike>`.",
        "Your «Might|reach» is {n}`6 <REACH>` m«, or less|».",
        "«Against a hex, |»{says}`your reach is 6 m`«, while asleep|». A hex is rude.",
        "{says}`Your reach is 6 m`« while you doze|, so stand close».",
        "{says}`Your reach is 6 m`, «or a bit|and {says}`a natural 2 never hits <roll>`».",
        "Your Strike is {formula}`Might + blade <strike>`« in daylight|».",
        "{says}`Your reach is 6 m` «when you stretch|{unchecked}`when you stretch`».",
        "{says}`A parry applies when all of these are true`:\n\n"
        "- {says}`You have a buckler`« or a lid|».\n"
        "- {says}`You are awake`.\n- {says}`The kind is not a hex`.",
        "{says}`Your reach is 6 m` in the iron «age|edition».",
        "See «Might|[Might](page.md)», and ask for «|a» hit.",
        ":::{ruling} «The foe never hits|The foe's Guard»\nAsk.\n:::",
    ],
)
def test_a_label_a_link_and_a_title_may_name_a_quantity(twins, words):
    twins(PLACES["rule"].replace("WORDS", words), head=HEAD)


def test_a_glossary_entry_must_speak_of_its_term(check):
    entry = ":::{terms} duel\nTERM\n: {says}`A higher Strike is better <lands>`.\n:::\n"
    assert check(entry.replace("TERM", "Strike"), head=HEAD) == []
    assert check(entry.replace("TERM", "Guard"), head=HEAD) == [
        "page.md:6: this says nothing of Guard, whose entry it stands in;"
        " first make a claim that does"
    ]


def test_a_rule_and_an_example_must_each_claim_something(check):
    page = ":::{rule} R\nAsk.\n:::\n\n:::{example} E\nShe asks.\n\n```python\n>>> 1\n1\n```\n:::\n"
    assert check(page) == []
    assert check(page, head=HEAD) == [
        "page.md:4: this rule says nothing that is checked; put its point in {says}`…`",
        "page.md:8: this example's words claim nothing; mark a result with {n}`…`",
    ]


def test_the_summary_lists_what_is_marked_as_not_checkable(folder):
    folder.write("index.md", f"{HEAD}# A\n\n{CLAIM}\n{{unchecked}}`The GM speaks first`.\n")
    assert (
        "Marked as not checkable: 1 sentence, at index.md:7.\n" in folder.run("check", ".").stdout
    )
