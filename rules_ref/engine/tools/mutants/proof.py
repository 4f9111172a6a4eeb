"""Trying every mutant of a book, on all processors, and reporting those that survive."""

import json
import os
import tomllib
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from rules_ref.engine.parse import source
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place, shown
from rules_ref.engine.process import Child
from rules_ref.engine.tools.mutants import prose_mutants
from rules_ref.engine.tools.mutants.code_mutants import Prover
from rules_ref.engine.tools.mutants.trials import Trial
from rules_ref.errors import RulesError


def _quoted(name: str) -> str:
    """A mutant's name as TOML has it. JSON's strings are also TOML's."""
    return json.dumps(name, ensure_ascii=False)


def _equivalents(file: Path) -> dict[str, Place]:
    """The mutants that a book says can change no result, and where it says so."""
    try:
        text = source.read(file) if file.exists() else ""
        reasons = tomllib.loads(text)
    except source.UnreadableFile as error:
        raise RulesError(str(error.finding)) from error
    except ValueError as error:
        raise RulesError(f'{shown(file)}: {error}; write lines of "mutant" = "reason"') from error
    places = {}
    for name, reason in reasons.items():
        before, found, _ = text.partition(_quoted(name))
        places[name] = Place(file, before.count("\n") + 1 if found else 1)
        if not isinstance(reason, str) or not reason.strip():
            raise RulesError(f"{places[name]}: say, in quotes, why this can change no result")
    return places


def _in_parallel(trials: Callable[[slice], list[Trial]]) -> list[Trial]:
    count = os.cpu_count() or 1
    with ExitStack() as stack:
        shares = [slice(start, None, count) for start in range(count)]
        children = [stack.enter_context(Child(trials, each, limited=False)) for each in shares]
        return sorted(trial for child in children for trial in child.result)


def _prove_prose(book: Book) -> bool:
    trials = _in_parallel(partial(prose_mutants.trials, book))
    survivors = [trial for trial in trials if not trial.caught]
    for trial in survivors:
        print(f"{trial.place}: nothing notices when {trial.name}")
    print(f"Prose: {len(trials) - len(survivors)} of {len(trials)} changes caught.", flush=True)
    return not survivors


def _prove_rules(book: Book, file: Path, equivalents: dict[str, Place]) -> bool:
    prover = Prover(book)
    trials = _in_parallel(prover.trials)
    uncaught = [trial for trial in trials if not trial.caught]
    survivors = [trial for trial in uncaught if trial.name not in equivalents]
    faults = {Finding(each.place, f"no example or claim notices {each.name}") for each in survivors}
    for name in equivalents.keys() - {trial.name for trial in uncaught}:
        faults.add(Finding(equivalents[name], "no mutant of this name survives; remove the line"))
    for fault in sorted(faults):
        print(fault)
    print(
        f"Rules: {len(trials) - len(uncaught)} of {len(trials)} mutants caught,"
        f" and {len(uncaught) - len(survivors)} equivalent."
    )
    if declarations := sorted(prover.imported - set(prover.rules_files)):
        print(f"Left alone, as they only declare a game: {', '.join(map(shown, declarations))}.")
    if survivors:
        print(
            "Write an example or a claim that would notice. If a mutant can change no result, say"
            f' why in {shown(file)}:\n{_quoted(survivors[0].name)} = "The reason."'
        )
    return not faults


def prove(book: Book) -> bool:
    """Whether every mutant is caught. The book must pass its check."""
    file = book.root / "equivalent.toml"
    equivalents = _equivalents(file)
    return all([_prove_prose(book), _prove_rules(book, file, equivalents)])
