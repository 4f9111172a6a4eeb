"""rules-ref check"""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from rules_ref.engine import opened, store
from rules_ref.engine.check import github
from rules_ref.engine.check.report import Report
from rules_ref.engine.check.summary import counted, summary
from rules_ref.engine.loader import declares_a_game
from rules_ref.engine.locations import HANDBOOK
from rules_ref.engine.parse.book import Book, files_under, read_book
from rules_ref.engine.parse.findings import Finding, nearest
from rules_ref.engine.parse.foreign.addresses import is_page
from rules_ref.engine.parse.markup import LEVELS, NUMBERS
from rules_ref.errors import RulesError

_DEFAULT = "default: ./handbook, else this folder, else (with no pages here) the packaged handbook"


def add_checks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--checks",
        choices=LEVELS,
        default=NUMBERS,
        metavar="LEVEL",
        help=f"for pages that do not say: {', '.join(LEVELS)} (default: {NUMBERS})",
    )


def add_book(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help=_DEFAULT)
    add_checks(parser)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=_DEFAULT)
    add_checks(parser)


def default_path() -> Path:
    if Path("handbook").is_dir():
        print("Using ./handbook")
        return Path("handbook")
    if any(map(is_page, Path().iterdir())) or any(map(declares_a_game, Path().glob("*.py"))):
        print("Using this folder")
        return Path()
    below = next(filter(is_page, files_under(Path())), None)
    if below:
        raise RulesError(f"this folder has no page; name the book's folder, such as {below.parent}")
    print(f"Using the handbook in the package, {HANDBOOK}")
    return HANDBOOK


def book_folder(given: Path | None) -> Path:
    path = given or default_path()
    if path.is_file():
        raise RulesError(f"{path} is a file; name the folder that holds the pages")
    if not path.is_dir():
        others = [each.name for each in path.parent.glob("*/")]
        raise RulesError(f"{path}: there is no such folder{nearest(path.name, others)}")
    return path


def read_books(paths: list[Path], checks: str) -> list[Book]:
    return [read_book(path, checks=checks) for path in dict.fromkeys(paths)]


def print_findings(findings: Iterable[Finding]) -> int:
    distinct = sorted(set(findings))
    for finding in distinct:
        print(finding)
        if isinstance(sys.stdout, github.InertOutput):
            sys.stdout.annotate(finding)
    github.add_to_summary(distinct)
    return len(distinct)


def conclude(reports: list[Report], say: Callable[[str], object] = print) -> int:
    findings: list[Finding] = []
    for report in reports:
        findings += report.findings
        for note in sorted(set(report.book.notes)):
            if report.book.asks_about(note.place.path):
                say(f"{note.place}: note: {note.message}")
    count = print_findings(findings)
    if all(report.rules_load for report in reports):
        say(summary(reports))
    say(f"{counted(count, 'finding')}." if count else "No findings.")
    return 1 if count else 0


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [default_path()]
    key = "check", paths, options.checks
    said = store.recall(key) or []
    if not said:
        from rules_ref.engine.sphinxext.run import check_fully  # Sphinx is slow to import.

        with opened.recording(authors=False) as reads:
            reports = [check_fully(book) for book in read_books(paths, options.checks)]
            if any(report.findings for report in reports):
                return conclude(reports)
            conclude(reports, said.append)
        store.keep(key, said, reads)
    print(*said, sep="\n")
    return 0
