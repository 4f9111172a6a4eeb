"""Sphinx reads exactly the pages that the check read, and by the same rules."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from markdown_it.common.normalize_url import validateLink
from markdown_it.tree import SyntaxTreeNode
from myst_parser.parsers.mdit import create_md_parser
from myst_parser.parsers.sphinx_ import MystParser
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.project import Project

from rules_ref.engine.parse import dialect, front_matter
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.foreign import raw_html
from rules_ref.engine.parse.foreign.links import Links
from rules_ref.engine.parse.foreign.renderer import ForeignRenderer
from rules_ref.engine.parse.foreign.syntax import syntax_plugin
from rules_ref.engine.parse.foreign.templates import without_templates
from rules_ref.engine.parse.foreign.titles import give_one_title
from rules_ref.engine.parse.source import Source
from rules_ref.engine.sphinxext.doctrees import read_or_recall
from rules_ref.engine.sphinxext.files import GatedRenderer, admit_files
from rules_ref.engine.sphinxext.links import links_on
from rules_ref.engine.sphinxext.site import site_of


class _BookProject(Project):
    """The book's pages under the book's names for them: README.md may be `index`."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(env.srcdir, [".md"])
        self.env = env

    def discover(
        self, exclude_paths: Iterable[str] = (), include_paths: Iterable[str] = ()
    ) -> set[str]:
        self.docnames = set(site_of(self.env).pages)
        return self.docnames

    def path2doc(self, filename: str | os.PathLike[str]) -> str | None:
        name = site_of(self.env).book.docnames.get(Path(self.srcdir, filename))
        return name or super().path2doc(filename)

    def doc2path(self, docname: str, absolute: bool) -> Any:
        page = site_of(self.env).pages.get(docname)
        if not page:
            return super().doc2path(docname, absolute)
        path = self.srcdir / page.path  # Of Sphinx's own kind of path.
        return path if absolute else path.relative_to(self.srcdir)


class _PageRenderer(GatedRenderer):
    def render_hr(self, token: SyntaxTreeNode) -> None:
        """Docutils' own node may not open or end a section."""
        self.current_node += nodes.raw("", '<hr class="docutils">', format="html")


class _AdoptedPageRenderer(_PageRenderer, ForeignRenderer):
    """For a book that may have been written for another tool."""


def _markdown_of(source: Source, links: Links) -> str:
    def note(line: int, message: str) -> None:
        links.book.notes.append(Finding(Place(source.path, line), message))

    if not links.book.is_adopted:
        return source.markdown
    return without_templates(source.markdown, links.page.settings, note)


def _is_a_link(url: str) -> bool:
    """The parser would show a `file:` address as typed, and so hide it from `admit_files`."""
    return url.lower().startswith("file:") or validateLink(url)


class _PageParser(MystParser):
    def parse(self, inputstring: str, document: nodes.document) -> None:
        read_or_recall(inputstring, document, partial(self._parse, inputstring, document))

    def _parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        links = links_on(env.docname, env)
        book, page = links.book, links.page
        renderer = _AdoptedPageRenderer if book.is_adopted else _PageRenderer
        markdown = create_md_parser(env.myst_config, renderer)
        markdown.use(dialect.our_rules, lenient=page.lenient)
        markdown.options["document"] = document
        markdown.validateLink = _is_a_link  # type: ignore[method-assign]
        document.settings.raw_enabled = False
        if book.is_adopted:
            markdown.use(syntax_plugin)
        source = Source(page.path, inputstring, lenient=page.lenient)
        text = _markdown_of(source, links)
        shared = {"text": text, "links": links, "title": source.title}
        tokens = markdown.parse(text, shared)
        if book.is_adopted:
            give_one_title(tokens, page, book)
        markdown.renderer.render(tokens, markdown.options, shared)

        metadata = env.metadata[env.docname]
        for name in page.settings.keys() & {"aliases", "description", "orphan"}:
            metadata[name] = ", ".join(front_matter.listed(page.settings[name]))
        anchors = metadata.setdefault("myst_slugs", getattr(document, "myst_slugs", {}))
        for anchor in raw_html.clean(document, links):
            anchors.setdefault(anchor, (None, anchor, anchor))
        admit_files(document, links)


def _use_the_books_pages(app: Sphinx) -> None:
    app.project = app.env.project = _BookProject(app.env)


def _read_included(app: Sphinx, path: Path, parent: str, text: list[str]) -> None:
    links = links_on(app.env.docname, app.env)
    source = Source(Path(app.srcdir, path), text[0], lenient=links.page.lenient)
    text[0] = _markdown_of(source, links)


def setup(app: Sphinx) -> None:
    app.add_source_parser(_PageParser, override=True)
    app.connect("builder-inited", _use_the_books_pages)
    app.connect("include-read", _read_included)
