"""Links: where they lead, and what is said of those that lead nowhere."""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from docutils.utils import get_source_line
from myst_parser.slugs import github_slugify
from sphinx import addnodes
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from rules_ref.engine.parse.book import Book
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.parse.foreign.addresses import is_page, split_address
from rules_ref.engine.parse.model import Page

logger = logging.getLogger(__name__)


@dataclass
class Links:
    """Follows the addresses on one page."""

    book: Book
    page: Page
    env: BuildEnvironment

    def place_of(self, node: nodes.Node, text: str = "") -> Place:
        """MyST knows only the paragraph, so some text of the node's is sought in that."""
        source, line = get_source_line(node)
        place = Place(Path(source or self.page.path), line or 1)
        lines = self.page.saved.get(place.path, "").splitlines()[place.line - 1 :]
        for down, saved in enumerate(takewhile(str.strip, lines)):
            if text in unquote(saved):
                return place.down(down)
        return place

    def note(self, node: nodes.Node, message: str) -> None:
        self.book.notes.append(Finding(self.place_of(node), message))

    def refuse(self, node: nodes.Element, address: str, message: str) -> None:
        """A note on a page at the `marked` level, and a finding on any other."""
        place = self.place_of(node, address)
        if self.page.lenient:
            self.book.notes.append(Finding(place, message))
        else:
            logger.warning(f"{message}; mend or remove it", location=f"{place.path}:{place.line}")

    def say_lost(self, node: nodes.Element, address: str, where: str = "") -> None:
        if self.book.is_readable:
            message = f"nothing is at {address}{where}" if address else "this link has no address"
            self.refuse(node, address, message)

    def node_for(self, address: str) -> tuple[nodes.Element, nodes.inline]:
        """A link, and the place in it for its words. An address that is no file may be a label."""
        path, anchor = split_address(address)
        file = self.page.path if anchor else None
        if path:
            file = self.book.addresses.find(path, self.page.path)
        link: nodes.Element = addnodes.pending_xref("", refdomain=None, reftarget=unquote(address))
        if file in self.book.docnames:
            link.attributes.update(refdomain="doc", reftarget=self.book.docnames[file])
            link["reftargetid"] = anchor
        elif file and not is_page(file):
            link = addnodes.download_reference("", reftarget=self.from_top(file) or path)
        else:
            link["myst_link_uri"] = not address.startswith("#")
        words = nodes.inline("", "", classes=["xref", "myst"])
        link.attributes.update(refdoc=self.env.docname, reftype="myst", refexplicit=True)
        link += words
        return link, words

    def from_top(self, file: Path) -> str | None:
        """Sphinx's address for a file of the book."""
        top = self.book.site_root
        return f"/{file.relative_to(top).as_posix()}" if file.is_relative_to(top) else None

    def settle(self, link: addnodes.pending_xref) -> None:
        """Make a link to a missing heading lead to its page, and one to nothing be text."""
        if link["refdomain"] == "doc":
            name = link["reftargetid"]
            link["reftargetid"] = name and self._anchor_named(name, link["reftarget"])
            if name and name != "top" and not link["reftargetid"]:
                self.say_lost(link, f"#{name}", f" on {link['reftarget']}")
            return
        name = link["reftarget"]
        if link.get("reflocalid") or name.lower() in self.env.domains.standard_domain.anonlabels:
            return
        is_an_anchor = not link.get("myst_link_uri")
        anchor = self._anchor_named(name, link["refdoc"]) if is_an_anchor else None
        if anchor or (is_an_anchor and name in ("", "#", "top")):
            link.attributes.update(refdomain="doc", reftarget=link["refdoc"], reftargetid=anchor)
            return
        self.say_lost(link, f"#{name}" if is_an_anchor else name)
        link.replace_self(nodes.inline("", "", *link.children[0].children or [nodes.Text(name)]))

    def _anchor_named(self, name: str, docname: str) -> str | None:
        """The anchor on a page that a link names, by itself or by its heading's words."""
        anchors = self.env.metadata[docname].get("myst_slugs", {})
        for spelling in (name, github_slugify(name)):
            if spelling in anchors:
                return spelling
        if self.env.domains.standard_domain.anonlabels.get(name, [""])[0] == docname:
            return name
        return name if any(name == each[1] for each in anchors.values()) else None
