"""Links and pictures: where they lead, and what is said of those that lead nowhere."""

import os
import re
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote, unquote

from docutils import nodes
from docutils.utils import get_source_line
from myst_parser.slugs import github_slugify
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from rules_ref.engine.parse.book import is_page
from rules_ref.engine.parse.findings import Finding, Place
from rules_ref.engine.sphinxext.site import site_of

logger = logging.getLogger(__name__)

ELSEWHERE = re.compile(r"(?:https?|ftp|mailto|tel|data):|//", re.IGNORECASE)


def say_lost(env: BuildEnvironment, docname: str, place: Place, address: str) -> None:
    """A note on a page at the `marked` level, and a finding on any other."""
    site = site_of(env)
    message = f"nothing is at {address}" if address else "this link has no address"
    if not site.book.is_whole:
        return
    page = site.pages[docname]
    lines = page.saved.get(place.path, "").splitlines()[place.line - 1 :]
    for down, text in enumerate(takewhile(str.strip, lines)):  # MyST knows only the paragraph.
        if address and address in unquote(text):
            place = place.down(down)
            break
    if page.lenient:
        site.book.notes.append(Finding(place, message))
    else:
        logger.warning(f"{message}; mend or remove it", location=f"{place.path}:{place.line}")


def place_of(node: nodes.Element, env: BuildEnvironment, docname: str) -> Place:
    source, line = get_source_line(node)
    return Place(Path(source or env.doc2path(docname)), line or 1)


class Links:
    """Follows the addresses on the page that is being read."""

    def __init__(self, document: nodes.document) -> None:
        self.document = document
        self.env: BuildEnvironment = document.settings.env
        self.book = site_of(self.env).book
        self.page = site_of(self.env).pages[self.env.docname]

    def file_at(self, address: str) -> Path | None:
        path = unquote(re.split(r"[#?]", address)[0])
        return self.book.addresses.find(path, self.page.path) if path else None

    def linked_file(self, address: str) -> Path | None:
        """A file outside the book is not published because a link names it."""
        file = self.file_at(address)
        if not file or not file.is_relative_to(self.book.site_root):
            return None
        return file if file in self.book.docnames or not is_page(file) else None

    def lost(self, address: str, line: int) -> None:
        place = Place(Path(self.document["source"]), line)
        say_lost(self.env, self.env.docname, place, unquote(address))

    def node_for(self, address: str) -> nodes.Element:
        """A link with no words yet. An address that is no file may still be a label."""
        common = {"refdoc": self.env.docname, "reftype": "myst"}
        file = self.linked_file(address)
        if not file:
            return addnodes.pending_xref(
                "", refdomain=None, reftarget=unquote(address), myst_link_uri=True, **common
            )
        if file not in self.book.docnames:
            target = "/" + file.relative_to(self.book.site_root).as_posix()
            return addnodes.download_reference("", reftarget=target, refdomain=None, **common)
        return addnodes.pending_xref(
            "",
            refdomain="doc",
            reftarget=self.book.docnames[file],
            reftargetid=unquote(address.partition("#")[2]),
            **common,
        )

    def href(self, address: str, line: int) -> str | None:
        """Where a link in raw HTML leads in the site."""
        if ELSEWHERE.match(address) or address.startswith("#"):
            return address
        file = self.linked_file(address)
        if not file:
            self.lost(address, line)
            return None
        if file in self.book.docnames:
            target = f"{self.book.docnames[file]}.html"
        else:
            copy = self.env.dlfiles.add_file(
                self.env.docname, file.relative_to(self.book.site_root)
            )
            target = f"_downloads/{copy.as_posix()}"
        _, mark, anchor = address.partition("#")
        return relative_uri(quote(f"{self.env.docname}.html"), quote(target)) + mark + anchor

    def picture(self, address: str, description: str, line: int) -> nodes.Element:
        uri = address
        if address.startswith("//"):
            uri = f"https:{address}"
        elif "://" not in address and not address.startswith("data:"):
            file = self.file_at(address)
            if not file:
                self.lost(address, line)
                return nodes.emphasis("", description or unquote(address))
            uri = "/" + Path(os.path.relpath(file, self.book.site_root)).as_posix()
        picture = nodes.image(uri=uri, alt=description)
        picture.source, picture.line = self.document["source"], line
        return picture


def anchor_named(name: str, docname: str, env: BuildEnvironment) -> str | None:
    """The anchor on a page that a link names, by itself or by its heading's words."""
    anchors = env.metadata[docname].get("myst_slugs", {})
    for spelling in (name, github_slugify(name)):
        if spelling in anchors:
            return spelling
    if env.domains.standard_domain.anonlabels.get(name, [""])[0] == docname:
        return name
    return name if any(name == each[1] for each in anchors.values()) else None


class SettleLinks(SphinxPostTransform):
    """In an adopted book, a link to a missing heading leads to its page; one to nothing is text."""

    default_priority = 8  # Before MyST's.

    def run(self, **kwargs: object) -> None:
        if not site_of(self.env).book.is_adopted:
            return
        for link in list(self.document.findall(addnodes.pending_xref)):
            if link["reftype"] == "myst" and link["refdomain"] == "doc":
                self.settle_on_page(link)
            elif link["reftype"] == "myst" and not link.get("reflocalid"):
                self.settle_name(link)

    def settle_on_page(self, link: addnodes.pending_xref) -> None:
        name = link["reftargetid"]
        if name:
            link["reftargetid"] = anchor_named(name, link["reftarget"], self.env)
            if not link["reftargetid"]:
                self.lost(link, f"#{name} on {link['reftarget']}")

    def settle_name(self, link: addnodes.pending_xref) -> None:
        name = link["reftarget"]
        if name.lower() in self.env.domains.standard_domain.anonlabels:
            return
        is_an_anchor = not link.get("myst_link_uri")
        anchor = anchor_named(name, link["refdoc"], self.env) if is_an_anchor else None
        if anchor or (is_an_anchor and name in ("", "top")):
            link.attributes.update(refdomain="doc", reftarget=link["refdoc"], reftargetid=anchor)
            return
        self.lost(link, f"#{name}" if is_an_anchor else name)
        link.replace_self(nodes.inline("", "", *link.children[0].children or [nodes.Text(name)]))

    def lost(self, link: addnodes.pending_xref, address: str) -> None:
        say_lost(self.env, link["refdoc"], place_of(link, self.env, link["refdoc"]), address)


def note_lost_role(
    app: Sphinx, env: BuildEnvironment, link: addnodes.pending_xref, words: nodes.TextElement
) -> nodes.TextElement | None:
    """For `{doc}` and `{ref}`. Sphinx does not warn if it is given something to show."""
    page = site_of(app).pages.get(link.get("refdoc"))
    if not page or not page.lenient or not link.get("refwarn"):
        return None
    say_lost(env, link["refdoc"], place_of(link, env, link["refdoc"]), link["reftarget"])
    return words


def setup(app: Sphinx) -> None:
    app.add_post_transform(SettleLinks)
    app.connect("missing-reference", note_lost_role)
