"""The players' book as one PDF, made from the built pages."""

import logging
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from rules_ref.extension.navigation import book_title, reading_order
from rules_ref.extension.popovers import WORD_JOINER
from rules_ref.extension.site import site_of
from rules_ref.locations import CONF

PDF = "handbook.pdf"
SCREEN_ONLY = (
    ".python, .try-it, .headerlink, .note-popover, .toctree-wrapper, input,"
    " .sd-summary-state-marker, .header-search, .opted-out"
)


def opens_a_part(name: str) -> bool:
    return "/" not in name or name.endswith("/index")


def chapter(out: Path, name: str, names: list[str]) -> Tag:
    """A page's text, with every tab and dropdown open, and its links turned inward."""
    page = (out / f"{name}.html").read_text(encoding="utf-8")
    soup = BeautifulSoup(page.replace(WORD_JOINER, ""), "html.parser")
    (article,) = soup.select("article")
    for each in article.select(SCREEN_ONLY):
        each.extract()
    for each in article.select("button"):
        each.unwrap()
    for each in article.select("details, summary, label"):
        each.name = "div"
    for each in article.select("[id]"):
        each["id"] = f"{name}:{each['id']}"
    for each in article.select("img[src]"):
        each["src"] = urljoin(name, str(each["src"]))
    for link in article.select("a[href]"):
        address = urlsplit(urljoin(f"{name}.html", str(link["href"])))
        target = unquote(address.path).removesuffix(".html")
        if target in names:
            link["href"] = f"#{target}:{address.fragment}"
        elif not address.scheme:
            link.unwrap()
    article.attrs = {"id": f"{name}:", "class": "part" if opens_a_part(name) else ""}
    return article


def write_pdf(app: Sphinx, error: Exception | None) -> None:
    site, out = site_of(app), Path(app.outdir)
    if error or not site.pdf:
        return
    import weasyprint

    for library in ("weasyprint", "fontTools"):  # The theme's highlighter turns all logging on.
        logging.getLogger(library).setLevel(logging.ERROR)
    left_out = {"index", *site.calculators.values()} if len(site.pages) > 1 else set()
    names = [n for n in reading_order(app.env) if n not in left_out and not site.pages[n].in_manual]
    contents = "".join(
        f'<li class="{"top" if opens_a_part(name) else "under"}">'
        f'<a href="#{escape(name)}:">{escape(app.env.titles[name].astext())}</a></li>'
        for name in names
    )
    title = escape(book_title(app.env))
    book = (
        f'<html lang="en"><title>{title}</title><body><header><h1>{title}</h1><h2>Contents</h2>'
        f"<ul>{contents}</ul></header>{''.join(str(chapter(out, name, names)) for name in names)}"
    )
    sheets = [CONF / "static" / f"{name}.css" for name in ("colors", "book", "print")]
    sheets.append(CONF / "pdf.css")
    weasyprint.HTML(string=book, base_url=f"{out}/").write_pdf(out / PDF, stylesheets=sheets)


def fill_context(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    context["pdf"] = PDF if site_of(app).pdf else None


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", fill_context)
    app.connect("build-finished", write_pdf, priority=800)
