"""The gate for each file that a page brings into the site: pictures, downloads and tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from logging import WARNING
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from markdown_it.tree import SyntaxTreeNode
from myst_parser.mdit_to_docutils.base import token_line
from sphinx import addnodes
from sphinx.util import logging

from rules_ref.engine.parse import source
from rules_ref.engine.parse.directives import REFUSED, included_file
from rules_ref.engine.parse.fences import parse_options
from rules_ref.engine.parse.foreign.addresses import split_address
from rules_ref.engine.parse.foreign.links import Links
from rules_ref.engine.parse.foreign.renderer import BoxAndHtmlRenderer
from rules_ref.engine.parse.privacy import OUTSIDE, why_not_copied, why_private


class GatedRenderer(BoxAndHtmlRenderer):
    """Lets no directive read a file or an address, but for an include that the check has read."""

    def run_directive(
        self, name: str, first_line: str, content: str, position: int, *rest: Any, **more: Any
    ) -> list[nodes.Element]:
        kind, page = name.lower(), self.links.page
        self.document.settings.file_insertion_enabled = kind == "include"
        if kind in REFUSED:
            return []
        if kind == "include":
            file = included_file(first_line.strip(), page, self.links.book.site_root)
            if file not in page.includes:
                return []
        options = parse_options(content)[0] if kind == "csv-table" else {}
        if options.keys() & {"file", "url"}:
            table = self._table_from(options.pop("url", "") or options.pop("file"), position)
            if not table:
                return []
            content, more = f"\n{table}", {"additional_options": options}
        with self._warnings_as_notes(position, when=kind == "toctree"):
            return super().run_directive(name, first_line, content, position, *rest, **more)

    def render_restructuredtext(self, token: SyntaxTreeNode) -> None:
        self.document.settings.file_insertion_enabled = False
        with self._warnings_as_notes(token_line(token), when=True):
            super().render_restructuredtext(token)

    def _table_from(self, address: str, line: int) -> str:
        file = included_file(address, self.links.page, self.links.book.site_root)
        reason = OUTSIDE if "://" in address else why_private(file, self.links.book.site_root)
        try:
            if not reason:
                return source.Source(file, source.read(file), lenient=True).markdown
        except source.UnreadableFile as error:
            reason = f"cannot be read ({error})"
        self.links.refuse(self._node_at(line), "", f"{address} {reason}, so it is left out")
        return ""

    def _node_at(self, line: int) -> nodes.Element:
        node = nodes.Element()
        node.source, node.line = self.document["source"], line
        return node

    @contextmanager
    def _warnings_as_notes(self, line: int, *, when: bool) -> Iterator[None]:
        """At the `marked` level, that is."""
        if not when or not self.links.page.lenient:
            yield
            return
        with logging.suppress_logging() as held:
            yield
        for record in held.buffer:
            if record.levelno >= WARNING:
                self.links.note(self._node_at(line), record.getMessage().partition("\n")[0])


def admit_files(document: nodes.document, links: Links) -> None:
    """Put words in place of each picture or download that is missing, or may not be published."""
    for picture in list(document.findall(nodes.image)):
        if picture["uri"].startswith("//"):
            picture["uri"] = f"https:{picture['uri']}"
        address = _admitted(picture, picture["uri"], split_address(picture["uri"])[0], links)
        if address:
            picture["uri"] = address
        else:
            words = picture.get("alt") or unquote(picture["uri"])
            picture.parent.replace(picture, nodes.emphasis("", words, accounted=True))
    for reference in list(document.findall(nodes.reference)):
        uri = reference.get("refuri", "")
        if uri.lower().startswith("file:") and not _admitted(reference, uri, uri, links):
            reference.parent.replace(reference, nodes.inline("", "", *reference.children))
    for link in list(document.findall(addnodes.download_reference)):
        link["reftarget"] = _admitted(link, link["reftarget"], link["reftarget"], links)
        # Sphinx cannot put a download in a table of contents.
        if not link["reftarget"] or isinstance(link.parent, nodes.title):
            link.parent.replace(link, nodes.inline("", "", *link.children, accounted=True))


def _admitted(node: nodes.Element, address: str, path: str, links: Links) -> str | None:
    """The address under which Sphinx is to take it, if it is to."""
    book, is_on_disk = links.book, address.lower().startswith("file:")
    if not is_on_disk and (address.startswith("data:") or "://" in address):
        return address
    file = book.addresses.find(path, links.page.path, exact=not book.is_adopted) if path else None
    reason = OUTSIDE if is_on_disk else file and why_not_copied(file, book.site_root)
    if reason:
        links.refuse(node, path, f"{path} {reason}, so it is left out")
    elif not file:
        links.say_lost(node, unquote(address))
    else:
        return links.from_top(file.resolve())
    return None
