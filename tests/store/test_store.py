import json
import os
import subprocess
import sys
import time
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from rules_ref.engine import opened, plain, store
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.process import ChildError
from rules_ref.model.figure import Cell

PAGE = "# A\n\n```python\n>>> 1\n1\n```\n"


def test_values_come_back_as_they_were():
    value = [
        Finding(Place(Path("men\udcfa.md"), 3), "é\n"),
        {("n", "2"): frozenset("ab"), 1: {Cell("½", Fraction(1, 2))}},
        {"@": "builtins eval", "of": (True, 0.5, None)},
        Counter("aab"),
    ]
    found = plain.loads(plain.dumps(value))
    assert found == value
    assert type(found[3]) is Counter


def test_no_code_is_kept_or_run():
    with pytest.raises(TypeError):
        plain.dumps([print])
    with pytest.raises(TypeError):
        plain.loads('{"@": "_io FileIO", "of": "page.md"}')


def test_an_entry_is_json_and_no_damage_to_it_is_believed(remembering):
    with store.using(True):
        store.keep("key", [4, 5], {})
        (file,) = remembering.iterdir()
        whole = file.read_bytes()
        assert json.loads(whole)[-1] == store.recall("key") == [4, 5]
        for at in range(len(whole)):
            for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
                file.write_bytes(damaged)
                assert store.recall("key") is None
        store.keep("other", [6], {})
        file.write_bytes(next(each for each in remembering.iterdir() if each != file).read_bytes())
        assert store.recall("key") is None


def test_work_on_a_file_that_was_saved_meanwhile_is_not_kept(folder, remembering):
    with store.using(True), opened.recording(authors=False) as reads:
        folder.write("cost.txt", "2").read_text()
        folder.write("cost.txt", "3")
        store.keep("key", "from either", reads)
        for cost in "32":
            folder.write("cost.txt", cost)
            assert store.recall("key") is None


def test_what_was_used_longest_ago_is_dropped(remembering, monkeypatch):
    monkeypatch.setattr(store, "MOST_BYTES", 350_000)
    with store.using(True):
        for key in range(5):
            store.keep(key, "x" * 100_000, {})
        for file in remembering.iterdir():
            os.utime(file, (1, 1))
        store.recall(0)
    assert len(list(remembering.iterdir())) == 3
    with store.using(True):
        assert store.recall(0)


def test_a_time_out_is_not_remembered(remembering, monkeypatch):
    with store.using(True):
        with monkeypatch.context() as hurried, pytest.raises(ChildError):
            hurried.setattr("rules_ref.engine.process.TIME_LIMIT", 0.1)
            _ = store.Job(time.sleep, 60).result
        assert not remembering.exists()


def test_versions_follow_the_engine_its_settings_and_the_libraries(folder, monkeypatch):
    for name in ("PACKAGE", "CONF"):
        monkeypatch.setattr(store, name, folder.path / name)
    monkeypatch.setattr(opened, "INSTALLED", (str(folder.path / "libraries"),))
    versions = [store.versions()]
    for name in ("PACKAGE/a/b.py", "CONF/page.html", "libraries/icepool-9.dist-info/RECORD"):
        folder.write(name, "")
        versions.append(store.versions())
    assert len(set(versions)) == 4
    assert store.versions() == versions[-1]


def test_a_store_that_cannot_be_written_only_costs_time(folder, remembering):
    remembering.write_text("a file, where its folder should be")
    folder.write("book/index.md", PAGE)
    assert folder.run("check", "book").returncode == 0


def test_only_a_users_own_commands_use_the_store(folder, remembering, monkeypatch):
    folder.write("book/index.md", PAGE)
    assert folder.run("check", "book", "--no-cache").returncode == 0
    assert folder.run("mutants", "book").stdout
    with monkeypatch.context() as workflow:
        workflow.setenv("CI", "true")
        assert folder.run("check", "book").returncode == 0
    assert not remembering.exists()
    folder.run("check", "book")
    assert list(remembering.iterdir())


def test_a_checkouts_own_games_are_remembered_and_followed(checkout, remembering):
    checkout.write("book/index.md", "# A\n\n{n}`1 <swn.EXTRA>`\n")
    checkout.change("rules_ref/swn/__init__.py", "__all__ =", "EXTRA = 1\n__all__ =")
    command = [sys.executable, "-m", "rules_ref", "check", "book"]
    users = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    assert subprocess.run(command, env=users).returncode == 0
    assert any("No findings." in file.read_text() for file in remembering.iterdir())
    checkout.change("rules_ref/swn/__init__.py", "EXTRA = 1", "EXTRA = 2")
    assert subprocess.run(command, env=users).returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_other_systems_children_tell_what_they_read(folder, remembering, method):
    folder.write("book/house.py", "def luck():\n    return int(open('luck.txt').read())\n")
    folder.write("book/index.md", "# A\n\n{n}`2 <house.luck()>`\n")
    folder.write("luck.txt", "2")
    assert folder.run("check", "book", RULES_REF_START_METHOD=method).returncode == 0
    assert any("No findings." in file.read_text() for file in remembering.iterdir())
    folder.write("luck.txt", "3")
    assert folder.run("check", "book", RULES_REF_START_METHOD=method).returncode == 1
