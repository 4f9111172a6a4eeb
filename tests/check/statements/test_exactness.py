"""No change to a statement passes by being ignored, and stages hide no case."""

import re
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_ref.engine.check.scope import Scope
from rules_ref.engine.check.statements import scanner
from rules_ref.engine.check.statements.phrases import TERMINALS
from rules_ref.engine.check.statements.scanner import Unreadable
from rules_ref.engine.check.statements.search import Search, Step
from rules_ref.engine.check.sweeps import judge_sweep
from rules_ref.engine.check.values import Disagreement
from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.findings import Place
from rules_ref.engine.parse.markup import split_claim
from rules_ref.engine.parse.model import Claim
from rules_ref.swn.game import GAME as SWN
from rules_ref.zerospace.game import GAME as ZEROSPACE

GAMES = {"swn": SWN, "zerospace": ZEROSPACE}
TRUE = [
    ("zerospace", "A character with Harmony is unaffected by Dissonance"),
    ("zerospace", "A running target has a defense bonus"),
    ("zerospace", "Against Dissonance , the target defends with Willpower"),
    ("zerospace", "Ward is ignored against Dissonance"),
    ("zerospace", "Dissonance ignores armor"),
    ("zerospace", "An object has no Willpower"),
    ("zerospace", "With a ranged weapon , the attacker attacks with Agility"),
    ("zerospace", "Without the Ward advantage , Ward never applies"),
    ("zerospace", "With no weapon , the attacker's AV in close combat is the attacker's Brawn"),
    ("swn", "The defender always defends on a natural 20"),
    ("swn", "With no armor , your Armor Class is 9 − your Dexterity modifier"),
    ("swn", "With matched odds , the attacker's Attack Value is at least 20 + attack bonus − 4"),
]
#: Each makes a false sentence, or one with no meaning, of any sentence above that has the words.
SWAPS = [
    ("attacker", "target"), ("the target", "the attacker"), ("running target", "running attacker"),
    ("defender", "attacker"), ("With ", "Against "), ("Against", "With"), ("against", "with"),
    ("with Harmony", "against Harmony"), ("your Dexterity", "the enemy's Dexterity"),
    ("your Dexterity", "their Dexterity"), ("Without", "With"), ("on a", "under a"),
    ("A running target has", "Against a running target you have"),
    ("An object has", "Against an object you have"),
    ("Harmony is unaffected by Dissonance", "Dissonance is unaffected by Harmony"),
    ("Dissonance ignores armor", "Armor ignores Dissonance"),
]  # fmt: skip


def judge(game, sentence):
    claim = Claim(Place(Path("page.md"), 1), "says", *split_claim(sentence))
    judge_sweep(claim, Scope(game, GAMES, {}))


@pytest.mark.parametrize(("game", "sentence"), TRUE)
def test_no_swap_of_roles_or_owners_passes(game, sentence):
    judge(game, sentence)
    for old, new in SWAPS:
        # Matched odds are the table's, and so are said with any preposition.
        for found in (
            re.finditer(old, sentence) if "matched" not in sentence or old[0] == "a" else ()
        ):
            with pytest.raises((Disagreement, Unreadable)):
                judge(game, sentence[: found.start()] + new + sentence[found.end() :])


@settings(max_examples=80)
@given(st.sampled_from(TRUE), st.sampled_from(["only", "just", "merely"]), st.integers(0, 16))
def test_no_word_that_is_put_in_is_ignored(true, word, place):
    game, words = true[0], true[1].split()
    changed = " ".join([*words[:place], word, *words[place:]])
    with pytest.raises((Disagreement, Unreadable)):
        judge(game, changed)


WORDS = [*TERMINALS, "AV", "Ward", "a Blast", "hits", "applies", "target", "3", "m", "2d6", "tie"]


