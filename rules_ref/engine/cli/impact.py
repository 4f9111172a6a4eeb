"""rules-ref impact"""

import argparse
from pathlib import Path

from rules_ref.engine.check.failures import broken_rules
from rules_ref.engine.check.review.errata import Errata
from rules_ref.engine.cli.check import add_checks, book_folder
from rules_ref.engine.cli.revisions import book_at, rules_to_compare
from rules_ref.engine.parse.book import read_book, root_of
from rules_ref.engine.process import Child
from rules_ref.engine.tabulate.survey import Revision, fingerprints
from rules_ref.errors import RulesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("revision", metavar="REF", help="a git revision, such as HEAD or main")
    about = "the book (default: ./handbook, else this folder)"
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help=about)
    add_checks(parser)


def run(options: argparse.Namespace) -> int:
    usual = Path("handbook" if Path("handbook").is_dir() else ".")
    book = read_book(root_of(book_folder(options.path or usual).resolve()), checks=options.checks)
    for finding in broken_rules(book):
        raise RulesError(f"the rules of the working tree do not run: {finding}")
    rules = rules_to_compare(book)
    with Child(fingerprints, rules) as now:
        old_passages, old_rules = book_at(options.revision, book)
        new_rules = {name: Revision.unpacked(packed) for name, (_, packed) in now.result.items()}
    if not rules.games and not rules.house:
        raise RulesError(f"{book.root} uses no rules; name the folder of a book that does")
    print(f"# Changes since {options.revision}")
    for name in new_rules | old_rules:
        print(f"\n## {book.games[name].title if name in book.games else name.capitalize()}\n")
        if name in old_rules and name in new_rules:
            print(Errata(book, name, old_passages, old_rules[name], new_rules[name]))
        else:
            print("It is gone." if name in old_rules else "It is all new.")
    return 0
