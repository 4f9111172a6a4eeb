import pytest

from rules_ref.engine.tools.preview.worker import Worker


@pytest.fixture
def preview(folder):
    """Starts a preview of `book/` into `out/`, in this process. It ends the one before."""
    workers = []

    def start(checks="numbers"):
        for worker in workers:
            worker.sphinx.close()
        workers.append(Worker(folder.path / "book", checks, folder.path / "out"))
        workers[-1].refresh(first="index")
        while workers[-1].busy:
            workers[-1].rebuilder.step()
        return workers[-1]

    yield start
    for worker in workers:
        worker.sphinx.close()
