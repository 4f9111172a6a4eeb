"""rules-ref build"""

import argparse
import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from rules_ref.cli import check
from rules_ref.errors import RulesError
from rules_ref.locations import SITE_MARKER
from rules_ref.pages.book import read_book


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help=check.DEFAULT)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to put it")
    parser.add_argument("--pdf", action="store_true", help="also make the players' book as a PDF")


def earlier_files(out: Path) -> list[Path]:
    """What an earlier build put in `out`. Any other folder with something in it is refused."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return []
    try:
        files = [out / name for name in json.loads((out / SITE_MARKER).read_text())]
    except (OSError, ValueError, TypeError) as error:
        raise RulesError(
            f"{out} exists, and rules-ref did not make it; name a new or empty folder with --out"
        ) from error
    return [file for file in files if file.resolve().is_relative_to(out.resolve())]


def publish(built: Path, out: Path) -> None:
    """Replace the earlier build's files. Anything else there, such as a CNAME, stays."""
    earlier = earlier_files(out)
    names = sorted(
        each.relative_to(built).as_posix() for each in built.rglob("*") if each.is_file()
    )
    if taken := [name for name in names if (out / name).exists() and out / name not in earlier]:
        raise RulesError(f"{out / taken[0]} is not from a build, and would be lost; move it away")
    for file in earlier:
        file.unlink(missing_ok=True)
        if file.parent != out:
            with suppress(OSError):
                file.parent.rmdir()
    out.mkdir(parents=True, exist_ok=True)
    (out / SITE_MARKER).write_text(json.dumps(names))
    shutil.copytree(built, out, dirs_exist_ok=True)


def require_pdf_extra() -> None:
    try:
        import weasyprint  # noqa: F401
    except (ImportError, OSError) as error:
        raise RulesError(
            "--pdf needs WeasyPrint and the Pango library; install Pango, and this package with"
            " its [pdf] extra"
        ) from error


def run(options: argparse.Namespace) -> int:
    path, out = options.path or check.default_path(), options.out
    if path.is_file():
        raise RulesError(f"{path} is a file; name the folder that holds the pages")
    earlier_files(out)
    book = read_book(path, root=path.resolve())
    if options.pdf:
        require_pdf_extra()
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "site")
        if check.conclude([check.check_fully(book, built, pdf=options.pdf)]):
            print("Nothing was built.")
            return 1
        publish(built, out)
    print(f"Built. Open {out / 'index.html'}")
    return 0
