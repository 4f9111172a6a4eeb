"""Scripts, styles, pictures and math: a page loads only what it uses, and from no other host."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from rules_ref.engine.sphinxext.scripts import joined, write_script
from rules_ref.engine.sphinxext.site import site_of

logger = logging.getLogger(__name__)

#: What Sphinx and the theme add for features that the site does without.
_UNUSED_SCRIPTS = (
    "doctools.js", "sphinx_highlight.js", "documentation_options.js", "design-tabs.js",
)  # fmt: skip
_UNUSED_FILES = (
    *_UNUSED_SCRIPTS, "searchtools.js", "language_data.js", "*-stemmer.js", "*.map", "basic.css",
    "debug.css", "skeleton.css", "file.png", "minus.png", "plus.png",
)  # fmt: skip
#: Style sheets that a page needs only if its HTML has this text.
_STYLES_FOR = {"pygments.css": "highlight", "sphinx-design.min.css": "sd-"}


def _write_scripts(app: Sphinx) -> None:
    for name in ("book.js", "calculator.js"):
        write_script(app, name, joined(name))


def _drop_unused_tags(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    body = context.get("body", "")
    unused = [name for name, sign in _STYLES_FOR.items() if sign not in body]
    endings = (*_UNUSED_SCRIPTS, *unused)
    for kind in ("script_files", "css_files"):
        context[kind] = [tag for tag in context[kind] if not str(tag.filename).endswith(endings)]


def _drop_unused_files(app: Sphinx, error: Exception | None) -> None:
    if error or site_of(app).preview:
        return
    for pattern in _UNUSED_FILES:
        for unused in Path(app.outdir, "_static").rglob(pattern):
            unused.unlink()


def _link_to_remote_pictures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link to a picture on another host, which would be missing offline and track its readers."""
    for picture in list(doctree.findall(nodes.image)):
        address = picture["uri"]
        if not urlsplit(address).netloc:
            continue
        words = picture.get("alt") or address
        stand_in: nodes.Element = nodes.inline("", words)
        if not isinstance(picture.parent, nodes.reference):
            stand_in += nodes.Text(" (")
            stand_in += nodes.reference("", "picture", refuri=address)
            stand_in += nodes.Text(")")
        picture.parent.replace(picture, stand_in)


def _visit_math(translator: HTML5Translator, node: nodes.Element) -> None:
    """MathML, which browsers draw themselves. Sphinx would fetch MathJax."""
    tex = node.astext()
    is_block = isinstance(node, nodes.math_block)
    try:
        mathml = tex2mathml(tex, as_block=is_block)
        drawn = mathml.replace("<math ", f'<math alttext="{escape(tex)}" ', 1)
    except (MathError, IndexError, AttributeError) as error:
        logger.info(f"this math is shown as it was typed: {error}", location=node)
        drawn = f"<code>{escape(tex)}</code>"
    if isinstance(node, nodes.math_block) and node.get("number"):
        drawn = f'<span class="eqno">({get_node_equation_number(translator, node)})</span>{drawn}'
    tag = "div" if is_block else "span"
    translator.body.append(f"{translator.starttag(node, tag, '', CLASS='math')}{drawn}</{tag}>")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_visit_math, None), (_visit_math, None))
    app.connect("builder-inited", _write_scripts)
    app.connect("doctree-resolved", _link_to_remote_pictures)
    app.connect("html-page-context", _drop_unused_tags, priority=900)
    app.connect("build-finished", _drop_unused_files)
