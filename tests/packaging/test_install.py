"""The package, installed in a new environment with its source gone."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest

from rules_ref.engine.locations import HOME

PROJECT = tomllib.loads((HOME / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def away(checkout, tmp_path_factory):
    """An empty folder to work in, outside the checkout."""
    os.chdir(tmp_path_factory.mktemp("away"))


def assert_builds_the_handbook():
    assert run("env/bin/rules-ref", "--version") == f"rules-ref {version('rules-ref')}\n"
    said = run("env/bin/rules-ref", "build", "--out", "site")
    assert said.startswith("Using the handbook in the package")
    assert "swn-defense-check" in Path("site/swn/calculator.html").read_text(encoding="utf-8")


def test_a_wheel_works_with_the_lowest_version_of_each_library(checkout, away, serving):
    oldest = shutil.which(os.environ.get("RULES_REF_OLDEST_PYTHON", "python3.11"))
    if not oldest:
        pytest.skip("put python3.11 on PATH, or set RULES_REF_OLDEST_PYTHON")
    lowest = [re.sub(r">=([^,]+).*", r"==\1", each) for each in PROJECT["dependencies"]]
    run(oldest, "-m", "venv", "env")
    run("env/bin/pip", "wheel", "--no-deps", "--wheel-dir", "wheels", checkout.path)
    run("env/bin/pip", "install", *Path("wheels").iterdir(), *lowest)
    shutil.rmtree(checkout.path)

    (installed,) = Path().glob("env/lib/*/site-packages/rules_ref")
    before = set(installed.rglob("*"))
    assert installed / "py.typed" in before
    assert_builds_the_handbook()
    run("env/bin/rules-ref", "init", "book")
    server = serving("book", python="env/bin/python")
    assert server.findings() == []
    assert "preview-box" in server.get("_preview/box.js")
    assert set(installed.rglob("*")) == before


def test_a_git_address_works_with_the_newest_version_of_each_library(checkout, away):
    """With no constraints file, as a user installs it."""
    checkout.commit_as_new_repository()
    run(os.environ.get("RULES_REF_NEWEST_PYTHON", sys.executable), "-m", "venv", "env")
    run("env/bin/pip", "install", f"rules-ref[mutants] @ git+{checkout.path.as_uri()}")
    shutil.rmtree(checkout.path)

    assert_builds_the_handbook()
    run("env/bin/rules-ref", "init", "book")
    assert "mutants caught" in run("env/bin/rules-ref", "mutants", "book")
