"""Starting a command again, as pytest would see its book."""

import os
import subprocess
import sys
from pathlib import Path

from rules_ref.engine.locations import PACKAGE


def other_checkout(arguments: list[str]) -> Path | None:
    """The checkout whose handbook is named, if its rules are not the ones that are running."""
    for argument in [*arguments, "handbook"]:
        path = Path(argument).resolve()
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists refuses a very long option.)
            continue
        for folder in [path, *path.parents]:
            package = folder.with_name("rules_ref") if folder.name == "handbook" else PACKAGE
            if (package / "__init__.py").is_file() and package != PACKAGE:
                return folder.parent
        return None
    return None


def relaunch_if_needed(arguments: list[str]) -> None:
    """A handbook is held to the rules beside it. A fixed hash seed lets examples be forked."""
    wanted = {"PYTHONHASHSEED": "0"} if sys.platform == "linux" else {}
    checkout = other_checkout(arguments)
    if checkout:
        wanted.update(PYTHONPATH=str(checkout), PYTHONSAFEPATH="1")
    if wanted.items() <= os.environ.items():
        return
    command = [sys.executable, *sys.orig_argv[1:]]
    environment = {**os.environ, **wanted}
    if sys.platform == "win32":
        sys.exit(subprocess.call(command, env=environment))
    os.execve(sys.executable, command, environment)
