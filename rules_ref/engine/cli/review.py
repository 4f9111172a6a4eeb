"""rules-ref review"""

import argparse
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache

from rules_ref.engine.check import review
from rules_ref.engine.check.report import check_book
from rules_ref.engine.check.review import Review, Waiting
from rules_ref.engine.check.summary import counted
from rules_ref.engine.cli import check
from rules_ref.engine.cli.revisions import Snapshot, git, snapshot
from rules_ref.engine.parse.book import Book, read_book
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.source import UnreadableFile
from rules_ref.engine.tabulate.impact import Comparison
from rules_ref.engine.tabulate.results import digest, fingerprint
from rules_ref.errors import RulesError

#: How many words to show on each side of a change.
_CONTEXT = 6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_arguments(parser)
    parser.add_argument("--accept", action="store_true", help="record all that wait, unasked")


def _changed_words(before: str, after: str) -> Iterator[str]:
    """Each change, marked as `git diff --word-diff` marks it."""
    old, new = before.split(), after.split()
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(_CONTEXT):
        pieces = []
        for kind, start, end, new_start, new_end in group:
            was, now = " ".join(old[start:end]), " ".join(new[new_start:new_end])
            if kind == "equal":
                pieces.append(now)
            else:
                pieces.append((was and f"[-{was}-]") + (now and f"{{+{now}+}}"))
        yield " ".join(pieces)


class _History:
    """A book as it was when reviewed.txt was last committed. Outside git, it knows nothing."""

    def __init__(self, book: Book, waiting: list[Waiting]) -> None:
        self.old = self.new = Snapshot({}, {})
        self.example = cache(self._example)
        with_rules = any(each.moved for each in waiting)
        with suppress(RulesError):
            commit = git(book.root, "log", "-1", "--format=%H", "--", review.FILE).decode().strip()
            if commit and any(each.record for each in waiting):
                self.old = snapshot(book.root, book.checks, commit, with_rules=with_rules)
                self.new = snapshot(book.root, book.checks) if with_rules else self.new

    def _example(self, name: str, recorded: str) -> str:
        owner = re.split("[.:]", name)[0]
        old, new = self.old.rules.get(owner), self.new.rules.get(owner)
        if not (old and new and name in old.tables and name in new.tables):
            return ""
        if digest(str(fingerprint(old.tables[name], set()))) != recorded:
            return ""  # It has been accepted again since that commit.
        return Comparison(old, new).example(name)

    def details(self, waiting: Waiting) -> list[str]:
        """The words that changed, and a case of each result that moved."""
        passage, record = waiting.passage, waiting.record
        if not record:
            return []
        before = self.old.texts.get(record.words)
        lines = list(_changed_words(before, passage.text if passage else "")) if before else []
        lines += [self.example(name, record.rests_on.get(name, "")) for name in waiting.moved]
        return [line for line in lines if line]


def _is_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _ask(waiting: list[Waiting], history: _History, reviewed: Review) -> list[Waiting]:
    """Ask about each, and give those that are accepted. Each yes is recorded at once."""
    accepted: list[Waiting] = []
    for number, each in enumerate(waiting, 1):
        print(f"\n[{number} of {len(waiting)}] {each.place}: {each}")
        if each.passage:
            print(re.sub(" ?[¶↵] ?| (?=•)", "\n    ", f"¶{each.passage.text}"), end="\n\n")
        for line in history.details(each):
            print(f"  {line}")
        question = "Is it true of the rules as they are now?" if each.passage else "Let it go?"
        answer = "q"
        with suppress(EOFError):
            answer = input(f"{question} [y]es, [n]o, [q]uit: ").strip().lower()
        if answer in ("y", "yes"):
            accepted.append(each)
            reviewed.accept(accepted)
        elif answer in ("q", "quit"):
            break
    return accepted


def _review(books: list[Book], *, accept: bool) -> tuple[list[Finding], int]:
    """Review some parts of one book. Gives its other findings there, and how many still wait."""
    whole = replace(books[0], pages=books[0].all_pages)  # A passage may rest on any page's claims.
    report = check_book(whole, review=False)
    if not report.rules_load:
        return report.findings, 0
    findings = [f for f in report.findings if any(book.asks_about(f.place.path) for book in books)]
    try:
        reviewed = Review(whole, report.judged)
    except UnreadableFile as unreadable:
        return [*findings, unreadable.finding], 0
    waiting = list({(e.place, e.title): e for b in books for e in reviewed.waiting(b)}.values())
    if accept:
        if waiting:
            reviewed.accept(waiting)
        for each in waiting:
            print(f"{each.place}: accepted: {each}")
        return findings, 0
    history = _History(whole, waiting)
    if _is_a_terminal():
        return findings, len(waiting) - len(_ask(waiting, history, reviewed))
    for each in waiting:
        message = "\n    ".join([f"waits for review: {each}", *history.details(each)])
        findings.append(Finding(each.place, message))
    return findings, 0


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [check.default_path()]
    books = [read_book(path, checks=options.checks) for path in paths]
    if not any(page.holds_wording for book in books for page in book.pages):
        print("No page here is reviewed; to have one be, write `checks: wording` at its top.")
    findings, left = [], 0
    for root in dict.fromkeys(book.root for book in books):
        found, waiting = _review([b for b in books if b.root == root], accept=options.accept)
        findings += found
        left += waiting
    count = check.print_findings(findings) + left
    print(f"{counted(count, 'finding')}." if count else "Nothing waits.")
    return 1 if count else 0
