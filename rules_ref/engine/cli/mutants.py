"""rules-ref mutants"""

import argparse

from rules_ref.engine.check.report import check_book
from rules_ref.engine.cli import check, extras
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.parse.findings import shown
from rules_ref.errors import RulesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_book(parser)


def run(options: argparse.Namespace) -> int:
    extras.require("mutants", module="mutmut", needed_by="mutants")
    from rules_ref.engine.tools.mutants.proof import prove

    book = read_book(check.book_folder(options.path), checks=options.checks)
    if book.path != book.root:
        raise RulesError(f"{options.path} is a part of a book; name {shown(book.root)}")
    if check.print_findings(check_book(book, review=False).findings):
        print("The book fails its check, so mutants would prove nothing.")
        return 1
    return 0 if prove(book) else 1
