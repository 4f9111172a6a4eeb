"""When Sphinx is started directly, findings are warnings, and are shown on the pages."""

import logging
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.logging import NAMESPACE, getLogger

from rules_ref.extension.site import site_of

SLOT = "<!--findings-->"


class Preview(logging.Handler):
    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self.written: set[Path] = set()
        app.connect("html-page-context", self.note_page)
        app.connect("build-finished", self.mark_pages)

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage().replace("WARNING: ", "").partition("\n")[0])

    def note_page(self, app: Sphinx, page: str, *_: Any) -> None:
        self.written.add(Path(app.outdir, f"{page}.html"))

    def mark_pages(self, app: Sphinx, error: Exception | None) -> None:
        logging.getLogger(NAMESPACE).removeHandler(self)
        messages = [*self.messages, *([str(error)] if error else [])]
        items = "".join(f"<li>{escape(message)}</li>" for message in messages)
        banner = f'<div class="findings" role="alert"><p>The check fails:</p><ul>{items}</ul></div>'
        for path in Path(app.outdir).rglob("*.html"):
            # A page that this build could not write must not go on showing its old numbers.
            gone = f'<!doctype html><meta charset="utf-8"><p>This page was not built.</p>{SLOT}'
            page = path.read_text(encoding="utf-8") if path in self.written else gone
            path.write_text(page.replace(SLOT, banner if messages else ""), encoding="utf-8")


def start(app: Sphinx) -> None:
    if (site := site_of(app)).preview:
        logging.getLogger(NAMESPACE).addHandler(Preview(app))
        for finding in site.get_report().findings:
            getLogger(__name__).warning(finding.message, location=str(finding.place))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", start)