@settings(max_examples=80)
@given(st.sampled_from(TRUE[:8]), st.sampled_from(WORDS), st.integers(0, 9), st.integers(0, 2))
def test_no_sentence_is_a_python_error(true, word, place, length):
    words = true[1].split()
    words[place : place + length] = [word]
    try:
        judge(true[0], " ".join(words))
    except (Disagreement, Unreadable) as finding:
        assert "cannot read" in str(finding) or "It was read as" in str(finding)


@pytest.mark.parametrize(("game", "sentence"), TRUE)
def test_leaving_rules_of_the_grammar_out_loses_no_reading(monkeypatch, game, sentence):
    arguments = sentence, "statement", Scope(game, GAMES, {}).vocabulary()
    quick = scanner.parse.__wrapped__(*arguments)
    monkeypatch.setattr(scanner, "_parse_tokens", scanner.grammar.__wrapped__().parse)
    assert set(scanner.parse.__wrapped__(*arguments)) == set(quick)


INPUTS = list("abcde")
#: A step reads one thing, and by its value one of two others.
steps = st.tuples(st.integers(0, 99), st.integers(0, 99), st.integers(0, 99), st.integers(2, 4))


def work_of(names, first, second, third, size):
    def work(read):
        value = read(names[first % len(names)])
        return (value + 2 * read(names[(second if value else third) % len(names)])) % size

    return work


@given(
    st.lists(steps, min_size=1, max_size=4), st.lists(st.integers(0, 99), min_size=1, max_size=3)
)
def test_a_search_by_stages_finds_just_what_trying_every_case_finds(recipes, asked):
    works = {}
    for number, recipe in enumerate(recipes):
        works[f"stage {number}"] = work_of([*works, *INPUTS], *recipe)
    names = [*works, *works, *INPUTS]

    def top(read):
        return tuple(read(names[each % len(names)]) for each in asked)

    def really(values):
        def read(name):
            return works[name](read) if name in works else values.get(name, 0)

        return top(read)

    search = Search(
        Step(top), {name: Step(works[name]) for name in works}, lambda _: range(3), 10**6
    )
    found = {result: search.values() for result in search.results()}
    every_case = [dict(zip(INPUTS, each, strict=True)) for each in product(range(3), repeat=5)]
    assert set(found) == set(map(really, every_case))
    assert all(really(values) == result for result, values in found.items())


def test_the_manual_lists_every_phrase_of_the_grammar():
    def plain(text):
        text = re.sub(r"\b(?:the|an?) ", "", text.lower().replace("−", "-").replace("\\", ""))
        text = re.sub(r"\bare\b", "is", text).replace("cannot", "can not")
        return re.sub(r"(?<=\w\w)e?s?\b", "", text)

    table = (HANDBOOK / "designers/statements.md").read_text("utf-8").partition("(phrases)=")[2]
    assert [phrase for phrase in TERMINALS if plain(phrase) not in plain(table)] == []


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        # In these, a condition could belong to either part.
        ("Ward never applies when you have no Ward advantage; or the attack is Dissonance", ";"),
        ("A target is unaffected unless it has no Harmony when the attack is Dissonance", "when"),
        ("Unless it has no Harmony when the attack is Dissonance, a target is unaffected", "when"),
        ("A Blast is in range within 10 m; otherwise it misses if it is a Blast", "if"),
        # These have other faults.
        ("A Blast is out of range when it cannot hit", "cannot"),
        ("You hit when you sometimes hit", "sometimes"),
        ("Defenses add up", "add up"),
        ("Ward applies, or else you miss", "or else"),
        ("Ward applies if you have Ward, someone is alert and the attack is area", "someone"),
    ],
)
def test_what_has_no_exact_meaning_is_refused_at_the_authors_own_word(sentence, word):
    with pytest.raises(Unreadable, match=f"cannot read '{word}'"):
        judge("zerospace", sentence)


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("A penalty is 3", "It was read as: always penalty = 3"),
        ("With no weapon, your AV is your Brawn only in close combat", "do give 0 for AV"),
    ],
)
def test_a_counterexample_names_its_quantity(sentence, message):
    with pytest.raises(Disagreement, match=message):
        judge("zerospace", sentence)
