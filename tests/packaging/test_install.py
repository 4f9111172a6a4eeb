"""The package, installed in a new environment with its source gone."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from rules_ref.engine.locations import CONF


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
@pytest.mark.parametrize("python", [sys.executable, os.environ.get("RULES_REF_OTHER_PYTHON")])
def test_it_checks_and_builds_the_bundled_handbook(
    checkout, tmp_path_factory, serving, python, route
):
    if not python:
        pytest.skip("set RULES_REF_OTHER_PYTHON to a second Python, such as python3.13")
    away = tmp_path_factory.mktemp("away")
    os.chdir(away)
    run(python, "-m", "venv", "env")
    pip, command = away / "env/bin/pip", away / "env/bin/rules-ref"
    if route == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", "wheels", checkout.path)
        (package,) = (away / "wheels").iterdir()
    else:
        checkout.commit_as_new_repository()
        package = f"git+{checkout.path.as_uri()}"
    run(pip, "install", "-c", CONF / "constraints.txt", package)
    shutil.rmtree(checkout.path)

    (installed,) = away.glob("env/lib/*/site-packages/rules_ref")
    before = set(installed.rglob("*"))
    assert installed / "py.typed" in before
    assert run(command, "--version") == f"rules-ref {version('rules-ref')}\n"
    assert run(command, "build", "--out", "site").startswith("Using the handbook in the package")
    assert "swn-defense-check" in (away / "site/swn/calculator.html").read_text(encoding="utf-8")
    server = serving(python=away / "env/bin/python")
    assert server.findings() == []
    assert "preview-box" in server.get("_preview/box.js")
    assert set(installed.rglob("*")) == before
