"""One part of the proof, as a process that works in a scratch copy of its own."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.parse.book import read_book
from rules_ref.errors import RulesError


def prose(root: Path, checks: str) -> int:
    from rules_ref.engine.tools.mutants import prose_mutants

    return prose_mutants.main(root, checks)


def code(root: Path, checks: str, share: int, shares: int) -> int:
    from rules_ref.engine.tools.mutants.code_mutants import Prover

    book = read_book(root, root=root, checks=checks)
    folders = [root]
    if PACKAGE.parent == Path.cwd():  # The package was copied too, so its games may be changed.
        folders += [file.parent for file in book.shelf.files]
    trials = Prover(book, folders).trials(share, shares)
    Path("trials.json").write_text(json.dumps([asdict(trial) for trial in trials]))
    return 0


def main(root: str, checks: str, *share: str) -> int:
    try:
        if share:
            return code(Path(root).resolve(), checks, *map(int, share))
        return prose(Path(root).resolve(), checks)
    except RulesError as error:
        print(error)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
