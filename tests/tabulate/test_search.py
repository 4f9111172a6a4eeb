"""The search by stages, held against trying every real scene."""

from dataclasses import field, make_dataclass, replace
from itertools import product
from operator import attrgetter

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_ref import Sum
from rules_ref.engine.tabulate.search import Search

INPUTS = list("abcd")
choices = st.integers(0, 99)


def reader(names, choice):
    """Reads one thing: as it is, by a sum's terms, or in a changed copy."""
    name, changed = names[choice % len(names)], INPUTS[choice % len(INPUTS)]
    if choice % 7 == 0 and name not in INPUTS:
        return lambda scene: getattr(scene, name).terms["first"]
    if choice % 5 == 0:
        return lambda scene: int(getattr(replace(scene, **{changed: 1}), name))
    return lambda scene: int(getattr(scene, name))


def stage(names, *recipe):
    """It reads one thing, and by its value one of two others."""
    first, second, third = (reader(names, choice) for choice in recipe)

    earlier = [name for name in names if name not in INPUTS]

    def work(scene):
        value = first(scene)
        if earlier and value % 2 == recipe[0] % 3:  # It may only pass on an earlier stage's sum.
            return getattr(scene, earlier[recipe[1] % len(earlier)])
        return Sum({"first": value % 2, "second": (second if value else third)(scene) % 2})

    return property(work)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(choices, choices, choices), min_size=1, max_size=4),
    st.lists(choices, min_size=1, max_size=3),
)
def test_it_finds_just_what_trying_every_real_scene_finds(recipes, asked):
    stages = {}
    for number, recipe in enumerate(recipes):
        stages[f"stage{number}"] = stage([*stages, *INPUTS], *recipe)
    fields = [(name, int, field(default=0)) for name in INPUTS]
    kind = make_dataclass("Scene", fields, namespace=stages, frozen=True)
    readers = [reader([*stages, *stages, *INPUTS], choice) for choice in asked]

    def top(scene):
        return tuple(read(scene) for read in readers)

    search = Search(kind, dict.fromkeys(INPUTS, range(3)), {e: attrgetter(e) for e in stages})
    found, _ = search.outcomes(lambda make_scene, read: top(make_scene()))
    assert {each for each, _ in found} == {top(kind(*e)) for e in product(range(3), repeat=4)}
    assert all(top(kind(**values)) == result for result, values in found)
