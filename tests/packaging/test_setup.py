"""What a newcomer's `make` does before it installs anything, and what it is told to install."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from rules_ref.engine.locations import HANDBOOK, HOME, PACKAGE

PROJECT = tomllib.loads((HOME / "pyproject.toml").read_text(encoding="utf-8"))["project"]
#: A stand-in for Python: it has a version, and makes an environment that holds a copy of itself.
PYTHON = """#!/bin/sh
case "$*" in
  -VV) echo {name} ;;
  *{fails}*) exit 1 ;;
  "-m venv"*) mkdir -p .venv/bin && cp "$0" .venv/bin/python && cp "$0" .venv/bin/pip ;;
  "-m pip"*) echo {name} >> installs ;;
esac
"""


@pytest.fixture
def make(folder):
    if not shutil.which("make"):
        pytest.skip("this needs make")
    for name in ("Makefile", "pyproject.toml", "conf/constraints.txt"):
        folder.write(name, (HOME / name).read_bytes())

    def set_up(name, fails="never"):
        if not (folder.path / name).exists():
            folder.write(name, PYTHON.format(name=name, fails=fails)).chmod(0o755)
        command = ["make", "--no-print-directory", ".venv/ready", f"PYTHON=./{name}"]
        return subprocess.run(command, capture_output=True, text=True)

    return set_up


@pytest.mark.parametrize(
    ("fails", "fix"), [("version_info", "make PYTHON="), ("ensurepip", "install python3-venv")]
)
def test_an_unfit_python_gets_one_line_with_the_fix(make, folder, fails, fix):
    done = make("unfit", fails)
    (line,) = done.stdout.splitlines()
    assert fix in line
    assert done.returncode
    assert not (folder.path / ".venv").exists()


def test_another_python_recovers_from_a_failed_set_up(make, folder):
    assert make("first", fails="install").returncode
    for python in ("second", "second", "third"):
        assert make(python).returncode == 0
    assert folder.read("installs").split() == ["second", "third"]


def canonical(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_under(folder):
    modules = set()
    for file in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(each.name for each in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    return {module.split(".")[0] for module in modules} - sys.stdlib_module_names


def test_every_package_that_the_code_imports_is_declared():
    declared = {"rules-ref", *map(canonical, PROJECT["dependencies"])}
    for extra in PROJECT["optional-dependencies"].values():
        declared.update(map(canonical, extra))
    providers = packages_distributions()
    for module in imported_under(PACKAGE) & set(providers):
        assert declared & set(map(canonical, providers[module])), module


def test_the_handbooks_examples_need_no_extra():
    needed = {"rules-ref", *map(canonical, PROJECT["dependencies"])}
    providers = packages_distributions()
    for page in HANDBOOK.rglob("*.md"):
        imported = re.findall(r"^(?:>>> )?(?:from|import) (\w+)", page.read_text("utf-8"), re.M)
        for module in set(imported) & set(providers):
            assert needed & set(map(canonical, providers[module])), (page.name, module)
