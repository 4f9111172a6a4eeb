"""sphinx-build, started directly, more than once over the same output."""

import pytest

from rules_ref.engine.locations import CONF

pytestmark = pytest.mark.slow
SPHINX = "-m", "sphinx", "-W", "-q", "-c", str(CONF), "pages", "out"


@pytest.fixture
def book(folder):
    folder.write("pages/house.py", "LUCK = 2\n")
    folder.write("pages/index.md", "# A\n\n{n}`2 <house.LUCK>`\n\n```{rulings}\n```\n")
    folder.write("pages/b.md", "# B\n\n:::{ruling} Glass\nIt breaks.\n:::\n")
    done = folder.python(*SPHINX)
    assert (done.returncode, done.stderr) == (0, "")
    assert "It breaks." in folder.read("out/index.html")
    return folder


def test_a_change_to_the_code_is_seen_and_its_warning_is_never_forgotten(book):
    assert "worker.js" not in book.read("out/index.html")
    book.write("pages/house.py", "LUCK = 3\n")
    for _ in range(2):
        done = book.python(*SPHINX)
        assert done.returncode == 1
        assert "pages/index.md:3: WARNING: the text says" in done.stderr
        assert "claim-failed" in book.read("out/index.html")


def test_nothing_is_left_of_a_page_that_cannot_be_rebuilt(book):
    book.write("pages/b.md", "# B\n\n```python\n")
    assert "b.md:3: WARNING: this block is never closed" in book.python(*SPHINX).stderr
    assert not (book.path / "out/b.html").exists()
    assert "It breaks." not in book.read("out/index.html")
