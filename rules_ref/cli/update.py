"""rules-ref update"""

import argparse

from rules_ref.checking.report import check_book, counted
from rules_ref.checking.update import rewrites, touched_source_rules
from rules_ref.cli import check
from rules_ref.errors import RulesError
from rules_ref.locations import PACKAGE

#: Each heading, and whether it is for rules whose own statement moved.
SOURCE_HEADINGS = {
    "Marked as the source's, which is no longer true. Write `:status: house`:": True,
    "Marked as the source's, with results that moved in their examples alone. Reread them:": False,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_arguments(parser)
    parser.add_argument("--diff", action="store_true", help="only show what would be rewritten")


def run(options: argparse.Namespace) -> int:
    reports = [check_book(book) for book in check.read_books(options.paths)]
    findings = [finding for report in reports for finding in report.findings]
    pages = [page for report in reports for page in report.book.pages]
    changes = rewrites(
        findings, {path: text for page in pages for path, text in page.saved.items()}
    )
    if not options.diff and any(each.path.is_relative_to(PACKAGE) for each in changes):
        raise RulesError("the handbook in the package is not for editing; name a folder of pages")
    for change in changes:
        if options.diff:
            print(change.diff())
        else:
            change.write()
    stale = counted(len({each for each in findings if each.edits}), "result")
    did = "Would rewrite" if options.diff else "Rewrote"
    print(f"{did} {stale} in {counted(len(changes), 'file')}.")
    rules, moved = touched_source_rules(pages, findings), {each.place for each in findings}
    for heading, restated in SOURCE_HEADINGS.items():
        if named := [rule for rule in rules if bool(rule.stated & moved) == restated]:
            print(f"\n{heading}", *(f"{rule.place}: {rule.title}" for rule in named), sep="\n")
    if left := [each for each in findings if not each.edits]:
        print("\nLeft for you to mend:")
        check.print_findings(left)
    return 1 if left or (options.diff and changes) else 0
