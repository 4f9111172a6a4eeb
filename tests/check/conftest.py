import re

import pytest

from rules_ref.engine.locations import HOME

TWINS = re.compile(r"«([^«»|]*)\|([^«»]*)»")


@pytest.fixture
def duel(folder):
    folder.write("duel.py", (HOME / "tests/toys/duel.py").read_bytes())


@pytest.fixture
def twins(check):
    """Holds a page with «wrong|right» in it: it passes, and each wrong word fails at its line."""

    def hold(page, **options):
        def right(text):
            return TWINS.sub(r"\2", text)

        assert check(right(page), **options) == []
        for twin in TWINS.finditer(page):
            before = right(page[: twin.start()])
            line = (options.get("head", "\n\n") + before).count("\n") + 1
            findings = check(before + twin[1] + right(page[twin.end() :]), **options)
            assert any(each.startswith(f"page.md:{line}: ") for each in findings), twin[0]

    return hold
