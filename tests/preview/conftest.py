import shutil

import pytest

from rules_ref.engine.process import Child
from rules_ref.engine.tools.preview.worker import work


@pytest.fixture
def preview(folder):
    """Previews `book/` into `out/`, as one save would, and gives the last status."""

    def save(checks="numbers"):
        shutil.rmtree(folder.path / "out", ignore_errors=True)
        with Child(work, folder.path / "book", checks, False, limited=False) as worker:
            worker.pipe.send((folder.path / "out", "index"))
            *_, status = worker
        return status

    return save
