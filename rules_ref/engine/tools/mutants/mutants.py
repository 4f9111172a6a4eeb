"""Changing each claim in a book and each rule in its code, side by side in scratch copies."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from rules_ref.engine.locations import HANDBOOK, PACKAGE
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place, shown
from rules_ref.engine.tools.mutants import equivalent
from rules_ref.engine.tools.mutants.trials import Trial
from rules_ref.errors import RulesError

#: Each share of the rules' mutants starts by running the whole book, so more would gain little.
MOST_SHARES = 8
COPY = "book"


class Part:
    """A process that does a part of the proof, and the copy of the book that it may change."""

    def __init__(self, book: Book, scratch: Path, arguments: list[str]) -> None:
        self.book = book
        self.scratch = scratch
        for file in filter(Path.is_file, book.files):
            copy = scratch / COPY / file.relative_to(book.root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        home = PACKAGE.parent
        if book.root == HANDBOOK and arguments:  # Its rules are the bundled games.
            home = scratch
            shutil.copytree(PACKAGE, scratch / PACKAGE.name)
            for file in book.shelf.files:
                cache = scratch / file.relative_to(PACKAGE.parent).with_name("__pycache__")
                shutil.rmtree(cache, ignore_errors=True)
        paths = filter(None, [str(home), os.environ.get("PYTHONPATH")])
        environment = {"PYTHONPATH": os.pathsep.join(paths), "PYTHONIOENCODING": "utf-8"}
        # -B: two mutants written in the same second could be taken for one cached file.
        command = [
            sys.executable,
            "-B",
            "-P",
            "-m",
            "rules_ref.engine.tools.mutants.part",
            COPY,
            book.checks,
        ]
        with (scratch / "output").open("wb") as output:
            self.process = subprocess.Popen(
                [*command, *arguments], cwd=scratch, env=os.environ | environment, stdout=output
            )

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def output(self) -> str:
        """What it printed, with the book's own paths."""
        self.process.wait()
        printed = (self.scratch / "output").read_text(encoding="utf-8")
        root = "" if self.book.root == Path.cwd() else shown(self.book.root) + os.sep
        return root.join(re.split(rf"^{COPY}[/\\]", printed, flags=re.MULTILINE))

    def trials(self) -> list[Trial]:
        if self.process.wait():
            raise RulesError(self.output().strip() or "the proof stopped before its end")
        trials = []
        for values in json.loads((self.scratch / "trials.json").read_text()):
            trial = Trial(**values)
            folder, *rest = Path(trial.file).relative_to(self.scratch).parts
            original = Path(self.book.root if folder == COPY else PACKAGE, *rest)
            trials.append(replace(trial, file=str(original)))
        return trials


def faults_in(trials: list[Trial], exempt: dict[str, Place]) -> list[Finding]:
    survivors = [trial for trial in trials if not trial.caught]
    faults = []
    for trial in survivors:
        if trial.name not in exempt:
            place = Place(Path(trial.file), trial.line)
            faults.append(Finding(place, f"no example or formula notices {trial.name}"))
    for name in exempt.keys() - {trial.name for trial in survivors}:
        faults.append(Finding(exempt[name], "no mutant of this name survives; remove the line"))
    return sorted(set(faults))


def report(trials: list[Trial], exempt: dict[str, Place], root: Path) -> int:
    faults = faults_in(trials, exempt)
    for fault in faults:
        print(fault)
    caught = sum(trial.caught for trial in trials)
    survivors = [trial for trial in trials if not trial.caught and trial.name not in exempt]
    print(
        f"Rules: {caught} of {len(trials)} mutants caught,"
        f" and {len(trials) - caught - len(survivors)} equivalent."
    )
    pinned = sum(trial.pins_an_edition for trial in trials)
    if pinned:
        print(f"{pinned} of them pin an edition, and only an example may catch those.")
    if survivors:
        print(
            "Write an example or a claim that would notice. If a mutant can change no result, say"
            f" why in {shown(root / equivalent.FILE)}:\n"
            f'{equivalent.as_written(survivors[0].name)} = "The reason."'
        )
    return int(bool(faults))


def prove(book: Book) -> int:
    """The book must pass its check. Gives the exit status."""
    exempt = equivalent.exemptions(book.root)
    shares = min(os.cpu_count() or 1, MOST_SHARES)
    with ExitStack() as stack:

        def start(*arguments: int) -> Part:
            scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            part = Part(book, Path(stack.enter_context(scratch)).resolve(), [*map(str, arguments)])
            stack.callback(part.stop)
            return part

        prose = start()
        trials = []
        for part in [start(share, shares) for share in range(shares)]:
            trials += part.trials()
        print(prose.output(), end="")
        status = report(trials, exempt, book.root)
        return int(bool(status or prose.process.returncode))
