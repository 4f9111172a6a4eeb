"""Holding what Sphinx will show against what the check ran.

The check reads pages with the Markdown parser alone, for exact lines. This is the second reading.
"""

from collections import Counter
from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util import logging

from rules_ref.engine.parse import numerals
from rules_ref.engine.parse.dialect import has_doctest
from rules_ref.engine.parse.markup import DICE, QUOTED
from rules_ref.engine.parse.model import Page
from rules_ref.engine.parse.typography import tidy
from rules_ref.engine.sphinxext.folding import is_python
from rules_ref.engine.sphinxext.site import site_of

logger = logging.getLogger(__name__)

_Checked = tuple[str, ...]
_UNSEEN = (
    nodes.comment,
    nodes.system_message,
    nodes.docinfo,
    nodes.label,
    nodes.footnote_reference,
    nodes.raw,
)


def _what_ran(page: Page) -> Counter[_Checked]:
    ran: Counter[_Checked] = Counter()
    for unit in page.units:
        ran.update([("example", unit.name)] if unit.is_example else [])
        ran.update(("Python", tidy(code.text)) for code in unit.code)
        ran.update(("table", tidy(table.target)) for table in unit.tables)
        ran.update(claim.key for claim in unit.claims if claim.role != DICE)
    ran.update(("Python", tidy(code.text)) for rule in page.rules for code in rule.code)
    return ran


def _what_shows(node: nodes.Element, page: Page) -> Iterator[tuple[_Checked, nodes.Element]]:
    if isinstance(node, _UNSEEN) or node.get("accounted") or _shows_an_address(node):
        return
    if "claim" in node:
        yield node["claim"], node
        return
    if isinstance(node, nodes.literal_block | nodes.doctest_block):
        quoted = not page.strict and node.get("language") in QUOTED
        if page.lenient and not has_doctest(node.astext()):
            return
        if is_python(node) or (">>>" in node.astext() and not quoted):
            yield ("Python", tidy(node.astext())), node
            return
    if "example" in node:
        yield ("example", node["example"]), node
    if "facts" in node:
        yield ("table", tidy(node["facts"])), node
    for child in node.children:
        if isinstance(child, nodes.Element):
            yield from _what_shows(child, page)
        elif page.strict:
            for number in numerals.unmarked(child.astext()):
                yield ("number", number), node


def _shows_an_address(node: nodes.Element) -> bool:
    """Whether it is a link whose text is only where it leads."""
    if isinstance(node, addnodes.pending_xref | addnodes.download_reference):
        return not node.get("refexplicit", True)
    return isinstance(node, nodes.reference) and node.get("refuri", "?").endswith(node.astext())


def _audit(app: Sphinx, doctree: nodes.document) -> None:
    page = site_of(app).pages[app.env.docname]
    if page.findings:
        return  # What was refused did not run, and has been reported at its exact line.
    ran = _what_ran(page)
    for key, node in _what_shows(doctree, page):
        if ran[key]:
            ran[key] -= 1
        else:
            logger.warning(
                f"Sphinx shows this, but the check did not see it ({key[0]}: {key[1][:60]});"
                " move it into an ordinary paragraph or a ```python block",
                location=node,
            )
    for key in +ran:
        if key[0] == "example":
            logger.warning(
                f"{key[1]} was run, but Sphinx does not show it", location=(app.env.docname, 1)
            )


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _audit)
