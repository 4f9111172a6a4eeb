"""The book's contents and sidebar. The time for the theme's own grows as pages squared."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from rules_ref.extension.site import site_of

#: A page's name, its title, and the pages under it.
Entry = tuple[str, str, tuple["Entry", ...]]


def has_contents(env: BuildEnvironment) -> bool:
    site = site_of(env)
    return "index" in site.pages and any(page.has_toctree for page in site.pages.values())


def contents(env: BuildEnvironment) -> tuple[Entry, ...]:
    """The pages under the front page. A book with no toctree has them all, by name."""
    seen = {"index"}

    def entries(names: list[str]) -> tuple[Entry, ...]:
        fresh = [name for name in names if name in env.titles and name not in seen]
        seen.update(fresh)
        return tuple(
            (name, env.titles[name].astext(), entries(env.toctree_includes.get(name, [])))
            for name in fresh
        )

    return entries(
        env.toctree_includes.get("index", []) if has_contents(env) else sorted(env.titles)
    )


def flattened(entries: tuple[Entry, ...]) -> Iterator[str]:
    for name, _, children in entries:
        yield name
        yield from flattened(children)


def reading_order(env: BuildEnvironment) -> list[str]:
    listed = [name for name in ["index", *flattened(contents(env))] if name in env.titles]
    return listed + sorted(set(env.titles) - set(listed))


def book_title(env: BuildEnvironment) -> str:
    return env.titles["index"].astext() if "index" in env.titles else env.srcdir.name


@lru_cache(maxsize=8)
def tree_html(entries: tuple[Entry, ...], up: str, level: int = 1) -> str:
    items = "".join(
        f'<li class="toctree-l{level}"><a class="reference" href="{up}{quote(name)}.html">'
        f"{escape(title)}</a>{tree_html.__wrapped__(children, up, level + 1)}</li>"
        for name, title, children in entries
    )
    return f"<ul>{items}</ul>" if items else ""


def allow_no_toctree(app: Sphinx, doctree: nodes.document) -> None:
    if not has_contents(app.env):
        app.env.metadata[app.env.docname]["orphan"] = True


def settle(app: Sphinx, env: BuildEnvironment) -> None:
    site_of(app).contents = contents(env)


def fill_context(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    site, up = site_of(app), "../" * page.count("/")
    here = f'href="{up}{quote(page)}.html"'
    context.pop("toctree", None)
    context["sidebar_tree"] = tree_html(site.contents, up).replace(
        here, f'{here} aria-current="page"'
    )
    context["master_doc"] = "index"
    context["docstitle"] = escape(book_title(app.env))
    context["list_pages"] = page == "index" and not has_contents(app.env)
    context["game"] = site.pages[page].game if page in site.pages else None
    context["opted_out"] = page in site.pages and not site.pages[page].strict


def front_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if "index" not in site_of(app).pages:
        title = escape(book_title(app.env))
        yield "index", {"title": title, "body": f"<h1>{title}</h1>"}, "page.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", allow_no_toctree)
    app.connect("env-updated", settle)
    app.connect("html-page-context", fill_context, priority=400)  # Before the theme's.
    app.connect("html-collect-pages", front_page)
