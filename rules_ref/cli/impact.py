"""rules-ref impact"""

import argparse
import io
import json
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from rules_ref.calculators.impact import compare
from rules_ref.calculators.lookup import Tables
from rules_ref.errors import RulesError
from rules_ref.locations import GAMES

SECONDS = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("revision", metavar="REF", help="a git revision, such as HEAD or main")


def git(folder: Path, *arguments: str, otherwise: str) -> bytes:
    try:
        return subprocess.run(
            ["git", *arguments], cwd=folder, capture_output=True, check=True
        ).stdout
    except FileNotFoundError as error:
        raise RulesError("impact needs git, which is not installed") from error
    except subprocess.CalledProcessError as error:
        raise RulesError(otherwise) from error


def tables_of(tree: Path, name: str) -> Any:
    """Have a tree's own code tabulate its rules. -S keeps any installed copy out of it."""
    if not (tree / "rules_ref/calculators/__main__.py").is_file():
        raise RulesError(f"{name} has no rules_ref/calculators, so its rules cannot be tabulated")
    command = [sys.executable, "-B", "-E", "-S", "-m", "rules_ref.calculators"]
    try:
        done = subprocess.run(command, cwd=tree, capture_output=True, text=True, timeout=SECONDS)
    except subprocess.TimeoutExpired as error:
        raise RulesError(f"the rules of {name} were still running after {SECONDS} s") from error
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise RulesError(f"the rules of {name} do not run ({cause}); `rules-ref check` says where")
    return json.loads(done.stdout)


def run(options: argparse.Namespace) -> int:
    revision = options.revision
    outside = "this is not a git repository; run impact in a checkout of the handbook"
    top = Path(git(Path.cwd(), "rev-parse", "--show-toplevel", otherwise=outside).decode().strip())
    unknown = f"git knows no revision {revision!r}; name a commit, a branch or a tag"
    verify = "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
    commit = git(top, *verify, otherwise=unknown).decode().strip()
    archive = git(
        top,
        "archive",
        "--format=zip",
        commit,
        "rules_ref",
        otherwise=f"{revision} has no rules_ref",
    )
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(scratch)
        old, new = pool.map(tables_of, [Path(scratch), top], [revision, "the working tree"])
    print(f"## The rules against `{revision}`")
    for game, name in GAMES.items():
        lines = compare(Tables(old[game]), Tables(new[game]))
        print(f"\n### {name}\n\n" + ("\n".join(lines).strip() or "No change."))
    return 0
