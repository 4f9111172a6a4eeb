"""The handbook under pytest, through Sybil: one test for each unit that `rules-ref check` runs."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

import pytest
from sybil import Document, Example, Region, Sybil

from rules_ref.checking.isolation import run_isolated
from rules_ref.checking.report import Report, book_findings, broken_rules
from rules_ref.pages.book import Book, read_book
from rules_ref.pages.findings import Finding
from rules_ref.pages.model import Page, Unit
from rules_ref.pages.source import Source

FOLDER = "handbook"


def evaluate(example: Example) -> str:
    return "\n".join(map(str, sorted(set(example.parsed[1]()))))


def unit_findings(unit: Unit, book: Book) -> list[Finding]:
    return broken_rules(book) or run_isolated(unit).findings


def regions(page: Page, book: Book, source: Source) -> Iterator[Region]:
    def region(name: str, start: int, find: Callable[[], list[Finding]]) -> Region:
        return Region(start, start, (name, find), evaluate)

    yield region("markup", 0, lambda: page.findings)
    for unit in page.units:
        start = source.start_of(unit.place.line) if unit.place.path == page.path else 0
        yield region(unit.name, start, partial(unit_findings, unit, book))


class Handbook(Sybil):
    def __init__(self, book: Book) -> None:
        super().__init__(parsers=[], path=str(book.root))
        self.book = book
        self.pages = {page.path: page for page in book.pages}

    def should_parse(self, path: Path) -> bool:
        return path in self.pages

    def parse(self, path: Path) -> Document:
        text = path.read_bytes().decode(errors="replace") if self.pages[path].readable else ""
        document = Document(text, str(path))
        for region in regions(self.pages[path], self.book, Source(path, text)):
            document.add(region)
        return document

    def identify(self, example: Example) -> str:
        return str(example.parsed[0])


class WholeBook(pytest.Item):
    """What no one page shows: stray files, an empty book, links, and the audit of the doctree."""

    def runtest(self) -> None:
        from rules_ref.extension.run import run_sphinx

        book = handbook(self.config.rootpath).book
        refused = [finding for page in book.pages for finding in page.findings]
        report = Report(book, refused)
        if findings := book_findings(book) + run_sphinx(book, lambda: report):
            pytest.fail("\n".join(map(str, sorted(findings))), pytrace=False)


@cache
def handbook(root: Path) -> Handbook:
    return Handbook(read_book(root / FOLDER))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    root = parent.config.rootpath
    if file_path.is_relative_to(root / FOLDER):
        return handbook(root).pytest()(file_path, parent)
    return None


@pytest.hookimpl(tryfirst=True)  # Before -k chooses.
def pytest_collection_modifyitems(session: pytest.Session, items: list[pytest.Item]) -> None:
    config = session.config
    asked = [Path(config.invocation_params.dir, each).resolve() for each in config.args]
    if config.args_source is config.ArgsSource.TESTPATHS or any(
        (config.rootpath / FOLDER).is_relative_to(each) for each in asked
    ):
        items.insert(
            0, WholeBook.from_parent(session, name="whole-book", nodeid=f"{FOLDER}::whole-book")
        )
