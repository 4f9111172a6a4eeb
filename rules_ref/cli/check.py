"""rules-ref check"""

import argparse
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rules_ref.checking.background import Background
from rules_ref.checking.report import Report, check_book, counted, summary
from rules_ref.locations import HANDBOOK
from rules_ref.pages.book import Book, read_book
from rules_ref.pages.findings import Finding, shown

DEFAULT = "default: ./handbook, else the handbook in the package"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=DEFAULT)


def default_path() -> Path:
    if Path("handbook").is_dir():
        print("Using ./handbook")
        return Path("handbook")
    print(f"Using the handbook in the package, {HANDBOOK}")
    return HANDBOOK


def read_books(paths: list[Path]) -> list[Book]:
    return [read_book(path) for path in dict.fromkeys(paths or [default_path()])]


def check_fully(book: Book, out: Path | None = None, *, pdf: bool = False) -> Report:
    """Run the book's examples while Sphinx reads it. With `out`, Sphinx writes the site too."""
    checking = Background(check_book, book)
    try:
        from rules_ref.extension.run import run_sphinx  # After the fork: Sphinx is large.

        warnings = run_sphinx(book, lambda: checking.result, out, pdf=pdf)
    finally:
        report = checking.result
    return replace(report, findings=report.findings + warnings)


def annotation(finding: Finding) -> str:
    """The line that makes GitHub show a finding on a pull request."""
    escapes = {ord(mark): f"%{ord(mark):02X}" for mark in "%\r\n"}
    path = shown(finding.place.path).translate({**escapes, ord(":"): "%3A", ord(","): "%2C"})
    return f"::error file={path},line={finding.place.line}::{finding.message.translate(escapes)}"


def print_findings(findings: Iterable[Finding]) -> int:
    distinct = sorted(set(findings))
    for finding in distinct:
        print(finding)
        if os.environ.get("GITHUB_ACTIONS") == "true":
            print(annotation(finding))
    return len(distinct)


def conclude(reports: list[Report]) -> int:
    count = print_findings(finding for report in reports for finding in report.findings)
    if all(report.rules_load for report in reports):
        print(summary([page for report in reports for page in report.book.pages]))
    print(f"{counted(count, 'finding')}." if count else "No findings.")
    return 1 if count else 0


def run(options: argparse.Namespace) -> int:
    return conclude([check_fully(book) for book in read_books(options.paths)])
