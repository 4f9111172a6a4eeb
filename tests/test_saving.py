import multiprocessing
import os
import signal
from pathlib import Path

import pytest

from rules_ref.engine.saving import locked, replace_content

FORK = multiprocessing.get_context("fork")


def test_a_symbolic_link_and_the_mode_are_kept(folder):
    real = folder.write("kept/page.md", "many old words")
    real.chmod(0o640)
    Path("link.md").symlink_to(real)
    replace_content(Path("link.md"), b"new")
    assert (Path("link.md").is_symlink(), real.read_text()) == (True, "new")
    assert (real.stat().st_mode & 0o777, list(real.parent.iterdir())) == (0o640, [real])


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_killed_write_leaves_the_old_content(folder, step):
    def write():
        setattr(os, step, lambda *_: signal.raise_signal(signal.SIGKILL))
        replace_content(page, b"new")

    page = folder.write("page.md", "many old words")
    writer = FORK.Process(target=write)
    writer.start()
    writer.join()
    assert (writer.exitcode, page.read_text()) == (-signal.SIGKILL, "many old words")


def test_writers_take_turns(folder):
    def count():
        for _ in range(10):
            with locked(tally):
                replace_content(tally, tally.read_bytes() + b"|")

    tally = folder.write("tally", "")
    writers = [FORK.Process(target=count) for _ in range(3)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert (len(tally.read_text()), list(folder.path.iterdir())) == (30, [tally])
