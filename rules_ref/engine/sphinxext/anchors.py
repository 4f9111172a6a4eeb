"""Ids of our own, which never meet an author's."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform


def own_id(kind: str, number: int) -> str:
    """An id with a colon, which no heading, label or `:id:` can give."""
    return f"rr:{kind}-{number}"


def _give_way(app: Sphinx, doctree: nodes.document) -> None:
    """The ruling "Ties" would take the anchor of the heading "Ruling: ties", or of another."""
    owners = dict(doctree.ids)
    for node in doctree.findall(nodes.Element):
        made_from_title = "example" in node or "ruling" in node or isinstance(node, nodes.term)
        if made_from_title and node["ids"] and owners.setdefault(node["ids"][0], node) is not node:
            node["ids"][0] = own_id(node["ids"][0], len(owners))
            owners[node["ids"][0]] = node


class _WordsFirst(SphinxTransform):
    """A heading with no Latin letter is `id1`, until another is put above it. Link by its words."""

    default_priority = 701  # MyST has just added its words as a second id.

    def apply(self) -> None:
        slugs = getattr(self.document, "myst_slugs", {})
        for slug, (line, first, title) in slugs.items():
            heading = self.document.ids.get(slug)
            if heading and heading["ids"][0] == first and re.fullmatch(r"id\d+", first):
                heading["ids"].sort(key=lambda each: each != slug)
                slugs[slug] = line, slug, title


def setup(app: Sphinx) -> None:
    app.add_transform(_WordsFirst)
    app.connect("doctree-read", _give_way, priority=400)  # Before anchors are collected.
