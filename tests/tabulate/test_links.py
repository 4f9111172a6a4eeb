"""What "Try it" makes of an example."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup

PAGE = """\
# Joust

:::{{example}} A pass
{story}

```python
>>> ada = joust.Knight(arm=1, lance=2)
>>> tilt = joust.Tilt(rider=ada, foe=joust.Knight(shield=3))
>>> {more}
```
:::

```{{calculator}} joust
```
"""
TILT = {"v": "4", "v.end": "1", "arm": "1", "lance": "2", "shield": "3"}


@pytest.fixture
def links(toy_book):
    def found(story, more="pass"):
        folder = toy_book("joust")
        folder.change("book/joust.py", '("first",)', '("first", "second")')
        folder.write("book/index.md", PAGE.format(story=story, more=more))
        done = folder.run("build", "book", "--out", "site")
        assert done.returncode == 0, done.stdout
        anchors = BeautifulSoup(folder.read("site/index.html"), "html.parser").select(".try-it a")
        return {each.text: dict(parse_qsl(urlsplit(each["href"]).query)) for each in anchors}

    return found


def test_a_link_has_the_storys_names_and_its_throw(links):
    story = "Ada's total is {n}`9 <charge.total(die)>`."
    expected = {**TILT, "rider.name": "Ada", "roll": "6"}
    assert links(story, "charge, die = tilt.roll, 6") == {"Try it": expected}


def test_each_scene_is_named_from_the_story_and_has_only_its_own_throw(links):
    story = "Ada rides in, at {n}`3 <tilt.force>`. Unhorsed, she gets {n}`8 <walk.total(7)>`."
    more = (
        "b = tilt.but(rider=ada.but(lance=0)); hidden = tilt.but(on_foot=True)\n>>> walk = b.roll"
    )
    mounted = {**TILT, "rider.name": "Ada"}
    unhorsed = {**mounted, "roll": "7"}
    del unhorsed["lance"]
    assert links(story, more) == {"Try it: Ada rides in": mounted, "Try it: Unhorsed": unhorsed}


def test_a_link_names_an_edition_only_if_its_scene_is_in_no_other(links):
    more = 'same = tilt.but(edition="second"); other = same.but(on_foot=True)'
    story = "Now, {n}`3 <tilt.force>`. Then, {n}`3 <same.force>`. Walking, {n}`1 <other.force>`."
    assert links(story, more) == {
        "Try it: Now": TILT,
        "Try it: Walking": {**TILT, "on_foot": "1", "edition": "second"},
    }


def test_a_link_keeps_the_edition_that_the_examples_numbers_are_true_of(links):
    assert links("It is {n}`8 <tilt.force + len(tilt.edition)>`.") == {
        "Try it": {**TILT, "edition": "first"}
    }


def test_a_stage_that_drops_a_field_of_the_scene_is_a_finding(toy_book):
    folder = toy_book("joust")
    work = "work=lambda tilt: lance_force(arm=tilt.rider.arm, lance=tilt.rider.lance)"
    folder.change("book/joust.py", 'rule="joust-tilt")]', f'rule="joust-tilt", {work})]')
    more = "walk = tilt.but(on_foot=True)"
    folder.write("book/index.md", PAGE.format(story="It is {n}`1 <walk.force>`.", more=more))
    said = folder.run("check", "book").stdout
    assert "index.md:3: cannot make a link to the calculator: for walk, it gives another" in said


def test_a_scene_beyond_the_calculators_ranges_has_no_link(links):
    more = "giant = tilt.but(rider=joust.Knight(arm=9))"
    assert links("It is {n}`9 <giant.force>`, not {n}`3 <tilt.force>`.", more) == {"Try it": TILT}
