"""rules-ref update"""

import argparse

from rules_ref.engine.check.migration import migration_of, unmarked_as_flavor
from rules_ref.engine.check.report import check_book
from rules_ref.engine.check.summary import counted
from rules_ref.engine.check.update import Rewrite, disputes, rewrites, touched_source_rules
from rules_ref.engine.cli import check
from rules_ref.engine.locations import PACKAGE
from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place, shown
from rules_ref.engine.parse.model import Page
from rules_ref.errors import RulesError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_arguments(parser)
    parser.add_argument("--diff", action="store_true", help="only show what would be rewritten")


def _write(changes: list[Rewrite]) -> list[Finding]:
    """Write each file that can be written, and say why the others cannot."""
    if any(change.path.is_relative_to(PACKAGE) for change in changes):
        raise RulesError("the handbook in the package is not for editing; name a folder of pages")
    failures = []
    for change in changes:
        try:
            change.write()
            print(f"Rewrote {shown(change.path)}")
        except OSError as error:
            failures.append(Finding(Place(change.path, 1), f"cannot write this: {error.strerror}"))
    return failures


def _outside(findings: list[Finding], obstacles: list[Finding]) -> list[Finding]:
    """The findings in files that have no obstacle."""
    blocked = {obstacle.place.path for obstacle in obstacles}
    return [finding for finding in findings if finding.place.path not in blocked]


def _apply(findings: list[Finding], pages: list[Page], *, only_show: bool) -> list[Finding]:
    """Make or show the findings' edits. Gives what stands in the way of any."""
    obstacles = disputes(findings, pages)
    changes = rewrites(_outside(findings, obstacles), pages)
    if not only_show:
        return obstacles + _write(changes)
    for change in changes:
        print(change.diff())
    return obstacles


def _migrate(books: list[Book], *, only_show: bool) -> list[Finding]:
    findings = [finding for book in books for finding in migration_of(book)]
    obstacles = _apply(findings, [page for b in books for page in b.pages], only_show=only_show)
    if lost := sorted({each for each in _outside(findings, obstacles) if each.words}):
        print(
            "\nNo longer proved. Review now holds these; give each a property, or mark its values:"
        )
    for each in lost:
        print(f"{each.place}: {each.words}")
    return obstacles


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [check.default_path()]
    books, obstacles = check.read_books(paths, options.checks), []
    is_old = any(page.withdrawn for book in books for page in book.pages)
    if is_old:
        obstacles = _migrate(books, only_show=options.diff)
        if options.diff:
            return 1
        lenient = {page.path for book in books for page in book.pages if page.lenient}
        books = check.read_books(paths, options.checks)
        raised = [page for b in books for page in b.pages if page.path in lenient and page.strict]
        if raised:
            marks = [each for page in raised for each in unmarked_as_flavor(page)]
            obstacles += _apply(marks, raised, only_show=False)
            books = check.read_books(paths, options.checks)
    pages = [page for book in books for page in book.pages]
    findings = [each for book in books for each in check_book(book, review=False).findings]
    obstacles += _apply(findings, pages, only_show=options.diff)
    mended = {finding for finding in _outside(findings, obstacles) if finding.edits}
    files = {finding.place.path for finding in mended}
    did = "Would rewrite" if options.diff else "Rewrote"
    if mended or not is_old:
        print(f"{did} {counted(len(mended), 'result')} in {counted(len(files), 'file')}.")
    if touched := touched_source_rules(pages, findings):
        print("\nMarked as the source's. If the rule itself moved, write `:status: house`:")
    for rule in touched:
        print(f"{rule.place}: {rule.title}")
    left = obstacles + [finding for finding in findings if finding not in mended]
    if left:
        print("\nLeft for you to mend:")
        check.print_findings(left)
    return 1 if left or (options.diff and mended) else 0
