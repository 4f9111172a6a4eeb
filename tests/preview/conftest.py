import pytest

from rules_ref.engine.tools.preview.worker import Worker


class Preview(Worker):
    def save(self):
        """Follow a save as far as writing the saved pages."""
        self.steps = self.refresh("index")
        self.status = next(self.steps)

    def finish(self):
        *_, self.status = self.status, *self.steps
        return self


@pytest.fixture
def preview(folder):
    """Starts a preview of `book/` into `out/`, in this process. It ends the one before."""
    previews = []

    def start(checks="numbers"):
        for each in previews:
            each.sphinx.close()
        previews.append(Preview(folder.path / "book", checks, folder.path / "out"))
        previews[-1].save()
        return previews[-1].finish()

    yield start
    for each in previews:
        each.sphinx.close()
