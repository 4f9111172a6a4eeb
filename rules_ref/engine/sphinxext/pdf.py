"""The players' book as one PDF, made from the built pages."""

import logging
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from sphinx.application import Sphinx

from rules_ref.engine.locations import CONF
from rules_ref.engine.sphinxext.site import site_of

PDF = "handbook.pdf"
_SHEETS = ("static/colors.css", "static/book.css", "static/print.css", "pdf.css")


def _may_read(url: str, site: Path) -> bool:
    """Whether an address is inline data, or a file of the built site."""
    address = urlsplit(url)
    if address.scheme != "file" or address.netloc:
        return address.scheme == "data"
    return Path(url2pathname(address.path)).resolve().is_relative_to(site)


def _write_pdf(app: Sphinx, error: Exception | None) -> None:
    out = Path(app.outdir).resolve()
    if error or not site_of(app).pdf or (out / PDF).is_dir():
        return
    import weasyprint

    from rules_ref.engine.sphinxext.pdf_html import book_html  # Both are slow to load.

    class SiteFetcher(weasyprint.URLFetcher):  # type: ignore[misc]
        """Gets every picture, style and attachment, also those that an SVG names."""

        def fetch(self, url: str, headers: object = None) -> object:
            if not _may_read(url, out):
                raise ValueError(f"{url} is not in the site")
            return super().fetch(url, headers)

    for library in ("weasyprint", "fontTools"):  # The theme's highlighter turns all logging on.
        logging.getLogger(library).setLevel(logging.CRITICAL)
    sheets = [weasyprint.CSS(filename=CONF / sheet) for sheet in _SHEETS]
    book = weasyprint.HTML(string=book_html(app), base_url=out, url_fetcher=SiteFetcher())
    book.write_pdf(out / PDF, stylesheets=sheets)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write_pdf, priority=800)
