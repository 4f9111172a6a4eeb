"""rules-ref build"""

import argparse
import tempfile
from pathlib import Path

from rules_ref.engine import opened
from rules_ref.engine.cli import check, extras
from rules_ref.engine.cli.publish import earlier_files, publish
from rules_ref.engine.parse.book import read_book
from rules_ref.engine.sphinxext.run import check_fully
from rules_ref.errors import RulesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_book(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to put it")
    parser.add_argument("--pdf", action="store_true", help="also make the players' book as a PDF")


def _require_weasyprint() -> None:
    extras.require("pdf", module="weasyprint", needed_by="--pdf")
    try:
        import weasyprint  # noqa: F401
    except OSError as error:
        raise RulesError(
            "--pdf needs the Pango library; install it, as with `brew install pango` or"
            " `sudo apt install libpangoft2-1.0-0 libharfbuzz-subset0`"
        ) from error


def run(options: argparse.Namespace) -> int:
    path = check.book_folder(options.path)
    out = options.out
    earlier_files(out)  # To refuse a folder before the wait, not after.
    book = read_book(path, checks=options.checks, publish=True)
    if options.pdf:
        _require_weasyprint()
    with opened.scratch() as scratch:
        built = scratch / "site"
        try:
            report = check_fully(book, built, pdf=options.pdf)
        except OSError as error:
            where = error.filename or tempfile.gettempdir()
            raise RulesError(f"{where}: {error.strerror}; {out} is as it was") from error
        if check.conclude([report]):
            print("Nothing was built.")
            return 1
        publish(built, out)
    print(f"Built. Open {out / 'index.html'}")
    return 0
