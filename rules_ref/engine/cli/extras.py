"""Saying how to install an optional part of the package."""

import sys
from importlib.metadata import distribution
from importlib.util import find_spec

from rules_ref.errors import RulesError


def _install_command(extra: str) -> str:
    """The package is not on PyPI, so name what the extra holds, and never the package itself."""
    wanted = []
    for requirement in distribution("rules-ref").requires or []:
        package, _, marker = requirement.partition(";")
        if marker.replace("'", '"').strip() == f'extra == "{extra}"':
            wanted.append(f'"{package.strip()}"')
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f"{python} -m pip install {' '.join(wanted)}"


def require(extra: str, *, module: str, needed_by: str) -> None:
    if not find_spec(module):
        raise RulesError(f"{needed_by} needs the {extra} extra; run: {_install_command(extra)}")
