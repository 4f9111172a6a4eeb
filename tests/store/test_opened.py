import os
import shutil
from pathlib import Path

import pytest

from rules_ref.engine import opened
from rules_ref.engine.loader import load_file
from rules_ref.engine.process import Child


def reads_of(code):
    """What a child reads as it runs some code."""
    with opened.recording(authors=False) as reads:
        Child(exec, code, {"os": os, "Path": Path}).result  # noqa: B018
    return reads


@pytest.mark.parametrize(
    ("code", "changed"),
    [
        ("Path('gear/rope.txt').read_text()", "gear/rope.txt"),
        ("os.stat('gear/rope.txt').st_size", "gear/rope.txt"),
        ("list(Path('gear').glob('*.txt'))", "gear/lamp.txt"),
        ("list(os.walk('.'))", "gear/lamp.txt"),
        ("Path('extra.txt').exists()", "extra.txt"),
        ("try: open('extra.txt')\nexcept OSError: pass", "extra.txt"),
        ("import sys; sys.path.append('gear')\ntry: import sack\nexcept: pass", "gear/sack.py"),
    ],
)
def test_code_rests_on_what_it_read_listed_or_sought(folder, code, changed):
    folder.write("gear/rope.txt", "2")
    reads = reads_of(code)
    folder.write("gear/rope.txt", "2")
    assert opened.states(reads) == reads
    assert opened.UNKNOWN not in reads
    folder.write(changed, "3")
    assert opened.states(reads) != reads


def test_code_rests_on_the_variables_that_it_read(monkeypatch):
    reads = reads_of("os.getenv('EDITION')")
    monkeypatch.setenv("OTHER", "rank")
    assert opened.states(reads) == reads
    monkeypatch.setenv("EDITION", "rank")
    assert opened.states(reads) != reads


@pytest.mark.parametrize(
    "code",
    [
        "import subprocess; subprocess.run(['git', '--version'])",
        "import sqlite3; sqlite3.connect('gear.db')",
        "Path('log.txt').write_text('')",
    ],
)
def test_code_that_cannot_be_followed_is_known_for_that(folder, code):
    assert opened.UNKNOWN in reads_of(code)


def test_all_work_rests_on_what_importing_the_rules_read(folder):
    folder.write("cost.txt", "2")
    load_file(folder.write("rules.py", "with open('cost.txt') as file: COST = file.read()"))
    assert folder.path / "cost.txt" in opened.files
    reads = reads_of("")
    folder.write("page.md", "")
    assert opened.states(reads) == reads
    folder.write("cost.txt", "3")
    assert opened.states(reads) != reads


def test_links_can_still_be_copied(folder):
    folder.write("site/page.html", "").with_name("link").symlink_to("page.html")
    with opened.recording(authors=False):
        shutil.copy2("site/link", "copy", follow_symlinks=False)
    assert Path("copy").is_symlink()
