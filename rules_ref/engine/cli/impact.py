"""rules-ref impact"""

import argparse
from pathlib import Path

from rules_ref.engine.cli.check import add_checks, book_folder
from rules_ref.engine.cli.revisions import snapshot
from rules_ref.engine.parse.book import root_of
from rules_ref.engine.tabulate.impact import Comparison
from rules_ref.errors import RulesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("revision", metavar="REF", help="a git revision, such as HEAD or main")
    about = "the book (default: ./handbook, else this folder)"
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help=about)
    add_checks(parser)


def run(options: argparse.Namespace) -> int:
    usual = Path("handbook" if Path("handbook").is_dir() else ".")
    root = root_of(book_folder(options.path or usual).resolve())
    old = snapshot(root, options.checks, options.revision).rules
    new = snapshot(root, options.checks).rules
    if not new:
        raise RulesError(f"{root} uses no rules; name the folder of a book that does")
    print(f"## The rules against `{options.revision}`")
    for name in new | old:
        if name in old and name in new:
            lines = Comparison(old[name], new[name]).report()
        else:
            lines = ["Removed." if name in old else f"New since `{options.revision}`."]
        print(f"\n### {name}\n\n" + ("\n".join(lines).strip() or "No change."))
    return 0
