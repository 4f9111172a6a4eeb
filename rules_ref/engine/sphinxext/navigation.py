"""The book's contents and sidebar. The theme's own needs a toctree."""

from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import clean_astext

from rules_ref.engine.parse.book import FRONT_PAGE
from rules_ref.engine.parse.foreign.page_tree import PageTree
from rules_ref.engine.parse.foreign.titles import folder_title, stated_title
from rules_ref.engine.sphinxext.contents import Contents, address_of
from rules_ref.engine.sphinxext.site import site_of


def _has_toctree(env: BuildEnvironment) -> bool:
    pages = site_of(env).pages
    return FRONT_PAGE in pages and any(page.has_toctree for page in pages.values())


def _toctree_children(env: BuildEnvironment) -> dict[str, list[str]]:
    """Each page under the first toctree to list it. One at `marked` need not be listed."""
    children: dict[str, list[str]] = {}
    waiting = set(env.titles) - {FRONT_PAGE}

    def follow(parent: str) -> None:
        listed = dict.fromkeys(env.toctree_includes.get(parent, []))
        children[parent] = [name for name in listed if name in waiting]
        waiting.difference_update(listed)
        for name in children[parent]:
            follow(name)

    follow(FRONT_PAGE)
    children[FRONT_PAGE] += sorted(name for name in waiting if site_of(env).pages[name].lenient)
    return children


def _settle(app: Sphinx, env: BuildEnvironment) -> None:
    site = site_of(app)
    titles = {name: clean_astext(title) for name, title in env.titles.items()}
    titles.setdefault(FRONT_PAGE, book_title(env))
    if _has_toctree(env):
        site.contents = Contents(titles, _toctree_children(env), is_written=True)
    else:
        tree = PageTree(site.book)
        site.contents = Contents(tree.made | titles, tree.children, is_written=False)


def _contents_of(env: BuildEnvironment) -> Contents:
    contents = site_of(env).contents
    assert contents, "the pages have not been read yet"
    return contents


def reading_order(env: BuildEnvironment) -> list[str]:
    listed = [name for name in _contents_of(env).order if name in env.titles]
    return listed + sorted(set(env.titles) - set(listed))


def book_title(env: BuildEnvironment) -> str:
    book = site_of(env).book
    stated = stated_title(book.site_root) if book.is_adopted else None
    if stated:
        return stated
    if FRONT_PAGE in env.titles:
        return clean_astext(env.titles[FRONT_PAGE])
    return folder_title(book.site_root)


def _allow_no_toctree(app: Sphinx, doctree: nodes.document) -> None:
    if not _has_toctree(app.env) or site_of(app).pages[app.env.docname].lenient:
        app.env.metadata[app.env.docname]["orphan"] = True


def _neighbours(contents: Contents, page: str) -> dict[str, object]:
    """The pages before and after, as Sphinx gives them to the template if there is a toctree."""
    position = contents.order.index(page)
    turns: dict[str, object] = {}
    for turn, other in (("prev", position - 1), ("next", position + 1)):
        if 0 <= other < len(contents.order):
            name = contents.order[other]
            turns[turn] = {"link": address_of(name, page), "title": escape(contents.titles[name])}
    return turns


def _sections_of(doctree: nodes.document) -> str:
    """A list of links to the sections right under a page's title."""
    items = ""
    for section in doctree.next_node(nodes.section) or []:
        if isinstance(section, nodes.section):
            words = escape(clean_astext(section.next_node(nodes.title) or section))
            link = f'<a class="reference" href="#{quote(section["ids"][0])}">{words}</a>'
            items += f'<li class="toctree-l2">{link}</li>'
    return f"<ul>{items}</ul>" if items else ""


def _fill_context(
    app: Sphinx,
    name: str,
    template: str,
    context: dict[str, object],
    doctree: nodes.document | None,
) -> None:
    contents = _contents_of(app.env)
    page = site_of(app).pages.get(name)
    context.pop("toctree", None)
    # A book with no toctree may have long pages, or only one, so a page's sections are listed.
    sections = _sections_of(doctree) if doctree and not contents.is_written else ""
    context["sidebar_tree"] = contents.html(FRONT_PAGE, name, sections)
    context["master_doc"] = FRONT_PAGE
    context["docstitle"] = escape(book_title(app.env))
    context["game"] = page.game if page else None
    context["opted_out"] = page and page.opts_out
    if not contents.is_written and name in contents.titles:
        context["pages_below"] = contents.html(name, name)
        context.update(_neighbours(contents, name))


def _made_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    """The front page and each folder's, where the book has none. They list what is under them."""
    for name, title in _contents_of(app.env).titles.items():
        if name not in site_of(app).pages:
            yield name, {"title": escape(title), "body": f"<h1>{escape(title)}</h1>"}, "page.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _allow_no_toctree)
    app.connect("env-updated", _settle)
    app.connect("html-page-context", _fill_context, priority=400)  # Before the theme's.
    app.connect("html-collect-pages", _made_pages)
