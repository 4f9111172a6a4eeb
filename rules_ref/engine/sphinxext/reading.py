"""Sphinx reads exactly the pages that the check read, and by the same rules."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from docutils import nodes
from docutils.parsers.rst import directives, roles
from markdown_it.tree import SyntaxTreeNode
from myst_parser.config.main import merge_file_level
from myst_parser.mdit_to_docutils.base import token_line
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer
from myst_parser.parsers.mdit import create_md_parser
from myst_parser.parsers.sphinx_ import MystParser
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.project import Project
from sphinx.util import logging
from sphinx.util._pathlib import _StrPath

from rules_ref.engine.parse import dialect, front_matter
from rules_ref.engine.parse.typography import with_plain_markers
from rules_ref.engine.sphinxext import imported, raw_html
from rules_ref.engine.sphinxext.links import Links
from rules_ref.engine.sphinxext.site import site_of
from rules_ref.engine.sphinxext.titles import give_one_title

logger = logging.getLogger(__name__)


class BookProject(Project):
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

    def doc2path(self, docname: str, absolute: bool) -> _StrPath:
        page = site_of(self.env).pages.get(docname)
        if not page:
            return super().doc2path(docname, absolute)
        return _StrPath(page.path if absolute else page.path.relative_to(self.srcdir))


class PageRenderer(SphinxRenderer):
    def render_hr(self, token: SyntaxTreeNode) -> None:
        """Docutils' own node may not open or end a section."""
        self.current_node += nodes.raw("", '<hr class="docutils">', format="html")

    def render_html_block(self, token: SyntaxTreeNode) -> None:
        if raw_html.is_a_placeholder(token.content, self.md_env["text"]):
            self.current_node += nodes.inline("", token.content)
            return
        piece = raw_html.unclean(html=token.content)
        self.add_line_and_source_path(piece, token)
        self.current_node += piece

    def _render_finalise(self) -> None:
        links = Links(self.document)
        for anchor in raw_html.Cleaner(links.href, links.picture).clean(self.document):
            self._heading_slugs.setdefault(anchor, (None, anchor, anchor))
        for link in list(self.document.findall(addnodes.download_reference)):
            if isinstance(link.parent, nodes.title):  # Sphinx cannot put it in a table of contents.
                link.replace_self(link.children)
        super()._render_finalise()


class AdoptedRenderer(PageRenderer):
    """Follows other tools' addresses, and shows as text whatever MyST would refuse or drop."""

    def render_front_matter(self, token: SyntaxTreeNode) -> None:
        env = self.sphinx_env
        settings = site_of(env).pages[env.docname].settings
        for name in ("aliases", "description"):
            env.metadata[env.docname][name] = ", ".join(front_matter.listed(settings.get(name)))

    def render_heading(self, token: SyntaxTreeNode) -> None:
        pieces = [each for each in self.current_node if isinstance(each, raw_html.unclean)]
        written = "".join(piece["html"] for piece in pieces)
        if written.count("<details") > written.count("</details"):
            # A new section would end the dropdown. Inside a container, a heading starts none.
            with self.current_node_context(nodes.container(is_div=True), append=True):
                super().render_heading(token)
            return
        super().render_heading(token)
        title = self.current_node.next_node(nodes.title)
        if title and token.meta.get("added"):
            title["accounted"] = True

    def render_link_unknown(self, token: SyntaxTreeNode) -> None:
        address = str(token.attrGet("href"))
        if address.startswith(("//", "tel:")):
            self.render_link_url(token)
            return
        link = Links(self.document).node_for(address)
        link["refexplicit"] = bool(token.children)
        self._process_wrap_node(link, token, bool(token.children), ["xref", "myst"], address)

    def render_image(self, token: SyntaxTreeNode) -> None:
        description = self.renderInlineAsText(token.children)
        address = str(token.attrGet("src"))
        self.current_node += Links(self.document).picture(address, description, token_line(token))

    def render_footnote_ref(self, token: SyntaxTreeNode) -> None:
        label = token.meta["label"]
        if label in self.md_env["defined_footnotes"]:
            super().render_footnote_ref(token)
        else:
            self.current_node += nodes.Text(f"[^{label}]")

    def render_myst_role(self, token: SyntaxTreeNode) -> None:
        name = token.meta["name"]
        if roles.role(name, self.language_module_rst, 0, self.reporter)[0]:
            super().render_myst_role(token)
        else:
            self.current_node += [nodes.Text(f"{{{name}}}"), nodes.literal("", token.content)]

    def render_fence(self, token: SyntaxTreeNode) -> None:
        if self.names_no_directive(token):
            self.current_node += nodes.literal_block(token.content, token.content, language="text")
        else:
            super().render_fence(token)

    def render_colon_fence(self, token: SyntaxTreeNode) -> None:
        """`:::tip Words`, as Docusaurus and VitePress have it, is a quotation under a title."""
        name, _, title = token.info.strip().partition(" ")
        if name.startswith("{") and name.endswith("}") and not self.names_no_directive(token):
            super().render_colon_fence(token)
            return
        with self.current_node_context(nodes.block_quote(), append=True):
            if title or name.isalpha():
                self.current_node += nodes.rubric("", title or name.capitalize())
            self.nested_render_text(token.content, token_line(token))

    def names_no_directive(self, token: SyntaxTreeNode) -> bool:
        """Whether a fence has a name in braces, as R Markdown's do, that Sphinx does not know."""
        braced = re.match(r"\s*\{(\S*)\}(\s|$)", token.info)
        if not braced or braced[1] == "eval-rst":
            return False
        return not directives.directive(braced[1], self.language_module_rst, self.document)[0]


class PageParser(MystParser):
    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        book, page = site_of(env).book, site_of(env).pages[env.docname]
        text = with_plain_markers(inputstring)
        config = env.myst_config
        if "html_meta" in page.settings and not page.lenient:
            config = merge_file_level(config, {"html_meta": page.settings["html_meta"]}, warn)
        markdown = create_md_parser(config, AdoptedRenderer if book.is_adopted else PageRenderer)
        markdown.use(dialect.our_rules, lenient=page.lenient)
        markdown.options["document"] = document
        if book.is_adopted:
            markdown.use(imported.other_tools_markup)
            text = imported.without_templates(text, page.settings)
        shared = {"text": text}
        tokens = markdown.parse(text, shared)
        if book.is_adopted:
            give_one_title(tokens, page, book)
        markdown.renderer.render(tokens, markdown.options, shared)


def warn(kind: object, message: str) -> None:
    logger.warning(message)


def use_the_books_pages(app: Sphinx) -> None:
    app.project = app.env.project = BookProject(app.env)


def plain_markers(app: Sphinx, path: Path, docname: str, text: list[str]) -> None:
    text[0] = with_plain_markers(text[0])


def setup(app: Sphinx) -> None:
    app.add_source_parser(PageParser, override=True)
    app.connect("builder-inited", use_the_books_pages)
    app.connect("include-read", plain_markers)
