import sys

import pytest

from rules_ref.engine import process as processes

WORDS = "{'rope', 'lamp', 'oil', 'chalk', 'spike', 'mirror', 'pole'}"


def test_a_set_prints_the_same_whatever_the_hash_seed(folder):
    printed = folder.python("-c", f"print({WORDS})", PYTHONHASHSEED="0").stdout
    folder.write("handbook/index.md", f"# A\n\n```python\n>>> {WORDS}\n{printed}```\n")
    assert folder.run("check", PYTHONHASHSEED="1").returncode == 0
    plugin = "-m", "pytest", "-p", "rules_ref.pytest_plugin", "handbook/index.md::page-code"
    assert " 1 passed" in folder.python(*plugin, PYTHONHASHSEED="2").stdout


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_only_linux_forks(monkeypatch, platform):
    monkeypatch.setattr(sys, "platform", platform)
    assert processes.start_method() != "fork"


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_the_verdict_is_the_same_without_fork(folder, method):
    folder.write("pages/house.py", "TOLL = 5\n")
    page = "# A\n\n{n}`6 <house.TOLL>`\n\n```python\n>>> import os; os._exit(0)\n```\n"
    folder.write("pages/index.md", page)
    done = folder.run("check", "pages", RULES_REF_START_METHOD=method)
    assert done.stdout.splitlines()[:2] == [
        "pages/index.md:3: the text says 6, but house.TOLL is 5",
        "pages/index.md:6: this ended Python itself; it must not exit",
    ]
    assert done.stdout == folder.run("check", "pages").stdout
