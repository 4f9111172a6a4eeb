"""`pytest -p rules_ref.pytest_plugin` puts ./handbook under pytest, with no conftest.py in it."""

from functools import cache
from pathlib import Path
from typing import Any

import pytest

from rules_ref.testing import WHOLE_BOOK, BookSybil

FOLDER = "handbook"


@cache
def handbook(root: Path) -> BookSybil:
    return BookSybil(root / FOLDER)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    root = parent.config.rootpath
    if file_path.is_relative_to(root / FOLDER):
        return handbook(root).pytest()(file_path, parent)
    return None


def pytest_sessionstart(session: pytest.Session) -> None:
    """pytest takes no test's name after a folder's, so `handbook::whole-book` needs its page."""
    arguments = session.config.args
    for index, argument in enumerate(arguments):
        if argument == f"{FOLDER}::{WHOLE_BOOK}":
            arguments[index] = f"{FOLDER}/index.md::{WHOLE_BOOK}"
