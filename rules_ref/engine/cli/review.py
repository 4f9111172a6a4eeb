"""rules-ref review"""

import argparse
import re
import sys
import textwrap
from contextlib import suppress
from dataclasses import replace

from rules_ref.engine.check.report import check_book
from rules_ref.engine.check.review.evidence import evidence, of_passage, ranked
from rules_ref.engine.check.review.questions import Question, Review, start_fingerprinting
from rules_ref.engine.check.summary import counted
from rules_ref.engine.cli import check
from rules_ref.engine.parse.book import Book, read_book
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.parse.source import UnreadableFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    check.add_arguments(parser)
    parser.add_argument("--accept", action="store_true", help="record all that wait, unasked")


def _is_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _below(text: str) -> str:
    lines = []
    for line in text.split("\n"):
        margin = " " * (4 + len(line) - len(re.sub(r"^(\w+:(?=  ))? *", "", line)))
        lines.append(textwrap.fill(line, 100, initial_indent="    ", subsequent_indent=margin))
    return "\n".join(["\n", *lines, ""]) if text else ""


def _answer(heading: str, text: str, prompt: str) -> str:
    print(f"\n{heading}{_below(text)}")
    with suppress(EOFError):
        return input(f"{prompt}, [n]o, [q]uit: ").strip().lower()[:1]
    return "q"


def _ask(questions: list[Question], review: Review) -> None:
    """Each yes is recorded at once."""
    texts = [evidence(each, review) for each in questions]
    for number, (question, text) in enumerate(zip(questions, texts, strict=True), 1):
        prompt = "Is it true of the rules? [y]es" if question.passages else "Let it go? [y]es"
        if question.game:
            prompt = "Are they all still true? [y]es, [o]ne by one"
        heading = f"[{number} of {len(questions)}] {question.place}: {question.reason}"
        answer = _answer(heading, text, prompt)
        if answer == "y":
            review.accept([question])
        for passage in ranked(question, review) if question.game and answer == "o" else ():
            heading, text = f"{passage.place}: {passage}", of_passage(passage, review)
            answer = _answer(heading, text, "Is it still true? [y]es")
            if answer == "y":
                review.accept([replace(question, passages=[passage])])
            elif answer == "q":
                break
        if answer == "q":
            return


def _review(books: list[Book], *, accept: bool) -> list[Finding]:
    """Review some parts of one book. Gives what still waits there, and its other findings."""
    whole = replace(books[0], pages=books[0].all_pages)  # Any page may have the evidence.
    report = check_book(whole, review=False)
    findings = [f for f in report.findings if any(book.asks_about(f.place.path) for book in books)]
    if not report.rules_load or not start_fingerprinting(whole):
        return findings if report.rules_load else report.findings
    try:
        review = Review(whole, report.judged)
        questions = review.questions(books)
        if accept:
            review.accept(questions)
            for each in questions:
                print(f"{each.place}: accepted: {each.reason}")
            return findings
        if not _is_a_terminal():
            return findings + [each.finding(_below(evidence(each, review))) for each in questions]
        _ask(questions, review)
        review.accept([])  # The record catches up with whatever asked nothing.
        return findings + [each.finding("") for each in review.questions(books)]
    except UnreadableFile as unreadable:
        return [*findings, unreadable.finding]


def run(options: argparse.Namespace) -> int:
    paths = options.paths or [check.default_path()]
    books = [read_book(path, checks=options.checks) for path in paths]
    if not any(page.holds_wording for book in books for page in book.pages):
        print("No page here is reviewed; to have one be, write `checks: wording` at its top.")
    findings = []
    for root in dict.fromkeys(book.root for book in books):
        findings += _review([each for each in books if each.root == root], accept=options.accept)
    count = check.print_findings(findings)
    print(f"{counted(count, 'finding')}." if count else "Nothing waits.")
    return 1 if count else 0
