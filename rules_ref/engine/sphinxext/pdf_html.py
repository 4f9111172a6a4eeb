"""The HTML that the PDF is made from: the players' built pages, joined into one document."""

from html import escape
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

from rules_ref.engine.sphinxext.accents import accents_css
from rules_ref.engine.sphinxext.navigation import book_title, reading_order
from rules_ref.engine.sphinxext.site import site_of

_SCREEN_ONLY = (
    ".screen-only, .python, .try-it, .headerlink, .note-popover, .toctree-wrapper, input,"
    " .sd-summary-state-marker, .header-search, .opted-out, form, noscript, script"
)
#: A table with more columns than this gets equal columns and smaller type.
_WIDE = 7


def _opens_a_part(name: str) -> bool:
    return "/" not in name or name.endswith("/index")


def _printed_pages(app: Sphinx) -> list[str]:
    """The pages in order, less the manual and a front page that only leads to the others."""
    pages = site_of(app).pages
    names = [name for name in reading_order(app.env) if not pages[name].in_manual]
    if len(names) > 1 and "index" in names:
        front = pages["index"]
        if front.has_toctree and not front.rules:
            names.remove("index")
    return names


def _lay_open(article: Tag) -> None:
    for each in article.select(_SCREEN_ONLY):
        each.extract()
    for each in article.select(".unbroken, button"):
        each.unwrap()
    for each in article.select("details, summary, label"):
        each.name = "div"
    for each in article.select("math[alttext]"):  # WeasyPrint cannot draw it.
        each.name = "code"
        each.string = str(each["alttext"])
    for table in article.select("table"):
        if table.select(f"tr > :nth-child({_WIDE + 1})"):
            table["data-wide"] = ""


def _chapter(path: Path) -> Tag:
    """A page's text, with every tab and dropdown open."""
    article = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select("article")[0]
    opening = article.select_one("section")
    if opening and opening.select(":scope > form"):  # Its title and words are about the calculator.
        for each in opening.select(":scope > :not(section, .odds, .example)"):
            each.extract()
    _lay_open(article)
    return article


def _prefix_addresses(article: Tag, name: str) -> None:
    """Make a page's anchors and pictures its own within the one document."""
    for each in article.select("[id]"):
        each["id"] = f"{name}:{each['id']}"
    for each in article.select("img[src]"):
        each["src"] = urljoin(name, str(each["src"]))
    article.attrs = {"id": f"{name}:"}
    if _opens_a_part(name):
        article["class"] = "part"


def _turn_links_inward(article: Tag, name: str, anchors: set[str]) -> None:
    """On paper a link gives a page number or an address, or else is just words."""
    for link in article.select("a[href]"):
        address = urlsplit(urljoin(f"{name}.html", str(link["href"])))
        target = f"{unquote(address.path).removesuffix('.html')}:{unquote(address.fragment)}"
        if address.scheme and address.scheme != "file":
            if address.netloc not in link.get_text():
                link["data-address"] = link["href"]
        elif target in anchors:
            link["href"] = f"#{target}"
        else:
            link.unwrap()


def _contents_html(chapters: dict[str, Tag]) -> str:
    items = []
    for name, article in chapters.items():
        heading = article.select_one("h1, h2")
        title = heading.get_text() if heading else name
        level = "top" if _opens_a_part(name) else "under"
        items.append(f'<li class="{level}"><a href="#{escape(name)}:">{escape(title)}</a></li>')
    return f"<h2>Contents</h2><ul>{''.join(items)}</ul>"


def book_html(app: Sphinx) -> str:
    chapters = {}
    anchors: set[str] = set()
    for name in _printed_pages(app):
        article = _chapter(Path(app.outdir, f"{name}.html"))
        if article.get_text(strip=True):
            chapters[name] = article
            _prefix_addresses(article, name)
            anchors.update(str(each["id"]) for each in [article, *article.select("[id]")])
    for name, article in chapters.items():
        _turn_links_inward(article, name, anchors)
    title = escape(book_title(app.env))
    accents = accents_css(site_of(app).book.games_in_use)
    return (
        f'<html lang="en"><title>{title}</title><style>{accents}</style><body>'
        f"<header><h1>{title}</h1>{_contents_html(chapters)}</header>"
        + "".join(map(str, chapters.values()))
    )
