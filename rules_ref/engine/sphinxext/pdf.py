"""The players' book as one PDF, made from the built pages."""

import logging
from pathlib import Path

from sphinx.application import Sphinx

from rules_ref.engine.locations import CONF
from rules_ref.engine.sphinxext.site import site_of

PDF = "handbook.pdf"
SHEETS = ("static/colors.css", "static/book.css", "static/print.css", "pdf.css")


def write_pdf(app: Sphinx, error: Exception | None) -> None:
    out = Path(app.outdir)
    if error or not site_of(app).pdf or (out / PDF).is_dir():
        return
    import weasyprint

    from rules_ref.engine.sphinxext.binding import book_html  # Both are slow to load.

    for library in ("weasyprint", "fontTools"):  # The theme's highlighter turns all logging on.
        logging.getLogger(library).setLevel(logging.CRITICAL)
    local = weasyprint.URLFetcher(allowed_protocols={"file", "data"})
    book = weasyprint.HTML(string=book_html(app), base_url=f"{out}/", url_fetcher=local)
    book.write_pdf(out / PDF, stylesheets=[CONF / sheet for sheet in SHEETS])


def fill_context(
    app: Sphinx, page: str, template: str, context: dict[str, object], doctree: object
) -> None:
    if site_of(app).pdf:
        context["pdf"] = PDF


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", fill_context)
    app.connect("build-finished", write_pdf, priority=800)
