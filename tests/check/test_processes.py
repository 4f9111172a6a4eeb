"""The one helper that starts a process, and its time limit."""

import itertools
import os
import signal
import sys
import threading
import time

import psutil
import pytest

from rules_ref.engine import process
from rules_ref.engine.process import Child, ChildError

WORDS = "{'rope', 'lamp', 'oil', 'chalk', 'spike', 'mirror', 'pole'}"
TOO_SLOW = (
    "this was still running after 0.2 seconds; look for an endless loop, or for too many cases"
)


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(process, "TIME_LIMIT", 0.2)


def kept_waiting():
    yield os.getpid()
    os.kill(os.getpid(), signal.SIGSTOP)
    yield "done"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says why a process waits")
def test_time_without_a_processor_does_not_count(hurried):
    with Child(kept_waiting) as child:
        threading.Timer(0.9, os.kill, [next(child), signal.SIGCONT]).start()
        assert next(child) == "done"


def work_for(seconds, steps):
    for _ in range(steps):
        end = time.process_time() + seconds
        while time.process_time() < end:
            pass
        yield


def test_the_limit_is_on_each_step_and_holds_while_nobody_watches(hurried):
    with Child(work_for, 0.08, 3) as child:
        assert len(list(child)) == 3
    with Child(work_for, 0.25, 1) as child, pytest.raises(ChildError, match=TOO_SLOW):
        child.pipe.poll(None)
        next(child)


def work_in_a_thread(seconds):
    thread = threading.Thread(target=list, args=[work_for(seconds, 1)])
    thread.start()
    thread.join()


def test_work_in_a_thread_counts_once(monkeypatch):
    monkeypatch.setattr(process, "TIME_LIMIT", 0.4)
    monkeypatch.setattr(process, "_POLL_SECONDS", 0.02)
    assert Child(work_in_a_thread, 0.3).result is None
    with pytest.raises(ChildError, match="still running"):
        _ = Child(work_in_a_thread, 0.5).result


def test_many_slow_claims_of_an_example_do_not_share_one_limit(hurried, check):
    claims = "It is {n}`8 <slowly(zerospace.BASE_TARGET)>`.\n" * 6
    python = """import time
def slowly(value):
    end = time.process_time() + 0.02
    while time.process_time() < end:
        pass
    return value"""
    assert check(f":::{{example}} Slow\n{claims}\n```python\n{python}\n```\n:::") == []


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_sleep_is_refused_where_the_system_does_not_name_it(hurried, monkeypatch, platform):
    child = Child(time.sleep, 600)
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(ChildError, match=TOO_SLOW):
        _ = child.result


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("while True: pass", f"game.py:3: {TOO_SLOW}"),
        ("while True: time.sleep(0.001)", f"game.py:3: {TOO_SLOW}"),
        ("os._exit(0)", "game.py:1: this ended Python itself; it must not exit"),
    ],
)
def test_a_rules_file_that_never_loads_is_a_finding(hurried, check, folder, line, message):
    game = "GAME = Game(name='g', title='G')"
    folder.write("game.py", f"import os, time\nfrom rules_ref import Game\n{line}\n{game}\n")
    assert check("```python\n>>> 1\n1\n```") == [message]


def start_another():
    yield next(Child(kept_waiting))
    time.sleep(600)


def assert_ends(started):
    for _ in range(500):
        if not started.is_running() or started.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.01)
    started.kill()
    pytest.fail("it still runs")


def test_closing_a_child_ends_its_own_children():
    with Child(start_another, limited=False) as child:
        grandchild = psutil.Process(next(child))
    assert_ends(grandchild)


def spin(in_one_call):
    yield os.getpid()
    while not in_one_call:
        pass
    sum(itertools.repeat(0))


def start_spinning(platform):
    sys.platform = platform
    yield os.getpid(), next(Child(spin, platform == "linux"))
    time.sleep(600)


@pytest.mark.parametrize("platform", [sys.platform, "darwin"])
def test_a_looping_rule_ends_when_its_parent_is_killed(platform):
    with Child(start_spinning, platform, limited=False) as child:
        parent, spinning = map(psutil.Process, next(child))
        parent.kill()
        assert_ends(spinning)


@pytest.mark.slow
def test_a_set_prints_the_same_whatever_the_hash_seed(folder):
    printed = folder.python("-c", f"print({WORDS})", PYTHONHASHSEED="0").stdout
    folder.write("handbook/index.md", f"# A\n\n```python\n>>> {WORDS}\n{printed}```\n")
    assert folder.run("check", PYTHONHASHSEED="1").returncode == 0
    plugin = "-m", "pytest", "-p", "rules_ref.pytest_plugin", "handbook/index.md::page-code"
    assert " 1 passed" in folder.python(*plugin, PYTHONHASHSEED="2").stdout


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_only_linux_forks(monkeypatch, platform):
    monkeypatch.delenv("RULES_REF_START_METHOD", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert process.start_method() != "fork"


@pytest.mark.slow
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_the_verdict_is_the_same_without_fork(folder, method):
    folder.write("pages/house.py", "TOLL = 5\nHOUSE_RULES = {'swn.NO_ARMOR': 8}\n")
    page = "# A\n\n{n}`6 <house.TOLL>` {n}`8 <swn.NO_ARMOR>`\n\n"
    folder.write("pages/index.md", page + "```python\n>>> import os; os._exit(0)\n```\n")
    done = folder.run("check", "pages", RULES_REF_START_METHOD=method)
    assert done.stdout.splitlines()[:2] == [
        "pages/index.md:3: the text says 6, but house.TOLL is 5",
        "pages/index.md:6: this ended Python itself; it must not exit",
    ]
    assert done.stdout == folder.run("check", "pages").stdout
