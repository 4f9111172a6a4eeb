"""Turning other tools' Markdown into Sphinx's nodes."""

import re

from docutils import nodes
from docutils.parsers.rst import directives, roles
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.base import token_line
from myst_parser.mdit_to_docutils.sphinx_ import SphinxRenderer

from rules_ref.engine.parse.foreign import raw_html
from rules_ref.engine.parse.foreign.boxes import box_title
from rules_ref.engine.parse.foreign.links import Links

_DRAWN_ELSEWHERE = ("mermaid", "plantuml", "math", "dataview", "dataviewjs")


class BoxAndHtmlRenderer(SphinxRenderer):
    """Shows what a page of any book may have. A box is a quotation under a title."""

    @property
    def links(self) -> Links:
        links: Links = self.md_env["links"]
        return links

    def render_html_block(self, token: SyntaxTreeNode) -> None:
        if raw_html.is_a_placeholder(token.content, self.md_env["text"]):
            self.current_node += nodes.inline("", token.content)
            return
        piece = raw_html.unclean(html=token.content)
        self.add_line_and_source_path(piece, token)
        self.current_node += piece

    def render_admonition(self, token: SyntaxTreeNode) -> None:
        folds = token.markup.startswith("?") and bool(token.content)
        with self.current_node_context(nodes.block_quote(), append=True):
            if folds:
                self._add_tags("<details open>" if "+" in token.markup else "<details>")
            self.render_children(token)
            if folds:
                self._add_tags("</details>")

    def render_admonition_title(self, token: SyntaxTreeNode) -> None:
        folds = token.markup.startswith("?")
        if folds:
            self._add_tags("<summary>")
        with self.current_node_context(nodes.strong() if folds else nodes.rubric(), append=True):
            self.render_children(token)
        if folds:
            self._add_tags("</summary>")

    def _add_tags(self, html: str) -> None:
        self.current_node += nodes.raw("", html, format="html")

    def render_colon_fence(self, token: SyntaxTreeNode) -> None:
        kind, title = token.info.strip(), box_title(token.info)
        is_directive = kind.startswith("{") and not self.names_no_directive(token)
        name, argument = [*kind.split(maxsplit=1), "", ""][:2]
        if is_directive and name.endswith("}"):
            # MyST's own would put a line before a nested fence, and so move each warning below it.
            self.render_directive(token, name[1:-1], argument)
            return
        if is_directive or not (title or self.links.book.is_adopted):
            super().render_colon_fence(token)
            return
        with self.current_node_context(nodes.block_quote(), append=True):
            if title or kind.isalpha():
                with self.current_node_context(nodes.rubric(), append=True):
                    words = title or kind.capitalize()
                    self.nested_render_text(words, token_line(token) - 1, inline=True)
            self.nested_render_text(token.content, token_line(token))

    def names_no_directive(self, token: SyntaxTreeNode) -> bool:
        """Whether an adopted book's fence has an unknown name in braces, as R Markdown's do."""
        braced = re.match(r"\s*\{(\S*)\}(\s|$)", token.info)
        if not braced or braced[1] == "eval-rst" or not self.links.book.is_adopted:
            return False
        return not directives.directive(braced[1], self.language_module_rst, self.document)[0]


class ForeignRenderer(BoxAndHtmlRenderer):
    """Follows other tools' addresses, and shows as text whatever MyST would refuse or drop."""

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

    def render_link_anchor(self, token: SyntaxTreeNode, target: str) -> None:
        if target.startswith("#/"):  # Docsify's address for another page.
            self.render_link_unknown(token)
        else:
            super().render_link_anchor(token, target)

    def render_link_unknown(self, token: SyntaxTreeNode) -> None:
        address = str(token.attrGet("href"))
        if address.startswith(("//", "tel:")):
            self.render_link_url(token)
            return
        link, words = self.links.node_for(address)
        link["refexplicit"] = bool(token.children)
        self.add_line_and_source_path(link, token)
        self.current_node += link
        with self.current_node_context(words):
            self.render_children(token)
        if not token.children and link.tagname == "download_reference":
            words += nodes.Text(address)
        if token.meta.get("embeds"):
            self.links.note(link, f"![[{token.meta['embeds']}]] is shown as a link")

    def render_footnote_ref(self, token: SyntaxTreeNode) -> None:
        label = token.meta["label"]
        if f"[^{label}]:" in self.md_env["text"]:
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
        if token.info.strip() in _DRAWN_ELSEWHERE:
            self.links.note(self.current_node[-1], f"this {token.info.strip()} is shown as typed")
