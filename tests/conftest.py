"""Tests take the games' numbers from the rules or from the published examples, never from memory,
so that a designer who changes a rule has only the book to bring along."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from rules_ref.checking.report import check_book
from rules_ref.locations import HOME
from rules_ref.pages.book import read_book

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Findings that tests make on purpose must not be marked on a pull request.
os.environ.pop("GITHUB_ACTIONS", None)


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
        return subprocess.run(
            [sys.executable, "-B", *arguments],
            cwd=self.path,
            env={**os.environ, **environment},
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
            timeout=300,
        )

    def run(self, *arguments, **environment):
        done = self.python("-m", "rules_ref", *arguments, **environment)
        assert "Traceback" not in done.stdout + done.stderr
        return done

    def git(self, *arguments):
        who = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
        return subprocess.check_output(["git", *who, *arguments], cwd=self.path, text=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)


@pytest.fixture
def checkout(folder):
    """A copy of the project. Commands run there use its own code."""
    for name in ("rules_ref", "handbook", "conf"):
        shutil.copytree(
            HOME / name, folder.path / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(HOME / name, folder.path)
    return folder


@pytest.fixture
def check(folder):
    """The findings on a page with this body, short of Sphinx. The body starts at line 3."""

    def findings(body, name="page.md", head="# Case\n\n"):
        folder.write(name, body if isinstance(body, bytes) else head + body)
        report = check_book(read_book(Path(name), root=folder.path))
        return [str(finding) for finding in sorted(report.findings)]

    return findings


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real handbook, built once."""
    place = Folder(tmp_path_factory.mktemp("site"))
    done = place.run("build", str(HOME / "handbook"), "--out", "book")
    assert done.returncode == 0, done.stdout
    return place.path / "book"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("RULES_REF_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"A skip fails here. {report.longrepr[2]}"
    return report
