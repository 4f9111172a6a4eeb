"""make mutants: change each number in the book and each rule in the code. All must be caught."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rules_ref.locations import HOME

PARTS = ("prose_mutants", "code_mutants")


def main() -> int:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        runs = []
        for part in PARTS:
            for folder in ("rules_ref", "handbook"):
                skipped = shutil.ignore_patterns("__pycache__")
                shutil.copytree(HOME / folder, Path(scratch, part, folder), ignore=skipped)
            # -B: two mutants written in the same second could be taken for one cached file.
            command = [sys.executable, "-B", "-m", f"rules_ref.proof.{part}"]
            runs.append(subprocess.Popen(command, cwd=Path(scratch, part)))
        statuses = [run.wait() for run in runs]
    print(f"Took {time.monotonic() - started:.0f} s.")
    return int(any(statuses))


if __name__ == "__main__":
    raise SystemExit(main())
