"""The process for one save. It is started early, so that its imports are done when one comes."""

import gc
import sys
from importlib import import_module
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx, builtin_extensions

from rules_ref.engine import process, store
from rules_ref.engine.parse.book import Book, read_book
from rules_ref.engine.parse.findings import Finding
from rules_ref.engine.sphinxext import MODULES
from rules_ref.engine.sphinxext.run import check_fully
from rules_ref.engine.sphinxext.site import site_of
from rules_ref.engine.tools.preview.outline import outline
from rules_ref.engine.tools.preview.status import Status


def import_sphinx() -> None:
    for name in (*builtin_extensions, "furo", "sphinx_design", "sphinx.ext.autodoc", *MODULES):
        import_module(name)


def work(path: Path, checks: str, remembers: bool) -> Status:
    """Wait to be sent a new folder and the page that a browser has open. Then check and build."""
    gc.disable()
    sys.dont_write_bytecode = True  # Bytecode is dated to the second, and edits can be quicker.
    import_sphinx()
    out, open_page = process.parent_pipe().recv()

    def show_findings(app: Sphinx) -> None:
        site_of(app).first.append(open_page)
        app.connect("write-started", _tell_early)
        app.connect("doctree-resolved", _outline_findings, priority=550)  # Before popovers.

    store.versions()  # So that a change to the engine is seen, with the store or without.
    with store.using(remembers):
        book = read_book(path, checks=checks, publish=True)
        return _status(book, check_fully(book, out, preview=show_findings).findings)


def _tell_early(app: Sphinx, builder: object) -> None:
    site = site_of(app)
    process.send(_status(site.book, site.findings(), busy=True))


def _outline_findings(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    site = site_of(app)
    page = site.pages[docname]
    outline(doctree, [each for each in site.findings() if each.place.path in page.saved], page)


def _status(book: Book, findings: list[Finding], *, busy: bool = False) -> Status:
    addresses = {}
    for page in book.pages:
        for file in (page.path, *page.includes):
            addresses[file] = f"{book.docname(page)}.html"
    return Status(set(findings), set(book.notes), addresses, busy)
