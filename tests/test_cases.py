from dataclasses import asdict, dataclass, field, replace
from functools import cached_property

import pytest

from rules_ref import Checked
from rules_ref.engine.cases import Case, Refused, lazy_class


@dataclass(frozen=True, slots=True)
class Climber:
    grip: int = 0
    weight: int = 0

    def __post_init__(self):
        object.__setattr__(self, "grip", min(self.grip, 1))


@dataclass(frozen=True)
class Climb(Checked):
    climber: Climber
    height: int = 0
    wind: int = 0
    fall: int = field(init=False, default=0)

    def __post_init__(self):
        super().__post_init__()
        if self.height == 2:
            raise ValueError("too high")
        object.__setattr__(self, "fall", 2 * self.height)

    @cached_property
    def sway(self):
        return self.wind + 1


def results(work, **options):
    case = Case(lambda path: range(2 if path == "height" else 3))
    make = lazy_class(Climb, case.__getitem__, **options)
    found = [(work(make()), dict(case))]
    while case.advance():
        found.append((work(make()), dict(case)))
    return found


def test_what_a_scene_tidies_or_works_out_as_it_is_made_is_as_in_the_real_one():
    for result, case in results(lambda climb: (climb.climber.grip, climb.fall, climb.sway)):
        real = Climb(Climber(case["climber.grip"]), case["height"], case["wind"])
        assert result == (real.climber.grip, real.fall, real.sway)


def test_only_what_is_read_is_varied_also_through_copies():
    found = results(lambda climb: replace(climb.but(wind=5), height=1).sway)
    assert {result for result, _ in found} == {6}
    assert set().union(*(case for _, case in found)) == {
        "height",
        "climber.grip",
    }  # Both are tidied.


def test_a_walk_over_the_fields_sees_them_all():
    first, _ = results(asdict)[0]
    assert first == asdict(Climb(Climber()))


def test_a_scene_equals_a_real_one_with_the_same_fields():
    def work(climb):
        other = Climb(Climber(), wind=2)
        return climb == other, other == climb, climb in {other}, type(climb)(Climber()).wind

    for result, case in results(work):
        is_same = case == {"height": 0, "climber.grip": 0, "climber.weight": 0, "wind": 2}
        assert result == (is_same, is_same, is_same, 0)


def test_a_copy_works_a_stage_out_again():
    found = results(lambda climb: (climb.sway, climb.but(wind=5).sway), stages=["sway"])
    assert {result for result, _ in found} == {(0, 6), (1, 6), (2, 6)}


def test_a_case_that_the_scene_does_not_allow_is_refused():
    with pytest.raises(Refused, match="too high"):
        lazy_class(Climb, lambda path: 2)()
