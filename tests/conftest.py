"""Tests take the games' numbers from the rules or from the published examples, never from memory,
so that a designer who changes a rule has only the book to bring along."""

import compileall
import gc
import io
import os
import queue
import re
import shutil
import subprocess
import sys
import threading
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from filelock import FileLock
from hypothesis import settings
from platformdirs import user_cache_path

from rules_ref.engine import loader, opened
from rules_ref.engine.check.report import check_book
from rules_ref.engine.cli.main import main
from rules_ref.engine.locations import HOME
from rules_ref.engine.parse.book import read_book

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Findings that tests make on purpose must not be marked on a pull request.
os.environ.pop("GITHUB_ACTIONS", None)
os.environ.pop("GITHUB_STEP_SUMMARY", None)
os.environ.pop("PYTHONHASHSEED", None)  # A user has none, and it can hide a fault.

os.environ["CI"] = "true"  # So no command uses the store, unless a test has `remembering`.

# A forked child is cheap, and sees a test's patches. A new Python is left to choose for itself.
START_METHOD = "RULES_REF_START_METHOD"
if sys.platform == "linux":
    os.environ.setdefault(START_METHOD, "fork")


def users_environment():
    return {name: value for name, value in os.environ.items() if name != START_METHOD}


SLOW_FOLDERS = {"browser", "manual", "packaging", "preview", "mutants"}
SLOW_FIXTURES = {"site", "checkout", "serving"}


def pytest_itemcollected(item):
    if item.path.parent.name in SLOW_FOLDERS or SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker("slow")


def pytest_configure(config):
    """A new Python is run with -B, and each would compile the package again."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(HOME / "rules_ref", quiet=1)


@contextmanager
def forgetting(folder):
    """Before and after, this process is as if it had never loaded the Python in `folder`."""
    threshold = gc.get_threshold()
    loader.forget(folder.rglob("*.py"))
    opened.imported.clear()
    try:
        with patch.object(sys, "path", sys.path[:]), patch.dict(os.environ):
            yield
    finally:
        gc.set_threshold(*threshold)
        loader.forget(folder.rglob("*.py"))


class Folder:
    """A place to write pages and run commands."""

    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def change(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def python(self, *arguments, **environment):
        """Run a new Python here. That takes a second or more, so mark the test as slow."""
        return subprocess.run(
            [sys.executable, "-B", *arguments],
            cwd=self.path,
            env={**users_environment(), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", **environment},
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
            timeout=300,
        )

    def run(self, *arguments, **environment):
        """Run `rules-ref` in this process, unless it needs an environment or code of its own."""
        if environment or (self.path / "rules_ref").is_dir():
            done = self.python("-m", "rules_ref", *arguments, **environment)
        else:
            done = self._call_main([str(each) for each in arguments])
        assert "Traceback" not in done.stdout + done.stderr
        return done

    def _call_main(self, arguments):
        out, err = io.StringIO(), io.StringIO()
        with chdir(self.path), forgetting(self.path), redirect_stdout(out), redirect_stderr(err):
            try:
                status = main(arguments)
            except SystemExit as stop:  # From argparse.
                status = stop.code
        return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())

    def git(self, *arguments):
        who = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
        return subprocess.check_output(["git", *who, *arguments], cwd=self.path, text=True)

    def commit_as_new_repository(self):
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "Start")


@pytest.fixture(scope="session")
def folder_at():
    """For fixtures that outlive a test."""
    return Folder


@pytest.fixture
def folder(tmp_path):
    with chdir(tmp_path), forgetting(tmp_path):
        yield Folder(tmp_path)


@pytest.fixture
def remembering(tmp_path_factory, monkeypatch):
    """Commands use a store of this test's own. Gives its folder."""
    monkeypatch.delenv("CI")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path_factory.mktemp("cache")))
    assert user_cache_path("rules-ref") == cache / "rules-ref", "this would be the user's own"
    return cache / "rules-ref"


@pytest.fixture
def checkout(folder):
    """A copy of the project. Commands run there use its own code."""
    for name in ("rules_ref", "handbook", "conf"):
        shutil.copytree(HOME / name, folder.path / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(HOME / name, folder.path)
    return folder


@pytest.fixture
def check(folder):
    """The findings on a page with this body, short of Sphinx. The body starts at line 3."""

    def findings(body, name="page.md", head="# Case\n\n"):
        folder.write(name, body if isinstance(body, bytes) else head + body)
        if "/" in name:
            (folder.path / "reviewed.txt").touch()  # It marks the top of the book.
        report = check_book(read_book(Path(name)), review=False)
        return [str(finding) for finding in sorted(report.findings)]

    return findings


class Serving:
    """`rules-ref serve`, running. A thread reads its output, so that no wait can be endless."""

    def __init__(self, python, arguments):
        command = [python, "-B", "-m", "rules_ref", "serve", *arguments]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=users_environment()
        )
        self.lines = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()
        line = ""
        while not line.startswith("Open "):
            line = self.lines.get(timeout=120)
        self.address = line.split()[1]

    def read(self):
        with self.process.stdout as output:
            for line in output:
                self.lines.put(line)

    def findings(self):
        """Wait for the next verdict."""
        lines = [self.lines.get(timeout=120)]
        while not re.search(r" (No|\d+) findings?\.$", lines[-1]):
            lines.append(self.lines.get(timeout=120))
        return lines[:-1]

    def get(self, path):
        """The page at an address. `self.code` is then its HTTP status."""
        try:
            response = urlopen(self.address + path, timeout=120)
        except HTTPError as error:
            response = error
        with response:
            self.code = response.status
            return response.read().decode()

    def stop(self):
        self.process.terminate()
        return self.process.wait(timeout=120)


@pytest.fixture
def serving(folder):
    started = []

    def start(*arguments, port=0, python=sys.executable):
        started.append(Serving(python, [*arguments, "--port", str(port)]))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real handbook, built once for all of pytest-xdist's workers."""
    base = tmp_path_factory.getbasetemp()
    place = Folder(base.parent if "PYTEST_XDIST_WORKER" in os.environ else base)
    with FileLock(place.path / "book.lock"):
        if not (place.path / "book").exists():
            done = place.run("build", str(HOME / "handbook"), "--out", "book")
            assert done.returncode == 0, done.stdout
    return place.path / "book"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("RULES_REF_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"A skip fails here. {report.longrepr[2]}"
    return report


@pytest.fixture
def toy_book(folder):
    """Writes `book/`: a game from tests/toys, with a page of its calculator and its odds."""

    def write(name):
        folder.write(f"book/{name}.py", (HOME / f"tests/toys/{name}.py").read_bytes())
        page = f"# Toy\n\n```{{calculator}} {name}\n```\n\n```{{odds}} {name}-odds\n```\n"
        folder.write("book/index.md", f"{page}\n```python\n>>> True\nTrue\n```\n")
        return folder

    return write
