"""The points in a build at which links are followed."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

from rules_ref.engine.parse.foreign.links import Links
from rules_ref.engine.sphinxext.site import site_of


def links_on(docname: str, env: BuildEnvironment) -> Links:
    return Links(site_of(env).book, site_of(env).pages[docname], env)


class _SettleLinks(SphinxPostTransform):
    default_priority = 8  # Before MyST's.

    def run(self, **kwargs: object) -> None:
        if site_of(self.env).book.is_adopted:
            for link in list(self.document.findall(addnodes.pending_xref)):
                if link["reftype"] == "myst":
                    links_on(link["refdoc"], self.env).settle(link)


def _note_lost_role(
    app: Sphinx, env: BuildEnvironment, link: addnodes.pending_xref, words: nodes.TextElement
) -> nodes.TextElement | None:
    """For `{doc}` and `{ref}`. Sphinx does not warn if it is given something to show."""
    page = site_of(app).pages.get(link.get("refdoc"))
    if not page or not page.lenient or not link.get("refwarn"):
        return None
    links_on(link["refdoc"], env).say_lost(link, link["reftarget"])
    return words


def setup(app: Sphinx) -> None:
    app.add_post_transform(_SettleLinks)
    app.connect("missing-reference", _note_lost_role)
