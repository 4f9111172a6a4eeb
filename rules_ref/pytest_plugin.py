"""`pytest -p rules_ref.pytest_plugin` puts ./handbook under pytest, with no conftest.py in it."""

from functools import cache
from pathlib import Path
from typing import Any

import pytest

from rules_ref.testing import BookSybil

_FOLDER = "handbook"


@cache
def _handbook(root: Path) -> BookSybil:
    return BookSybil(root / _FOLDER)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    root = parent.config.rootpath
    if file_path.is_relative_to(root / _FOLDER):
        return _handbook(root).pytest()(file_path, parent)
    return None
